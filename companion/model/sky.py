"""What has been fetched for a real place, and what has failed."""

from datetime import date, datetime
from typing import NamedTuple

from msgspec import Struct

from companion.messages import Message
from companion.sky.climate.days import ModelGap


class CacheState(Struct, frozen=True):
    """What has been fetched for a place, and when."""

    forecast_at: datetime | None = None
    forecast_from: date | None = None  # the earliest date in the latest forecast
    archive_at: datetime | None = None
    archive_through: date | None = None
    hole_from: date | None = None  # the first day that the archive lacked
    years: int = 0  # of normals
    gap: ModelGap = ModelGap()
    eclipse_years: frozenset[int] = frozenset()
    hole_retry: datetime | None = None  # when the hole is asked for again
    hole_weeks: int = 0  # how long that wait is
    silent_at: datetime | None = None  # when a full wait for the forecast last came to nothing
    failed_with: str = ""  # `App.access` at the latest failure


class FeedFailure(NamedTuple):
    """A feed that has failed ever since its last success."""

    place: str
    feed: str
    since: datetime
    latest: datetime
    retry: datetime
    cause: Message
    everywhere: bool
