"""What the drivers expect of a race. It shapes the odds and the advice, and never a draw."""

import re
from fractions import Fraction

from msgspec import Struct

from companion.errors import CompanionError

MOST_ROUNDS = 100
USUAL_ROUNDS = 14  # how far odds look ahead in a race of unknown length: seven checks

_RATE = r"(\d{1,3}/[1-9]\d{0,2}|\d{1,3}|\d{0,3}\.\d{1,4}) ?(%?)"


class RacePlan(Struct, frozen=True):
    rounds: int | None = None  # in the whole race
    crash_rate: str = "0"  # as it was typed, so that 1/3 stays exact

    def changed(self, rounds: int | None, crash_rate: str | None) -> "RacePlan":
        """Checks and applies new figures. What is not given stays as it is."""
        if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
            raise CompanionError(
                "A race cannot last {rounds} rounds; give 1 to {most_rounds}.",
                rounds=rounds,
                most_rounds=MOST_ROUNDS,
            )
        if crash_rate is not None:
            crash_chance(crash_rate)
        return RacePlan(rounds or self.rounds, (crash_rate or self.crash_rate).strip())

    def rounds_after(self, round: int) -> int:
        return USUAL_ROUNDS if self.rounds is None else max(self.rounds - round, 0)


def crash_chance(text: str) -> Fraction:
    if typed := re.fullmatch(_RATE, text.strip().replace(",", "."), re.ASCII):
        chance = Fraction(typed[1]) / (100 if typed[2] else 1)
        if chance <= 1:
            return chance
    raise CompanionError(
        "'{text}' is not a crash rate; give a chance per round, such as 20%, 0.2 or 1/5.", text=text
    )
