"""After a failure: when the service is asked again, and whether a command waits for it in full."""

from datetime import UTC, datetime, timedelta

from msgspec import Struct

from companion.model.sky import FeedFailure
from companion.sky.cache.needs import HOLD, Feed, Needs

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
GRACE = timedelta(seconds=1)
UNWATCHED = 1.5 * HOUR  # longer than between two runs of an hourly `daemon once`


class BackOff(Struct, frozen=True):
    """The wait after a failure: a multiple of the outage's age, between two bounds."""

    times_age: float
    least: timedelta
    most: timedelta

    def wait(self, age: timedelta) -> timedelta:
        return min(max(age * self.times_age, self.least), self.most)


# The forecast is tried eight times in the first quarter of an hour. A broken download costs its
# full weight.
BACK_OFF = {
    Feed.FORECAST: BackOff(times_age=0.5, least=MINUTE, most=HOUR / 2),
    Feed.HISTORY: BackOff(times_age=2.0, least=2 * MINUTE, most=3 * HOUR),
    Feed.TOP_UP: BackOff(times_age=2.0, least=HOUR, most=DAY),
    Feed.DUST: BackOff(times_age=2.0, least=HOUR, most=DAY),
}


def outage_start(before: FeedFailure | None, now: datetime) -> datetime:
    """Finds when an outage began. After a time with no try, as while a laptop slept, it is new."""
    if before is None or now > before.retry + UNWATCHED:
        return now
    return min(before.since, now)


def next_try(feed: Feed, since: datetime, now: datetime) -> datetime:
    retry, hold_ends = now + BACK_OFF[feed].wait(now - since), since + HOLD
    if feed is Feed.FORECAST and now < hold_ends:
        return min(retry, hold_ends)  # a last try, before held checks are made without it
    return retry


def worth_a_full_wait(needs: Needs) -> bool:
    """Says whether a command should wait for the fetch to end, since it has nothing else to go by.

    A silent service gets one such wait a day, and one before held checks give up on it.
    """
    if needs.stock_will_do():
        return False
    silent_at, now = needs.cached.silent_at, needs.now
    if silent_at is None or abs(now - silent_at) >= DAY:
        return True
    hold_ends = outage_start(needs.failures.get(Feed.FORECAST), now) + HOLD
    return silent_at < hold_ends <= now


def end_of_limit(window: timedelta, now: datetime) -> datetime:
    """Finds when a rate limit ends. The service counts in fixed UTC windows."""
    midnight = datetime(now.year, now.month, now.day, tzinfo=UTC)
    return now + window - (now - midnight) % window + GRACE
