"""Calendars as TOML. A file is the model as it stands, but with dates where that has numbers."""

import re
from datetime import date, time
from math import floor
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from companion.calendars.dates import parse_stored_date
from companion.calendars.model import Calendar, CalendarSeason
from companion.calendars.names import Names, words_of
from companion.calendars.validate import validate
from companion.errors import CompanionError, within
from companion.faults import shape_fault
from companion.files import read_toml, toml_data, toml_text
from companion.messages import Message, Text
from companion.text import fold

T = TypeVar("T")
DEEPEST = 5  # months, a month, its leap days, a leap day, a value


def read_calendar(path: Path) -> Calendar:
    data = read_toml(path)
    with within(path):
        return _calendar({"name": path.stem} | _tidy(data))


def calendar_toml(calendar: Calendar) -> str:
    data = msgspec.to_builtins(calendar)
    if calendar.today is not None:
        data["today"] = calendar.label(calendar.today)
    if "week_shift" in data:
        data["year_one_starts_on"] = calendar.week[data.pop("week_shift")]
    if "seasons_from" in data:
        data["seasons_from"] = _moment_text(calendar, calendar.seasons_from)
    for moon, written in zip(calendar.moons, data.get("moons", ()), strict=True):
        written["new"] = _moment_text(calendar, moon.new)
    return toml_text(data)


def with_seasons(text: str, calendar: Calendar) -> str:
    """Gives a calendar's file with these seasons in place of its own. Its other lines stay."""
    import tomlkit

    document = tomlkit.parse(text)
    for key in [key for key in document if fold(key) in ("seasons", "lands")]:
        del document[key]

    def rows(seasons: tuple[CalendarSeason, ...]) -> object:
        array = tomlkit.array().multiline(True)
        for season in seasons:
            row = tomlkit.inline_table()
            row.update(msgspec.to_builtins(season))
            array.append(row)
        return array

    if calendar.seasons:
        document["seasons"] = rows(calendar.seasons)
    if calendar.lands:
        document["lands"] = [
            msgspec.to_builtins(land) | {"seasons": rows(land.seasons)} for land in calendar.lands
        ]
    written = tomlkit.dumps(document)
    _calendar({"name": calendar.name} | _tidy(toml_data(written)))  # so that a bad one is not saved
    return written


def converted(data: object, shape: type[T]) -> T:
    """Gives data its typed shape, or refuses it and names the field."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        raise CompanionError(shape_fault(error)) from None


def _tidy(value: Any, depth: int = 0) -> Any:
    """Puts keys into one spelling, and TOML's own dates and times into text."""
    if depth > DEEPEST:
        raise CompanionError("it is nested more deeply than a calendar is; flatten its brackets.")
    if isinstance(value, list):
        return [_tidy(item, depth + 1) for item in value]
    if isinstance(value, dict):
        tidy = {re.sub("[ -]", "_", fold(key)): _tidy(v, depth + 1) for key, v in value.items()}
        if len(tidy) < len(value):
            raise CompanionError("a key is there twice, in two spellings; remove one.")
        return tidy
    return str(value).strip() if isinstance(value, str | date | time) else value


def _calendar(data: dict[str, Any]) -> Calendar:
    if "week_shift" in data:
        raise CompanionError("unknown field `week_shift`; use year_one_starts_on.")
    # Dates can be read only once the months are known.
    today, opening, seasons_from = (
        data.pop(key, None) for key in ("today", "year_one_starts_on", "seasons_from")
    )
    moons = data["moons"] if isinstance(data.get("moons"), list) else []
    new_moons = [moon.pop("new", None) if isinstance(moon, dict) else None for moon in moons]
    if "week_restarts" in data:
        data["week_restarts"] = fold(str(data["week_restarts"]))
    calendar = converted(data, Calendar)
    months = tuple(
        replace(month, starts_on=_spelled(month.starts_on, month.week or calendar.week))
        for month in calendar.months
    )
    calendar = replace(calendar, months=months)
    validate(calendar)
    weekday = _spelled(str(opening or calendar.week[0]), calendar.week)
    if weekday not in calendar.week:
        raise CompanionError(
            "year_one_starts_on: '{weekday}' is no weekday; name one of the week.", weekday=weekday
        )
    calendar = replace(calendar, week_shift=calendar.week.index(weekday))
    names = Names(calendar)
    calendar = replace(
        calendar,
        today=None if today is None else floor(_moment(calendar, "today", today)),
        seasons=_in_order(names, calendar.seasons),
        lands=tuple(
            replace(land, seasons=_in_order(names, land.seasons)) for land in calendar.lands
        ),
        seasons_from=_moment(calendar, "seasons_from", seasons_from),
        festivals=tuple(
            replace(festival, date=_yearly(names, festival.name, festival.date))
            for festival in calendar.festivals
        ),
        sun=tuple(
            replace(times, date=times.date and _yearly(names, "sun", times.date))
            for times in calendar.sun
        ),
        moons=tuple(
            replace(
                moon,
                new=_moment(calendar, Message("moon {name}, new", name=moon.name), new),
                restarts=tuple(
                    replace(
                        restart,
                        date=_yearly(names, Message("moon {name}", name=moon.name), restart.date),
                    )
                    for restart in moon.restarts
                ),
            )
            for moon, new in zip(calendar.moons, new_moons, strict=True)
        ),
    )
    if calendar.earth and calendar.year(2021).first != date(2021, 1, 1).toordinal():
        raise CompanionError("earth = true needs the Gregorian months and leap years; remove it.")
    return calendar


def _in_order(names: Names, seasons: tuple[CalendarSeason, ...]) -> tuple[CalendarSeason, ...]:
    dated = [replace(s, begins=s.begins and _yearly(names, s.name, s.begins)) for s in seasons]
    return tuple(sorted(dated, key=lambda s: names.calendar.fullest.places.get(s.begins, 0)))


def _spelled(weekday: str, week: tuple[str, ...]) -> str:
    if weekday in week:
        return weekday
    return next((name for name in week if fold(name) == fold(weekday)), weekday)


def _yearly(names: Names, owner: Text, text: str) -> str:
    with within(owner):
        if label := names.label(words_of(text)):
            return label
        example = names.calendar.fullest.days[0].label
        raise CompanionError(
            "'{text}' is no day of the year; write one like '{example}'.",
            text=text,
            example=example,
        )


def _moment(calendar: Calendar, field: Text, value: object) -> float:
    """Reads a date with its year, and perhaps part of a day: '6 January 2000 + 0.1'."""
    if value is None:
        return 1
    part = re.search(r"\+ ?(0?\.\d+)$", str(value))
    text = str(value)[: part.start()] if part else str(value)
    with within(field):
        day = parse_stored_date(calendar, text, 1)
        if day != parse_stored_date(calendar, text, calendar.year(1000).first):
            raise CompanionError("'{text}' has no year; add one.", text=text)
    return day + float(part[1]) if part else day


def _moment_text(calendar: Calendar, moment: float) -> str:
    day, part = divmod(round(moment, 6), 1)
    return calendar.label(int(day)) + (f" + {part:.6f}".rstrip("0") if part else "")
