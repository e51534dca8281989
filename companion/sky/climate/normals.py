"""What is usual at a place: the result of a fit, in a form that is read without numpy."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import date
from operator import mul

from msgspec import Struct

from companion.sky.climate.series import Level

YEARS = 30
FEWEST_YEARS = 8
POOLS = 73  # one for every five days of the year
REACH = 15  # days either side of a pool's middle
HARMONICS = 4
YEAR = 365.2425

# For each year of the normals and for the one after, the coefficients of `waves`.
Curve = list[list[float]]


class Normals(Struct, frozen=True):
    """How each series moves with the seasons, and has drifted over the years."""

    first_year: int
    years: int  # how many have data
    middles: dict[str, Curve]  # by figure
    spreads: dict[str, Curve]  # by figure, as logarithms
    drifts: dict[str, Curve]  # of each driver's score

    def levels(self, day: date) -> dict[str, Level]:
        middles, spreads = self._at(day, self.middles), self._at(day, self.spreads)
        return {name: Level(name, middles[name], math.exp(spreads[name])) for name in middles}

    def drift(self, day: date) -> dict[str, float]:
        return self._at(day, self.drifts)

    def _at(self, day: date, curves: dict[str, Curve]) -> dict[str, float]:
        season, year = waves(day), min(max(day.year - self.first_year, 0), YEARS)
        return {name: sum(map(mul, curve[year], season)) for name, curve in curves.items()}


class Pool(Struct, frozen=True):
    """The days around one time of year, from all the years of the normals."""

    size: int
    values: dict[str, list[float]]  # by series, sorted
    scores: dict[str, list[int | None]]  # by driver, in hundredths, one for each day


def phase(day: date) -> float:
    """Says how far through the solar year a date is, from 0 to 1, whatever the leap days."""
    return day.toordinal() / YEAR % 1


def pool_number(day: date) -> int:
    return int(phase(day) * POOLS)


def waves(day: date) -> list[float]:
    angles = [math.tau * phase(day) * turns for turns in range(1, HARMONICS + 1)]
    return [1.0, *(wave(angle) for angle in angles for wave in (math.cos, math.sin))]


def mid_rank(values: Sequence[float], value: float, tie: float = 0.0) -> float:
    """Gives the share of sorted values below this one. Ties count half, and it is never 0 or 1."""
    places = bisect_left(values, value - tie) + bisect_right(values, value + tie)
    return (places + 1) / (2 * len(values) + 2)


def quantile(values: Sequence[float], share: float) -> float:
    return values[int(share * len(values))]
