"""What a ladder gives in the long run, with no real sky and no weird weather."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import ROWS, Period
from companion.rules.odds import row_shares
from companion.tables.model import Table
from companion.tables.precipitation import falls
from companion.tables.temperature import DAILY_PLAY, SHARES

# How far up its range a weather is on an average day
AT_DAWN = SHARES[Period.DAWN] + DAILY_PLAY / 2
AT_MIDDAY = SHARES[Period.MIDDAY] + DAILY_PLAY / 2


class Expected(NamedTuple):
    low: float  # °C at dawn
    high: float  # °C at midday
    wet: float  # the share of checks at which something falls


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
