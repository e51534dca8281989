"""The options that several commands have for tables."""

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
