"""Dice as people write them, such as d100, 2d6+1, d12+d8, k6 or W20, and their exact odds."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from math import prod

from msgspec import Struct

MOST_DICE = 20
MOST_SIDES = 10_000  # of a die that is thrown alone
MOST_SIDES_IN_A_SUM = 100

_DIE = r"(\d{0,5})(?:[dwktдк]|noppa)(\d{1,6}|%)"  # the letter differs by language
_TERM = rf"(?:{_DIE}|(\d{{1,6}}))"
_READ_AS_DIGITS = {"66": 6, "88": 8}  # one die gives the tens, and another the ones

Throw = Callable[[int], int]  # gives a number from 0 up to, and not including, its argument


class Formula(Struct, frozen=True, array_like=True, dict=True):
    dice: tuple[tuple[int, int], ...]  # each one's sides, and what it is multiplied by
    plus: int = 0

    def __str__(self) -> str:
        if len(self.dice) == 2 and self.dice[0][1] == 10:
            return f"d{self.dice[0][0] * 11}"
        terms = [
            f"{'-' if sign < 0 else '+'}{count if count > 1 else ''}d{sides}"
            for (sides, sign), count in Counter(self.dice).items()
        ]
        return "".join([*terms, f"{self.plus:+}" if self.plus or not terms else ""]).lstrip("+")

    @property
    def throws(self) -> int:
        return prod(sides for sides, times in self.dice)

    @cached_property
    def ways(self) -> dict[int, int]:
        """Counts the throws that give each total, from the lowest."""
        ways = Counter({self.plus: 1})
        for sides, times in self.dice:
            after: Counter[int] = Counter()
            for total, count in ways.items():
                for face in range(1, sides + 1):
                    after[total + face * times] += count
            ways = after
        return dict(sorted(ways.items()))

    def between(self, first: int, last: int) -> list[int]:
        """Lists the totals in a range that the dice can show."""
        return self._totals[bisect_left(self._totals, first) : bisect_right(self._totals, last)]

    def chance(self, first: int, last: int) -> float:
        return sum(self.ways[total] for total in self.between(first, last)) / self.throws

    @cached_property
    def _totals(self) -> list[int]:
        return list(self.ways)

    def total(self, throw: Throw) -> int:
        total = self.plus
        for sides, times in self.dice:
            total += (throw(sides) + 1) * times
        return total


def formula_in(text: str) -> Formula | None:
    """Reads text that is dice and nothing else. Dice past the limits are not read."""
    typed = re.sub(r"\s", "", text[:200]).lower().replace("\u2212", "-")
    if (digits := re.fullmatch(_DIE, typed)) and digits[1] in "1" and digits[2] in _READ_AS_DIGITS:
        sides = _READ_AS_DIGITS[digits[2]]
        return Formula(((sides, 10), (sides, 1)))
    if not re.fullmatch(rf"{_TERM}([+-]{_TERM})*", typed):
        return None
    dice: list[tuple[int, int]] = []
    plus = 0
    for mark, count, size, number in re.findall(rf"([+-]?){_TERM}", typed):
        sign = -1 if mark == "-" else 1
        if number:
            plus += sign * int(number)
        else:
            dice += [(100 if size in ("%", "00") else int(size), sign)] * int(count or 1)
    most_sides = MOST_SIDES if len(dice) == 1 else MOST_SIDES_IN_A_SUM
    fits = 1 <= len(dice) <= MOST_DICE and all(1 <= sides <= most_sides for sides, _ in dice)
    return Formula(tuple(dice), plus) if fits else None
