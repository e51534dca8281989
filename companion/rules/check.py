"""The Meta-Weather check. Rolls, odds, simulation and explanations all come from `check`."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

ROWS = range(3, 11)
MODIFIERS = range(-2, 3)
D12 = range(1, 13)

Trail = tuple[int, ...]  # a result's place in its table, and then in each sub-table
Pick = tuple[Trail, ...]  # one trail, two after "roll twice", or none yet
Picks = tuple[Pick, ...]  # one for each of the tables that are rolled together


class Reroll(StrEnum):
    """What 1, 2, 11 or 12 does on the reroll of a sudden change."""

    WEIRD = "weird"
    STEADY = "steady"


class Match(StrEnum):
    """What must equal the current row to set off a sudden change."""

    NATURAL = "natural"
    MODIFIED = "modified"


class Rules(NamedTuple):
    """The house rules. Each check stores them as a list, so a new field would alter old digests."""

    reroll: Reroll | None = Reroll.WEIRD  # None in a game with no weird weather at all
    match: Match = Match.NATURAL
    two_steps: bool = False


class Marker(NamedTuple):
    """Where the matchstick lies on the season's table.

    On a table with dice of its own, `picks` says where, and `row` only how warm that is.
    """

    row: int
    weird: bool = False
    picks: Picks = ()


MARKERS = tuple(Marker(row, weird) for weird in (False, True) for row in ROWS)


class Why(StrEnum):
    """How a marker came to lie where it does."""

    START = "start"
    PIN = "pin"
    BOOST = "boost"
    STEADY = "steady"
    STEP = "step"
    TABLE_END = "table end"
    SUDDEN_JUMP = "sudden jump"
    SUDDEN_WEIRD = "sudden weird"
    SUDDEN_STEADY = "sudden steady"
    THROWN = "thrown"  # on a table's own dice
    HELD = "held"  # since the day's one roll


class Outcome(Struct, frozen=True):
    marker: Marker
    why: Why
    rolls: tuple[int, ...] = ()
    warmer: float = 0  # °C, by dice within the result


def check(
    marker: Marker, modifier: int, boost: bool, rules: Rules, d12: Callable[[int], int]
) -> Outcome:
    """One weather check. `d12(0)` is the die, and `d12(1)` the reroll of a sudden change."""
    if rules.reroll is None:
        marker, boost = Marker(marker.row), False
    die = d12(0)
    total = die + modifier
    steady = die not in ROWS
    matches = marker.row == (die if rules.match is Match.NATURAL else total)

    if boost and not marker.weird and (steady or matches):
        return Outcome(Marker(marker.row, weird=True), Why.BOOST, (die,))
    if steady:
        return Outcome(marker, Why.STEADY, (die,))
    if matches:
        return _sudden_change(marker, rules, die, d12(1))

    steps = 2 if rules.two_steps and total not in ROWS else 1
    row = min(max(marker.row + (steps if total >= 7 else -steps), ROWS[0]), ROWS[-1])
    if row == marker.row:
        return Outcome(marker, Why.TABLE_END, (die,))
    return Outcome(Marker(row), Why.STEP, (die,))


def _sudden_change(marker: Marker, rules: Rules, die: int, reroll: int) -> Outcome:
    rolls = (die, reroll)
    if reroll in ROWS and reroll != marker.row:
        return Outcome(Marker(reroll), Why.SUDDEN_JUMP, rolls)
    if rules.reroll is None or (reroll not in ROWS and rules.reroll is Reroll.STEADY):
        return Outcome(marker, Why.SUDDEN_STEADY, rolls)
    return Outcome(Marker(marker.row, weird=True), Why.SUDDEN_WEIRD, rolls)


def new_season(marker: Marker, landings: Sequence[int]) -> Marker:
    """A new season clears weirdness. `landings` has the row that each of ROWS goes to."""
    return Marker(landings[marker.row - ROWS[0]])
