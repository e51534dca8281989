"""Exports of Calendarium, for Obsidian, and of the Fantasy Calendar plugin that it grew from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import field

from companion.calendars.file import converted
from companion.calendars.importers import draft_seasons, dropped
from companion.calendars.importers.draft import CalendarDraft, Yearly, weekdays
from companion.calendars.importers.fields import CamelFields, Count, Few, Real, Whole
from companion.calendars.months import LeapDay, Month
from companion.calendars.years import Clause, rule_text
from companion.errors import CompanionError
from companion.messages import Message
from companion.text import listed

_YEARS_COMPARED = 8


class _CalendariumMonth(CamelFields):
    length: Count = 0
    type: str = "month"
    interval: Count = 1
    offset: Whole = 0
    week: Few[CamelFields] = []


class _Condition(CamelFields):
    interval: Count = 0
    exclusive: bool = False
    ignore: bool = False


class _CalendariumLeapDay(CamelFields):
    timespan: Whole = -1
    interval: Few[_Condition] = []
    offset: Whole = 0
    intercalary: bool = False
    numbered: bool = False
    after: Count = 0

    @property
    def conditions(self) -> list[_Condition]:
        return sorted((c for c in self.interval if c.interval), key=lambda c: c.interval)


class _CalendariumMoon(CamelFields):
    cycle: Real = 0
    offset: Real = 0


class _CalendariumDate(CamelFields):
    year: Whole | None = None
    month: Whole = 0
    day: Whole = 1


class _CalendariumEra(CamelFields):
    is_starting_era: bool = False
    ends_year: bool = False
    date: _CalendariumDate = field(default_factory=_CalendariumDate)


class _SeasonWeather(CamelFields):
    temp_range: Few[Real | None] = []


class _CalendariumSeason(CamelFields):
    weather: _SeasonWeather = field(default_factory=_SeasonWeather)
    kind: str = ""
    month: Whole = 0
    day: Whole = 1
    duration: Real = 0
    peak: Real = 0

    @property
    def hint(self) -> str:
        """Gives the season's kind, or for one with weather of its own, what its °C plainly are."""
        degrees = [each for each in self.weather.temp_range if each is not None]
        if self.kind != "Custom" or not any(degrees):
            return self.kind
        mean = sum(degrees) / len(degrees)
        return "winter" if mean < 2 else "summer" if mean > 21 else ""


class _Seasonal(CamelFields):
    type: str = "Periodic"
    offset: Real = 0
    seasons: Few[_CalendariumSeason] = []


class _CalendariumStatic(CamelFields, kw_only=True):
    months: Few[_CalendariumMonth]
    weekdays: Few[CamelFields] = []
    first_week_day: Whole = 0
    offset: Whole = 0
    overflow: bool = False
    leap_days: Few[_CalendariumLeapDay] = []
    moons: Few[_CalendariumMoon] = []
    eras: Few[_CalendariumEra] = []
    use_custom_years: bool = False
    years: list[CamelFields] = []
    seasonal: _Seasonal = field(default_factory=_Seasonal)  # where early versions kept it


class _Locations(CamelFields):
    locations: list[CamelFields] = []


class _CalendariumCalendar(CamelFields, kw_only=True):
    static: _CalendariumStatic
    current: _CalendariumDate = field(default_factory=_CalendariumDate)
    seasonal: _Seasonal | None = None
    locations: _Locations = field(default_factory=_Locations)
    events: list[Any] = []


def read(data: object, file_name: str) -> CalendarDraft:
    source = converted(data, _CalendariumCalendar)
    static, now = source.static, source.current
    # It has no year 0, so before year 1 its leap rules pick the year after the one that ours do.
    shift = 1 if (now.year or 0) < 0 else 0
    draft = CalendarDraft(
        source.name or file_name,
        [weekday.name for weekday in static.weekdays],
        [_month(static, index, shift) for index in range(len(static.months))],
        week_restarts="never" if static.overflow else "month",
        year_zero=now.year == 0,
    )
    draft.set_today(now.year, _month_index(static, now), now.day)
    for era in _cutting_eras(static):
        draft.cut_year(era.name, era.date.year or 0)
    draft.set_weekday(_new_year_weekday(static, draft.year.number))
    calendar = draft.calendar
    into_year = calendar.month_days(draft.today) - calendar.month_days(draft.year.first)
    zero = draft.today - into_year - _new_year_count(static, draft.year.number)
    skips = any(day.weekdays_before is None for day in calendar.fullest.days)
    for moon in static.moons:
        draft.add_moon(moon.name, moon.cycle, zero + moon.offset, skips_festivals=skips)
    _note_jumps(draft, static)
    if shift and calendar.shortest.days != calendar.fullest.days:
        draft.notes.append(
            Message("From year 1 on, its leap years come a year earlier than they do here.")
        )
    seasonal = source.seasonal or static.seasonal
    if seasonal.type == "Dated":
        starts = (Yearly(s.name, s.month, s.day, s.hint) for s in seasonal.seasons)
        draft_seasons.set_dated(draft, starts)
    else:
        lengths = [
            draft_seasons.Lasting(s.name, s.hint, s.duration + s.peak) for s in seasonal.seasons
        ]
        since = zero + seasonal.offset
        draft_seasons.set_periodic(draft, lengths, since, _counted_days(static.months))
    # It cannot mark an event as secret, and players see every festival.
    draft.set_events((), len(source.events))
    draft.drop(dropped.ERAS, (era.name for era in static.eras))
    draft.drop(dropped.YEAR_NAMES, (y.name for y in static.years if static.use_custom_years))
    draft.drop(dropped.LOCATIONS, (place.name for place in source.locations.locations))
    draft.drop(dropped.OWN_WEEKS, (m.name for m in static.months if m.week and static.overflow))
    strays = (d for d in static.leap_days if not 0 <= d.timespan < len(static.months))
    draft.drop(dropped.STRAY_LEAP_DAYS, (leap.name for leap in strays))
    draft.drop(
        Message("Dropped leap days in no year: {names}."),
        (d.name for d in static.leap_days if not d.conditions),
    )
    return draft


