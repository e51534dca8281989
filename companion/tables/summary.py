"""What was understood of a table set, as data for the terminal and the pages."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.rules import ROWS
from companion.rules.odds import row_shares
from companion.tables.condition import SkyCondition
from companion.tables.derived_condition import known_condition
from companion.tables.dice_checks import rolled_together
from companion.tables.dice_model import DiceResult, DiceTable, Shift
from companion.tables.dice_text import steps_text, totals_text
from companion.tables.entry import Entry, lines_by_kind
from companion.tables.marks import marked
from companion.tables.model import Table, TableSet
from companion.tables.precipitation import KINDS

_MOST_LINES = 6


class ResultSummary(Struct, frozen=True, omit_defaults=True):
    totals: str  # or its row, or its number on a walk
    name: str
    chance: float | None = None  # of a throw on its own table; on the ladder, in the long run
    condition: SkyCondition | None = None
    temperature: tuple[float, float] | None = None
    seen: tuple[str, ...] = ()  # what players get besides the name
    weird: bool = False
    same: bool = False
    twice: bool = False
    then: str | None = None  # the title of its sub-table
    shift: Shift | None = None
    steps: dict[str, str] = {}


class TableSummary(Struct, frozen=True, omit_defaults=True):
    kind: Literal["ladder", "dice", "sub-table", "flower", "walk"]
    results: tuple[ResultSummary, ...]
    title: str = ""
    dice: str = ""
    hottest: str | None = None  # with the coldest, unless the order is not known
    coldest: str | None = None
    steps: dict[str, str] = {}
    wraps: bool = False
    start: int = 0  # the number of the result on which a walk begins


class SeasonSummary(Struct, frozen=True, omit_defaults=True):
    season: str
    tables: tuple[TableSummary, ...]
    covers: tuple[str, ...] = ()
    begins: int | None = None
    usual: str = ""  # the land whose temperatures its shifts move


def summary(tables: TableSet) -> tuple[SeasonSummary, ...]:
    return tuple(
        SeasonSummary(
            table.season,
            _dice_tables(table.dice) if table.dice else (_ladder(table),),
            table.covers,
            table.begins,
            tables.usual if table.dice else "",
        )
        for table in tables.tables
    )


def _ladder(table: Table) -> TableSummary:
    results = tuple(
        _result(str(row), DiceResult(entry), round(share, 3), ())
        for row, entry, share in zip(ROWS, table.mundane, row_shares(), strict=True)
    )
    rows = zip(ROWS, table.mundane, table.weird, table.natural or table.weird, strict=True)
    twins = tuple(
        _result(str(row), DiceResult(twin, weird=True), None, ())
        for row, entry, weird, natural in rows
        for twin in dict.fromkeys((weird, natural))
        if (twin.name, _seen(twin)) != (entry.name, _seen(entry))
    )
    return TableSummary(
        "ladder", results + twins, hottest=results[-1].name, coldest=results[0].name
    )


def _dice_tables(season: Sequence[DiceTable]) -> tuple[TableSummary, ...]:
    tops = rolled_together(season)
    return tuple(_dice(table, season, place in tops) for place, table in enumerate(season))


def _dice(table: DiceTable, season: Sequence[DiceTable], is_top: bool) -> TableSummary:
    results = []
    for number, result in enumerate(table.results, 1):
        if table.walk:
            results.append(_result(str(number), result, None, season))
        else:
            chance = table.formula.chance(result.first, result.last)
            results.append(_result(totals_text(result.first, result.last), result, chance, season))
    ranked = sorted(
        (result.warmth, place)
        for place, result in enumerate(table.results)
        if result.warmth is not None
    )
    names = [results[place].name or results[place].then for _, place in ranked]
    has_order = bool(ranked) and ranked[0][0] < ranked[-1][0]
    plain: Literal["dice", "sub-table"] = "dice" if is_top else "sub-table"
    return TableSummary(
        "flower" if table.walk == "flower" else "walk" if table.walk else plain,
        tuple(results),
        table.title,
        str(table.formula),
        hottest=names[-1] if has_order else None,
        coldest=names[0] if has_order else None,
        steps=steps_text(table.steps),
        wraps=table.wraps,
        start=table.start + 1 if table.walk else 0,
    )


def _result(
    totals: str, result: DiceResult, chance: float | None, season: Sequence[DiceTable]
) -> ResultSummary:
    entry = result.entry
    return ResultSummary(
        totals,
        entry.name,
        chance,
        None if result.same or result.twice else known_condition(entry),
        entry.temperature,
        _seen(entry),
        result.weird,
        result.same,
        result.twice,
        None if result.then is None else season[result.then].title,
        result.shift,
        steps_text(result.steps),
    )


def _seen(entry: Entry) -> tuple[str, ...]:
    """Gives the words that players see, so that a GM can spot a secret among them."""
    lines = [line for its in lines_by_kind(entry).values() for line in its]
    falling = "" if entry.precipitation in ("none", *KINDS) else entry.precipitation
    after = (entry.after.name, entry.after.effect) if entry.after else ()
    said = [*lines, entry.wind, falling, entry.visibility, *entry.effects, *after]
    if len(lines) > _MOST_LINES:  # it was written line by line for players
        said = [lines[0], "…"]
    return tuple(marked(each).words for each in said if each)
