"""Calendar files of Seasons & Stars, for Foundry. Its months and days count from 1."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct, field, to_builtins
from msgspec.structs import replace

from companion.calendars.file import converted, read_calendar
from companion.calendars.importers import draft_seasons
from companion.calendars.importers.draft import CalendarDraft, Yearly, tidy
from companion.calendars.importers.draft_sun import ToolSun, set_sun
from companion.calendars.importers.fields import CamelFields, Count, Few, Name, Real, Whole, fitting
from companion.calendars.importers.phases import ToolPhase
from companion.calendars.months import LONGEST_YEAR, LeapDay, Month
from companion.calendars.years import GREGORIAN_LEAPS, Clause, inverse, rule_text
from companion.errors import CompanionError
from companion.home import bundled
from companion.messages import Message
from companion.remedy import Remedy


class _StarsMonth(CamelFields, kw_only=True):
    days: Count


class _Intercalary(CamelFields):
    after: Name = ""
    before: Name = ""
    days: Count = 1
    leap_year_only: bool = False
    counts_for_weekdays: bool = True


class _StarsLeapYear(CamelFields):
    """What is left out is as in its Gregorian calendar, here and in the year."""

    rule: Literal["none", "gregorian", "custom"] = "gregorian"
    interval: Count = 0
    offset: Whole = 0
    month: Name = "February"
    extra_days: Whole = 1


class _StarsYear(CamelFields):
    epoch: Whole = 0
    current_year: Whole = 2024
    start_day: Whole = 6
    suffix: Name = ""


class _StarsTime(CamelFields):
    hours_in_day: Real = 24
    minutes_in_hour: Real = 60


class _StarsSun(CamelFields):
    sunrise: Name | None = None  # as 06:30
    sunset: Name | None = None


class _SolarAnchor(_StarsSun):
    month: Whole = 1
    day: Whole = 1


class _StarsSeason(_StarsSun):
    start_month: Whole | None = None
    start_day: Whole | None = None
    end_month: Whole | None = None
    end_day: Whole | None = None
    icon: str = ""
    # Foundry's own names for the same four, which some files have.
    month_start: Whole | None = None
    day_start: Whole | None = None
    month_end: Whole | None = None
    day_end: Whole | None = None

    def __post_init__(self) -> None:
        self.start_month = self.start_month or self.month_start
        self.start_day = self.start_day or self.day_start
        self.end_month = self.end_month or self.month_end
        self.end_day = self.end_day or self.day_end


class _StarsDate(CamelFields):
    year: Whole = 1
    month: Whole = 1
    day: Whole = 1
    type: str = ""


class _StarsMoon(CamelFields):
    cycle_length: Real = 0
    first_new_moon: _StarsDate = field(default_factory=_StarsDate)
    phases: Few[ToolPhase] = []


class _StarsEvent(CamelFields, kw_only=True):
    recurrence: _StarsDate
    visibility: str = "player-visible"
    start_year: Whole | None = None
    end_year: Whole | None = None


class _Overrides(CamelFields):
    year: dict[str, Any] = {}
    months: dict[str, dict[str, Any]] = {}
    weekdays: dict[str, dict[str, Any]] = {}
    moons: Few[_StarsMoon] | None = None


class _VariantConfig(CamelFields):
    year_offset: Whole | None = None


class _Variant(CamelFields):
    default: bool = False
    config: _VariantConfig = field(default_factory=_VariantConfig)
    overrides: _Overrides = field(default_factory=_Overrides)


class _Translation(Struct):
    label: Name = ""


class _StarsCalendar(CamelFields):
    translations: dict[str, _Translation] = {}
    base_calendar: str = "gregorian"
    year: _StarsYear = field(default_factory=_StarsYear)
    leap_year: _StarsLeapYear = field(default_factory=_StarsLeapYear)
    months: Few[_StarsMonth] = []
    weekdays: Few[CamelFields] = []
    intercalary: Few[_Intercalary] = []
    seasons: Few[_StarsSeason] = []
    moons: Few[_StarsMoon] = []
    events: list[Any] = []
    solar_anchors: Few[_SolarAnchor] = []
    time: _StarsTime = field(default_factory=_StarsTime)
    variants: dict[str, _Variant] = {}


def variant_names(data: object) -> list[str]:
    variants = converted(data, _StarsCalendar).variants
    return [tidy(variant.name, key) for key, variant in variants.items()]


def read(data: object, file_name: str, variant: int | None = None) -> CalendarDraft:
    """Reads the variant at that index, or else the one that the file marks as its default."""
    source = converted(data, _StarsCalendar)
    borrows = not source.months
    source = _varied(_with_defaults(source), variant)
    months, indexes = _months(source)
    title = source.translations.get("en") or next(iter(source.translations.values()), None)
    draft = CalendarDraft(
        (title and title.label) or source.name or file_name,
        [weekday.name for weekday in source.weekdays],
        months,
        era=tidy(source.year.suffix, ""),
    )
    draft.set_year(source.year.current_year)
    passed = draft.year.weekdays_before - draft.calendar.year(source.year.epoch).weekdays_before
    draft.set_weekday(passed + source.year.start_day)
    for moon in source.moons:
        first = moon.first_new_moon
        new = draft.counted_day(first.year, indexes.get(first.month, 0), first.day)
        draft.add_moon(moon.name, moon.cycle_length, new, moon.phases)
    draft_seasons.set_ranged(draft, _seasons(source, indexes))
    set_sun(draft, _sun(draft, source, indexes), source.time.hours_in_day)
    draft.set_events(_yearly(source, indexes), len(source.events))
    if borrows:
        draft.notes.append(Message("It has no months, so they are the Gregorian ones."))
    if source.variants and variant is None:
        draft.notes.append(
            Message(
                "It has variants; {pick_calendar} takes another.",
                pick_calendar=Remedy.PICK_CALENDAR,
            )
        )
    return draft


def _with_defaults(source: _StarsCalendar) -> _StarsCalendar:
    if source.months and source.weekdays:
        return source
    if source.base_calendar != "gregorian":
        raise CompanionError(
            "it only varies the calendar {name}; import that one's file.",
            name=tidy(source.base_calendar, ""),
        )
    usual = read_calendar(bundled("config") / "calendars" / "gregorian.toml")
    *working_days, sunday = usual.week
    return replace(
        source,
        months=source.months or [_StarsMonth(m.name, days=m.days) for m in usual.months],
        weekdays=source.weekdays or [CamelFields(name) for name in (sunday, *working_days)],
    )


def _varied(source: _StarsCalendar, index: int | None) -> _StarsCalendar:
    variants = list(source.variants.values())
    chosen = next((v for v in variants if v.default), None) if index is None else variants[index]
    if chosen is None:
        return source
    year, changes = source.year, chosen.overrides
    if (epoch := chosen.config.year_offset) is not None:
        year = replace(year, epoch=epoch, current_year=year.current_year + epoch - year.epoch)
    months = [to_builtins(m) | changes.months.get(str(m.name), {}) for m in source.months]
    week = [to_builtins(d) | changes.weekdays.get(str(d.name), {}) for d in source.weekdays]
    return replace(
        source,
        year=converted(to_builtins(year) | changes.year, _StarsYear),
        months=converted(months, list[_StarsMonth]),
        weekdays=converted(week, list[CamelFields]),
        moons=source.moons if changes.moons is None else changes.moons,
    )


def _months(source: _StarsCalendar) -> tuple[list[Month], dict[int, int]]:
    """Lists months and festivals in order, and the index among them of each month's number."""
    leap = source.leap_year
    custom = [Clause(leap.interval, leap.offset)] if leap.rule == "custom" and leap.interval else []
    leap_years = GREGORIAN_LEAPS if leap.rule == "gregorian" else custom

    def festivals(held: Iterator[_Intercalary]) -> list[Month]:
        return [
            Month(
                str(each.name),
                each.days or 1,
                years=rule_text(leap_years) if each.leap_year_only else "",
                festival=True,
                in_week=each.counts_for_weekdays or None,
            )
            for each in held
            if leap_years or not each.leap_year_only
        ]

    months, indexes = [], {}
    for number, month in enumerate(source.months, 1):
        months += festivals(each for each in source.intercalary if each.before == month.name)
        indexes[number] = len(months)
        is_leap = bool(leap_years) and month.name == leap.month
        extra = max(leap.extra_days, 1 - month.days) if is_leap else 0
        years = rule_text(leap_years if extra > 0 else inverse(leap_years))
        leap_days = (LeapDay(years, days=abs(extra)),) if extra else ()
        months.append(Month(str(month.name), month.days + min(extra, 0), leap_days=leap_days))
        months += festivals(each for each in source.intercalary if each.after == month.name)
    return months, indexes


