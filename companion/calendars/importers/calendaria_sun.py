"""Calendaria's daylight: its active zone's, or else the calendar's."""

from typing import Any

from msgspec import field

from companion.calendars.daylight import half_day_at
from companion.calendars.importers.draft import CalendarDraft, Yearly
from companion.calendars.importers.draft_sun import ToolSun, set_sun
from companion.calendars.importers.fields import CamelFields, Few, Name, Real, Whole, fitting


class _DayLengths(CamelFields):
    shortest_day: Real | None = None
    longest_day: Real | None = None


class _CalendarDaylight(_DayLengths):
    enabled: bool = False
    winter_solstice: Whole | None = None  # a day of the year, from 0
    summer_solstice: Whole | None = None


class _ZoneDaylight(_DayLengths):
    id: Name = ""
    latitude: Real | None = None
    sunrise_override: Real | None = None
    sunset_override: Real | None = None


class _SunZones(CamelFields):
    active_zone: Name = ""
    zones: Few[_ZoneDaylight] = []


class _DayClock(CamelFields):
    hours_per_day: Real = 24


class _SunSource(CamelFields):
    daylight: _CalendarDaylight = field(default_factory=_CalendarDaylight)
    weather: _SunZones = field(default_factory=_SunZones)
    days: _DayClock = field(default_factory=_DayClock)


def add_sun(draft: CalendarDraft, data: Any) -> None:
    source = next(fitting([data], _SunSource), _SunSource())
    hours, own, weather = source.days.hours_per_day, source.daylight, source.weather
    zone = next((zone for zone in weather.zones if zone.id == weather.active_zone), _ZoneDaylight())
    days = [Yearly("", month, day + 1) for month, day, _ in draft.common_days()]
    solstices = [
        days[(round(len(days) * usual) if given is None else given) % len(days)]
        for given, usual in ((own.winter_solstice, 0.97), (own.summer_solstice, 0.47))
    ]
    if zone.sunrise_override is not None and zone.sunset_override is not None:
        set_sun(draft, [ToolSun(days[0], zone.sunrise_override, zone.sunset_override)], hours)
    elif lengths := _lengths(zone, own, hours):
        times = (
            ToolSun(day, (hours - length) / 2, (hours + length) / 2)
            for day, length in zip(solstices, lengths, strict=True)
        )
        set_sun(draft, times, hours, curves=True)


def _lengths(
    zone: _ZoneDaylight, own: _CalendarDaylight, hours: float
) -> tuple[float, float] | None:
    """Gives the hours of daylight at the winter solstice and at the summer one."""
    if zone.latitude is not None:
        longest = half_day_at(zone.latitude, height=0) / 12 * hours
        return (hours - longest, longest) if zone.latitude >= 0 else (longest, hours - longest)
    for given in (zone, own) if own.enabled else (zone,):
        if given.shortest_day is not None and given.longest_day is not None:
            return given.shortest_day, given.longest_day
    return None
