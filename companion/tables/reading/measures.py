"""Grades, distances and dates, read as people type them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from companion.errors import CompanionError
from companion.messages import Message, Text
from companion.tables.grades import FORCES, SEAS, STRENGTHS, force_at
from companion.tables.month_names import MONTHS, NEW_YEAR, month_named
from companion.tables.reading.fields import one_line, quoted, whole_number
from companion.tables.terrain import Terrain
from companion.text import fold, one_of
from companion.units import FOOT, MILE

FURTHEST = 1_000_000  # metres

_KNOT = 1.852  # km/h
_SPEEDS = {"km/h": 1, "kph": 1, "m/s": 3.6, "mph": MILE / 1000, "knot": _KNOT, "kn": _KNOT}
_LENGTHS = {
    **dict.fromkeys(("m", "metre", "meter"), 1.0),
    **dict.fromkeys(("km", "kilometre", "kilometer"), 1000.0),
    **dict.fromkeys(("ft", "foot", "feet"), FOOT),
    **dict.fromkeys(("yd", "yard"), 3 * FOOT),
    **dict.fromkeys(("mi", "mile"), MILE),
}
_DEPTHS = {
    **_LENGTHS,
    **dict.fromkeys(("cm", "centimetre", "centimeter"), 0.01),
    **dict.fromkeys(("in", "inch", "inches"), FOOT / 12),
}
_POINTS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW"


def force(value: object) -> int:
    text = fold(one_line(value, "force")).removeprefix("force")
    if (kmh := _amount(text, _SPEEDS)) is not None:
        return force_at(kmh)
    number = whole_number(text)
    if number is None or number not in FORCES:
        raise _unreadable(
            value, Message("a wind's force"), Message("0 to 12, or a speed such as 25 mph")
        )
    return number


def direction(value: object) -> str:
    text = fold(one_line(value, "direction"))
    if text == "variable":
        return text
    point = re.sub(r"(?<=[ns])o[ru]th|(?<=[ew])[ae]st|erly|[ -]", "", text).upper()
    if point not in _POINTS.split():
        raise _unreadable(
            value,
            Message("a direction"),
            Message("a point of the compass, such as NW, or variable"),
        )
    return point


def strength(value: object) -> str:
    text = fold(one_line(value, "strength"))
    if text not in STRENGTHS:
        raise _unreadable(value, Message("a strength"), one_of(STRENGTHS))
    return text


def distance(value: object) -> float:
    metres = _amount(fold(one_line(value, "distance")), _LENGTHS)
    if metres is None or metres > FURTHEST:
        raise _unreadable(
            value,
            Message("a distance"),
            Message("one with its unit, such as 60 ft, up to 1,000 km"),
        )
    return round(metres, 4)


def sea(value: object) -> int:
    text = fold(one_line(value, "sea"))
    state = list(SEAS).index(text) if text in SEAS else whole_number(text)
    if state is None or state >= len(SEAS):
        raise _unreadable(
            value, Message("a sea state"), Message("0 to 9, or {choices}", choices=one_of(SEAS))
        )
    return state


READERS = {
    "force": force,
    "direction": direction,
    "strength": strength,
    "distance": distance,
    "sea": sea,
}


def day_of_year(value: object) -> int:
    """Reads '15 May' or 'May 15th'."""
    text = fold(one_line(value, "begins"))
    days, names = re.findall(r"\d{1,9}", text), re.findall(r"[a-z]{3,}", text)
    if len(days) == len(names) == 1:
        with suppress(ValueError):
            return (
                NEW_YEAR.replace(month=month_named(names[0]), day=int(days[0])).timetuple().tm_yday
            )
    raise _unreadable(
        value, Message("the day on which it begins"), Message("a day and a month, such as 15 May")
    )


def day_and_month(day_of_year: int) -> str:
    day = NEW_YEAR + timedelta(days=day_of_year - 1)
    return f"{day.day} {MONTHS[day.month - 1]}"


def hemisphere(value: object) -> str:
    text = fold(one_line(value, "hemisphere")).removesuffix("ern")
    if text not in ("north", "south", ""):
        raise _unreadable(value, Message("a hemisphere"), one_of(("north", "south")))
    return text


def terrain(value: object) -> Terrain | None:
    text = fold(one_line(value, "terrain"))
    for each in Terrain:
        if text.removesuffix("s") == each.removesuffix("s"):
            return each
    if text:
        raise _unreadable(value, Message("a terrain"), one_of(list(map(str, Terrain))))
    return None


def latitude(value: object) -> float | None:
    """Reads degrees from the equator, such as '52', '-33,9' or '52° N'. The side is dropped."""
    text = fold(one_line(value, "latitude")).replace(",", ".")
    found = re.fullmatch(r"[-+−]?(\d{1,2}(?:\.\d+)?) ?[°º]? ?(?:n|s|north|south)?", text)
    if text and not (found and float(found[1]) <= 90):
        raise _unreadable(value, Message("a latitude"), Message("degrees from 0 to 90"))
    return float(found[1]) if found else None


def depth(value: object) -> int:
    """Reads a depth of snow, in whole cm."""
    text = fold(one_line(value, "snow"))
    metres = 0 if text == "0" else _amount(text, _DEPTHS)
    if metres is None:
        raise _unreadable(
            value, Message("a depth"), Message("one with its unit, such as 30 cm or 1 ft")
        )
    return round(metres * 100)


def yes_or_no(value: object, field: str) -> bool:
    text = str(value).lower() if isinstance(value, bool) else fold(one_line(value, field))
    if text not in ("true", "yes", "false", "no"):
        raise _unreadable(value, field, Message("true or false"))
    return text in ("true", "yes")


def names(lines: Iterable[str]) -> list[str]:
    """Reads names from a list, or from one line with commas."""
    return [name for line in lines for name in map(fold, line.split(",")) if name]


def _amount(text: str, units: dict[str, float]) -> float | None:
    """Reads an amount. In '1,500' the comma marks thousands, and in '1,5' decimals."""
    figures = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text).replace(",", ".")
    found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([a-z/]+)\.?", figures)
    unit = found and (units.get(found[2]) or units.get(found[2].removesuffix("s")))
    return float(found[1]) * unit if found and unit else None


def _unreadable(value: object, what: Text, remedy: Text) -> CompanionError:
    return CompanionError(
        "cannot read {value} as {what}; write {remedy}.",
        value=quoted(value),
        what=what,
        remedy=remedy,
    )
