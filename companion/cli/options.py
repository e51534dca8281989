"""Options that several commands take."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import click

from companion.cli.base import choice
from companion.rules.check import MODIFIERS, ROWS

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


CHECK_TIME = choice("dawn", "midday", "dusk")


def number(name: str, least: int, most: int, help: str, **more: Any) -> Decorator:
    return click.option(name, type=click.IntRange(least, most), metavar="N", help=help, **more)


row = partial(number, "--row", ROWS[0], ROWS[-1])
modifier = partial(number, "--modifier", MODIFIERS[0], MODIFIERS[-1])
any_region = click.option("--region", metavar="NAME", help="Only this region.")
one_region = click.option("--region", metavar="NAME", help="Default: the party's, or the first.")
players = click.option("--players", is_flag=True, help="Only what players may see.")
roll = click.option(
    "--roll",
    metavar="DICE",
    help="What real dice showed: the d12 and its reroll, or each table's total.",
)
pace = click.option("--pace", metavar="N|1/N", help="Game days in a real day: 1 to 24, or as 1/7.")
yes = click.option("--yes", "-y", is_flag=True, help="Do not ask.")


def several(*options: object) -> bool:
    """Says whether more than one of some options that exclude each other was given."""
    return len([each for each in options if each]) > 1


def together(*group: Decorator) -> Decorator:
    """Makes one decorator of a group of options, which are listed in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(group), command)


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


recorded_date = click.option("--date", metavar="DATE", help="A game date. Default: the party's.")
recorded_period = click.option(
    "--period",
    type=choice("start", "dawn", "midday", "dusk", "daily"),
    help="Default: that date's latest check.",
)