def _seasons(source: _StarsCalendar, indexes: dict[int, int]) -> list[draft_seasons.Ranged]:
    lengths = {number: month.days for number, month in enumerate(source.months, 1)}
    starts = [(each.start_month or 1, each.start_day or 1) for each in source.seasons]
    if draft_seasons.count_through_year(starts, lengths):
        return [_by_day_of_year(season) for season in source.seasons]
    return [_ranged(season, indexes) for season in source.seasons]


def _by_day_of_year(season: _StarsSeason) -> draft_seasons.Ranged:
    first = season.start_day or 1
    last = season.end_day or first

    def has(_index: int, _day: int, day_of_year: int) -> bool:
        return draft_seasons.lies_between([first], [day_of_year + 1], [last])

    return draft_seasons.Ranged(season.name, season.icon, has)


def _ranged(season: _StarsSeason, indexes: dict[int, int]) -> draft_seasons.Ranged:
    """Reads a season that runs between two dates. A festival has that of the day before it."""
    numbers = {index: number for number, index in indexes.items()}
    first = season.start_month or 1, season.start_day or 1
    last = season.end_month or first[0], season.end_day or LONGEST_YEAR + 1

    def has(index: int, day: int, _: int) -> bool:
        if index not in numbers:
            index = max((each for each in numbers if each < index), default=max(numbers))
            day = LONGEST_YEAR
        return draft_seasons.lies_between(first, (numbers[index], day + 1), last)

    return draft_seasons.Ranged(season.name, season.icon, has)