def _month(static: _CalendariumStatic, index: int, shift: int) -> Month:
    month = static.months[index]
    leap_days = tuple(
        LeapDay(
            rule_text(c._replace(start=c.start + shift) for c in _leap_years(leap)),
            str(leap.name),
            after=leap.after or None,
            # In mid-month it takes a number from the days after it, shown or not.
            numbered=leap.numbered or not leap.intercalary or 0 < leap.after < month.length,
            in_week=not leap.intercalary,
        )
        for leap in static.leap_days
        if leap.timespan == index and leap.conditions
    )
    return Month(
        str(month.name),
        month.length,
        years=rule_text([Clause(month.interval, month.offset + shift)])
        if month.interval > 1
        else "",
        festival=month.type == "intercalary",
        leap_days=leap_days,
        week=() if static.overflow else weekdays(weekday.name for weekday in month.week),
    )


def _leap_years(leap: _CalendariumLeapDay) -> Iterator[Clause]:
    conditions = leap.conditions
    # There an exception binds only the interval just before it, and here it binds all of them.
    nested = all(
        b.interval % a.interval == 0 and a.exclusive != b.exclusive for a, b in pairwise(conditions)
    )
    if not nested and any(condition.exclusive for condition in conditions[2:]):
        raise CompanionError(
            "the exceptions of the leap day {leap} cannot be represented; make each a multiple of "
            "the interval before it, and export again.",
            leap=leap.name,
        )
    if conditions[0].exclusive:
        yield Clause(1)
    yield from (Clause(c.interval, leap.offset, c.exclusive) for c in conditions)


def _counted_days(months: list[_CalendariumMonth]) -> int:
    return sum(month.length for month in months if month.type != "intercalary")


def _days_before(
    year: int, months: list[_CalendariumMonth], leap_days: list[_CalendariumLeapDay]
) -> int:
    """Counts days as Calendarium does, so that today has the weekday and moons that it shows.

    It leaves festivals out, and counts away from year 1 in both directions.
    """
    passed = abs(year) - (year >= 0)
    days = max(passed, 0) * _counted_days(months)
    for leap in leap_days:
        if leap.intercalary or abs(year) == 1:
            continue
        later = 0
        for condition in reversed(leap.conditions):
            times = (passed if condition.ignore else passed + leap.offset) // condition.interval
            days += later - times if condition.exclusive else times - later
            later += 0 if condition.exclusive else times
    return days


def _months_of(static: _CalendariumStatic, year: int) -> dict[int, _CalendariumMonth]:
    return {
        index: month
        for index, month in enumerate(static.months)
        if (year - month.offset) % max(month.interval, 1) == 0
    }


def _month_index(static: _CalendariumStatic, date: _CalendariumDate) -> int:
    """Finds a date's month, since a date counts only the months that its year has."""
    indexes = list(_months_of(static, date.year or 0))
    return indexes[date.month] if 0 <= date.month < len(indexes) else date.month


def _cutting_eras(static: _CalendariumStatic) -> list[_CalendariumEra]:
    return [
        era
        for era in static.eras
        if era.ends_year and not era.is_starting_era and era.date.year is not None
    ]


def _new_year_weekday(static: _CalendariumStatic, year: int) -> int:
    if eras := [era for era in _cutting_eras(static) if (era.date.year or 0) < year]:
        year -= eras[0].date.year or 0
    if year == 1:
        return static.first_week_day
    days = _days_before(year, static.months, static.leap_days)
    return (-days if year < 0 else days) + static.first_week_day + static.offset


def _new_year_count(static: _CalendariumStatic, year: int) -> int:
    """Gives the count by which its moons and seasons go.

    It takes every year to be like this one.
    """
    return _days_before(year, list(_months_of(static, year).values()), static.leap_days)


def _note_jumps(draft: CalendarDraft, static: _CalendariumStatic) -> None:
    """Says when its week or moons first jump at a new year, which no calendar here can do."""
    calendar, now = draft.calendar, draft.year
    for year in map(calendar.year, range(now.ordinal + 1, now.ordinal + _YEARS_COMPARED + 1)):
        theirs = _new_year_weekday(static, year.number) - _new_year_weekday(static, now.number)
        week_gap = (theirs - year.weekdays_before + now.weekdays_before) % calendar.week_length
        theirs = _new_year_count(static, year.number) - _new_year_count(static, now.number)
        moon_gap = theirs - calendar.month_days(year.first) + calendar.month_days(now.first)
        jumping = [Message("weekdays")] if static.overflow and week_gap else []
        jumping += [Message("moons")] if calendar.moons and moon_gap else []
        if jumping:
            draft.notes.append(
                Message(
                    "Calendarium's {names} jump as the year {number} opens. Here they run on "
                    "unbroken, so from then on they differ.",
                    names=listed(jumping),
                    number=year.number,
                )
            )
            return
