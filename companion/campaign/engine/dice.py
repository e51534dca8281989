"""The dice of a region's checks: its own, or those of the neighbour whose fronts it shares."""

from collections.abc import Mapping, Sequence
from itertools import islice

from companion.campaign.engine.game import Game
from companion.errors import CompanionError
from companion.model import Region
from companion.remedy import Remedy
from companion.rules.dice import Dice, region_dice
from companion.rules.slots import Period, Slot


def dice_for(
    game: Game,
    region: Region,
    slots: Sequence[Slot],
    thrown: Mapping[int, Sequence[int]],
    attempt: int,
) -> Dice:
    """Gives a region's dice.

    `thrown` has the real dice of a single slot, by region. A reroll is always its own.
    """
    if region.number in thrown:
        return lambda slot, draw: _thrown(thrown[region.number], draw)
    own = region_dice(game.campaign.seed, region.dice, attempt)
    source, lag = game.regions.source_of(region)
    if source == region or attempt or not slots:
        return own
    earlier = game.record.between(last=slots[0], region=source.number, backwards=True)
    rolled = (c for c in earlier if c.slot < slots[0] and c.slot.period is not Period.START)
    before = list(islice(rolled, lag))[::-1]
    since = game.record.between(slots[0], slots[-1], source.number)
    shown: dict[Slot, Sequence[int]] = {check.slot: check.rolls for check in (*before, *since)}
    if source.number in thrown:
        shown[slots[0]] = thrown[source.number]
    theirs = [*(check.slot for check in before), *slots]
    followed = dict(zip(slots[lag - len(before) :], theirs, strict=False))
    neighbours = region_dice(game.campaign.seed, source.dice)

    def d12(slot: Slot, draw: int) -> int:
        """What the neighbour rolled, or would have rolled if it had needed to."""
        if slot not in followed:  # the neighbour has yet to have enough checks
            return own(slot, draw)
        rolls = shown.get(followed[slot], ())
        return rolls[draw] if draw < len(rolls) else neighbours(followed[slot], draw)

    return d12


def _thrown(thrown: Sequence[int], draw: int) -> int:
    if draw == len(thrown):
        raise CompanionError(
            "That {die} matches the current row, a sudden change; throw again and give both dice, "
            "as in {both}.",
            die=thrown[0],
            throw=f"{thrown[0]},12",
            both=Remedy.THROW,
        )
    return thrown[draw]
