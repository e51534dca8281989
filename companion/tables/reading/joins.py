"""How each season of a set runs into the next: the drift, and where the marker lands."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from companion.rules import MARKERS, ROWS, Marker
from companion.rules.slots import Period
from companion.tables.model import Drift, Landing, Table
from companion.tables.reading.agreement import Demand, demands
from companion.tables.temperature import SHARES, nearest_row, shift

_FREEZING, _THAWED = (-inf, 0), (1, inf)


def joined(tables: Sequence[Table], drifts: bool) -> tuple[Table, ...]:
    """Joins the ladders. Tables with dice of their own keep their author's figures."""
    ladders = iter(_joined_ladders([table for table in tables if not table.dice], drifts))
    return tuple(table if table.dice else next(ladders) for table in tables)


def _joined_ladders(tables: Sequence[Table], drifts: bool) -> tuple[Table, ...]:
    if drifts and tables:
        tables = [
            replace(table, drift=_drift(tables[index - 1], table, following))
            for index, (table, following) in enumerate(
                zip(tables, [*tables[1:], tables[0]], strict=True)
            )
        ]
    return tuple(replace(table, landings=_landings(tables, table)) for table in tables)


def _drift(before: Table, table: Table, following: Table) -> Drift:
    """Works out how far a season leans at each end, so that it meets its neighbours halfway."""
    twins = replace(table, weird=table.natural)
    return Drift(
        start=_warmer_by(before, table) / 2,
        end=_warmer_by(following, table) / 2,
        leeway=tuple(_leeway(table, marker) for marker in MARKERS),
        natural=tuple(_leeway(twins, Marker(row, True)) for row in ROWS if table.natural),
    )


def _warmer_by(one: Table, other: Table) -> float:
    gaps = [
        (sum(ours.temperature) - sum(theirs.temperature)) / 2
        for ours, theirs in zip(one.mundane, other.mundane, strict=True)
        if ours.temperature and theirs.temperature
    ]
    return round(sum(gaps) / len(gaps), 1) if gaps else 0


def _leeway(table: Table, marker: Marker) -> tuple[float, float]:
    """Finds how far a range may move: as its words allow, and never across freezing.

    A single figure is meant exactly, and does not move.
    """
    temperature = table.entry(marker).temperature
    if temperature is None or temperature[0] == temperature[1]:
        return 0, 0
    dawn, midday = (_FREEZING if round(figure) <= 0 else _THAWED for figure in temperature)
    low, high = temperature
    on_a_cool_day = low, low + (high - low) * SHARES[Period.MIDDAY]
    ranges = [Demand("", dawn, midday).leeway(temperature)]
    for demand in demands(table, marker):
        if demand.is_met(temperature):
            (least, _), (_, most) = demand.leeway(on_a_cool_day), demand.leeway(temperature)
            ranges.append((min(least, 0), most))
    furthest = 1000  # JSON has no infinity
    return (
        max(-furthest, *(least for least, _ in ranges)),
        min(furthest, *(most for _, most in ranges)),
    )


def _landings(tables: Sequence[Table], table: Table) -> tuple[Landing, ...]:
    """Lists the landings, apart from those by which every row stays where it is."""
    opening = _middles(table, table.drift.start if table.drift else 0)
    found = []
    for other in tables:
        closing = _middles(other, other.drift.end if other.drift else 0)
        rows = tuple(nearest_row(opening, closing.get(row), row) for row in ROWS)
        if other is not table and rows != tuple(ROWS):
            found.append(Landing(other.season, rows))
    return tuple(found)


def _middles(table: Table, lean: float) -> dict[int, float]:
    return {
        row: sum(entry.temperature) / 2 + shift(table, Marker(row), lean)
        for row, entry in zip(ROWS, table.mundane, strict=True)
        if entry.temperature
    }
