"""Sunrise, solar noon and sunset, computed offline."""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from math import acos, cos, radians, sin, tau
from zoneinfo import ZoneInfo

from msgspec import Struct

from companion.sky.place import Place

J2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)  # astronomy-engine counts days from here
DAY = timedelta(days=1)
_POLAR_HALF_DAY = 0.25
_SHORTEST_HALF_DAY = 0.001
_LONGEST_HALF_DAY = 0.499  # noons are not quite 24 hours apart, and dusk must precede dawn
_HORIZON = sin(radians(-50 / 60))  # the sun's radius, and the bending of its light
_STEP = 3  # days


class _Sun(Struct, frozen=True):
    declination: float  # in radians
    early_by: float  # days by which it is ahead of the mean sun


def instant(days: float) -> datetime:
    return J2000 + timedelta(seconds=round(days * 86400))


@lru_cache(maxsize=4096)
def sun_times(place: Place, day: date) -> tuple[datetime, datetime, datetime]:
    """Gives dawn, noon and dusk in UTC. In polar day or night, noon ±6 hours stands in."""
    mean_noon = (_mean_noon(place, day) - J2000) / DAY
    noon = mean_noon - _sun_at(mean_noon).early_by

    def crossing(side: int) -> datetime:
        half_day = _half_day(place, noon)
        for _ in range(2):  # the sun has moved on a little by then
            half_day = _half_day(place, noon + side * half_day)
        return instant(noon + side * half_day)

    return crossing(-1), instant(noon), crossing(1)


def _half_day(place: Place, days: float) -> float:
    latitude, declination = radians(place.latitude), _sun_at(days).declination
    cosine = (_HORIZON - sin(latitude) * sin(declination)) / (cos(latitude) * cos(declination))
    if abs(cosine) > 1:
        return _POLAR_HALF_DAY
    return min(max(acos(cosine) / tau, _SHORTEST_HALF_DAY), _LONGEST_HALF_DAY)


def _sun_at(days: float) -> _Sun:
    """Blends two exact positions. Exact ones throughout would double a long live advance."""
    step, share = divmod(days / _STEP, 1)
    before, after = _exact_sun(step * _STEP), _exact_sun((step + 1) * _STEP)
    return _Sun(
        before.declination + share * (after.declination - before.declination),
        before.early_by + share * (after.early_by - before.early_by),
    )


@lru_cache(maxsize=64)
def _exact_sun(whole_days: float) -> _Sun:
    import astronomy

    at, pole = astronomy.Time(whole_days), astronomy.Observer(90, 0)
    sun = astronomy.Equator(astronomy.Body.Sun, at, pole, ofdate=True, aberration=True)
    hours = (astronomy.SiderealTime(at) - sun.ra + 12) % 24 - 12
    return _Sun(radians(sun.dec), hours / 24)


def _mean_noon(place: Place, day: date) -> datetime:
    """Finds the meridian's noon nearest to the clock's.

    Across the date line they are a day apart.
    """
    on_meridian = datetime.combine(day, time(12), UTC) - timedelta(hours=place.longitude / 15)
    on_clock = datetime.combine(day, time(12), ZoneInfo(place.timezone))
    without_summer_time = on_clock - on_meridian + (on_clock.dst() or timedelta())
    return on_meridian + round(without_summer_time / DAY) * DAY
