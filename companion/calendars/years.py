"""Rules such as "every 4, except 100, also 400", and totals over years in constant time."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple

from companion.errors import CompanionError

MOST_CLAUSES = 40
MOST_TERMS = 1_000
_CLAUSE = re.compile(r"(every|also|except) (?:every )?([1-9]\d{0,8})(?: from (-?\d{1,9}))?")

# A set of years as a signed sum of cycles, each a (length, remainder) with its weight. The
# Gregorian leap years are {(4, 0): 1, (100, 0): -1, (400, 0): 1}.
Years = dict[tuple[int, int], int]
ALWAYS: Years = {(1, 0): 1}


class Clause(NamedTuple):
    """Every so many years, counted both ways from `start`. A later clause overrules an earlier."""

    every: int
    start: int = 0
    excepted: bool = False


GREGORIAN_LEAPS = [Clause(4), Clause(100, excepted=True), Clause(400)]


def inverse(clauses: Iterable[Clause]) -> list[Clause]:
    """Gives the rule for all other years."""
    return [Clause(1), *(clause._replace(excepted=not clause.excepted) for clause in clauses)]


def rule_text(clauses: Iterable[Clause]) -> str:
    return ", ".join(
        f"{'except' if excepted else 'also' if place else 'every'} {every}"
        + (f" from {start % every}" if start % every else "")
        for place, (every, start, excepted) in enumerate(clauses)
    )


@lru_cache(maxsize=64)
def years_of(rule: str) -> Years:
    """Gives the years that a rule picks. An empty rule picks all."""
    if not rule:
        return ALWAYS
    if rule.count(",") >= MOST_CLAUSES:
        raise CompanionError(
            "a leap rule can have {most_clauses} parts; simplify it.", most_clauses=MOST_CLAUSES
        )
    years: Years = {}
    for part in rule.lower().split(","):
        clause = _CLAUSE.fullmatch(" ".join(part.split()))
        if not clause:
            raise CompanionError(
                "'{part}' is no leap rule; write one like 'every 8 from 3' or 'every 4, except "
                "100, also 400'.",
                part=part.strip(),
            )
        every = int(clause[2])
        cycle = {(every, int(clause[3] or 0) % every): 1}
        added = int(clause[1] != "except")
        years = _sum([(years, 1), (both(years, cycle), -1), (cycle, added)])
    return years


def both(these: Years, those: Years) -> Years:
    """Gives the years in both sets, by the Chinese remainder theorem."""
    _within_limit(len(these) * len(those))
    shared: Counter[tuple[int, int]] = Counter()
    for (m, a), x in these.items():
        for (n, b), y in those.items():
            common = gcd(m, n)
            if (b - a) % common == 0:
                steps = (b - a) // common * pow(m // common, -1, n // common)
                shared[lcm(m, n), (a + m * steps) % lcm(m, n)] += x * y
    return shared


def holds(years: Years, year: int) -> bool:
    return sum(weight for (every, rest), weight in years.items() if year % every == rest) > 0


def _sum(parts: Iterable[tuple[Years, int]]) -> Years:
    total: Counter[tuple[int, int]] = Counter()
    for years, times in parts:
        for cycle, weight in years.items():
            total[cycle] += weight * times
    terms = {cycle: weight for cycle, weight in total.items() if weight}
    _within_limit(len(terms))
    return terms


def _within_limit(terms: int) -> None:
    if terms > MOST_TERMS:
        raise CompanionError(
            "the leap rules overlap in over {most_terms:,} ways; simplify them.",
            most_terms=MOST_TERMS,
        )


class RunningTotal:
    """A running count of days or months, to which each part adds so many in its years."""

    def __init__(self, parts: Iterable[tuple[Years, int]]) -> None:
        self._terms = _sum(parts)
        self.mean = sum(weight / every for (every, _), weight in self._terms.items())
        # No cycle is ever a whole turn ahead of or behind its average.
        stray = sum(abs(weight) for (every, _), weight in self._terms.items() if every > 1)
        self._slack = int(stray / self.mean) + 2 if self.mean else 0

    def before(self, year: int) -> int:
        """Counts from the start of year 1 to the start of `year`."""
        return sum(
            weight * ((year - 1 - rest) // every - (-rest) // every)
            for (every, rest), weight in self._terms.items()
        )

    def year_of(self, count: int) -> int:
        """Finds the year in which the count, from 0, falls."""
        guess = int(count / self.mean) + 1
        near = range(guess - self._slack, guess + self._slack + 1)
        return near[bisect_right(near, count, key=self.before) - 1]
