"""When the sun rises and sets on a game day, in any calendar. Times are hours since midnight."""

from cmath import phase, rect
from functools import cache, partial
from math import acos, asin, cos, pi, radians, sin, tau

from msgspec import Struct
from msgspec.structs import replace

from companion.calendars.clock_time import hour_of
from companion.calendars.model import Calendar
from companion.calendars.season_parts import is_monthly
from companion.calendars.season_tables import BEGINS, FOUR_SEASONS, apart, kind_of
from companion.calendars.seasons import has_own_seasons, land_seasons, whole_season_on
from companion.tables.model import TableSet

_TILT = radians(23.44)
_HORIZON = radians(-0.833)  # the sun's radius, and the bending of its light
_END_OF_TWILIGHT = radians(-6)
_USUAL_TWILIGHT = 0.5  # hours, where the calendar gives the times
_JANUARY_2000 = 730120  # the first of that month
_LAG = 0.1  # of a year, from the longest day to the middle of summer
_NEAR = 0.04  # of a year
_QUARTERS = list(BEGINS)


class Daylight(Struct, frozen=True):
    noon: float
    half_day: float  # 0 in the polar night, and 12 under the midnight sun
    half_lit: float  # with the twilight

    @property
    def sunrise(self) -> float | None:
        return self.noon - self.half_day if 0 < self.half_day < 12 else None

    @property
    def sunset(self) -> float | None:
        return self.noon + self.half_day if 0 < self.half_day < 12 else None


class SunPath:
    """The sun over one land. Its seasons, not the sign of `latitude`, say when days are long."""

    def __init__(self, calendar: Calendar, tables: TableSet, south: bool, latitude: float) -> None:
        self._calendar, self._south, self._latitude = calendar, south, latitude
        self._length = _solar_year(calendar)
        self._longest_day = cache(partial(_longest_day, calendar, tables, south))

    def on(self, day: int) -> Daylight:
        if self._calendar.sun:
            return _from_own_times(self._calendar, day + round(self._length / 2) * self._south)
        declination = self._declination(day)
        return Daylight(
            12,
            half_day_at(self._latitude, declination),
            half_day_at(self._latitude, declination, _END_OF_TWILIGHT),
        )

    def _declination(self, day: int) -> float:
        """Gives how far the sun stands to this land's side of the equator, in radians."""
        first = self._calendar.year_of(day).first
        longest = self._longest_day(first)
        if self._calendar.earth:
            days = day - _JANUARY_2000
            anomaly = radians(357.528 + 0.9856003 * days)
            along = sin(radians(280.460 + 0.9856474 * days + 1.915 * sin(anomaly)))
            along *= 1 if apart(longest, BEGINS["summer"]) < 1 / 4 else -1
        else:
            along = cos(tau * ((day - first) / self._length - longest))
        return asin(sin(_TILT) * along)


def half_day_at(latitude: float, declination: float = _TILT, height: float = _HORIZON) -> float:
    """Gives the hours from noon until the sun is down to a height. Default: at midsummer."""
    north = radians(abs(latitude))
    cosine = (sin(height) - sin(north) * sin(declination)) / (cos(north) * cos(declination))
    return acos(min(max(cosine, -1), 1)) * 12 / pi


def _longest_day(calendar: Calendar, tables: TableSet, south: bool, first: int) -> float:
    """Finds the summer solstice, as a share of the solar year after the day `first`."""
    usual = BEGINS["summer"] + south / 2
    if not land_seasons(calendar, tables, south):
        if has_own_seasons(calendar):  # the land's own may be wet and dry, which say nothing
            calendar, tables = replace(calendar, lands=()), FOUR_SEASONS
        elif is_monthly(tables):
            return usual
    # Each season points to where it would have midsummer, on the circle of the year.
    length, midsummer = _solar_year(calendar), 0j
    day = start = whole_season_on(calendar, tables, first, south).first
    while day < start + length * 0.99:
        season = whole_season_on(calendar, tables, day, south)
        kind = kind_of(season.table.season)
        if kind in _QUARTERS:
            middle = ((season.first + season.last) / 2 - first) / length
            share = (season.last + 1 - season.first) / length
            midsummer += rect(share, tau * (middle - (_QUARTERS.index(kind) - 1) / 4))
        day = season.last + 1
    if abs(midsummer) < 0.1 or season.first == start:
        return usual
    found = phase(midsummer) / tau - _LAG
    # Most calendars are modelled on ours, and then have their solstices where we do.
    return usual if apart(found, usual) < _NEAR and not calendar.season_cycle else found


def _from_own_times(calendar: Calendar, day: int) -> Daylight:
    """Blends the times of the nearest dates before and after."""
    year, length = calendar.year_of(day).ordinal, _solar_year(calendar)
    cycle_began = day - (day - calendar.seasons_from) % length
    known = [
        (
            calendar.anniversary(times.date, year + turn)
            if times.date
            else cycle_began + turn * length + ((times.season_day or 1) - 1) % length,
            times,
        )
        for turn in (-2, -1, 0, 1, 2)
        for times in calendar.sun
    ]
    since, before = max((each for each in known if each[0] <= day), key=lambda each: each[0])
    until, after = min((each for each in known if each[0] > day), key=lambda each: each[0])
    share = (day - since) / (until - since)
    if calendar.sun_curves:
        share = (1 - cos(share * pi)) / 2
    rises, sets = (
        hour_of(one) + share * (hour_of(other) - hour_of(one))
        for one, other in ((before.sunrise, after.sunrise), (before.sunset, after.sunset))
    )
    half_day = (sets - rises) / 2
    return Daylight(rises + half_day, half_day, min(half_day + _USUAL_TWILIGHT, 12))


def _solar_year(calendar: Calendar) -> float:
    """Gives the days in which the seasons come round."""
    return calendar.season_cycle or calendar.mean_year
