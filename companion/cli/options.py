"""Options that several commands take."""

from typing import Any

import click

from companion.cli.base import choice
from companion.rules.slots import Period


class Within(click.ParamType[int]):
    """A whole number in a range, with a plain word of what is wrong."""

    name = "n"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number = click.INT.convert(value, param, ctx)
        if not self.least <= number <= self.most:
            self.fail(f"{number} is out of range; give {self.least} to {self.most:,}", param, ctx)
        return int(number)


ROW = Within(3, 10)
MODIFIER = Within(-2, 2)
CHECK_TIME = choice("dawn", "midday", "dusk")

any_region = click.option("--region", metavar="NAME", help="Only this region.")
one_region = click.option("--region", metavar="NAME", help="This region instead of the first.")
players = click.option("--players", is_flag=True, help="Only what players may see.")
roll = click.option("--roll", metavar="DICE", help="The d12 thrown at the table, and its reroll.")
yes = click.option("--yes", "-y", is_flag=True, help="Do not ask.")


def period_named(word: str | None) -> Period | None:
    return Period[word.upper()] if word else None
