"""The words in which a note says where a walk's marker goes: a direction, or steps along a list."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.tables.reading.dice_words import says_same
from companion.tables.reading.sky_words import warmth_in
from companion.text import fold

_ARROWS = dict(zip("↑↗→↘↓↙←↖", ("n", "ne", "e", "se", "s", "sw", "w", "nw"), strict=True))
_POINTS = {
    "n": "north|up(?:per|wards?)?|top|nord|norte|oben",
    "s": "south|down(?:wards?)?|lower|bottom|süd|sud|sur|unten",
    "w": "west|left|ouest|oeste|links",  # before e, whose words are inside these
    "e": "east|right|ost|este?|rechts",
}
_FILLERS = r"\b(?:move|moves|go|to|the|one|1|hex|cell|straight|and|nach)\b|[\W_]"
_STAY = (
    r"(?:(?:the )?(?:weather|marker) )?"
    r"(?:stays?|remains?|no (?:move|change)|same|cent(?:er|re)|bleibt?|[+±]?0$)"
)
_FOUL = -3  # the warmth of a gale, and of the lightest rain
_COUNTS = {"one": 1, "two": 2, "three": 3, "twice": 2}
_STEPPING = (
    r"\b(?:moves?|steps?|shifts?|rows?|stages?|levels?|places?|rungs?|up|down|worsens?|improves?)\b"
)
_WAYS = {
    "foul": "worse|worsens?|deteriorates?|colder|wetter|stormier",
    "fair": "better|improves?|warmer|hotter|drier|calmer",
    "up": "up|back|left|previous",
    "down": "down|forwards?|right|next",
}


class Along(NamedTuple):
    """A move along a list, before it is known which end of the list is which."""

    way: str  # up, down, foul or fair
    places: int

    def by(self, names: Sequence[str]) -> int:
        if self.way in ("up", "down"):
            return self.places if self.way == "down" else -self.places
        middle = (len(names) - 1) / 2
        foul = (place for place, name in enumerate(names) if (warmth_in(name) or 0) <= _FOUL)
        lean = sum(place - middle for place in foul)
        return self.places if (lean >= 0) == (self.way == "foul") else -self.places


def stays(cell: str) -> bool:
    return bool(re.match(_STAY, fold(cell))) or says_same(cell)


def point_in(cell: str) -> str:
    """Reads 'NE', 'north-east', 'up and right' or '↗' as 'ne'."""
    said = fold(cell[:60]).split("(")[0]
    if arrow := next((point for arrow, point in _ARROWS.items() if arrow in said), ""):
        return arrow
    for letter, words in _POINTS.items():
        said = re.sub(words, letter.upper(), said)
    letters = re.sub(_FILLERS, "", said).lower()
    point = "".join(sorted(letters, key="ew".__contains__))
    return point if re.fullmatch("[ns]?[ew]?", point) else ""


def along_in(cell: str) -> Along | None:
    """Reads '+1', 'up two rows' or 'one step worse'."""
    said = fold(cell[:100]).replace("−", "-").replace("–", "-")
    if found := re.fullmatch(
        r"(?:move |shift )?([+-]) ?(\d)(?: (?:step|row|place|level)s?)?", said
    ):
        return Along("down" if found[1] == "+" else "up", int(found[2]))
    way = next((way for way, words in _WAYS.items() if re.search(rf"\b(?:{words})\b", said)), "")
    if not way or not re.search(_STEPPING, said) or len(said.split()) > 8:
        return None
    counts = (
        _COUNTS.get(w) or int(w) for w in re.findall(r"\w+", said) if w in {*_COUNTS, *"12345"}
    )
    return Along(way, next(counts, 1))
