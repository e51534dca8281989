"""init."""

from typing import Any

import click

from companion.app import App
from companion.campaign import briefing, calendars, setup, tables
from companion.cli import options, output
from companion.cli.base import choice, command, pass_app
from companion.cli.where import Where, coordinates
from companion.errors import CompanionError
from companion.sky.place import Place
from companion.store.campaigns import Clock, Hemisphere
from companion.views.briefing import gm_json, gm_page
from companion.views.setup import place_text

CLOCKS = choice("live", "table")


@command("init", example='init "The Sunken March" --clock table --date "1 May"')
@click.argument("name", required=False)
@click.option("--place", metavar="TEXT", help='Where you live, such as "Vancouver, Canada".')
@coordinates
@click.option("--clock", type=CLOCKS, help="live (default) follows real time; table waits for you.")
@click.option("--seed", help="Decides every die, so keep it secret. Default: random.")
@click.option("--row", type=options.ROW, help="The starting row, 3 to 10. Default: rolled.")
@click.option("--tables", "table_set", metavar="NAME|FILE", default="temperate", show_default=True)
@click.option("--calendar", metavar="NAME|FILE", default="gregorian", show_default=True)
@click.option("--date", metavar="TEXT", help="Today's game date. Default: the calendar's own.")
@click.option("--region", metavar="NAME", default="Home", help="The first region's name.")
@click.option("--hemisphere", type=choice(*map(str, Hemisphere)), default="auto")
@pass_app
def init(
    app: App,
    name: str | None,
    clock: str | None,
    seed: str | None,
    row: int | None,
    table_set: str,
    calendar: str,
    date: str | None,
    region: str,
    hemisphere: str,
    **given: Any,
) -> None:
    """Start a campaign and make it current. On a terminal, it asks for what you leave out."""
    where = Where(**given)
    asking = output.can_ask() and (name is None or (where == Where() and clock is None))
    if name is None:
        if not asking:
            raise click.UsageError("Give the campaign a NAME")
        name = str(click.prompt("Campaign name", err=True))
    setup.check_name(app, name)
    zone = where.zone
    place = _ask_place(app) if asking and where == Where() else where.found(app)
    if asking and clock is None:
        app.warn("The live clock follows real time. The table clock moves only when you move it.")
        clock = click.prompt("Clock", "live", type=CLOCKS, err=True)
    plan = setup.Plan(
        name=name,
        place=place,
        zone=zone,
        clock=Clock(clock or "live"),
        seed=seed,
        region=region,
        row=row,
        tables=tables.adopt(app, table_set),
        hemisphere=Hemisphere(hemisphere),
        calendar=calendars.adopt(app, calendar),
        date=date,
    )
    app.campaign = setup.start(app, plan).name
    app.warn(
        f"Started {app.campaign}" + (f", under the sky of {place_text(place)}." if place else ".")
    )
    first = briefing.for_gm(app)
    output.show(gm_json(first, app.settings.units), gm_page(first, app.settings.units))


def _ask_place(app: App) -> Place | None:
    question = "Your town, for real weather (Enter for none)"
    while text := click.prompt(question, "", show_default=False, err=True).strip():
        try:
            return Where(text).found(app)
        except CompanionError as error:
            app.warn(str(error))
    return None
