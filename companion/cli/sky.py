"""`sky`: real weather against normal."""

import click

from companion.app import App
from companion.campaign.engine.real_dates import real_date
from companion.campaign.reports.sky import mention_gaps, sky_report
from companion.cli import output
from companion.cli.base import command
from companion.views.sky import sky_day
from companion.views.sky_page import charted, sky_page


@command("sky", example="sky --from 2021-06-20 --to 2021-07-03", markdown=True)
@click.option("--from", "start", metavar="DATE", help="The first real date. Default: today.")
@click.option("--to", "end", metavar="DATE", help="The last real date. Default: today.")
@click.option("--region", metavar="NAME", help="Read the place of this region.")
def sky(app: App, start: str | None, end: str | None, region: str | None) -> None:
    """Show the real weather against normal, with its modifier and why a day is weird.

    Dates reach from thirty years back to the end of the 16-day forecast.
    """
    first, last = real_date(app, start), real_date(app, end)
    asked = sky_report(app, first, last, region)
    mention_gaps(app, asked, first, last)
    units = app.units
    if output.wants("json"):
        output.show_json([sky_day(reading, units) for reading in asked.readings.values()])
        return
    days = charted(min(asked.readings), max(asked.readings), output.width())
    around = sky_report(app, days[0], days[-1], region) if days else asked
    output.show_page(sky_page(asked, around, days, units))
