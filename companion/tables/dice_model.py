"""Tables with dice of their own: plain ones, their sub-tables, and walks such as a hex flower."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from companion.rules.formula import Formula
from companion.tables.entry import Entry

# A flower's cells, column by column from the left, and each column from the top.
FLOWER = [(q, r) for q in range(-2, 3) for r in range(max(-2, -q - 2), min(2, 2 - q) + 1)]
DIRECTIONS = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}


class Shift(Struct, frozen=True, array_like=True):
    """Dice within a result, which move its temperature. A fixed change has no dice."""

    formula: Formula
    celsius: float  # for each point of the total, and below 0 for colder


class Step(Struct, frozen=True, omit_defaults=True):
    """Where some totals take a walk's marker. With none of the three, it stays."""

    first: int
    last: int
    direction: str = ""  # on a flower
    by: int = 0  # along a ladder, towards its last result
    to: int | None = None  # straight to a result, by its place


class DiceResult(Struct, frozen=True, omit_defaults=True):
    entry: Entry  # its name may be empty if it only leads on, repeats or throws twice
    first: int = 0  # the totals that give it; a walk's results have none
    last: int = 0
    warmth: float | None = None  # higher is hotter or drier; the sky passes over None
    weird: bool = False
    then: int | None = None  # the sub-table that is thrown next, by its place in the season
    same: bool = False  # as the weather before
    twice: bool = False  # throw twice more, and combine
    shift: Shift | None = None
    steps: tuple[Step, ...] = ()  # on a walk, from here; they come before the table's own


class DiceTable(Struct, frozen=True, omit_defaults=True):
    """One table. Those of a season to which no result leads are rolled together."""

    title: str
    formula: Formula
    results: tuple[DiceResult, ...]
    walk: Literal["flower", "ladder"] | None = None  # the next result depends on the last
    steps: tuple[Step, ...] = ()
    wraps: bool = False  # at the rim or the end, where it otherwise stops
    start: int = 0  # the result on which a walk begins

    def step_from(self, place: int, total: int) -> int:
        """Finds where a total takes a walk's marker. One that no step names leaves it."""
        steps = (*self.results[place].steps, *self.steps)
        step = next((each for each in steps if each.first <= total <= each.last), Step(0, 0))
        if step.to is not None:
            return step.to
        if step.direction:
            return _on_the_flower(place, step.direction, self.wraps)
        to, count = place + step.by, len(self.results)
        return to % count if self.wraps else min(max(to, 0), count - 1)

    def landings(self, place: int) -> Counter[int]:
        """Counts the throws that take a walk's marker from a place to each of the others."""
        throws: Counter[int] = Counter()
        for total, count in self.formula.ways.items():
            throws[self.step_from(place, total)] += count
        return throws


def _on_the_flower(place: int, direction: str, wraps: bool) -> int:
    (q, r), (across, down) = FLOWER[place], DIRECTIONS[direction]
    line = [(q + across * far, r + down * far) for far in range(-4, 2)]
    if line[-1] in FLOWER:
        return FLOWER.index(line[-1])
    return next(FLOWER.index(cell) for cell in line if cell in FLOWER) if wraps else place
