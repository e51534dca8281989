"""Sunrise, solar noon and sunset, computed offline."""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from companion.sky.place import Place

J2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)  # astronomy-engine counts days from here
DAY = timedelta(days=1)
_POLAR_HALF_DAY = 0.25
_SHORTEST_HALF_DAY = 0.001
_LONGEST_HALF_DAY = 0.499  # noons are not quite 24 hours apart, and dusk must precede dawn


def instant(days: float) -> datetime:
    return J2000 + timedelta(seconds=round(days * 86400))


@lru_cache(maxsize=4096)
def sun_times(place: Place, day: date) -> tuple[datetime, datetime, datetime]:
    """Dawn, noon and dusk in UTC. Where the sun does not rise or set, noon ±6 hours stands in."""
    import astronomy

    sun, observer = astronomy.Body.Sun, astronomy.Observer(place.latitude, place.longitude)
    morning = astronomy.Time((_mean_noon(place, day) - J2000) / DAY - 0.1)
    noon = astronomy.SearchHourAngle(sun, observer, 0, morning).time

    def crossing(direction: astronomy.Direction, side: int) -> datetime:
        found = astronomy.SearchRiseSet(sun, observer, direction, noon, side * _LONGEST_HALF_DAY)
        half_day = abs(found.ut - noon.ut) if found else _POLAR_HALF_DAY
        return instant(noon.ut + side * max(half_day, _SHORTEST_HALF_DAY))

    dawn, dusk = crossing(astronomy.Direction.Rise, -1), crossing(astronomy.Direction.Set, 1)
    return dawn, instant(noon.ut), dusk


def _mean_noon(place: Place, day: date) -> datetime:
    """The meridian's noon nearest to the clock's, which across the date line is a day apart."""
    on_meridian = datetime.combine(day, time(12), UTC) - timedelta(hours=place.longitude / 15)
    on_clock = datetime.combine(day, time(12), ZoneInfo(place.timezone))
    without_summer_time = on_clock - on_meridian + (on_clock.dst() or timedelta())
    return on_meridian + round(without_summer_time / DAY) * DAY
