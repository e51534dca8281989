"""Lets a fetch take its time while the command, page or bot that wanted it goes on.

The fetch runs on a thread. A command may end before that thread does, so it leaves the rest to a
process of its own, which is this module.
"""

import sys
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import closing, nullcontext, suppress
from datetime import date
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from filelock import FileLock, Timeout
from msgspec import json

from companion.app import App, Waiting
from companion.background import in_background
from companion.errors import CompanionError
from companion.home import Home
from companion.processes import start_module
from companion.sky.cache.fetch import Fetch
from companion.sky.place import Place


class Request(NamedTuple):
    places: Sequence[Place]
    first: date
    last: date

    def fetch(self, app: App) -> None:
        for place in self.places:
            Fetch(app, place, self.first, self.last).run()


class UnderWay(NamedTuple):
    outcome: Future[None]
    began: float  # by time.monotonic


_under_way: dict[tuple[Path, str], UnderWay] = {}  # by database and place
_starting = Lock()


def fetch_within(app: App, request: Request, seconds: float) -> None:
    """Waits until the fetch is `seconds` old, so that those who join it later wait less."""
    fetches = _start(app, request)
    # One page may ask several times, and all of that is one wait to its reader.
    began = min(app.waiting_since, *(fetch.began for fetch in fetches))
    if not _wait(app, fetches, began + seconds - time.monotonic()) and app.ends_soon:
        data, config = app.home
        start_module(__name__, str(data), str(config), json.encode(request).decode())


def fetch_until(app: App, request: Request, deadline: float) -> None:
    """Refuses the order if the weather that it needs has not come by its deadline."""
    if not _wait(app, _start(app, request), deadline - time.time()):
        raise CompanionError(
            "The real weather is still on its way, so that was not done; try again in a moment."
        )


def _wait(app: App, fetches: list[UnderWay], seconds: float) -> bool:
    """Returns whether they have all ended."""
    done, unfinished = wait({fetch.outcome for fetch in fetches}, max(seconds, 0))
    app.readings.clear()
    for outcome in done:
        outcome.result()
    return not unfinished


def _start(app: App, request: Request) -> list[UnderWay]:
    """Returns the fetch for each place, and starts one for the places that have none running."""
    with _starting:
        for key in [key for key, fetch in _under_way.items() if fetch.outcome.done()]:
            del _under_way[key]
        keys = {place: (app.db.path, place.key) for place in request.places}
        if new := [place for place, key in keys.items() if key not in _under_way]:
            rest, unseen = request._replace(places=new), app.afresh(Waiting.UNSEEN)
            unseen.progress = nullcontext  # it would draw over the command's result
            fetch = UnderWay(in_background(lambda: rest.fetch(unseen)), time.monotonic())
            _under_way.update({keys[place]: fetch for place in new})
        return [_under_way[key] for key in keys.values()]


def _finish(data: str, config: str, request: str) -> None:
    """Completes a fetch, in one process however many commands run while the service hangs."""
    app = App(Home(Path(data), Path(config)), waiting=Waiting.UNSEEN)
    only_one = FileLock(app.home.data / "unfinished-fetch.lock", timeout=0)
    with suppress(Timeout), only_one, closing(app):
        json.decode(request, type=Request).fetch(app)


if __name__ == "__main__":
    _finish(*sys.argv[1:])
