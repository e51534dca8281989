"""What a ladder gives in the long run, with no real sky and no weird weather."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from companion.rules import ROWS, Marker, Period
from companion.rules.check import Rules
from companion.rules.odds import THROWS, ways
from companion.tables.model import Table
from companion.tables.precipitation import falls
from companion.tables.temperature import DAILY_PLAY, SHARES

# How far up its range a weather is on an average day
AT_DAWN = SHARES[Period.DAWN] + DAILY_PLAY / 2
AT_MIDDAY = SHARES[Period.MIDDAY] + DAILY_PLAY / 2
_SETTLED = 40  # checks, after which the row that it started on no longer shows


class Expected(NamedTuple):
    low: float  # °C at dawn
    high: float  # °C at midday
    wet: float  # the share of checks at which something falls


@cache
def row_shares() -> tuple[float, ...]:
    """Gives the share of the time that the marker spends on each row."""
    steps = {row: ways(Marker(row), 0, False, Rules()) for row in ROWS}
    shares = dict.fromkeys(ROWS, 1 / len(ROWS))
    for _ in range(_SETTLED):
        before, shares = shares, dict.fromkeys(ROWS, 0.0)
        for row, share in before.items():
            for to, throws in steps[row].items():
                shares[to.row] += share * throws / THROWS
    return tuple(shares.values())


def over_rows(values: Iterable[float]) -> float:
    """Gives the mean over time of a figure that each row has."""
    return sum(share * value for share, value in zip(row_shares(), values, strict=True))


def expected(table: Table) -> Expected | None:
    """Gives the means at mid-season, if it is a ladder with a temperature on every row."""
    spans = [entry.temperature for entry in table.mundane if entry.temperature]
    if len(spans) != len(ROWS):
        return None
    return Expected(
        over_rows(low + (high - low) * AT_DAWN for low, high in spans),
        over_rows(low + (high - low) * AT_MIDDAY for low, high in spans),
        over_rows(falls(entry.name, entry.precipitation, "any") for entry in table.mundane),
    )
