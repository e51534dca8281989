"""What a place lacks, judged from what is stored. Every everyday command asks, so it is cheap."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from sqlalchemy import Connection

from companion.model.sky import CacheState, FeedFailure
from companion.sky.climate.normals import YEARS
from companion.sky.place import Place
from companion.store import sky as store

FORECAST_KEEPS = timedelta(hours=3)
FORECAST_REACH = timedelta(days=15)
ARCHIVE_KEEPS = timedelta(days=7)
ARCHIVE_LAG = timedelta(days=5)
ARCHIVE_OVERLAP = timedelta(days=5)  # its newest days can come later than promised
CLOCK_SLIP = timedelta(minutes=5)  # a clock set back by more voids what was noted under it
SHORT_SPAN = timedelta(days=100)
HOLD = timedelta(minutes=15)  # of an outage, for due checks: a laptop wakes before its network does


class Feed(StrEnum):
    FORECAST = "forecast"
    DUST = "dust"
    HISTORY = "history"  # the archive, when dates cannot be read without it
    TOP_UP = "top-up"  # the archive, to keep the normals and the models' gap current


VITAL = Feed.FORECAST, Feed.HISTORY  # a reading cannot do without these


def reach(today: date) -> tuple[date, date]:
    """Gives the first date of the normals and the last of the forecast."""
    return date(today.year - YEARS, 1, 1), today + FORECAST_REACH


def holds(failure: FeedFailure, now: datetime) -> bool:
    """Says whether a failure's back-off is still running."""
    return failure.latest - CLOCK_SLIP <= now < failure.retry


class Needs(NamedTuple):
    place: Place
    first: date
    last: date
    now: datetime
    cached: CacheState
    failures: dict[str, FeedFailure]

    @classmethod
    def of(cls, db: Connection, place: Place, first: date, last: date, now: datetime) -> Self:
        return cls(
            place, first, last, now, store.cache_state(db, place), store.failures_at(db, place)
        )

    @property
    def today(self) -> date:
        return self.place.date_at(self.now)

    def feeds(self) -> list[Feed]:
        """Lists what to fetch now, in order."""
        if self._backing_off(Feed.FORECAST):
            return []
        archive = [feed for feed in self.archive_feed() if not self._backing_off(feed)]
        # A fresh forecast shows that the service is alive before anything waits long for it.
        if self.forecast_stale() or Feed.FORECAST in self.failures or (archive and self.is_long()):
            dust = [] if self._backing_off(Feed.DUST) else [Feed.DUST]
            return [Feed.FORECAST, *dust, *archive]
        return archive

    def forecast_stale(self) -> bool:
        fetched = self.cached.forecast_at
        return not (
            fetched
            and fetched - CLOCK_SLIP <= self.now < fetched + FORECAST_KEEPS
            and self.place.date_at(fetched) == self.today
        )

    def stock_will_do(self) -> bool:
        """Says whether the dates up to today can all be read from what is stored, however old."""
        fetched = self.cached.forecast_at
        return bool(
            fetched
            and fetched - CLOCK_SLIP <= self.now
            and min(self.last, self.today) <= self.place.date_at(fetched) + FORECAST_REACH
            and Feed.HISTORY not in self.archive_feed()
        )

    def archive_feed(self) -> list[Feed]:
        cached, through = self.cached, self._through()
        if through is None or cached.archive_at is None:
            return [Feed.HISTORY]
        forecast_from = min(cached.forecast_from or self.today, self.today - ARCHIVE_LAG)
        if max(self.first, through + timedelta(1)) <= min(self.last, forecast_from - timedelta(1)):
            return [Feed.HISTORY]
        return [Feed.TOP_UP] if self.now >= cached.archive_at + ARCHIVE_KEEPS else []

    def archive_span(self) -> tuple[date, date]:
        first, through = reach(self.today)[0], self._through()
        if through:
            first = max(first, min(through - ARCHIVE_OVERLAP, self._hole_to_ask_for() or through))
        return first, self.today - ARCHIVE_LAG

    def is_long(self) -> bool:
        """Says whether the archive's request is for normals or a backlog, which may take long."""
        first, last = self.archive_span()
        ends_a_year = first.year < self.today.year
        return ends_a_year or last - first > SHORT_SPAN or Feed.HISTORY in self.archive_feed()

    def eclipse_years(self) -> set[int]:
        earliest, latest = reach(self.today)
        years = range(max(self.first, earliest).year, min(self.last, latest).year + 1)
        return {*years, self.today.year, latest.year} - self.cached.eclipse_years

    def _hole_to_ask_for(self) -> date | None:
        retry = self.cached.hole_retry
        return self.cached.hole_from if retry is None or self.now >= retry else None

    def _through(self) -> date | None:
        """Gives the archive's last date. One past today came under a wrong clock, and is void."""
        through = self.cached.archive_through
        return through if through and through <= self.today else None

    def _backing_off(self, feed: Feed) -> bool:
        failure = self.failures.get(feed)
        return failure is not None and holds(failure, self.now)
