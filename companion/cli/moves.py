import click

from companion.app import App
from companion.campaign.edits import moves
from companion.campaign.reports.move import checks_made, move_report
from companion.cli import options, output
from companion.cli.base import choice, command
from companion.messages import _
from companion.views.log import as_json
from companion.views.move import move_page


def show_move(app: App, made: moves.MadeChecks) -> None:
    if output.wants("json"):
        output.write(as_json(checks_made(app, made)))
    else:
        output.show_page(move_page(move_report(app, made), app.units))


@command("next", example="next --roll 6,12", markdown=True)
@options.roll
@click.option("--region", metavar="NAME", help="The region of --roll. Default: the party's.")
def next_check(app: App, roll: str | None, region: str | None) -> None:
    """Make the next check in every region. On the live clock this plays ahead."""
    show_move(app, moves.next_check(app, roll, region))


@command("advance", example="advance 2w --downtime", markdown=True)
@click.argument("how_far", nargs=-1, metavar="[SPAN | to DATE]")
@click.option("--to", metavar="DATE", help="The same as `to DATE`.")
@click.option(
    "--period", type=choice("dawn", "midday", "dusk", "same"), help="The last day's last check."
)
@click.option("--downtime", is_flag=True, help="One check a day, and a summary.")
def advance(
    app: App, how_far: tuple[str, ...], to: str | None, period: str | None, downtime: bool
) -> None:
    """Move game time by a span (8 hours, 3d, 1 month) or to the dawn of a date.

    The default is one day. On the live clock this plays ahead.
    """
    if to and how_far:
        raise click.UsageError(_("Give a span or --to, not both"))
    words = how_far[1:] if how_far and how_far[0].lower() in ("to", "until", "by") else how_far
    text = to or " ".join(words) or "1d"
    show_move(app, moves.advance(app, text, downtime, period))
