from typing import Any

import click

from companion.app import App
from companion.campaign.edits import pins
from companion.campaign.edits.pin_order import PinOrder
from companion.campaign.edits.undo import undo_latest
from companion.cli import options, output
from companion.cli.base import command
from companion.cli.moves import show_move
from companion.messages import _
from companion.rules import CHECK_TIMES, Period
from companion.views.edits import pins_page
from companion.views.undo import undone_data, undone_page


@command("pin", example='pin "Great Blizzard" --for "8 hours"')
@click.argument("words", nargs=-1, metavar="[NAME | ROW]")
@options.row("The same as giving ROW.")
@click.option("--weird", is_flag=True, help="The weird twin.")
@click.option(
    "--date", "--on", metavar="DATE", help="A game date or span. Default: the latest check."
)
@click.option("--period", type=options.CHECK_TIME, multiple=True, help="Default: dawn.")
@click.option("--all-day", is_flag=True, help="Dawn, midday and dusk.")
@click.option("--for", "span", metavar="SPAN", help="Hold it for game time, such as 8h or 3d.")
@click.option("--until", metavar="DATE", help="Hold it to the end of a game date.")
@click.option("--season", help="Roll on this season's table. With NAME, the season it is from.")
@click.option("--tables", metavar="LAND", help="The land that NAME is from. Default: any.")
@click.option("--name", help="A weather of your own.")
@click.option("--text", help="The words to read aloud when it arrives.")
@click.option("--like", metavar="NAME", help="The weather whose figures and effects it has.")
@click.option("--temperature", "--temp", metavar="DEGREES", help="Such as 4, or '-8 to -2 C'.")
@click.option("--wind", help="Words, a force from 0 to 12, or a speed.")
@click.option("--falls", "--precipitation", metavar="WORDS", help="Such as 'heavy snow' or none.")
@click.option("--amend", is_flag=True, help="Correct a check that is already in the record.")
@options.one_region
@click.option("--list", "listing", is_flag=True, help="Show the pins still to come.")
@click.option("--clear", is_flag=True, help="End them: all, or by number, date, period or region.")
@click.option("--number", type=int, metavar="N", help="With --clear, the pin's number in the list.")
def pin(
    app: App,
    words: tuple[str, ...],
    row: int | None,
    period: tuple[str, ...],
    all_day: bool,
    listing: bool,
    clear: bool,
    number: int | None,
    **given: Any,
) -> None:
    """Fix the weather or the season, for one check or for longer, without moving the clock.

    NAME is any weather, from any season or land. The walk goes on from there, and to players it
    looks like any roll.
    """
    periods = CHECK_TIMES if all_day else tuple(Period[word.upper()] for word in period)
    wanted = " ".join(words) or (str(row) if row else None)
    order = PinOrder(weather=wanted, periods=periods, **given)
    if options.several(words, row) or options.several(order.sets_something, listing, clear):
        raise click.UsageError(_("Give only one of a weather, --row, --list and --clear"))
    if number is not None and not clear:
        raise click.UsageError(_("Give --number only with --clear"))
    if clear:
        found, lead = pins.clear(app, order.date, order.region, periods, number), _("Removed:")
    elif order.sets_something:
        found, lead = pins.pin(app, order), _("Corrected:") if order.amend else _("Pinned:")
    elif order.date or periods:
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
