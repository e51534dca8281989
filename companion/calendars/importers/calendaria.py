"""Calendars of Calendaria, for Foundry: its exported settings, or one calendar's own file."""

import re
from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from companion.calendars.file import converted
from companion.calendars.importers import calendaria_fields as fields
from companion.calendars.importers import draft_seasons, dropped
from companion.calendars.importers.calendaria_moons import add_moon
from companion.calendars.importers.calendaria_sun import add_sun
from companion.calendars.importers.calendaria_zone import add_zone
from companion.calendars.importers.draft import CalendarDraft, Yearly, weekdays
from companion.calendars.importers.fields import Name, fitting
from companion.calendars.months import LONGEST_YEAR, LeapDay, Month
from companion.calendars.years import (
    GREGORIAN_LEAPS,
    MOST_CLAUSES,
    Clause,
    holds,
    inverse,
    rule_text,
    years_of,
)
from companion.errors import CompanionError

_YEARS_COMPARED = 2000


def read(data: object, whole: object, file_name: str) -> CalendarDraft:
    data = fields.normalised(data)
    source = _in_new_numbers(converted(data, fields.Source))
    export = converted(whole, fields.SettingsExport)
    leap_years, zero = _leap_years(source), source.years.year_zero
    if [month.name for month in source.months.values] in ([], [""]):  # its days are just numbered
        days = source.days.days_per_year
        source.months.values = [fields.MonthFields("Day", days=days, leap_days=days + 1)]
    week = weekdays(weekday.name for weekday in source.days.values)
    months = [_month(source, i, leap_years, week) for i in range(len(source.months.values))]
    draft = CalendarDraft(source.name or file_name, week, months)
    if (now := source.current_date) and now.year is not None:
        year = now.year + zero if export.calendar_data else now.year  # exported from its year zero
        draft.set_today(year, now.month or 0, now.day_from_one)
    else:
        draft.set_year(zero)
    opening = draft.calendar.year(zero)
    passed = draft.year.weekdays_before - opening.weekdays_before
    draft.set_weekday(passed + source.years.first_weekday)
    for moon in source.moons:
        add_moon(draft, moon)
    _set_seasons(draft, source.seasons, opening.first)
    add_sun(draft, data)
    add_zone(draft, data)
    draft.set_events(_yearly(source, export), len(source.festivals) + len(export.notes))
    draft.drop(dropped.ERAS, (era.name for era in source.eras))
    draft.drop(dropped.YEAR_NAMES, (year.name for year in source.years.names))
    unanchored = (m for m in source.months.values if m.weekdays and m.starting_weekday is None)
    draft.drop(dropped.OWN_WEEKS, (month.name for month in unanchored))
    return draft


def _in_new_numbers(source: fields.Source) -> fields.Source:
    """Renumbers an older file, whose festivals, and then seasons too, count their months from 1."""

    def less_one(number: int | None) -> int | None:
        return number and number - 1

    old = [festival for festival in source.festivals if festival.is_old]
    for festival in old:
        festival.month, festival.day_of_year = map(less_one, (festival.month, festival.day_of_year))
    seasons, months = source.seasons.values, source.months.values
    named = {number for season in seasons for number in (season.month_start, season.month_end)}
    from_one = old or (len(months) in named and 0 not in named)
    for season in seasons if from_one else ():
        season.month_start, season.month_end = map(less_one, (season.month_start, season.month_end))
    starts = [(s.month_start, s.day_start or 0) for s in seasons if s.month_start is not None]
    if draft_seasons.count_through_year(starts, dict(enumerate(month.days for month in months))):
        for season in seasons:
            season.month_start = season.month_end = None
    return source


def _leap_years(source: fields.Source) -> list[Clause]:
    config, simple = source.leap_year_config, source.years.leap_year
    match config.rule:
        case "none" if simple.leap_interval:
            return [Clause(simple.leap_interval, simple.leap_start)]
        case "simple" if config.interval:
            return [Clause(config.interval, config.start)]
        case "gregorian":
            return [clause._replace(start=config.start) for clause in GREGORIAN_LEAPS]
        case "custom":
            return _voted(str(config.pattern), config.start)
    return []


def _voted(pattern: str, start: int) -> list[Clause]:
    """Reads a leap rule whose intervals vote.

    Here the longest decides, which is mostly the same.
    """
    clauses = sorted(
        Clause(max(int(number), 1), 0 if "+" in marks else start, "!" in marks)
        for marks, number in re.findall(r"([!+]*)(\d{1,9})", pattern[: 12 * MOST_CLAUSES])
    )
    years = years_of(rule_text(clauses)) if clauses else {}
    for year in range(_YEARS_COMPARED):
        votes = sum(-1 if no else 1 for every, at, no in clauses if (year - at) % every == 0)
        if (votes > 0) != holds(years, year):
            raise CompanionError(
                "the leap pattern '{pattern}' cannot be represented; make each interval a "
                "multiple of the next, as in 400,!100,4.",
                pattern=pattern[:40],
            )
    return clauses


