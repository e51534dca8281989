"""One tick: make the due checks, send the posts, and keep real weather in stock.

Any part may fail without stopping the others, and a tick may be killed at any moment: the next
one works out afresh, from the database, what is left to do.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event

from companion.app import App
from companion.campaign.catch_up import gap_question, make_due_checks, stock_up
from companion.campaign.game import opened
from companion.daemon.journal import Journal, sentence
from companion.delivery import courier
from companion.sky.place import Place
from companion.station import stock
from companion.store import campaigns
from companion.text import counted
from companion.views.data import some_of

PATIENCE = 20.0  # seconds for Open-Meteo in one tick: more than a command's, as nobody waits
_EVER = datetime(9999, 1, 1, tzinfo=UTC)


class Stopped(BaseException):
    """Ends a tick between two steps, or in a wait."""


class Tick:
    def __init__(self, app: App, stop: Event, journal: Journal) -> None:
        self.app, self.stop, self.journal = app, stop, journal
        self.checks = self.posts = 0
        self.warnings: set[str] = set()
        self.date_in_doubt = False
        self._questions = 0
        self._faults: dict[str, list[str]] = {}
        app.warn, app.patience = self.warnings.add, PATIENCE

    def run(self) -> None:
        with self.app.db.read() as db:
            due = campaigns.due_by(db, self.app.now())
        for campaign in due:
            self._catch_up(campaign)
        with self.guarded("Posts"):
            self._deliver()
        with self.app.db.read() as db:
            # One campaign far behind was imported or restored. All of them accuse the clock.
            self.date_in_doubt = 0 < self._questions == len(campaigns.due_by(db, _EVER))
            places = [] if self.date_in_doubt else campaigns.places_in_use(db)
        for place in places:
            with self.guarded(place.short_name):
                self._stock(place)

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

    def _catch_up(self, campaign: int) -> None:
        self._go_on()
        try:
            seen = stock_up(self.app, campaign=campaign)
            if question := gap_question(seen):
                self._questions += 1
                self.fault(question)
                return
            with opened(self.app, write=True, campaign=campaign) as game:
                turns = make_due_checks(game)
                latest = turns and game.when(turns[-1].slot)
        except Exception as error:
            self._blame(campaign, error)
            return
        if made := len(turns) * len(game.regions):
            self.checks += made
            self.journal.write(f"{game.campaign.name}: made {counted(made, 'check')}, to {latest}.")

    def _blame(self, campaign: int, error: Exception) -> None:
        with self.app.db.read() as db:
            name = campaigns.name_of(db, campaign)
        if name:  # or it was deleted just now, which is no fault
            self.fault(sentence(error), name)

    def _deliver(self) -> None:
        self._go_on()
        self.posts = courier.deliver(self.app, self.stop.is_set).sent
        if self.posts:
            self.journal.write(f"Sent {counted(self.posts, 'post')}.")
        # From the backlog, so that the fault stands between one try and the next.
        for owed in courier.backlog(self.app):
            if owed.error:
                self.fault(failing(owed))

    def _stock(self, place: Place) -> None:
        self._go_on()
        today = place.date_at(self.app.now())
        stock.refresh(self.app, place, today, today)
        with self.app.db.read() as db:
            station = stock.status(db, place)
        if station.failing_since and not self.app.offline:
            self.fault(f"{station.error}; it will be tried again.", place.short_name)

    def _go_on(self) -> None:
        if self.stop.is_set():
            raise Stopped


def failing(owed: courier.Backlog) -> str:
    return (
        f"{owed.campaign} cannot post to {owed.url} ({owed.error}); it will be tried again, "
        f"or look into it with `companion notify test {owed.target}`."
    )
