from typing import Any

import click

from companion.app import App
from companion.campaign.engine import read_game
from companion.campaign.reports.checks import GmCheck, PlayerCheck
from companion.campaign.reports.log import Search, found, found_lines, has_own_dice
from companion.cli import options, output
from companion.cli.base import command
from companion.messages import _
from companion.views import log as view

RECENT_DAYS = 7
CHART_DAYS = 60


@command("log", example="log --from yesterday --precipitation rain", markdown=True)
@click.option("--from", "first", metavar="DATE", help="From this game date.")
@click.option("--to", "last", metavar="DATE", help="Up to this game date.")
@options.number("--days", 1, 10**9, "N days from --from, or the latest N.")
@click.option("--all", "whole", is_flag=True, help="The whole record.")
@options.any_region
@click.option("--weird/--mundane", default=None, help="Only weird, or only mundane, weather.")
@click.option("--precipitation", metavar="KIND", help="any, none, rain, snow, hail or your own.")
@click.option("--condition", metavar="SKY", help="Such as fog, cloudy, pouring or dust.")
@click.option("--journey", is_flag=True, help="What the party met along its way.")
@click.option("--party", metavar="NAME", help="The same, for this party.")
@options.players
@click.option("--chart", is_flag=True, help="Draw the rows, one column a day.")
@click.option("--csv", is_flag=True, help="Print CSV.")
def log(app: App, whole: bool, players: bool, chart: bool, csv: bool, **filters: Any) -> None:
    """The record, oldest first.

    Unfiltered, it shows the last week; with --json, --csv or --markdown, all of it.
    """
    search, json = Search(**filters), output.wants("json")
    if options.several(json, csv, output.wants("markdown") or chart):
        raise click.UsageError(_("Choose one of --json, --csv and a page"))
    if players and (search.journey or search.party):
        raise click.UsageError(_("A party's journey is for the GM; drop --players"))
    unfiltered = search._replace(region=None) == Search()
    if unfiltered and not (whole or json or csv or output.wants("markdown")):
        search = search._replace(days=CHART_DAYS if chart else RECENT_DAYS)
    with read_game(app, players=players) as game:
        if json:
            output.write(view.as_json(found(game, search)))
        elif csv:
            shape = PlayerCheck if players else GmCheck
            output.write(view.as_csv(found(game, search), shape))
        elif chart:
            output.show_page(view.chart_page(found_lines(game, search), output.width()))
        else:
            regions = game.regions.chosen(search.region)
            lines, own_dice = found_lines(game, search), has_own_dice(game, regions)
            output.show_page(view.log_page(lines, app.units, len(regions) > 1, own_dice))
