"""Exports of Calendarium, for Obsidian, and of the Fantasy Calendar plugin that it grew from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct, field

from companion.errors import CompanionError
from companion.world.calendar.file import converted
from companion.world.calendar.imports.draft import (
    Count,
    Draft,
    Few,
    Imported,
    Name,
    Real,
    Whole,
    Yearly,
    weekdays,
)
from companion.world.calendar.months import LeapDay, Month
from companion.world.calendar.years import Clause, rule_text


class _Fields(Struct, rename="camel"):
    name: Name = ""


class _Month(_Fields):
    length: Count = 0
    type: str = "month"
    interval: Count = 1
    offset: Whole = 0
    week: Few[_Fields] = []


class _Condition(_Fields):
    interval: Count = 0
    exclusive: bool = False
    ignore: bool = False


class _LeapDay(_Fields):
    timespan: Whole = -1
    interval: Few[_Condition] = []
    offset: Whole = 0
    intercalary: bool = False
    numbered: bool = False
    after: Count = 0

    @property
    def conditions(self) -> list[_Condition]:
        return sorted((c for c in self.interval if c.interval), key=lambda c: c.interval)


class _Moon(_Fields):
    cycle: Real = 0
    offset: Real = 0


class _Date(_Fields):
    year: Whole | None = None
    month: Whole = 0
    day: Whole = 1


class _Era(_Fields):
    is_starting_era: bool = False
    ends_year: bool = False
    date: _Date = field(default_factory=_Date)


class _Season(_Fields):
    kind: str = ""
    month: Whole = 0
    day: Whole = 1
    duration: Real = 0
    peak: Real = 0


class _Seasonal(_Fields):
    type: str = "Periodic"
    offset: Real = 0
    seasons: Few[_Season] = []


class _Static(_Fields, kw_only=True):
    months: Few[_Month]
    weekdays: Few[_Fields] = []
    first_week_day: Whole = 0
    offset: Whole = 0
    overflow: bool = False
    leap_days: Few[_LeapDay] = []
    moons: Few[_Moon] = []
    eras: Few[_Era] = []
    use_custom_years: bool = False
    years: list[_Fields] = []
    seasonal: _Seasonal = field(default_factory=_Seasonal)  # where early versions kept it


class _Locations(_Fields):
    locations: list[_Fields] = []


class _Calendar(_Fields, kw_only=True):
    static: _Static
    current: _Date = field(default_factory=_Date)
    seasonal: _Seasonal | None = None
    locations: _Locations = field(default_factory=_Locations)
    events: list[Any] = []


def read(data: object, file_name: str) -> Imported:
    source = converted(data, _Calendar)
    static, now = source.static, source.current
    draft = Draft(
        source.name or file_name,
        [weekday.name for weekday in static.weekdays],
        [_month(static, index) for index in range(len(static.months))],
        week_restarts="never" if static.overflow else "month",
    )
    draft.set_today(now.year, now.month, now.day)
    draft.set_weekday(_new_year_weekday(draft, static))
    zero = _day_zero(draft, static)
    for moon in static.moons:
        draft.add_moon(moon.name, moon.cycle, zero + moon.offset)
    seasonal = source.seasonal or static.seasonal
    if seasonal.type == "Dated":
        draft.set_dated_seasons(Yearly(s.name, s.month, s.day, s.kind) for s in seasonal.seasons)
    else:
        lengths = [(s.name, s.kind, s.duration + s.peak) for s in seasonal.seasons]
        draft.set_periodic_seasons(lengths, zero + seasonal.offset, _counted_days(static.months))
    # It cannot mark an event as secret, and players see every festival.
    draft.set_events((), len(source.events))
    if static.moons and any(day.weekdays_before is None for day in draft.calendar.fullest.days):
        draft.notes.append("Moons are as it shows them today, but move on through festivals too.")
    draft.drop("eras", (era.name for era in static.eras))
    draft.drop("the names of years", (y.name for y in static.years if static.use_custom_years))
    draft.drop("the weather of locations", (place.name for place in source.locations.locations))
    draft.drop("the own week of", (m.name for m in static.months if m.week and static.overflow))
    strays = (d for d in static.leap_days if not 0 <= d.timespan < len(static.months))
    draft.drop("leap days in no month", (leap.name for leap in strays))
    draft.drop("leap days in no year", (d.name for d in static.leap_days if not d.conditions))
    return draft.finished()


def _month(static: _Static, index: int) -> Month:
    month = static.months[index]
    leap_days = tuple(
        LeapDay(
            rule_text(_leap_years(leap)),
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
        years=rule_text([Clause(month.interval, month.offset)]) if month.interval > 1 else "",
        festival=month.type == "intercalary",
        leap_days=leap_days,
        week=() if static.overflow else weekdays(weekday.name for weekday in month.week),
    )


def _leap_years(leap: _LeapDay) -> Iterator[Clause]:
    conditions = leap.conditions
    # There an exception binds only the interval just before it, and here it binds all of them.
    nested = all(
        b.interval % a.interval == 0 and a.exclusive != b.exclusive for a, b in pairwise(conditions)
    )
    if not nested and any(condition.exclusive for condition in conditions[2:]):
        raise CompanionError(
            f"the exceptions of the leap day {leap.name} cannot be represented; "
            "make each a multiple of the interval before it, and export again."
        )
    if conditions[0].exclusive:
        yield Clause(1)
    yield from (Clause(c.interval, leap.offset, c.exclusive) for c in conditions)


def _counted_days(months: list[_Month]) -> int:
    return sum(month.length for month in months if month.type != "intercalary")


def _days_before(year: int, months: list[_Month], leap_days: list[_LeapDay]) -> int:
    """Days as Calendarium counts them, so that today has the weekday and moons it shows.

    It leaves festivals out, and counts away from year 1 in both directions.
    """
    passed = abs(year) - (year >= 0)
    days = max(passed, 0) * _counted_days(months)
    for leap in leap_days:
        if leap.intercalary or abs(year) == 1:
            continue
        later = 0
        for condition in reversed(leap.conditions):
            times = (passed + leap.offset * (not condition.ignore)) // condition.interval
            days += later - times if condition.exclusive else times - later
            later += times * (not condition.exclusive)
    return days


def _new_year_weekday(draft: Draft, static: _Static) -> int:
    cuts = []
    for era in static.eras:
        if era.ends_year and not era.is_starting_era and era.date.year is not None:
            draft.cut_year(era.name, era.date.year)
            cuts.append(era.date.year)
    year = draft.year.number - (cuts[0] if cuts else 0)
    if year == 1:
        return static.first_week_day
    days = _days_before(year, static.months, static.leap_days)
    return (-days if year < 0 else days) + static.first_week_day + static.offset


def _day_zero(draft: Draft, static: _Static) -> int:
    """The day from which its moons and seasons would count, if it counted every day."""
    year = draft.year
    months = [m for m in static.months if (year.number - m.offset) % max(m.interval, 1) == 0]
    month = year.layout.months[draft.calendar.year_day(draft.today).month]
    skipped = sum(day.weekdays_before is None for day in year.layout.days[: month.start])
    return year.first + skipped - _days_before(year.number, months, static.leap_days)
