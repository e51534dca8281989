"""Dice that depend only on what is being rolled, never on the order of the rolls."""

from collections.abc import Callable
from hashlib import blake2b

from companion.rules.formula import Throw
from companion.rules.slots import Period, Slot

# How a period enters the hash. Another spelling would change every stored campaign's dice.
PERIOD_SEEDS = {
    Period.START: "start",
    Period.DAWN: "dawn",
    Period.MIDDAY: "midday",
    Period.DUSK: "dusk",
    Period.DAILY: "daily",
}


Dice = Callable[[Slot, int], int]  # gives a slot's d12 for 0, and its reroll for 1


def roll(sides: int, seed: str, *occasion: object) -> int:
    """A die numbered from 1. Stored campaigns rely on these exact results for ever."""
    words = "\x1f".join([seed, *map(str, occasion)])
    return int.from_bytes(blake2b(words.encode(), digest_size=8).digest()) % sides + 1


def region_dice(seed: str, region: str, attempt: int = 0) -> Dice:
    """Gives the d12 that `roll` gives for the same words. It saves a tenth of a whole check."""
    begun = blake2b(f"{seed}\x1f{region}\x1f".encode(), digest_size=8)
    endings = {
        period: [f"%d\x1f{word}\x1f{attempt}\x1f{draw}".encode() for draw in (0, 1)]
        for period, word in PERIOD_SEEDS.items()
    }
    as_number = int.from_bytes

    def d12(slot: Slot, draw: int) -> int:
        hashed = begun.copy()
        hashed.update(endings[slot.period][draw] % slot.day)
        return as_number(hashed.digest()) % 12 + 1

    return d12


def stream(words: str) -> Throw:
    """Gives dice of any size, as many as are asked for. Stored campaigns rely on these too."""
    left = blocks = 0

    def throw(sides: int) -> int:
        nonlocal left, blocks
        while left >> 64 < sides:  # with less to spare, low faces would come too often
            block = blake2b(f"{words}\x1f{blocks}".encode(), digest_size=32).digest()
            left, blocks = left << 256 | int.from_bytes(block), blocks + 1
        left, face = divmod(left, sides)
        return face

    return throw
