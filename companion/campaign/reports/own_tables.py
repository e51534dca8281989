"""A season's dice tables as the GM screen lists them, each weather ready to be pinned."""

from heapq import nlargest
from typing import NamedTuple

from companion.rules import Marker
from companion.tables.dice_model import FLOWER
from companion.tables.dice_run import DiceRun
from companion.tables.entry import Entry
from companion.tables.model import Table
from companion.tables.stepping import OwnDice

MOST_LISTED = 40  # of one table; the rest can be pinned by name


class Pinnable(NamedTuple):
    entry: Entry
    marker: Marker
    share: float | None  # of the throws; a walk's depends on where it is
    current: bool


class ListedTable(NamedTuple):
    title: str
    dice: str
    weathers: list[Pinnable]
    columns: list[list[Pinnable]]  # of a flower
    left_out: int


def listed_tables(table: Table, now: Marker) -> list[ListedTable]:
    stepping = table.stepping
    return [_listed(each, now) for each in stepping.chains] if isinstance(stepping, OwnDice) else []


def _listed(chain: DiceRun, now: Marker) -> ListedTable:
    table, chances = chain.table, chain.chances
    weathers = [
        Pinnable(
            chain.entry(pick),
            chain.marker(pick),
            None if table.walk else float(chances[pick]),
            pick[0] in chain.pick_of(now),
        )
        for pick in sorted(nlargest(MOST_LISTED, chances, chances.__getitem__))
    ]
    is_flower = table.walk == "flower" and len(chances) == len(FLOWER)
    columns = [
        [weather for weather, (q, r) in zip(weathers, FLOWER, strict=True) if q == column]
        for column in (range(-2, 3) if is_flower else ())
    ]
    left_out = len(chances) - len(weathers)
    return ListedTable(table.title, str(table.formula), weathers, columns, left_out)
