import click

from companion.app import App
from companion.campaign.edits import pins
from companion.campaign.edits.pin_choice import own_weather
from companion.campaign.edits.undo import undo_latest
from companion.cli import options, output
from companion.cli.base import command
from companion.cli.time import show_move
from companion.messages import _
from companion.rules import CHECK_TIMES, Period
from companion.views.clock import pins_page
from companion.views.undo import undone_data, undone_page


@command("pin", example="pin 9 --weird --date tomorrow --period dusk")
@click.argument("words", nargs=-1, metavar="[NAME | ROW]")
@options.row("The same as giving ROW.")
@click.option("--weird", is_flag=True, help="The weird twin.")
@click.option(
    "--date", "--on", metavar="DATE", help="A game date or span. Default: the latest check."
)
@click.option("--period", type=options.CHECK_TIME, multiple=True, help="Default: dawn.")
@click.option("--all-day", is_flag=True, help="Dawn, midday and dusk.")
@click.option("--name", help="A weather of your own, on ROW or on the marker's row now.")
@click.option("--text", help="The words to read aloud with --name.")
@options.one_region
@click.option("--list", "listing", is_flag=True, help="Show the pins still to come.")
@click.option("--clear", is_flag=True, help="Remove them: all, or by date, period or region.")
def pin(
    app: App,
    words: tuple[str, ...],
    row: int | None,
    weird: bool,
    date: str | None,
    period: tuple[str, ...],
    all_day: bool,
    name: str | None,
    text: str | None,
    region: str | None,
    listing: bool,
    clear: bool,
) -> None:
    """Fix the weather, now or on a later date, without moving the clock.

    The walk goes on from there, and to players it looks like any roll.
    """
    wanted, own = " ".join(words) or (str(row) if row else None), own_weather(name, text)
    if options.several(words, row) or options.several(wanted or own, listing, clear):
        raise click.UsageError(_("Give only one of a weather, --row, --list and --clear"))
    periods = CHECK_TIMES if all_day else [Period[word.upper()] for word in period]
    if clear:
        found, lead = pins.clear(app, date, region, periods), _("Removed:")
    elif wanted or own:
        found, lead = pins.pin(app, wanted, weird, date, periods, region, own), _("Pinned:")
    elif weird or date or periods:
        raise click.UsageError(_("Name the weather to pin, or its row"))
    else:
        found, lead = pins.upcoming(app), ""
    output.show(found, pins_page(found, lead))


@command("reroll", example="reroll")
@options.roll
@options.one_region
def reroll(app: App, roll: str | None, region: str | None) -> None:
    """Redo the latest check with a new die, and with any override set since."""
    show_move(app, pins.reroll(app, region, roll))


@command("undo", example="undo")
def undo(app: App) -> None:
    """Take back your latest next, advance, reroll, pin, override or journey. Repeat for more."""
    undone = undo_latest(app)
    output.show(undone_data(undone), undone_page(undone))
