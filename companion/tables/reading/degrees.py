"""Temperatures as people type them, and which unit is meant where they give none."""

import re
from typing import NamedTuple

from companion.errors import CompanionError
from companion.messages import Message
from companion.text import fold
from companion.units import Units

COLDEST, HOTTEST = -200, 200  # °C
HOTTEST_ON_EARTH = 60
_HOTTEST_USUAL = 45  # for the middle figure of a whole set
_WARMEST_SNOW = 17  # far above any slip in °C, and a common figure for snow in °F

_OTHER_UNIT = {"c": "f", "f": "c"}
_TO = r"to|bis|à|a|al|até|hasta|do|до|から|至|到|~|〜|-|/|\.\.\.?|;"
_FIGURE = r"([-+]? ?\d+(?:[.,]\d+)?) ?(?:°|deg(?:rees)?)? ?(c(?:elsius)?|f(?:ahrenheit)?)?"


class Figure(NamedTuple):
    number: float
    unit: str  # c, f, or nothing if it was not given

    def celsius(self, usual_unit: str = "c") -> float:
        """Gives °C, after rounding to a whole degree in the unit that it was given in."""
        whole = round(min(max(self.number, -1000), 1000))  # it may be too big for a float
        return round((whole - 32) / 1.8, 2) if (self.unit or usual_unit) == "f" else whole


class Stated(NamedTuple):
    """The figures of one weather."""

    figures: list[Figure]
    weird: bool
    snowy: bool

    @property
    def is_bare(self) -> bool:
        return not any(figure.unit for figure in self.figures)


def in_celsius(figures: list[Figure], usual_unit: str) -> list[float]:
    """Converts a weather's figures. A unit that is given for one holds for the other too."""
    given = [figure for figure in figures if figure.unit == "f"]
    others = [figure for figure in figures if figure.unit != "f"]
    if _agree(given, others):  # a column for each unit
        figures = figures if len(figures) == 2 else others
        return [figure.celsius() for figure in figures]
    if len(figures) > 2:
        raise too_many()
    unit = next((figure.unit for figure in figures if figure.unit), usual_unit)
    return [figure.celsius(unit) for figure in figures]


def too_many() -> CompanionError:
    return CompanionError("there are over two temperatures; keep dawn's and midday's.")


def unit_of_bare(stated: list[Stated], units: Units) -> str:
    """Chooses °C for figures with no unit, unless mundane weather makes no sense in it."""
    mundane = [each for each in stated if not each.weird]
    given = {figure.unit for each in mundane for figure in each.figures} - {""}
    bare = [each for each in mundane if each.is_bare]
    if not bare:
        return "f" if given == {"f"} else "c"
    numbers = sorted(figure.number for each in bare for figure in each.figures)
    snow = [min(each.figures).number for each in bare if each.snowy]
    if max(numbers) > HOTTEST_ON_EARTH or numbers[len(numbers) // 2] > _HOTTEST_USUAL:
        odd = Message(
            "the temperatures have no unit, and {figure} is very hot in °C; add °F or °C to their "
            "column's heading.",
            figure=f"{max(numbers):g}",
        )
    elif snow and min(snow) > 1 and max(snow) > _WARMEST_SNOW:
        odd = Message(
            "the temperatures have no unit, and {figure} is too warm for snow in °C; add °F or °C "
            "to their column's heading.",
            figure=f"{max(snow):g}",
        )
    else:
        return "c"
    if units is Units.IMPERIAL or given == {"f"}:
        return "f"
    raise CompanionError(odd)


def _agree(some: list[Figure], others: list[Figure]) -> bool:
    ours, theirs = (sorted(figure.celsius() for figure in each) for each in (some, others))
    leeway = 1 if len(ours) == 1 else 2  # people round what they convert
    return len(ours) == len(theirs) and all(
        abs(one - other) <= leeway for one, other in zip(ours, theirs, strict=True)
    )


def typed_figures(text: str, unit: str, may_be_pair: bool) -> list[Figure]:
    """Reads a temperature, which may be in both units. Gives nothing if it is unclear."""
    typed = re.sub("[−–—‑]", "-", fold(text.replace("º", "°")))
    if may_be_pair and re.fullmatch(r"-?\d+,[1-9]\d\D*", typed):  # 10,15 may also be a decimal
        return []
    both = re.fullmatch(r"([^(]+)\((.+)\)", typed) or re.fullmatch(r"([^/]+)/([^/]+)", typed)
    if not both or _figures(typed, unit):
        return _figures(typed, unit)
    first, second = _figures(both[1].strip(), unit), _figures(both[2].strip(), "")
    if not first or not second:
        return []
    first_unit = first[0].unit or _OTHER_UNIT.get(second[0].unit)
    if not first_unit:
        return []
    first = [Figure(figure.number, figure.unit or first_unit) for figure in first]
    second = [Figure(figure.number, figure.unit or _OTHER_UNIT[first_unit]) for figure in second]
    return first if _agree(first, second) else []


def _figures(typed: str, usual_unit: str) -> list[Figure]:
    typed = re.sub(r"^(-\d[^ ]*(?: °?[cf])?) (?=-\d)", r"\1 to ", typed)  # -5 -1
    found = re.fullmatch(rf"{_FIGURE}(?:(?: ?(?:{_TO}) ?|, ){_FIGURE})?", typed)
    if not found or re.search(r"[\d°cf] -\d", typed):  # '3 -7' may end at 7 or at -7
        return []
    first, first_unit, second, second_unit = found.groups()
    return [
        Figure(float(number.replace(",", ".").replace(" ", "")), unit[0] if unit else usual_unit)
        for number, unit in (
            (first, first_unit or second_unit),
            (second, second_unit or first_unit),
        )
        if number
    ]
