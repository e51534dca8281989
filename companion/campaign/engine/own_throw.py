"""One check on tables with dice of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.campaign.engine.dice import RegionDice
from companion.errors import CompanionError
from companion.rules.check import Marker, Outcome, Why
from companion.rules.formula import Throw
from companion.rules.slots import Slot
from companion.tables.dice_model import DiceTable, Shift
from companion.tables.dice_run import DiceRun, Thrown
from companion.tables.stepping import OwnDice


class ChainThrow(NamedTuple):
    """All that happened on one of the tables, for `explain` to tell."""

    chain: DiceRun
    totals: list[tuple[DiceTable, int]]  # the author's own throws
    thrown: Thrown
    shifts: list[tuple[Shift, int]]


def own_throw(
    stepping: OwnDice,
    last: Marker,
    modifier: int,
    boost: bool,
    dice: Sequence[Throw],
    totals: Sequence[int],
) -> tuple[Outcome, list[ChainThrow]]:
    """Throws each table. The totals that are given serve in order, as far as they fit."""
    given = list(totals)
    throws = [
        _throw(chain, last, modifier, boost, its_dice, given)
        for chain, its_dice in zip(stepping.chains, dice, strict=True)
    ]
    boosted = any(each.thrown.kept in ("weird", "rarer") for each in throws)
    return Outcome(
        stepping.at[tuple([each.thrown.pick for each in throws])],
        Why.BOOST if boosted else Why.THROWN,
        tuple([total for each in throws for table, total in each.totals]),
        sum([shift.celsius * total for each in throws for shift, total in each.shifts]),
    ), throws


def refuse_impossible(by_hand: Sequence[int], throws: list[ChainThrow]) -> None:
    totals = (each for throw in throws for each in throw.totals)
    for typed, (table, used) in zip(by_hand, totals, strict=False):
        if typed != used:
            raise CompanionError(
                "{table} is thrown on {dice}, which cannot show {total}; give its total.",
                table=table.title,
                dice=table.formula,
                total=typed,
            )


def dice_at(stepping: OwnDice, dice: RegionDice, slot: Slot, daily: bool) -> list[Throw]:
    return [dice.for_chain(slot, chain.number, daily) for chain in stepping.chains]


def shift_of(stepping: OwnDice, marker: Marker, dice: Sequence[Throw]) -> float:
    """Throws the dice within a weather that was not itself rolled, in °C."""
    return sum(
        shift.celsius * shift.formula.total(its_dice)
        for chain, its_dice in zip(stepping.chains, dice, strict=True)
        for shift in chain.shifts[chain.pick_of(marker)]
    )


def _throw(
    chain: DiceRun, last: Marker, modifier: int, boost: bool, dice: Throw, given: list[int]
) -> ChainThrow:
    totals = []

    def total(table: DiceTable) -> int:
        # Ours is thrown all the same, so that the dice after it do not depend on whose this was.
        ours = table.formula.total(dice)
        theirs = given.pop(0) if given else ours
        shown = theirs if theirs in table.formula.ways else ours
        totals.append((table, shown))
        return shown

    thrown = chain.throw(chain.pick_of(last), modifier, boost, dice, total)
    shifts = [(shift, shift.formula.total(dice)) for shift in chain.shifts[thrown.pick]]
    return ChainThrow(chain, totals, thrown, shifts)
