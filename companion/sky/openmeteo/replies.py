"""Open-Meteo's replies as typed values. Even a reply with status 200 can be a failure."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message
from companion.sky.climate.days import Day
from companion.sky.openmeteo.errors import FetchError
from companion.sky.place import Place

T = TypeVar("T")

# Each of Day's figures: its name at the service, and the range that Earth allows.
VARIABLES = {
    "temperature_2m_max": (-100, 65),
    "temperature_2m_min": (-100, 65),
    "precipitation_sum": (0, 2500),
    "snowfall_sum": (0, 500),
    "wind_gusts_10m_max": (0, 500),
    "cloud_cover_mean": (0, 100),
    "relative_humidity_2m_mean": (0, 100),
}
_BROKEN = Message("Open-Meteo sent a broken reply")


class _Weather(Struct):
    latitude: float  # unused, but its absence gives away a reply that is not about weather
    utc_offset_seconds: Annotated[int, msgspec.Meta(gt=-86400, lt=86400)] = 0
    daily: dict[str, list[Any]] = {}
    hourly: dict[str, list[Any]] = {}


class Town(Struct, frozen=True):
    """The geocoder drops every empty field, even a coordinate of exactly 0."""

    name: str = ""
    latitude: float = 0.0
    longitude: float = 0.0
    timezone: str = ""
    admin1: str = ""
    admin2: str = ""
    country: str = ""
    country_code: str = ""
    feature_code: str = ""  # what kind of place GeoNames says it is
    population: int = 0


class _Towns(Struct):
    results: list[Town] = []


class _Refusal(Struct):
    reason: str


def parse_towns(body: bytes) -> list[Town]:
    return _decoded(body, _Towns).results


def parse_refusal(body: bytes) -> str:
    """Gives the reason given with an error status. The proxy's pages have none."""
    try:
        return _decoded(body, _Refusal).reason
    except FetchError:
        return ""


def parse_days(body: bytes, place: Place) -> dict[date, Day]:
    """Gives the dates that have any figure."""
    reply = _decoded(body, _Weather)
    dates = _column(reply.daily, "time", list[date])
    codes = defaultdict(set)
    daily_codes = zip(dates, _numbers(reply.daily, "weather_code"), strict=True)
    for when, code in (*daily_codes, *_hours(reply, "weather_code", place)):
        if code is not None:
            codes[when].add(int(code))
    columns = (
        [v if v is not None and least <= v <= most else None for v in _numbers(reply.daily, name)]
        for name, (least, most) in VARIABLES.items()
    )
    return {
        when: replace(Day(*figures), codes=tuple(sorted(codes.get(when, ()))))
        for when, figures in zip(dates, zip(*columns, strict=True), strict=True)
        if figures.count(None) < len(figures)
    }


def parse_dust(body: bytes, place: Place) -> dict[date, float]:
    """Gives each date's highest hour."""
    peaks: dict[date, float] = {}
    for when, dust in _hours(_decoded(body, _Weather), "dust", place):
        peaks[when] = max(dust, peaks.get(when, 0.0))
    return peaks


def _hours(reply: _Weather, name: str, place: Place) -> Iterator[tuple[date, float]]:
    """Yields each hour's local date. One offset covers a reply, so labels miss a clock change."""
    offset = timedelta(seconds=reply.utc_offset_seconds)
    labels = _column(reply.hourly, "time", list[str])
    for label, value in zip(labels, _numbers(reply.hourly, name), strict=True):
        if value is not None:
            try:
                when = place.date_at(datetime.fromisoformat(label).replace(tzinfo=UTC) - offset)
            except (ValueError, OverflowError):
                raise FetchError(_BROKEN) from None
            yield when, value


def _numbers(section: dict[str, list[Any]], name: str) -> list[float | None]:
    return _column(section, name, list[float | None])


def _column(section: dict[str, list[Any]], name: str, kind: type[list[T]]) -> list[T]:
    length = len(section.get("time", ()))
    try:
        column = msgspec.convert(section.get(name, [None] * length), kind)
    except msgspec.ValidationError:
        raise FetchError(_BROKEN) from None
    if len(column) != length:
        raise FetchError(_BROKEN)
    return column


def _decoded(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise FetchError(_BROKEN) from None
