"""Shares a month out among the ladder's rows: how warm each is, and on which something falls."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise, product
from typing import Literal, NamedTuple

from companion.rules import ROWS, Period
from companion.rules.odds import row_shares
from companion.tables.climate.months import FullMonth
from companion.tables.temperature import DAILY_PLAY, SHARES

Falling = Literal["none", "rain", "sleet", "snow"]
WetRows = tuple[bool, ...]

# How far up its range a weather is on an average day
AT_DAWN = SHARES[Period.DAWN] + DAILY_PLAY / 2
AT_MIDDAY = SHARES[Period.MIDDAY] + DAILY_PLAY / 2

_SLEET = 1.5  # °C, the warmest middle of a range in which snow still falls
_SNOWY_MONTH = 0.025  # of its days. Rarer snow is left to the twins, since a row holds 9%.
_WET_LEEWAY = 0.025  # how far the share of wet days may give way to the other figures
_WET_NARROWS = 0.4  # the share of the gap between dawn and midday that cloud takes away
_WIDEST = 2.5  # times the usual gap, on a dry row
_WET_IS_LOW = 0.6  # spreads. A wet real day pushes the marker down, so wet rows belong there.


class RowFigures(NamedTuple):
    low: int
    high: int
    falling: Falling


def rows_of(month: FullMonth, drift: float) -> list[RowFigures]:
    """Gives rows whose means are the month's, once the engine has added `drift` °C."""
    middles = [month.mean - drift + score * month.spread for score in _scores()]
    wet_rows = _wet_rows(month, middles)
    middles = _cooled_for_snow(month, middles, wet_rows)
    width = (month.high - month.low) / (AT_MIDDAY - AT_DAWN)
    dry = over_rows(not wet for wet in wet_rows)
    rows = [_row(middle, width * (1 - _WET_NARROWS * dry), wet=True) for middle in middles]
    # The dry rows make up the width that the wet ones lack.
    taken = over_rows((row.high - row.low) * wet for row, wet in zip(rows, wet_rows, strict=True))
    dry_width = min((width - taken) / (dry or 1), _WIDEST * width)

    def within_records(middle: float) -> float:
        room = 2 * (min(month.hottest - middle, middle - month.coldest) - 1)
        return min(dry_width, max(room, width))

    return [
        row if wet else _row(middle, within_records(middle), wet=False)
        for row, middle, wet in zip(rows, middles, wet_rows, strict=True)
    ]


def over_rows(values: Iterable[float]) -> float:
    """Gives the mean over time of a figure that each row has."""
    return sum(share * value for share, value in zip(row_shares(), values, strict=True))


@cache
def _scores() -> list[float]:
    """Gives each row's warmth in spreads: the mean of its slice of a bell curve."""
    from statistics import NormalDist

    bell, shares = NormalDist(), row_shares()
    edges = [0, *(bell.pdf(bell.inv_cdf(below)) for below in accumulate(shares[:-1])), 0]
    return [(a - b) / share for (a, b), share in zip(pairwise(edges), shares, strict=True)]


@cache
def _choices() -> dict[WetRows, float]:
    return {rows: over_rows(rows) for rows in product((False, True), repeat=len(ROWS))}


def _wet_rows(month: FullMonth, middles: Sequence[float]) -> WetRows:
    """Of the choices with the right share of wet days, finds the one that is most like them."""
    misses = {rows: abs(share - month.wet) for rows, share in _choices().items()}
    allowed = max(_WET_LEEWAY, min(misses.values()))
    wanted_score = month.wet_warmer / max(month.spread, 0.1) - _WET_IS_LOW

    def misfit(rows: WetRows) -> float:
        cooled = _cooled_for_snow(month, middles, rows)
        snow = over_rows(wet and c <= _SLEET for wet, c in zip(rows, cooled, strict=True))
        score = over_rows(wet * z for wet, z in zip(rows, _scores(), strict=True))
        # Each miss is counted in steps that a player would about notice.
        steps = (
            misses[rows] / 0.02,
            (snow - month.snow) / 0.04,
            (score / (_choices()[rows] or 1) - wanted_score) / 0.6,
            max(before - after for before, after in zip(middles, cooled, strict=True)) / 2,
            5 * (bool(snow) != (month.snow >= _SNOWY_MONTH)),
            2 * rows[-1],  # a run of hot, dry real days ends on the top row
        )
        # Wet rows that lie together give spells of rain, and not rain at every other check.
        return sum(step**2 for step in steps) + len(list(groupby(rows))) / 2

    return min((rows for rows, miss in misses.items() if miss <= allowed), key=misfit)


def _cooled_for_snow(month: FullMonth, middles: Sequence[float], wet: WetRows) -> list[float]:
    """In a month with snow, makes the lowest wet row cold enough. The rows above make up for it."""
    if month.snow < _SNOWY_MONTH or not any(wet[:-1]):
        return list(middles)
    count = wet.index(True) + 1
    cooled = [*(min(middle, _SLEET) for middle in middles[:count]), *middles[count:]]
    lost = (over_rows(middles) - over_rows(cooled)) / sum(row_shares()[count:])
    return [*cooled[:count], *(middle + lost for middle in cooled[count:])]


def _row(middle: float, width: float, wet: bool) -> RowFigures:
    """Narrows a range about its middle, until what falls can do so at every hour."""
    both = round(2 * middle)
    low = min(round(both / 2 - width / 2), both // 2)
    if not wet:
        return RowFigures(low, both - low, "none")
    if middle <= 0:
        low = max(low, both - 1)
        return RowFigures(low, both - low, "snow")
    if middle <= _SLEET:
        low = max(low, -1, both - 5)
        return RowFigures(low, both - low, "sleet")
    low = max(low, 1)
    return RowFigures(low, both - low, "rain")
