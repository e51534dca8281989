"""One round of sending. It may be killed at any moment: nothing is marked until it has arrived."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from companion.app import App
from companion.campaign.game import Game, find
from companion.delivery.address import Failure
from companion.delivery.flight import LONGEST_FLIGHT, Flight, landed
from companion.delivery.letters import (
    Letter,
    briefing_due,
    briefing_owed,
    mark_arrived,
    next_letter,
)
from companion.delivery.news import news
from companion.errors import CompanionError
from companion.store import campaigns, outbox, targets
from companion.store.targets import Key, Target

AT_ONCE = 16  # messages on their way
ROUND_SECONDS = 10.0  # after which no more set out, and the rest wait for the next round
PARTING_SECONDS = 2.0  # left to those on their way when the round is told to stop
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=30), timedelta(minutes=15)
LONGEST_ASKED = timedelta(hours=6)  # that a service may make us wait


class Round(NamedTuple):
    sent: int = 0  # messages
    failures: tuple[str, ...] = ()  # a sentence for each target that was tried and failed
    left: int = 0  # targets that there was no time for


class Backlog(Struct, frozen=True):
    campaign: str
    target: int  # its number in `notify list`
    url: str  # masked
    count: int  # checks, corrections and briefings
    oldest: datetime
    error: str | None  # of the last try, if it failed


def deliver(app: App, stop: Callable[[], bool] = lambda: False) -> Round:
    """Sends what is due in every campaign, unless another process is doing so."""
    with app.db.read() as db:
        if not _owed(db, app.now()):
            return Round()
    with _turn(app, patience=0) as ours:
        if not ours:
            return Round()
        with app.db.read() as db:  # afresh, since another process may just have sent them
            keys = _due(db, app.now())
        return _Courier(app, keys).run(stop, ROUND_SECONDS)


def flush(app: App, campaign: int) -> Round:
    """Sends all that one campaign has waiting, whatever retry was planned."""
    with _turn(app, patience=2 * (ROUND_SECONDS + LONGEST_FLIGHT)) as ours:
        if not ours:
            raise CompanionError("Another `companion` is busy sending; try again in a minute.")
        with app.db.read() as db:
            keys = [key for key in _owed(db, app.now()) if key.campaign == campaign]
        return _Courier(app, keys).run(lambda: False, math.inf)


def backlog(app: App, campaign: int | None = None) -> list[Backlog]:
    """The targets that have not heard something which they may."""
    with app.db.read() as db:
        keys = [key for key in _owed(db, app.now()) if campaign in (None, key.campaign)]
        owed = filter(None, (targets.find(db, key) for key in keys))
        return [found for target in owed if (found := _backlog(app, db, target))]


def _owed(db: Connection, now: datetime) -> list[Key]:
    briefings = [key for key, alarm in targets.alarms(db).items() if briefing_due(alarm, now)]
    return sorted({*outbox.ready(db, now), *briefings})


def _due(db: Connection, now: datetime) -> list[Key]:
    """Those that failed last time go last, so that they hold up no other."""
    retries = targets.retries(db)
    # A retry further off than any that is planned means that the clock has been set back.
    resting = {key for key, at in retries.items() if now < at <= now + LONGEST_ASKED}
    due = [key for key in _owed(db, now) if key not in resting]
    return sorted(due, key=lambda key: retries[key].timestamp() if key in retries else 0)


@contextmanager
def _turn(app: App, patience: float) -> Iterator[bool]:
    """One process sends at a time. The system frees the lock if that process dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(app.home.data / "delivery.lock", timeout=patience)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()


class _Courier:
    """Only the sending runs on other threads; the database is used from this one."""

    def __init__(self, app: App, keys: list[Key]) -> None:
        self.app, self.waiting = app, deque(keys)
        self.flying: dict[Flight, Letter] = {}
        self.sent, self.failures = 0, list[str]()

    def run(self, stop: Callable[[], bool], seconds: float) -> Round:
        closing_time = time.monotonic() + seconds
        while True:
            while self.waiting and len(self.flying) < AT_ONCE:
                if stop() or time.monotonic() >= closing_time:
                    break
                self._set_out(self.waiting.popleft())
            if not self.flying:
                return Round(self.sent, tuple(self.failures), len(self.waiting))
            for flight in self.flying if stop() else ():
                flight.allow(PARTING_SECONDS)
            for flight in landed(self.flying):
                self._land(self.flying.pop(flight), flight.failure())

    def _set_out(self, key: Key) -> None:
        try:
            letter = next_letter(self.app, key)
        except Exception as error:  # one campaign's fault stops no other
            self._fail(key, Failure(_fault(error)))
            return
        if letter:
            # Written first: where a full disk could not mark a post, it must not go every tick.
            with self.app.db.write() as db:
                targets.update(db, key, retry_at=self.app.now() + FIRST_RETRY)
            self.flying[Flight(letter.address, letter.post.messages[0])] = letter

    def _land(self, letter: Letter, failure: Failure | None) -> None:
        if failure:
            self._fail(letter.target.key, failure)
            return
        with self.app.db.write() as db:
            mark_arrived(db, letter)
        self.sent += 1
        if letter.more:
            self.waiting.appendleft(letter.target.key)

    def _fail(self, key: Key, failure: Failure) -> None:
        with self.app.db.write() as db:
            target = targets.find(db, key)
            if target is None:
                return
            pause = min(FIRST_RETRY * 2 ** min(target.failures, 10), LONGEST_RETRY)
            asked = timedelta(seconds=min(failure.wait, LONGEST_ASKED.total_seconds()))
            retry_at = self.app.now() + max(pause, asked)
            targets.update(
                db, key, failures=target.failures + 1, retry_at=retry_at, error=failure.words
            )
            name = str(campaigns.name_of(db, key.campaign))
        self.failures.append(
            f"{name} could not post to target {key.number} ({target.masked}): {failure.words}."
        )


def _backlog(app: App, db: Connection, target: Target) -> Backlog | None:
    waits = [(1, target.unfinished.since)] if target.unfinished else []
    error = target.error
    try:
        game = Game(app, db, find(db, target.campaign))
        found = news(game, target, outbox.waiting(db, target.key))
        waits += [(found.items, datetime.fromtimestamp(found.since, UTC))] * bool(found.items)
        waits += [(1, hour)] if (hour := briefing_owed(game, target)) else []
    except Exception as fault:
        waits, error = [*waits, (1, app.now())], _fault(fault)
    if not waits:
        return None
    count, oldest = sum(items for items, _ in waits), min(since for _, since in waits)
    name = str(campaigns.name_of(db, target.campaign))
    return Backlog(name, target.number, target.masked, count, oldest.astimezone(UTC), error)


def _fault(error: Exception) -> str:
    if isinstance(error, CompanionError):
        return str(error).rstrip(".")
    return f"the post could not be written ({type(error).__name__}); run `companion doctor`"
