"""Exports and presets of Simple Calendar 2, for Foundry. Its months and days count from 0."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import field
from msgspec.structs import replace

from companion.calendars.file import converted
from companion.calendars.importers import draft_seasons, dropped
from companion.calendars.importers.draft import CalendarDraft, Yearly, tidy, weekdays
from companion.calendars.importers.draft_sun import ToolSun, set_sun
from companion.calendars.importers.fields import CamelFields, Count, Few, Name, Real, Whole, fitting
from companion.calendars.importers.phases import ToolPhase
from companion.calendars.months import LeapDay, Month
from companion.calendars.moons import Restart
from companion.calendars.years import GREGORIAN_LEAPS, Clause, holds, inverse, rule_text, years_of

_YEARLY = 3  # a note's `repeats`
_INHERITS, _OBSERVER = -1, 2  # Foundry's levels of access; reading takes an observer


class _SimpleMonth(CamelFields, kw_only=True):
    number_of_days: Count
    number_of_leap_year_days: Count = 0
    numeric_representation_offset: Whole = 0
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: Whole | None = None


class _LeapYear(CamelFields):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: Whole = 0
    starting_year: Whole = 0


class _Year(CamelFields):
    numeric_representation: Whole | None = None
    postfix: Name = ""
    first_weekday: Whole = 0
    year_zero: Whole = 0
    year_names: list[Name] = []


class _SimpleDate(CamelFields):
    year: Whole | None = None
    month: Whole = 0
    day: Whole = 0
    year_reset: str = "none"
    year_x: Whole = 0


class _SimpleSeason(CamelFields):
    starting_month: Whole = 0
    starting_day: Whole = 0
    icon: str = ""
    sunrise_time: Real | None = None  # seconds
    sunset_time: Real | None = None

    @property
    def start(self) -> Yearly:
        return Yearly(self.name, self.starting_month, self.starting_day + 1, self.icon)


class _SimpleTime(CamelFields):
    hours_in_day: Real = 24
    minutes_in_hour: Real = 60
    seconds_in_minute: Real = 60


class _SimpleMoon(CamelFields):
    cycle_length: Real = 0
    cycle_day_adjust: Real = 0
    first_new_moon: _SimpleDate = field(default_factory=_SimpleDate)
    phases: Few[ToolPhase] = []


class _SimpleCalendar(CamelFields, kw_only=True):
    id: str = ""
    months: Few[_SimpleMonth]
    year: _Year
    weekdays: Few[CamelFields] = []
    leap_year: _LeapYear = field(default_factory=_LeapYear)
    current_date: _SimpleDate = field(default_factory=_SimpleDate)
    seasons: Few[_SimpleSeason] = []
    moons: Few[_SimpleMoon] = []
    time: _SimpleTime = field(default_factory=_SimpleTime)


class _NoteData(CamelFields):
    repeats: int = 0
    start_date: _SimpleDate = field(default_factory=_SimpleDate)


class _Flag(CamelFields):
    note_data: _NoteData = field(default_factory=_NoteData)


class _Note(CamelFields):
    flags: dict[str, _Flag] = {}
    ownership: dict[str, int] = {}
    permission: dict[str, int] = {}  # its name before Foundry 10


def read(data: object, notes: Any, file_name: str) -> CalendarDraft:
    source = converted(data, _SimpleCalendar)
    count, now = _Count(source), source.current_date
    week = weekdays(weekday.name for weekday in source.weekdays)
    draft = CalendarDraft(
        file_name if source.name in ("", "Default") else source.name,
        week,
        [_month(month, count.clauses, week) for month in source.months],
        era=tidy(source.year.postfix, ""),
    )
    year = source.year.numeric_representation if now.year is None else now.year
    draft.set_today(year, now.month, now.day + 1)
    year = draft.year.number
    draft.set_weekday(count.to(year, 0, 0, in_week=True) + source.year.first_weekday)
    for moon in source.moons:
        _add_moon(draft, moon, count)
    draft_seasons.set_dated(draft, (season.start for season in source.seasons))
    hour = max(source.time.minutes_in_hour * source.time.seconds_in_minute, 1)
    sun = (
        ToolSun(season.start, (season.sunrise_time or 0) / hour, (season.sunset_time or 0) / hour)
        for season in source.seasons
    )
    set_sun(draft, sun, source.time.hours_in_day)
    notes = notes.get(source.id) if isinstance(notes, dict) else notes
    if isinstance(notes, list):
        draft.set_events(_yearly(notes), len(notes))
    draft.drop(dropped.YEAR_NAMES, source.year.year_names)
    return draft


def _month(month: _SimpleMonth, leap_years: list[Clause], week: tuple[str, ...]) -> Month:
    common = month.number_of_days
    leap = month.number_of_leap_year_days if leap_years else common  # else it may be stale
    years = rule_text(leap_years if leap > common else inverse(leap_years))
    extra = LeapDay(years, "", abs(leap - common))
    start = month.starting_weekday
    return Month(
        str(month.name),
        min(common, leap),
        festival=month.intercalary,
        in_week=True if month.intercalary and month.intercalary_include else None,
        leap_days=(extra,) if extra.days else (),
        starts_on=week[(start - 1) % len(week)] if start is not None and week else "",
        first_number=1 + month.numeric_representation_offset,
    )


def _add_moon(draft: CalendarDraft, moon: _SimpleMoon, count: "_Count") -> None:
    first, year, phases = moon.first_new_moon, draft.year.number, list(moon.phases)
    if total := sum(max(phase.length, 0) for phase in phases):
        phases.append(replace(phases[0], length=moon.cycle_length - total))  # what is left is new
    # Its new moon is the day that begins at age 0. Without phases, ours is a moment, at noon.
    age = moon.cycle_day_adjust - (0 if total else 0.5)
    passed = count.to(year, 0, 0) - count.to(first.year or 0, first.month, first.day)
    date = draft.nearest_label(Yearly("", first.month, first.day + 1))
    restarts = []
    if date:
        # The day may lie beyond its month's end, as in the Harptos preset.
        beyond = draft.counted_day(year, first.month, first.day + 1)
        beyond -= draft.calendar.anniversary(date, draft.year.ordinal)
        if first.year_reset == "leap-year" and count.clauses:
            years, gain = rule_text(count.clauses), 1 / count.clauses[0].every
            restarts = [Restart(date, years, age - beyond, gain, holds="year")]
        elif first.year_reset == "x-years" and first.year_x > 1:
            years, gain = rule_text([Clause(first.year_x)]), 1 / first.year_x
            restarts = [Restart(date, years, age - beyond, gain, holds="next year")]
    new = draft.year.first - passed - age
    draft.add_moon(moon.name, moon.cycle_length, new, phases, restarts=tuple(restarts))


def _all_may_read(levels: dict[str, int]) -> bool:
    """Says whether every player may read a note. A preset's notes have no levels, and are open."""
    users = {level for user, level in levels.items() if user != "default"} - {_INHERITS}
    shared = levels.get("default", 0) >= _OBSERVER or _OBSERVER in users
    return not levels or (shared and all(level >= _OBSERVER for level in users))


