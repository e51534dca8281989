"""Exports of Fantasy-Calendar. It counts days from 0, as its `epoch`."""

import re
from collections.abc import Iterator

from companion.calendars.file import converted
from companion.calendars.importers import dropped
from companion.calendars.importers import fantasy_calendar_fields as fields
from companion.calendars.importers.draft import CalendarDraft, Yearly, weekdays
from companion.calendars.importers.fantasy_calendar_seasons import add_sun, set_seasons
from companion.calendars.importers.fields import Name, fitting
from companion.calendars.months import LeapDay, Month
from companion.calendars.years import Clause, rule_text
from companion.errors import CompanionError
from companion.messages import Message


def read(data: object, file_name: str) -> CalendarDraft:
    export = converted(data, fields.FantasyExport)
    static, now = export.static_data, export.dynamic_data
    year = static.year_data
    draft = CalendarDraft(
        export.name or file_name,
        year.global_week,
        [_month(static, index) for index in range(len(year.timespans))],
        year_zero=static.settings.year_zero_exists,
        week_restarts="never" if year.overflow else "month",
    )
    draft.set_today(now.year, now.timespan, now.day)
    zero, weekdays_uncounted = _epoch_zero(draft, static)
    if now.epoch and now.epoch != draft.today - zero:
        draft.notes.append(
            Message(
                "Its own count of days ({epoch}) is not that of its date ({today}); compare the "
                "date, weekday and moons with the original.",
                epoch=now.epoch,
                today=draft.today - zero,
            )
        )
    draft.set_weekday(draft.year.weekdays_before - weekdays_uncounted + year.first_day - 1)
    hidden_moons = [moon for moon in static.moons if moon.hidden or static.settings.hide_moons]
    for moon in static.moons:
        if moon not in hidden_moons:
            _add_moon(draft, moon, zero)
    set_seasons(draft, static.seasons, zero)
    add_sun(draft, static, zero)
    draft.set_events(_yearly(export), len(export.events))
    draft.drop(Message("Dropped hidden moons: {names}."), (moon.name for moon in hidden_moons))
    draft.drop(dropped.ERAS, (era.name for era in static.eras))
    draft.drop(
        Message("Dropped the new count of years in: {names}."),
        (e.name for e in static.eras if e.settings.restart),
    )
    draft.drop(dropped.LOCATIONS, (place.name for place in static.seasons.locations))
    draft.drop(
        Message("Dropped the weekday added by: {names}."),
        (leap.name for leap in year.leap_days if leap.adds_week_day),
    )
    draft.drop(dropped.OWN_WEEKS, (t.name for t in year.timespans if t.week and year.overflow))
    strays = (leap for leap in year.leap_days if not 0 <= leap.timespan < len(year.timespans))
    draft.drop(dropped.STRAY_LEAP_DAYS, (leap.name for leap in strays))
    if static.cycles.data:
        draft.notes.append(Message("Dropped its cycles, such as a zodiac."))
    return draft


def _month(static: fields.FantasyStatic, index: int) -> Month:
    span = static.year_data.timespans[index]
    festival = span.type == "intercalary"
    leap_days = []
    for leap in static.year_data.leap_days:
        if leap.timespan != index:
            continue
        if leap.removes_day:
            raise CompanionError(
                "the leap day {leap} removes a day, which cannot be represented; shorten the "
                "month and add the day in the other years.",
                leap=leap.name,
            )
        years = rule_text(_leap_years(leap, span, static.settings.year_zero_exists))
        if leap.intercalary and not leap.adds_week_day and not festival:
            leap_days.append(
                LeapDay(years, str(leap.name), 1, leap.day, not leap.not_numbered, in_week=False)
            )
        else:
            leap_days.append(LeapDay(years, str(leap.name)))
    return Month(
        str(span.name),
        span.length,
        years=rule_text([Clause(span.interval, span.offset)]) if span.interval > 1 else "",
        festival=festival,
        leap_days=tuple(leap_days),
        week=() if static.year_data.overflow else weekdays(span.week),
    )


