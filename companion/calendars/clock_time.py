"""Times of day, as hours since midnight: reading them as people type them, and writing them."""

import re

from companion.errors import CompanionError
from companion.language import ENGLISH, current_language
from companion.text import fold

_NAMED = {"midnight": 0, "noon": 12, "midday": 12}
_TIME = (
    r"(\d\d?) ?(?:[:.h時]? ?([0-5]\d)(?::00|分)?)? ?"
    r"(?:([ap])\.? ?(?:m\.?)?|h|hrs|uhr|時|o['’]?clock)?"
)


def hour_of(text: str) -> float:
    """Reads 02:00, 2, 2am, 14.30, 14h30, 0230 or midnight, or the reader's words for them.

    The day's end, 24:00, is 24.
    """
    hour = _english_hour(fold(text[:40]))
    if hour is None and current_language() != ENGLISH:
        from companion.calendars import in_english

        hour = _english_hour(in_english.hour(text[:40]))
    if hour is None:
        raise CompanionError(
            "'{text}' is no time of day; write one like 02:00, 14:30 or 2am.", text=text[:40]
        )
    return hour


def _english_hour(typed: str) -> float | None:
    if typed.removeprefix("12 ") in _NAMED:
        return _NAMED[typed.removeprefix("12 ")]
    if found := re.fullmatch(_TIME, typed):
        hour, minutes, half = int(found[1]), int(found[2] or 0), found[3]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "p" else 0)
        if hour + minutes / 60 <= 24 and not (half == "a" and hour > 12):
            return hour + minutes / 60
    return None


def clock_time(hour: float) -> str:
    """Writes an hour as HH:MM. One from 24 on is in the next day."""
    hours, minutes = divmod(round(hour * 60), 60)
    return f"{hours % 24:02}:{minutes:02}"