def _yearly(notes: list[object]) -> Iterator[Yearly]:
    for note in fitting(notes, _Note):
        for data in (flag.note_data for flag in note.flags.values()):
            if data.repeats == _YEARLY and _all_may_read(note.ownership or note.permission):
                yield Yearly(note.name, data.start_date.month, data.start_date.day + 1)


class _Count:
    """Days as Simple Calendar counts them, so that today has the weekday and moons it shows."""

    def __init__(self, source: _SimpleCalendar) -> None:
        self.months, self.zero, self.leap = source.months, source.year.year_zero, source.leap_year
        start = self.leap.starting_year
        self.clauses: list[Clause] = []
        if self.leap.rule == "gregorian":
            self.clauses = [clause._replace(start=start) for clause in GREGORIAN_LEAPS]
        elif self.leap.rule == "custom" and self.leap.custom_mod > 0:
            self.clauses = [Clause(self.leap.custom_mod, start)]
        self.leap_years = years_of(rule_text(self.clauses)) if self.clauses else {}

    def to(self, year: int, month: int, day: int, in_week: bool = False) -> int:
        def days(leap: bool, months: int | None = None) -> int:
            return sum(
                each.number_of_leap_year_days if leap else each.number_of_days
                for each in self.months[:months]
                if not in_week or not each.intercalary or each.intercalary_include
            )

        is_leap = holds(self.leap_years, year)
        leaps = self._leaps_before(year) - self._leaps_before(self.zero)
        if self.clauses and not self.zero:
            leaps += year > 0 or (year < 0 and not is_leap)
        elif year <= 0 and year < self.zero:
            leaps -= is_leap
        whole_years = days(False) * (year - self.zero) + leaps * (days(True) - days(False))
        return whole_years + days(is_leap, min(max(month, 0), len(self.months) - 1)) + day

    def _leaps_before(self, year: int) -> int:
        through = sum((year - start) // every * (-1) ** no for every, start, no in self.clauses)
        return through - (through > 0 and holds(self.leap_years, year))