def _leap_years(
    leap: fields.FantasyLeapDay, span: fields.Timespan, year_zero: bool
) -> Iterator[Clause]:
    """Reads a leap rule, whose intervals count the month's comings. The first that fits decides."""
    parts = [re.fullmatch(r"([!+]*)(\d{1,9})", p.strip()) for p in str(leap.interval).split(",")]
    if not all(parts):
        raise CompanionError(
            "the leap day {leap} has the interval '{interval}'; correct it to one like 400,!100,4.",
            leap=leap.name,
            interval=str(leap.interval)[:40],
        )
    numbers = [(part[1], int(part[2])) for part in parts if part]
    if leap.cyclic_interval:  # the places in a cycle, whose length is the offset
        length = max(leap.offset, min(number for _, number in numbers), 1)
        clauses = [Clause(length, number) for _, number in numbers]
    else:
        clauses = [
            Clause(max(number, 1), 0 if "+" in marks else leap.offset, "!" in marks)
            for marks, number in reversed(numbers)
        ]
    apart = max(span.interval, 1)
    first = span.offset % apart
    zeroth = first if year_zero or not first else first - apart
    return (Clause(every * apart, zeroth + start * apart, no) for every, start, no in clauses)


def _epoch_zero(draft: CalendarDraft, static: fields.FantasyStatic) -> tuple[int, int]:
    """Counts back from today to the day of epoch 0, and gives our weekdays before it too."""
    calendar = draft.calendar
    opening = calendar.year(0 if calendar.year_zero else 1)
    days, weekdays = opening.first, opening.weekdays_before
    for era in static.eras:
        if era.settings.ends_year and not era.settings.starting_era and era.date.year is not None:
            draft.cut_year(era.name, era.date.year)
            if era.date.year >= draft.year.number:
                continue  # it has taken no days yet
            last = draft.day(era.date.year, era.date.timespan, era.date.day)
            year = calendar.year_numbered(era.date.year)
            lost = [] if last is None else year.layout.days[last - year.first + 1 :]
            days += len(lost)
            weekdays += sum(day.weekdays_before is not None for day in lost)
    return days, weekdays


def _add_moon(draft: CalendarDraft, moon: fields.FantasyMoon, zero: int) -> None:
    phases = max(moon.granularity, 1)
    if moon.custom_phase:
        steps = [int(n) % phases / phases for n in re.findall(r"\d{1,9}", str(moon.custom_cycle))]
        draft.add_moon(moon.name, len(steps), zero, steps=tuple(steps))
    else:
        lag = {"floor": 0.5, "ceil": -0.5}.get(moon.cycle_rounding, 0) * moon.cycle / phases
        draft.add_moon(moon.name, moon.cycle, zero + moon.shift + lag)


def _hides(settings: fields.FantasyFlags) -> bool:
    return settings.hide or settings.hide_full


def _slug(name: Name) -> str:
    return "".join(re.findall(r"^-|[^\W_]", str(name).lower()))


def _open_categories(export: fields.FantasyExport) -> set[str]:
    """Gives the ids and names of the categories that players see. Any other may be secret."""
    shown, hidden = {"", "-1"}, set[str]()  # these two mean that it has none
    for category in fitting(export.categories, fields.FantasyCategory):
        secret = _hides(category.category_settings) or _hides(category.event_settings)
        names = set(map(_slug, (category.id, category.label, category.name))) - {""}
        (hidden if secret else shown).update(names)
    return shown - hidden


def _yearly(export: fields.FantasyExport) -> Iterator[Yearly]:
    """Yields the open events whose whole condition is 'month is exactly, and day is exactly'."""
    settings = export.static_data.settings
    if settings.hide_events or settings.only_reveal_today:  # festivals are announced ahead
        return
    open_categories = _open_categories(export)
    for event in fitting(export.events, fields.FantasyEvent):
        if _hides(event.settings) or _slug(event.event_category_id) not in open_categories:
            continue
        one, joint, other = event.data.conditions
        match joint, sorted([one, other]):
            case ("&&",), [("Day", 0, [day]), ("Month", 0, [month])]:
                yield Yearly(event.name, month, day)
