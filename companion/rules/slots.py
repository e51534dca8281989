"""Game time: a day number, from 0, and a period. A calendar only names the days."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple


class Period(IntEnum):
    START = 0  # a region's first weather, before its first dawn
    DAWN = 1
    MIDDAY = 2
    DUSK = 3
    DAILY = 4  # the only check of a day in downtime

    def __init__(self, number: int) -> None:
        self.key = self.name.lower()  # for JSON and options; `phrases` has what people read


CHECK_TIMES = (Period.DAWN, Period.MIDDAY, Period.DUSK)


def period_of(key: str | None) -> Period | None:
    return Period[key.upper()] if key else None


class Slot(NamedTuple):
    """The place of one check in the record. Slots sort in the order they are played."""

    day: int
    period: Period

    def following(self, downtime: bool) -> "Slot":
        """A day has three checks or one, so a day that began with dawn is played out."""
        day, period = self
        if period in (Period.DAWN, Period.MIDDAY):
            return Slot(day, CHECK_TIMES[period])  # the next, since periods count from 1
        first = Period.DAILY if downtime else Period.DAWN
        return Slot(day if period is Period.START else day + 1, first)

    @property
    def next_possible(self) -> "Slot":
        """The lowest slot above this one, for asking the record what came after."""
        if self.period is Period.DAILY:
            return start_of(self.day + 1)
        return Slot(self.day, Period(self.period + 1))

    def onwards(self, downtime: bool, until: "Slot") -> Iterator["Slot"]:
        """The slots after this one. A daily check falls at dawn, so any end that day has it."""
        first = self.following(downtime)
        whole_day = (Period.DAILY,) if downtime else CHECK_TIMES
        periods = whole_day if first.period in whole_day[:1] else CHECK_TIMES[first.period - 1 :]
        for day in range(first.day, until.day + 1):
            for period in periods:
                if day < until.day or period <= until.period or period is Period.DAILY:
                    yield Slot(day, period)
            periods = whole_day

    def days_later(self, days: int) -> "Slot":
        """The same time of day. The start counts as dawn."""
        return Slot(self.day + days, max(self.period, Period.DAWN))


def start_of(day: int) -> Slot:
    return Slot(day, Period.START)


def end_of(day: int) -> Slot:
    return Slot(day, Period.DAILY)
