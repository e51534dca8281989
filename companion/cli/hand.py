"""pin, reroll and undo."""

import click

from companion.app import App
from companion.campaign import actions, moves, pins
from companion.cli import options, output
from companion.cli.base import command, pass_app
from companion.cli.stretch import show_stretch
from companion.rules.slots import CHECK_TIMES, Period
from companion.views.clock import pin_json, pins_page
from companion.views.page import Line


@command("pin", example="pin 9 --weird --date tomorrow --period dusk")
@click.argument("words", nargs=-1, metavar="[NAME | ROW]")
@click.option("--row", type=options.ROW, help="The same as giving ROW.")
@click.option("--weird", is_flag=True, help="The weird twin.")
@click.option("--date", "--on", metavar="DATE", help="A game date. Default: the latest check.")
@click.option("--period", type=options.CHECK_TIME, multiple=True, help="Default: dawn.")
@click.option("--all-day", is_flag=True, help="Dawn, midday and dusk.")
@options.one_region
@click.option("--list", "listing", is_flag=True, help="Show the pins still to come.")
@click.option("--clear", is_flag=True, help="Remove them, or those of --date or --region.")
@pass_app
def pin(
    app: App,
    words: tuple[str, ...],
    row: int | None,
    weird: bool,
    date: str | None,
    period: tuple[str, ...],
    all_day: bool,
    region: str | None,
    listing: bool,
    clear: bool,
) -> None:
    """Fix the weather, now or on a later date, without moving the clock.

    The walk goes on from there, and to players it looks like any roll.
    """
    if bool(words) + bool(row) + listing + clear > 1:
        raise click.UsageError("Give only one of a weather, --row, --list and --clear")
    if clear:
        notes, lead = pins.clear(app, date, region), "Removed:"
    elif words or row:
        periods = CHECK_TIMES if all_day else [Period[word.upper()] for word in period]
        wanted = " ".join(words) or str(row)
        notes = pins.pin(app, wanted, weird=weird, date=date, periods=periods, region_name=region)
        lead = "Pinned:"
    elif weird or date or period or all_day:
        raise click.UsageError("Name the weather to pin, or its row")
    else:
        notes, lead = pins.upcoming(app), ""
    output.show([pin_json(note) for note in notes], pins_page(notes, lead))


@command("reroll", example="reroll")
@options.roll
@options.one_region
@pass_app
def reroll(app: App, roll: str | None, region: str | None) -> None:
    """Redo the latest check with a new die, and with any override set since."""
    thrown = () if roll is None else moves.dice_from(roll)
    show_stretch(app, pins.reroll(app, region, thrown))


@command("undo", example="undo")
@pass_app
def undo(app: App) -> None:
    """Take back your latest next, advance, reroll, pin or override. Repeat to go further back."""
    words, end = actions.undo(app)
    output.show({"undone": words}, [Line(f"Took back `{words}`. The record ends with {end}.")])