def _month(
    source: fields.Source, index: int, leap_years: list[Clause], week: tuple[str, ...]
) -> Month:
    """Reads a month. A festival within it, but outside the week, is a leap day of every year."""
    month = source.months.values[index]
    festival = month.type == "intercalary"
    leap = month.leap_days if leap_years and month.leap_days is not None else month.days
    days, extra = min(month.days, leap), abs(leap - month.days)
    years = rule_text(leap_years if leap > month.days else inverse(leap_years))
    outside: dict[int, str] = {}  # days of the month, from 1, with their years
    for each in () if festival else source.festivals:
        start = None if each.counts_for_weekday else _start(each, source)
        if start and start.month == index and (leap > month.days or not each.leap_year_only):
            last = min(start.day + each.duration - 1, leap, LONGEST_YEAR)
            outside |= dict.fromkeys(
                range(start.day, last + 1), years if each.leap_year_only else ""
            )
    in_all_years = sum(not rule for rule in outside.values())
    leap_days = [
        LeapDay(outside[day], after=max(day - 1 - before, 0), in_week=False)
        for before, day in enumerate(sorted(outside))
    ]
    if in_all_years >= days > 0:
        return Month(str(month.name), days, festival=True, leap_days=_extra(years, extra))
    made = Month(
        str(month.name),
        days - in_all_years,
        festival=festival,
        leap_days=(*leap_days, *_extra(years, extra - len(outside) + in_all_years)),
    )
    if month.starting_weekday is None or festival:
        return made
    own = weekdays(weekday.name for weekday in month.weekdays)
    names = own or week
    return replace(
        made, week=own, starts_on=names[month.starting_weekday % len(names)] if names else ""
    )


def _extra(years: str, days: int) -> tuple[LeapDay, ...]:
    return (LeapDay(years, days=days),) if days > 0 else ()


def _fixed_date(name: Name, tree: fields.Condition) -> Yearly | None:
    """Gives the date, if the condition is just 'month is, and day is', perhaps in leap years."""
    parts = [part for part in tree.children if part.field != "isLeapYear"]
    if tree.mode != "and":
        return None
    if len(parts) == 1:
        return _fixed_date(name, parts[0])
    match sorted((part.field, part.op, str(part.value)) for part in parts):
        case [("day", "==", day), ("month", "==", month)] if re.fullmatch(r"\d{2,9}", day + month):
            return Yearly(name, int(month or 0) - 1, int(day or 0))
    return None


def _start(festival: fields.FestivalFields, source: fields.Source) -> Yearly | None:
    tree = festival.condition_tree
    if tree and (fixed := _fixed_date(festival.name, tree)):
        return fixed
    if festival.month is not None:
        return Yearly(festival.name, festival.month, festival.day_from_one)
    day = festival.day_of_year
    for index, month in enumerate(source.months.values):
        if day is None or day < month.days:
            return None if day is None else Yearly(festival.name, index, day + 1)
        day -= month.days
    return None


def _yearly(source: fields.Source, export: fields.SettingsExport) -> Iterator[Yearly]:
    if export.settings.fog_of_war_enabled:  # it hides the days to come
        return
    # Exported settings leave out whether a festival is hidden.
    shown = ["visible"] if export.calendar_data else ["visible", ""]
    for festival in source.festivals:
        tree = festival.condition_tree
        fixed = not tree or tree.field == "dayOfYear" or _fixed_date("", tree)
        if fixed and festival.visibility in shown and (start := _start(festival, source)):
            yield start
    for note in fitting(export.notes, fields.NoteFields):
        system, date = note.system, note.system.start_date
        if system.visibility != "visible" or system.repeat_end_date or system.max_occurrences:
            continue
        if system.condition_tree:
            yield from filter(None, [_fixed_date(note.name, system.condition_tree)])
        elif system.repeat == "yearly":
            yield Yearly(note.name, date.month or 0, date.day_from_one)


def _set_seasons(draft: CalendarDraft, seasons: fields.SeasonList, zero: int) -> None:
    if seasons.type != "periodic":
        draft_seasons.set_ranged(draft, list(map(_ranged, seasons.values)))
        return
    share = len(draft.year.layout.days) // max(len(seasons.values), 1)
    lengths = [
        draft_seasons.Lasting(each.name, each.seasonal_type or each.icon, each.duration or share)
        for each in seasons.values
    ]
    draft_seasons.set_periodic(draft, lengths, zero + seasons.offset)


def _ranged(season: fields.SeasonFields) -> draft_seasons.Ranged:
    """Reads a season that runs between two dates, or else between two days of the year."""

    def has(month: int, day: int, day_of_year: int) -> bool:
        if season.month_start is not None and season.month_end is not None:
            first = season.month_start, season.day_start or 0
            last = season.month_end, inf if season.day_end is None else season.day_end
            return draft_seasons.lies_between(first, (month, day), last)
        if season.day_start is None or season.day_end is None:
            return False
        return draft_seasons.lies_between([season.day_start], [day_of_year], [season.day_end])

    return draft_seasons.Ranged(season.name, season.seasonal_type or season.icon, has)
