"""How fast game time runs on the live clock."""

import re
from typing import NamedTuple

from companion.errors import CompanionError
from companion.text import fold

FASTEST, SLOWEST = 24, 31
_TYPED = r"(?a)(\d{1,4}(?:\.\d{1,4})?)x?(?: ?[/:] ?([1-9]\d{0,3}))?"


class Pace(NamedTuple):
    """A clock's speed: so many game days in so many real days. One of the two is 1."""

    game_days: int = 1
    real_days: int = 1

    def __str__(self) -> str:
        return str(self.game_days) if self.real_days == 1 else f"1/{self.real_days}"


def parse_pace(text: str) -> Pace:
    """Reads '2', '2:1', '1/7' or '0.5'."""
    from fractions import Fraction

    if typed := re.fullmatch(_TYPED, fold(text).replace(",", ".").replace("\u2044", "/")):
        pace = Pace(*(Fraction(typed[1]) / int(typed[2] or 1)).as_integer_ratio())
        if min(pace) == 1 and pace.game_days <= FASTEST and pace.real_days <= SLOWEST:
            return pace
    raise CompanionError(
        "'{text}' is not a pace; give the game days in a real day, from 1 to {fastest}, or a "
        "fraction from 1/2 to 1/{slowest}.",
        text=text,
        fastest=FASTEST,
        slowest=SLOWEST,
    )
