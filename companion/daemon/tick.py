"""The daemon's jobs, and what one run of them, a tick, has to report.

Any part may fail without stopping the others, and a tick may be killed at any moment: the next
one works out afresh, from the database, what is left to do.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

from companion.app import App, Waiting
from companion.campaign.engine import unattended
from companion.health.daemon_log import DaemonLog, sentence
from companion.notify import sender
from companion.text import counted, some_of


class Stopped(BaseException):
    """Ends a tick between two steps, or in a wait."""


class Tick:
    def __init__(self, app: App, stop: Event, log: DaemonLog) -> None:
        self.app, self.stop, self.log = app, stop, log
        self.checks = self.posts = 0
        self.warnings: set[str] = set()
        self._faults: dict[str, list[str]] = {}
        app.warn, app.waiting = self.warnings.add, Waiting.UNSEEN

    @contextmanager
    def guarded(self, subject: str = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.fault(sentence(error), subject)

    def fault(self, words: str, subject: str = "") -> None:
        self._faults.setdefault(words, []).extend(filter(None, [subject]))

    @property
    def faults(self) -> tuple[str, ...]:
        """A fault that many share, such as a full disk, is told once."""
        return tuple(
            f"{some_of(subjects)}: {words}" if subjects else words
            for words, subjects in self._faults.items()
        )

    def end_if_stopped(self) -> None:
        if self.stop.is_set():
            raise Stopped


Job = Callable[[Tick], None]


def fetch_weather(tick: Tick) -> None:
    """The only job that waits for Open-Meteo."""
    if unattended.date_in_doubt(tick.app):
        return
    for place, since in unattended.places_to_stock(tick.app).items():
        tick.end_if_stopped()
        with tick.guarded(place.short_name):
            cache = unattended.stock_place(tick.app, place, since)
            if cache.failing_since and not tick.app.offline:
                outlook = "" if cache.lasting else "; it will be tried again"
                tick.fault(f"{cache.error}{outlook}.", place.short_name)


def make_checks(tick: Tick) -> None:
    for campaign in unattended.due_campaigns(tick.app):
        tick.end_if_stopped()
        try:
            done = unattended.catch_up_from_stock(tick.app, campaign)
        except Exception as error:
            if name := unattended.campaign_name(tick.app, campaign):  # or it was just deleted
                tick.fault(sentence(error), name)
            continue
        if isinstance(done, str):
            tick.fault(done)
        elif done:
            tick.checks += done.checks
            made = counted(done.checks, "check")
            tick.log.write(f"{done.campaign}: made {made}, to {done.latest}.")


def send_posts(tick: Tick) -> None:
    tick.end_if_stopped()
    with tick.guarded("Posts"):
        tick.posts = sender.deliver(tick.app, tick.stop.is_set).sent
        if tick.posts:
            tick.log.write(f"Sent {counted(tick.posts, 'post')}.")
        # From the backlog, so that the fault stands between one try and the next.
        for owed in sender.backlog(tick.app):
            if owed.error:
                tick.fault(sender.failing(owed))
        for words in sender.given_up(tick.app):
            tick.fault(words)
