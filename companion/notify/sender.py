"""Sends the posts that are due.

It may be killed at any moment, since no post is marked as sent until it has arrived.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from companion import locks
from companion.app import App
from companion.campaign.engine import Game, find_campaign
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.posts import Target, TargetKey
from companion.notify import posts
from companion.notify.failures import Failure
from companion.notify.news import news
from companion.notify.send_attempt import LONGEST_ATTEMPT, SendAttempt, finished
from companion.remedy import Remedy
from companion.store import campaigns, delivery, targets

AT_ONCE = 16  # messages on their way
ROUND_SECONDS = 10.0  # after which no more set out, and the rest wait for the next round
PARTING_SECONDS = 2.0  # left to those on their way when the round is told to stop
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=30), timedelta(minutes=15)
LONGEST_ASKED = timedelta(hours=6)  # that a service may make us wait
MOST_REFUSALS = 5  # of one message of a long post, before the rest go on without it
TOLD_FOR = timedelta(days=7)  # for which a message that was given up counts as a problem


class SendResult(NamedTuple):
    sent: int = 0  # messages
    failures: tuple[Message, ...] = ()  # a sentence for each target that was tried and failed


class Backlog(Struct, frozen=True):
    campaign: str
    target: int  # its number in `notify list`
    url: str  # masked
    count: int  # checks, corrections and briefings
    error: Message | None  # of the last try, if it failed


def deliver(app: App, stop: Callable[[], bool] = lambda: False) -> SendResult:
    """Sends what is due in every campaign, unless another process is doing so."""
    with app.db.read() as db:
        if not _owed(db, app.now()):
            return SendResult()
    with suppress(locks.Busy), locks.sending(app.home, seconds=0):
        with app.db.read() as db:  # afresh, since another process may just have sent them
            keys = _due(db, app.now())
        return _Sender(app, keys).run(stop, ROUND_SECONDS)
    return SendResult()


def flush(app: App, campaign: int) -> SendResult:
    """Sends all that one campaign has waiting, whatever retry was planned."""
    with locks.sending(app.home, seconds=2 * (ROUND_SECONDS + LONGEST_ATTEMPT)):
        with app.db.read() as db:
            keys = [key for key in _owed(db, app.now()) if key.campaign == campaign]
        return _Sender(app, keys).run(lambda: False, math.inf)


def backlog(app: App, campaign: int | None = None) -> list[Backlog]:
    """Lists the targets that have posts waiting for them."""
    with app.db.read() as db:
        keys = [key for key in _owed(db, app.now()) if campaign in (None, key.campaign)]
        owed = filter(None, (targets.find(db, key) for key in keys))
        return [found for target in owed if (found := _backlog(app, db, target))]


def given_up(app: App) -> list[Message]:
    """Tells of each target that has lately gone without part of a post."""
    with app.db.read() as db:
        found = targets.given_up_since(db, app.now() - TOLD_FOR)
        names = campaigns.names(db) if found else {}
    return [_left_out(names[each.campaign], each, at) for each in found if (at := each.gave_up_at)]


def _owed(db: Connection, now: datetime) -> list[TargetKey]:
    briefings = [
        key
        for key, schedule in targets.briefing_times(db).items()
        if posts.briefing_due(schedule, now)
    ]
    owed = sorted({*delivery.ready(db), *briefings})
    on_hold = campaigns.on_hold(db) if owed else ()
    return [key for key in owed if key.campaign not in on_hold]


def _due(db: Connection, now: datetime) -> list[TargetKey]:
    """Lists the targets that are due. Those that failed last time go last, to hold up no other."""
    retries = targets.retries(db)
    # A retry further off than any that is planned means that the clock has been set back.
    resting = {key for key, at in retries.items() if now < at <= now + LONGEST_ASKED}
    due = [key for key in _owed(db, now) if key not in resting]
    return sorted(due, key=lambda key: retries[key].timestamp() if key in retries else 0)


class _Sender:
    """Makes one round. Only the sending is on other threads, and the database stays on this."""

    def __init__(self, app: App, keys: list[TargetKey]) -> None:
        self.app, self.waiting = app, deque(keys)
        self.under_way: dict[SendAttempt, posts.OutgoingPost] = {}
        self.sent, self.failures = 0, list[Message]()

    def run(self, stop: Callable[[], bool], seconds: float) -> SendResult:
        closing_time = time.monotonic() + seconds
        while True:
            while self.waiting and len(self.under_way) < AT_ONCE:
                if stop() or time.monotonic() >= closing_time:
                    break
                self._start(self.waiting.popleft())
            if not self.under_way:
                return SendResult(self.sent, tuple(self.failures))
            for attempt in self.under_way if stop() else ():
                attempt.end_within(PARTING_SECONDS)
            for attempt in finished(self.under_way):
                self._finish(self.under_way.pop(attempt), attempt.failure())

    def _start(self, key: TargetKey) -> None:
        try:
            post = posts.next_post(self.app, key)
        except Exception as error:  # one campaign's fault stops no other
            self._fail(key, Failure(_fault(error)))
            return
        if post:
            # Written first: where a full disk could not mark a post, it must not go every tick.
            with self.app.db.write() as db:
                targets.update(db, key, retry_at=self.app.now() + FIRST_RETRY)
            self.under_way[SendAttempt(post.address, post.message)] = post

    def _finish(self, post: posts.OutgoingPost, failure: Failure | None) -> None:
        if failure:
            self._fail(post.target.key, failure)
            refusals = post.target.failures + 1 if failure.for_content else 0
            if post.target.unfinished and refusals >= MOST_REFUSALS:
                self._give_up(post)
            return
        with self.app.db.write() as db:
            posts.mark_arrived(db, post)
        self.sent += 1
        if post.more:
            self.waiting.appendleft(post.target.key)

    def _give_up(self, post: posts.OutgoingPost) -> None:
        with self.app.db.write() as db:
            posts.give_up(db, post, self.app.now())
            name = str(campaigns.names(db).get(post.target.campaign))
        self.failures.append(_left_out(name, post.target, self.app.now()))

    def _fail(self, key: TargetKey, failure: Failure) -> None:
        with self.app.db.write() as db:
            target = targets.find(db, key)
            if target is None:
                return
            pause = min(FIRST_RETRY * 2 ** min(target.failures, 10), LONGEST_RETRY)
            asked = timedelta(seconds=min(failure.wait, LONGEST_ASKED.total_seconds()))
            retry_at = self.app.now() + max(pause, asked)
            targets.update(
                db, key, failures=target.failures + 1, retry_at=retry_at, error=failure.cause
            )
            name = str(campaigns.names(db).get(key.campaign))
        self.failures.append(
            Message(
                "{name} could not post to webhook {number} ({url}): {words}.",
                name=name,
                number=key.number,
                url=target.masked,
                words=failure.cause,
            )
        )


def _backlog(app: App, db: Connection, target: Target) -> Backlog | None:
    begun = target.unfinished
    count = 1 if begun and begun.briefing else 0
    error = target.error
    try:
        game = Game(app, db, find_campaign(db, target.campaign))
        count += news(game, target, posts.still_owed(db, target)).items
        if posts.briefing_owed(game, target):
            count += 1
    except Exception as fault:
        count, error = count + 1, _fault(fault)
    if not count:
        return None
    name = str(campaigns.names(db).get(target.campaign))
    return Backlog(name, target.number, target.masked, count, error)


def _fault(error: Exception) -> Message:
    if isinstance(error, CompanionError):
        return Message("the post could not be written: “{fault}”", fault=error.message)
    return Message(
        "the post could not be written ({kind}); see {doctor}",
        kind=type(error).__name__,
        doctor=Remedy.DOCTOR,
    )


def _left_out(campaign: str, target: Target, when: datetime) -> Message:
    return Message(
        "{campaign} left out part of a post to webhook {number} ({url}) on {day}, since it could "
        "not be delivered; see what is missing there, and clear this with {test}.",
        campaign=campaign,
        number=target.number,
        url=target.masked,
        day=when.astimezone(UTC).date(),
        test=Remedy.TEST_POSTS,
    )


def failing(owed: Backlog) -> Message:
    """Words the fault of a target whose last try failed."""
    return Message(
        "{campaign} cannot post to {url} ({cause}); it will be tried again, or look into it with "
        "{test}.",
        campaign=owed.campaign,
        url=owed.url,
        cause=owed.error,
        number=owed.target,
        test=Remedy.TEST_POSTS,
    )
