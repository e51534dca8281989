"""What a door hands to every use case: the folders, the database, the clock and the network."""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Self

from companion.errors import CompanionError
from companion.home import Home
from companion.language import ENGLISH
from companion.languages.catalogue import Catalogue
from companion.messages import Message
from companion.settings import Settings, load_settings
from companion.store.database import Database
from companion.store.engine import has_content
from companion.units import Units

if TYPE_CHECKING:
    import httpx

    from companion.model import Options
    from companion.sky.climate.reading import Reading
    from companion.store.last_good_copies import LastGoodCopies


class Waiting(Enum):
    """How a door waits for Open-Meteo."""

    VISIBLY = auto()  # briefly if the stock will do, and otherwise in full and with progress
    BRIEFLY = auto()  # whatever is in stock, as suits a page that polls
    UNSEEN = auto()  # always in full, since nobody is kept waiting


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _sleep(seconds: float) -> None:
    threading.Event().wait(seconds)  # time.sleep fails under libfaketime


def _http() -> "httpx.Client":
    import httpx

    return httpx.Client()


@dataclass
class App:
    """Lives for one command, one web request or one tick of the daemon."""

    home: Home
    campaign: str | None = None  # by name; otherwise the current one
    offline: bool = False
    expected: str | None = None  # the position of the campaign that the caller last saw
    deadline: float | None = None  # by time.time; after it, the caller no longer waits
    ends_soon: bool = False  # the process does, as a command's, and takes its threads with it
    now: Callable[[], datetime] = _now
    sleep: Callable[[float], None] = _sleep
    http: Callable[[], "httpx.Client"] = _http
    progress: Callable[[Message], AbstractContextManager[object]] = nullcontext
    waiting: Waiting = Waiting.VISIBLY
    patience: float = 25.0  # seconds for one reply, on a slow link
    brief_wait: float = 2.0  # seconds, for all places together

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.home.settings)

    @cached_property
    def db(self) -> Database:
        return Database(self.home)

    @cached_property
    def copies(self) -> "LastGoodCopies":
        from companion.store.last_good_copies import LastGoodCopies

        return LastGoodCopies(self.home, self.notice)

    @cached_property
    def readings(self) -> "dict[Hashable, dict[date, Reading]]":
        """Holds the readings made since the last fetch, which campaigns at one place share."""
        return {}

    @cached_property
    def waiting_since(self) -> float:
        """Gives when the first wait for Open-Meteo began, by time.monotonic."""
        return time.monotonic()

    @property
    def has_campaign(self) -> bool:
        """Whether a campaign is named or current. Asking creates no database."""
        return self.campaign is not None or self._options() is not None

    @property
    def units(self) -> Units:
        """The campaign's units or, where there is no campaign, those that a new one would get."""
        options = self._options()
        return (options and options.units) or self.settings.units

    def language(self, otherwise: str = ENGLISH) -> str:
        """Gives the campaign's language. A fault that hides it still has to be told."""
        with suppress(CompanionError, ValueError):
            if options := self._options():
                return options.language
        return otherwise

    def catalogue(self, language: str | None = None) -> Catalogue | str:
        """Gives what `speaking` needs for a language, by default the campaign's."""
        language = language or self.language()
        if not self.home.languages.is_dir():
            return language
        from companion.languages.own_files import with_own_files

        found = with_own_files(language, self.home.languages)
        self.notice(*found.problems)
        return found

    def _options(self) -> "Options | None":
        from companion.store import campaigns

        if not has_content(self.home.database):
            return None
        with self.db.read() as db:
            campaign = campaigns.named(db, self.campaign)
        return campaign.options if campaign else None

    @cached_property
    def notices(self) -> list[Message]:
        """What the GM should know besides the outcome. The door shows them after the work."""
        return []

    def notice(self, *messages: Message) -> None:
        self.notices.extend(each for each in dict.fromkeys(messages) if each not in self.notices)

    def check_settings(self) -> None:
        """Reads the settings before a change, which would else be made and then seem to fail."""
        _ = self.settings

    def refuse_if_late(self) -> None:
        """Refuses an order after its deadline. Call it last in the order's transaction."""
        if self.deadline is not None and time.time() >= self.deadline:
            raise CompanionError("That took too long, so it was not done; try again in a moment.")

    @property
    def access(self) -> str:
        """A digest of the settings that lead to Open-Meteo, which is safe to store."""
        from hashlib import sha256

        return sha256(
            f"{self.settings.api_key} {self.settings.open_meteo_url}".encode()
        ).hexdigest()[:8]

    def afresh(self, waiting: Waiting = Waiting.BRIEFLY) -> Self:
        """Makes an App for the next request or tick, which reads the files again."""
        app = replace(self, waiting=waiting, ends_soon=False)
        app.db = self.db
        return app

    def close(self) -> None:
        """Folds SQLite's log into the database, so that the one file holds everything."""
        if "db" in vars(self):
            self.db.engine.dispose()
