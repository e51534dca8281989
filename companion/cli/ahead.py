import click

from companion.app import App
from companion.campaign.engine.real_dates import real_date
from companion.campaign.reports import forecast as forecasts
from companion.campaign.reports import player_forecast
from companion.campaign.reports import prep as preps
from companion.cli import options, output
from companion.cli.base import choice, command
from companion.model.campaign import Skill
from companion.views import ahead


@command("forecast", example="forecast --players --skill expert", markdown=True)
@options.number("--days", 1, forecasts.MOST_DAYS, "Default: 7, or as far as the skill can see.")
@click.option("--players", is_flag=True, help="What a character can tell from the sky.")
@click.option("--skill", type=choice(*Skill), help="The character's. Default: trained.")
@options.any_region
def forecast(
    app: App, days: int | None, players: bool, skill: Skill | None, region: str | None
) -> None:
    """Exact odds for the coming days, using the real forecast, your overrides and your pins."""
    if players or skill:
        guesses = player_forecast.forecast(app, skill or Skill.TRAINED, days, region)
        output.show(guesses, ahead.player_forecast_page(guesses, app.units))
    else:
        found = forecasts.forecast(app, days or 7, region)
        output.show(found, ahead.forecast_page(found))


@command("prep", example="prep --days 4 --markdown", markdown=True)
@options.number(
    "--days", 1, forecasts.MOST_DAYS, "Game days on the sheet.", default=3, show_default=True
)
@click.option("--on", metavar="DATE", help="The real date of game night, on the table clock.")
@options.any_region
def prep(app: App, days: int, on: str | None, region: str | None) -> None:
    """A printable sheet of the next days' provisional weather, effects and pins."""
    sheet = preps.prep(app, days, region, real_date(app, on))
    output.show(sheet, ahead.prep_page(sheet, app.units))
