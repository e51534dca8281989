"""The saved data of donjon's Fantasy Calendar Generator, which has no leap years or seasons."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from companion.calendars.file import converted
from companion.calendars.importers.draft import CalendarDraft
from companion.calendars.importers.fields import Count, Few, Name, Real, Whole
from companion.calendars.months import Month
from companion.messages import Message

_Number = Annotated[int, Meta(ge=0, le=500)]


class _Donjon(Struct):
    n_months: _Number
    month_len: dict[str, Count] | Few[Count]
    year_len: Count = 0
    months: Few[Name | None] = []
    week_len: _Number = 0
    weekdays: Few[Name | None] = []
    n_moons: _Number = 0
    moons: Few[Name | None] = []
    lunar_cyc: dict[str, Real] | Few[Real] = {}
    lunar_shf: dict[str, Real] | Few[Real] = {}
    year: Whole = 1
    first_day: Whole = 0
    notes: dict[str, Any] | list[Any] = {}


def read(data: object, file_name: str) -> CalendarDraft:
    source = converted(data, _Donjon)
    months = [
        Month(name or f"Month {index + 1}", int(_figure(source.month_len, name, index)))
        for index, name in enumerate(_names(source.months, source.n_months))
    ]
    week = _names(source.weekdays, source.week_len or len(source.weekdays))
    draft = CalendarDraft(file_name, week, months)
    draft.set_year(source.year)
    draft.set_weekday(source.first_day)
    days = sum(month.days for month in months)
    if source.year_len not in (0, days):
        draft.notes.append(
            Message(
                "Its year is the {days} days of its months, not {year_len}.",
                days=days,
                year_len=source.year_len,
            )
        )
    # It counts a moon's days from year 0, and adds the blank cells that open this year's grid.
    zero = draft.year.first - source.year * (source.year_len or days) - source.first_day
    for index, name in enumerate(_names(source.moons, source.n_moons)):
        cycle, shift = (_figure(each, name, index) for each in (source.lunar_cyc, source.lunar_shf))
        draft.add_moon(name or f"Moon {index + 1}", cycle, zero + shift)
    if source.n_moons:
        draft.notes.append(
            Message("Its moons run on from this year's; donjon shifts them at new year.")
        )
    draft.set_events((), len(source.notes))  # each is for one day only
    return draft


def _names(given: list[Name | None], count: int) -> list[str]:
    """Gives so many names, though one may be blank and the list too long or too short."""
    names = ["" if name is None else str(name) for name in given]
    return [*names, *[""] * count][:count]


def _figure(figures: dict[str, Any] | list[Any], name: str, index: int) -> float:
    """Finds a figure by name, or by place where the name is blank."""
    if isinstance(figures, list):
        figures = {str(place): figure for place, figure in enumerate(figures)}
    return float(figures.get(name, figures.get(str(index), 0)))
