"""Puts a dice table's results in order of warmth, from their figures or else from their words."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.tables.dice_model import DiceResult, DiceTable
from companion.tables.dice_text import COLD_TO_HOT, HOT_TO_COLD, ordered
from companion.tables.reading.sky_words import warmth_in

Warmths = list[float | None]


def with_warmth(table: DiceTable) -> DiceTable:
    """Leaves a table with no order if too little of it is known."""
    weathers = sum(not (result.same or result.twice) for result in table.results)
    for warmths in (_figures(table.results), _shifts(table.results), _words(table.results)):
        known = [warmth for warmth in warmths if warmth is not None]
        if len(set(known)) < 2 or 2 * len(known) < weathers:
            continue
        # An author who listed them in order has also placed the unknown results between them.
        if len(set(known)) > 2 and table.walk != "flower" and (order := _order(known)):
            places = [place for place, warmth in enumerate(warmths) if warmth is not None]
            warmths = [
                result.warmth if places[0] <= place <= places[-1] else None
                for place, result in enumerate(ordered(table, order).results)
            ]
        pairs = zip(table.results, warmths, strict=True)
        return replace(table, results=tuple(replace(each, warmth=to) for each, to in pairs))
    return table


def _figures(results: Sequence[DiceResult]) -> Warmths:
    return [
        round(sum(each.entry.temperature) / 2 + _mean_shift(each), 2)
        if each.entry.temperature
        else None
        for each in results
    ]


def _shifts(results: Sequence[DiceResult]) -> Warmths:
    """Counts a result with no shift as the usual, where others move away from that."""
    if 2 * sum(bool(each.shift) for each in results) < len(results) - 1:
        return []
    return [None if each.same or each.twice else _mean_shift(each) for each in results]


def _mean_shift(result: DiceResult) -> float:
    if not result.shift:
        return 0
    formula = result.shift.formula
    mean = formula.plus + sum((sides + 1) / 2 * times for sides, times in formula.dice)
    return round(mean * result.shift.celsius, 2)


def _words(results: Sequence[DiceResult]) -> Warmths:
    return [None if each.same or each.twice else _worded(each) for each in results]


def _worded(result: DiceResult) -> float | None:
    entry = result.entry
    for text in (f"{entry.name}, {entry.precipitation}, {entry.wind}", *entry.text[:1]):
        if (warmth := warmth_in(text)) is not None:
            return warmth
    return 2 if entry.precipitation == "none" else None


def _order(warmths: list[float]) -> str:
    if warmths == sorted(warmths):
        return COLD_TO_HOT
    return HOT_TO_COLD if warmths == sorted(warmths, reverse=True) else ""
