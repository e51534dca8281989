"""`sky`: real weather against normal."""

from datetime import date

import click

from companion.app import App
from companion.campaign.outside import RealSky, dates_asked, real_sky
from companion.cli import output
from companion.cli.base import command, pass_app
from companion.cli.dates import maybe_real_date
from companion.errors import CompanionError
from companion.station import stock
from companion.station.needs import reach
from companion.views.sky import reading_json
from companion.views.sky_page import charted, sky_page


@command("sky", example="sky --from 2021-06-20 --to 2021-07-03", markdown=True)
@click.option("--from", "start", metavar="DATE", help="The first real date. Default: today.")
@click.option("--to", "end", metavar="DATE", help="The last real date. Default: today.")
@click.option("--region", metavar="NAME", help="Read the place of this region.")
@pass_app
def sky(app: App, start: str | None, end: str | None, region: str | None) -> None:
    """Show the real weather against normal, with its modifier and why a day is weird.

    Dates reach from thirty years back to the end of the 16-day forecast.
    """
    first, last = maybe_real_date(app, start), maybe_real_date(app, end)
    asked = real_sky(app, first, last, region)
    _mention_gaps(app, asked, *dates_asked(asked.today, first, last))
    units = app.settings.units
    if output.wants("json"):
        output.show_json([reading_json(reading, units) for reading in asked.readings.values()])
        return
    days = charted(min(asked.readings), max(asked.readings), output.width())
    around = real_sky(app, days[0], days[-1], region) if days else asked
    output.show_page(sky_page(asked, around, days, units))


def _mention_gaps(app: App, sky: RealSky, first: date, last: date) -> None:
    with app.db.read() as db:
        state = stock.status(db, sky.place)
    missing = (last - first).days + 1 - len(sky.readings)
    if not missing:
        if state.failing_since and not app.offline:
            app.warn(f"{state.error}; this is the stored weather.")
        return
    earliest, latest = reach(sky.today)
    if first < earliest or last > latest:
        why = f"choose dates from {earliest} to {latest}"
    elif app.offline:
        why = "try again without --offline"
    elif state.failing_since:
        why = f"{state.error}, so try again later"
    else:
        why = "Open-Meteo has no figures for them, so choose others"
    if not sky.readings:
        span = f"on {first}" if first == last else f"from {first} to {last}"
        raise CompanionError(f"There is no real weather for {sky.place.short_name} {span}; {why}.")
    app.warn(f"There is no real weather for {missing:,} of those dates; {why}.")
