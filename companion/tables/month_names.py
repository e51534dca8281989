"""Reads when a season begins from a name such as March, Mar-May or Wet (15 Nov to 14 Apr)."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
UP_TO = ("-", "–", "—", "to", "through", "until")
NEW_YEAR = date(2001, 1, 1)  # of a year with no leap day


def month_named(word: str) -> int:
    """Gives a month's number from three or more letters of its English name, or else 0."""
    found = (number for number, name in enumerate(MONTHS, 1) if name.lower().startswith(word))
    return next(found, 0) if len(word) >= 3 else 0


@lru_cache(maxsize=256)
def first_day_named(season: str) -> int | None:
    """Gives the day of the year, or None unless the name has one unbroken run of months."""
    words = re.findall(r"[^\W\d_]+|\d{1,9}|[-–—]", season.lower())
    months = _months_in(words)
    firsts = {month for month in months if (month - 1 or 12) not in months}
    if len(firsts) != 1:
        return None
    day = next((int(word) for word in words if word.isdecimal()), 1)
    first = NEW_YEAR.replace(month=min(firsts))
    with suppress(ValueError):  # the number is no day of that month, and may be a year
        first = first.replace(day=day)
    return first.timetuple().tm_yday


def _months_in(words: list[str]) -> list[int]:
    months: list[int] = []
    is_range = False
    for word in words:
        if month := month_named(word):
            while is_range and months and months[-1] != month:
                months.append(months[-1] % 12 + 1)
            months.append(month)
        is_range = word in UP_TO or (is_range and not month)
    return months
