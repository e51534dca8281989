"""The options that several commands have for tables."""

from collections.abc import Callable
from typing import Any

import click

all_campaigns = click.option(
    "--all-campaigns",
    is_flag=True,
    help="Change every campaign that uses the set, not only this one.",
)
pick_tables = click.option(
    "--pick",
    "picks",
    multiple=True,
    metavar="NUMBER|WORDS",
    help="Which of a file's tables are the weather, by number or title. May be repeated.",
)


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options that say how a file is read. Each is named as in `ReadingChoices`."""
    options = (
        pick_tables,
        click.option(
            "--as",
            "stepping",
            type=click.Choice(["dice", "ladder"], case_sensitive=False),
            help="Play it on its own dice, or spread it over the Meta-Weather ladder.",
        ),
        click.option("--as-seasons", is_flag=True, help="Make each picked table a season."),
        click.option(
            "--one-throw", is_flag=True, help="Read columns such as Wind and Rain from one throw."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command
