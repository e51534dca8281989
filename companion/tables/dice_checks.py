"""Refuses dice tables that could not be played, before any of them is."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from companion.errors import CompanionError, within
from companion.tables.dice_model import DIRECTIONS, FLOWER, DiceTable

MOST_TABLES = 200  # in a season, with its sub-tables
MOST_TOGETHER = 12
DEEPEST = 10
MOST_OUTCOMES = 20_000  # of one table, through its sub-tables and "roll twice"


def check_dice(tables: Sequence[DiceTable]) -> None:
    """Checks one season's tables, each alone and then as they lead to one another."""
    if len(tables) > MOST_TABLES:
        raise CompanionError("a season can have {most} tables; take some out.", most=MOST_TABLES)
    depths: dict[int, int] = {}
    outcomes: dict[int, int] = {}
    for place in _sub_tables_first(tables):
        table, plain = tables[place], [r for r in tables[place].results if not (r.same or r.twice)]
        below = [result.then for result in plain if result.then is not None]
        depths[place] = 1 + max((depths[each] for each in below), default=0)
        outcomes[place] = len(plain) - len(below) + sum(outcomes[each] for each in below)
        with within(table.title):
            (_check_walk if table.walk else _check_totals)(table)
            _check_size(table, depths[place], outcomes[place])
            for each in below:
                _check_sub_table(tables[each])
    if len(rolled_together(tables)) > MOST_TOGETHER:
        raise CompanionError(
            "{most} tables can be rolled together; choose fewer.", most=MOST_TOGETHER
        )


def rolled_together(tables: Sequence[DiceTable]) -> list[int]:
    """Lists the places of the tables to which no result leads."""
    below = {result.then for table in tables for result in table.results}
    return [place for place in range(len(tables)) if place not in below]


def _sub_tables_first(tables: Sequence[DiceTable]) -> list[int]:
    leads = {
        place: {result.then for result in table.results if result.then is not None}
        for place, table in enumerate(tables)
    }
    try:
        return list(TopologicalSorter(leads).static_order())
    except CycleError as error:
        raise CompanionError(
            "these tables lead to each other for ever: {loop}; take out one of the links.",
            loop=" → ".join(tables[place].title for place in reversed(error.args[1])),
        ) from None


def _check_totals(table: DiceTable) -> None:
    left, dice = set(table.formula.ways), table.formula
    can_end = False
    for result in table.results:
        for total in dice.between(result.first, result.last):
            if total not in left:
                raise CompanionError("{total} has two results; give it one.", total=total)
            left.remove(total)
            can_end = can_end or not (result.same or result.twice)
    if left:
        raise CompanionError(
            "{dice} can show {total}, which has no result; give it one.", dice=dice, total=min(left)
        )
    if not can_end:
        raise CompanionError("no result is a weather of its own; name one.")


def _check_walk(table: DiceTable) -> None:
    places, is_flower = range(len(table.results)), table.walk == "flower"
    if is_flower and len(places) != len(FLOWER):
        raise CompanionError(
            "a hex flower has 19 cells, and this has {cells}; give it 19.", cells=len(places)
        )
    if any(result.same or result.twice for result in table.results):
        raise CompanionError("each result of a walk is a weather; name one for each.")
    steps = [*table.steps, *(step for result in table.results for step in result.steps)]
    if not steps:
        raise CompanionError("say where each total of {dice} leads.", dice=table.formula)
    if table.start not in places or any(step.to not in (None, *places) for step in steps):
        raise CompanionError("it leads to a result that it does not have; correct that step.")
    if {step.direction for step in steps} - {"", *(DIRECTIONS if is_flower else ())}:
        raise CompanionError("only a flower has directions, which are n, ne, se, s, sw and nw.")


def _check_size(table: DiceTable, depth: int, outcomes: int) -> None:
    if depth > DEEPEST:
        raise CompanionError("sub-tables can go {most} deep; join some of them.", most=DEEPEST)
    if any(result.twice for result in table.results):
        outcomes = outcomes * (outcomes + 1) // 2
    if outcomes > MOST_OUTCOMES:
        raise CompanionError(
            "it can come out in {outcomes:,} ways, and the limit is {most:,}; take some out.",
            outcomes=outcomes,
            most=MOST_OUTCOMES,
        )


def _check_sub_table(table: DiceTable) -> None:
    if table.walk or any(result.same or result.twice for result in table.results):
        raise CompanionError(
            "its sub-table {title} cannot be a walk, repeat the last weather or throw twice; name "
            "a weather for each result there.",
            title=table.title,
        )