def _sun(
    draft: CalendarDraft, source: _StarsCalendar, indexes: dict[int, int]
) -> Iterator[ToolSun]:
    """Yields the times at each season's start, and at each date that has its own."""
    starts = {season.name: season.begins for season in draft.calendar.seasons}
    dated: list[tuple[Yearly | float, _StarsSun]] = [
        (draft.calendar.anniversary(begins, draft.year.ordinal), season)
        for season in source.seasons
        if (begins := starts.get(tidy(season.name, "Season")))
    ]
    dated += [(Yearly("", indexes.get(a.month, -1), a.day), a) for a in source.solar_anchors]
    for when, sun in dated:
        times = re.fullmatch(
            r"(\d{1,4}):(\d{1,4}) (\d{1,4}):(\d{1,4})", f"{sun.sunrise} {sun.sunset}"
        )
        if times:
            minutes = max(source.time.minutes_in_hour, 1)
            rises, sets = (int(times[at]) + int(times[at + 1]) / minutes for at in (1, 3))
            yield ToolSun(when, rises, sets)


def _yearly(source: _StarsCalendar, indexes: dict[int, int]) -> Iterator[Yearly]:
    now = source.year.current_year
    for event in fitting(source.events, _StarsEvent):
        date = event.recurrence
        lasting = (event.start_year is None or event.start_year <= now) and event.end_year is None
        if date.type == "fixed" and lasting and event.visibility == "player-visible":
            yield Yearly(event.name, indexes.get(date.month, -1), date.day)
