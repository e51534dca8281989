"""One check on tables with dice of their own."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.campaign.engine.dice import RegionDice
from companion.errors import CompanionError
from companion.rules.check import Marker, Outcome, Why
from companion.rules.formula import Throw
from companion.rules.slots import Slot
from companion.tables.dice_model import DiceTable, Shift
from companion.tables.stepping import OwnDice

if TYPE_CHECKING:
    from companion.tables.dice_run import DiceRun, Thrown


class ChainThrow(Struct, frozen=True):
    """All that happened on one of the tables, for `explain` to tell."""

    chain: "DiceRun"
    totals: list[tuple[DiceTable, int]]  # the author's own throws
    thrown: "Thrown"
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
    throws, picks, rolls = [], [], []
    why = Why.THROWN
    warmer: float = 0
    for chain, its_dice in zip(stepping.chains, dice, strict=True):
        throw = _throw(chain, last, modifier, boost, its_dice, given)
        throws.append(throw)
        picks.append(throw.thrown.pick)
        for _table, total in throw.totals:
            rolls.append(total)
        for shift, total in throw.shifts:
            warmer += shift.celsius * total
        if throw.thrown.kept in ("weird", "rarer"):
            why = Why.BOOST
    return Outcome(stepping.at(tuple(picks)), why, tuple(rolls), warmer), throws


def refuse_impossible(by_hand: Sequence[int], throws: list[ChainThrow]) -> None:
    """Refuses a total that the GM typed, if its table's dice cannot show it."""
    if not by_hand:
        return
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
        for shift in chain.shifts(chain.pick_of(marker))
    )


def _throw(
    chain: "DiceRun", last: Marker, modifier: int, boost: bool, dice: Throw, given: list[int]
) -> ChainThrow:
    totals = []

    def total(table: DiceTable) -> int:
        # Ours is thrown all the same, so that the dice after it do not depend on whose this was.
        shown = table.formula.total(dice)
        if given and (theirs := given.pop(0)) in table.formula.ways:
            shown = theirs
        totals.append((table, shown))
        return shown

    thrown = chain.throw(chain.pick_of(last), modifier, boost, dice, total)
    shifts = [(shift, shift.formula.total(dice)) for shift in chain.shifts(thrown.pick)]
    return ChainThrow(chain, totals, thrown, shifts)
