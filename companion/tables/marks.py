"""The marks by which a line or an effect says when it is true, and what it is about.

    [if sun, snow] Unshaded eyes go snow-blind
    [if dust or firm] [about travel] Good going

Marks stand before the words, so they go wherever the text goes: the editor, a sheet or an export.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct

from companion.rules import Period
from companion.tables.ground import COVERED_CM, Going, Ice, Rivers, Underfoot
from companion.text import fold

SUN, POLAR_NIGHT, MIDNIGHT_SUN = "sun", "polar night", "midnight sun"
SNOW_CM, DEEP_SNOW_CM = 2, 30  # from which snow is more than a dusting, and is deep

_BY_GOING = {
    Going.DUST: ("dust", "dry"),
    Going.FIRM: ("firm", "dry"),
    Going.SOFT: ("soft", "wet"),
    Going.MUD: ("mud", "wet"),
    Going.FROZEN: ("frozen",),
}
_BY_RIVERS = {
    Rivers.LOW: ("low rivers",),
    Rivers.HIGH: ("high rivers",),
    Rivers.FLOOD: ("high rivers", "flood"),
}
_BY_ICE = {
    Ice.THIN: ("ice", "thin ice"),
    Ice.PERSON: ("ice", "thick ice"),
    Ice.CART: ("ice", "thick ice"),
}
_OF_THE_SUN = (SUN, POLAR_NIGHT, MIDNIGHT_SUN)
STATES = (
    *_OF_THE_SUN,
    "snow",
    "deep snow",
    *dict.fromkeys(
        state for by in (_BY_GOING, _BY_RIVERS, _BY_ICE) for its in by.values() for state in its
    ),
)
_MARK = r"(?i)\s*\[\s*(if|about)\b:?([^\[\]]+)\]\s*"

Need = tuple[tuple[str, bool], ...]  # any of these states, each of which is wanted or is not


class MarkedLine(Struct, frozen=True):
    """A line, parted into its words and what its marks mean."""

    words: str
    marks: str = ""  # as they were typed
    needs: tuple[Need, ...] = ()  # all of these
    topics: frozenset[str] = frozenset()

    @property
    def heeds_the_sun(self) -> bool:
        return any(state in _OF_THE_SUN for need in self.needs for state, _ in need)


@lru_cache(maxsize=20_000)
def marked(line: str) -> MarkedLine:
    """Reads a line's marks. A bracket that is not understood is the author's text, and stays."""
    words = line
    needs: list[Need] = []
    topics: set[str] = set()
    while words.startswith("[") and (mark := re.match(_MARK, words)):
        parts = [part.strip() for part in re.split(r",|;|\band\b", fold(mark[2])) if part.strip()]
        if fold(mark[1]) == "about":
            topics.update(parts)
        else:
            wanted = list(map(_need, parts))
            if any(state not in STATES for need in wanted for state, _ in need):
                break
            needs += wanted
        words = words[mark.end() :]
    return MarkedLine(words, line.removesuffix(words), tuple(needs), frozenset(topics))


def unread_mark(line: str) -> str:
    """Finds what looks like a mark, but would be read aloud."""
    found = re.search(_MARK, marked(line).words)
    return found[0].strip() if found else ""


def _need(text: str) -> Need:
    found = []
    for option in re.split(r"\bor\b", text):
        words = option.replace("-", " ").split()
        is_denied = words[:1] in (["no"], ["not"])
        found.append((" ".join(words[is_denied:]), not is_denied))
    return tuple(found)


class Surroundings:
    """The states that hold at one time and place. There is one of these for each set of states."""

    def __init__(self, states: frozenset[str]) -> None:
        self.states = states

    def true_of(self, lines: Iterable[str]) -> tuple[str, ...]:
        """Gives the words of those lines whose needs are met here."""
        true = (line for line in map(marked, lines) if all(map(self._meets, line.needs)))
        return tuple(line.words for line in true if line.words)

    def _meets(self, need: Need) -> bool:
        return any((state in self.states) == wanted for state, wanted in need)


def is_sun_up(period: Period, polar: bool | None) -> bool:
    """Says whether the sun is up at a check. Dusk's is at sunset, and a start's is in the night.

    `polar` is True on a day when the sun never sets, and False on one when it never rises.
    """
    return period not in (Period.START, Period.DUSK) if polar is None else polar


def surroundings(underfoot: Underfoot, sun_up: bool, polar: bool | None = None) -> Surroundings:
    """Gathers the states that a mark can ask for."""
    states: set[str] = {SUN} if sun_up else set()
    if polar is not None:
        states.add(MIDNIGHT_SUN if polar else POLAR_NIGHT)
    if underfoot.snow_cm >= SNOW_CM:
        states.add("snow")
    if underfoot.snow_cm >= DEEP_SNOW_CM:
        states.add("deep snow")
    # Snow hides dust and mud.
    if underfoot.going and (underfoot.snow_cm < COVERED_CM or underfoot.going is Going.FROZEN):
        states.update(_BY_GOING[underfoot.going])
    if underfoot.rivers:
        states.update(_BY_RIVERS.get(underfoot.rivers, ()))
    if underfoot.ice:
        states.update(_BY_ICE.get(underfoot.ice, ()))
    return _the_one(frozenset(states))


_the_one = cache(Surroundings)


@cache
def at_a_check(
    underfoot: Underfoot, period: Period, polar: bool | None, sun_up: bool | None = None
) -> Surroundings:
    """Gives the states at a check's own hour or, with `sun_up`, at another."""
    return surroundings(underfoot, is_sun_up(period, polar) if sun_up is None else sun_up, polar)
