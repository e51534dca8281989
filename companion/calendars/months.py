"""Months and leap days, and the days of one year that they add up to."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

LONGEST_YEAR = 10_000  # days
LONGEST_WEEK = 100

Days = Annotated[int, Meta(ge=1, le=LONGEST_YEAR)]
Week = Annotated[tuple[str, ...], Meta(max_length=LONGEST_WEEK)]


class LeapDay(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    years: str = ""  # a rule of years.py
    name: str = ""
    days: Days = 1
    after: Annotated[int, Meta(ge=0)] | None = None  # this day of the month; by default its last
    numbered: bool = True  # otherwise its name is its whole date
    in_week: bool = True


class Month(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A month, or a festival of one or more days between two months."""

    name: str
    days: Days
    years: str = ""
    festival: bool = False
    in_week: bool | None = None  # by default a month is, and a festival is not
    leap_days: tuple[LeapDay, ...] = ()
    aliases: Annotated[tuple[str, ...], Meta(max_length=10)] = ()
    starts_on: str = ""  # a weekday, whatever the months around it do
    week: Week = ()  # its own weekdays
    first_number: Annotated[int, Meta(ge=0, le=LONGEST_YEAR)] = 1

    @property
    def has_weekdays(self) -> bool:
        return not self.festival if self.in_week is None else self.in_week


class YearDay(Struct, frozen=True):
    label: str  # its date less the year, which no other day of the year has
    month: int  # an index
    number: int | None
    weekdays_before: int | None  # in this year; None outside the week
    festival: str


class YearLayout:
    """The days of every year that has the same months and leap days."""

    def __init__(self, parts: Iterable[tuple[int, Month, list[LeapDay]]]) -> None:
        self.days: list[YearDay] = []
        self.months: dict[int, range] = {}  # places in `days`
        weekdays = 0
        for index, month, leap_days in parts:
            start = len(self.days)
            for label, number, in_week, festival in _days(month, leap_days):
                before = weekdays if in_week else None
                self.days.append(YearDay(label, index, number, before, festival))
                weekdays += in_week
            self.months[index] = range(start, len(self.days))
        self.places = {day.label: place for place, day in enumerate(self.days)}


def _days(month: Month, leap_days: list[LeapDay]) -> Iterator[tuple[str, int | None, bool, str]]:
    run: list[LeapDay | None] = [None] * month.days
    for leap in sorted(leap_days, key=lambda leap: _place(month, leap))[::-1]:
        run[_place(month, leap) : _place(month, leap)] = [leap] * leap.days
    alone = month.days == 1 and not any(leap.numbered for leap in month.leap_days)
    number, in_month_week = month.first_number, month.has_weekdays
    for extra in run:
        in_week = in_month_week and (extra is None or extra.in_week)
        if extra and not extra.numbered:
            yield extra.name, None, in_week, extra.name
            continue
        opens = month.name if month.festival and number == month.first_number else ""
        label = month.name if alone else f"{number} {month.name}"
        yield label, number, in_week, extra.name if extra else opens
        number += 1


def _place(month: Month, leap: LeapDay) -> int:
    return month.days if leap.after is None else min(leap.after, month.days)
