"""What a door hands to every use case: the folders, the database, the clock and the network."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from companion.home import Home
from companion.settings import Settings, load_settings

if TYPE_CHECKING:
    import httpx

    from companion.sky.reading import Reading
    from companion.store.database import Database
    from companion.store.shelf import Shelf

PATIENCE = 2.0  # for a whole everyday command, which leaves it time to start and to print


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _sleep(seconds: float) -> None:
    threading.Event().wait(seconds)  # time.sleep fails under libfaketime


def _http() -> "httpx.Client":
    import httpx

    return httpx.Client()


@contextmanager
def _unseen(task: str) -> Iterator[None]:
    yield


@dataclass
class App:
    """Lives for one command, one web request or one tick of the daemon."""

    home: Home
    campaign: str | None = None  # by name; otherwise the current one
    offline: bool = False
    now: Callable[[], datetime] = _now
    sleep: Callable[[float], None] = _sleep
    http: Callable[[], "httpx.Client"] = _http
    warn: Callable[[str], None] = lambda message: None
    progress: Callable[[str], AbstractContextManager[object]] = _unseen
    patience: float = PATIENCE  # seconds left to wait on a service that does not answer

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.home.settings)

    @cached_property
    def db(self) -> "Database":
        from companion.store.database import Database

        return Database(self.home.database)

    @cached_property
    def shelf(self) -> "Shelf":
        from companion.store.shelf import Shelf

        return Shelf(self.home, self.warn)

    @cached_property
    def readings(self) -> "dict[Hashable, dict[date, Reading]]":
        """Those worked out since the last fetch, which campaigns at one place share."""
        return {}

    def check_settings(self) -> None:
        """Before a change, or it would be made and then seem to fail when it is shown."""
        _ = self.settings

    def afresh(self) -> "App":
        """For the next request or tick: files are read again, and the database stays open."""
        app = replace(self, patience=PATIENCE)
        app.db = self.db
        return app

    def close(self) -> None:
        """Folds SQLite's log into the database, so that the one file holds everything."""
        if "db" in vars(self):
            self.db.engine.dispose()
