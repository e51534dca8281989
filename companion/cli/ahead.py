"""forecast and prep."""

import click

from companion.app import App
from companion.campaign import forecast as forecasts
from companion.campaign import prep as preps
from companion.campaign import weather_lore
from companion.campaign.weather_lore import Skill
from companion.cli import options, output
from companion.cli.base import choice, command, pass_app
from companion.cli.dates import maybe_real_date
from companion.views import ahead

DAYS = options.Within(1, forecasts.MOST_DAYS)


@command("forecast", example="forecast --players --skill expert", markdown=True)
@click.option("--days", type=DAYS, help="Default: 7, or as far as the skill can see.")
@click.option("--players", is_flag=True, help="What a character can tell from the sky.")
@click.option("--skill", type=choice(*map(str, Skill)), help="The character's. Default: trained.")
@options.any_region
@pass_app
def forecast(
    app: App, days: int | None, players: bool, skill: str | None, region: str | None
) -> None:
    """Exact odds for the coming days, using the real forecast, your overrides and your pins."""
    if players or skill:
        lores = weather_lore.forecast(app, Skill(skill or Skill.TRAINED), days, region)
        output.show(ahead.lore_json(lores), ahead.lore_page(lores))
    else:
        found = forecasts.forecast(app, days or 7, region)
        output.show(ahead.forecast_json(found), ahead.forecast_page(found))


@command("prep", example="prep --days 4 --markdown", markdown=True)
@click.option("--days", type=DAYS, default=3, show_default=True, help="Game days on the sheet.")
@click.option("--on", metavar="DATE", help="The real date of game night, on the table clock.")
@options.any_region
@pass_app
def prep(app: App, days: int, on: str | None, region: str | None) -> None:
    """A printable sheet of the next days' provisional weather, effects and pins."""
    sheet = preps.prep(app, days, region, maybe_real_date(app, on))
    output.show(ahead.prep_json(sheet), ahead.prep_page(sheet, app.settings.units))
