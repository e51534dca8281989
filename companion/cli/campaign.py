"""campaign."""

import click

from companion.app import App
from companion.campaign import setup
from companion.campaign.game import opened
from companion.cli import options, output
from companion.cli.base import group, pass_app
from companion.text import counted
from companion.views.page import Line
from companion.views.setup import campaign_json, campaigns_page


@group("campaign", example="campaign list", default="list")
def campaign() -> None:
    """List, choose, rename and delete campaigns."""


@campaign.command("list", example="campaign list")
@pass_app
def list_campaigns(app: App) -> None:
    """All campaigns, with * on the current one."""
    found = setup.everyone(app)
    data = [campaign_json(each) | {"clock": segment.clock} for each, segment in found]
    output.show(data, campaigns_page(found))


@campaign.command("use", example='campaign use "The Sunken March"')
@click.argument("name")
@pass_app
def use(app: App, name: str) -> None:
    """Make a campaign current."""
    chosen = setup.use(app, name)
    output.show(campaign_json(chosen), [Line(f"{chosen.name} is now the current campaign.")])


@campaign.command("rename", example='campaign rename "The Drowned March"')
@click.argument("name")
@pass_app
def rename(app: App, name: str) -> None:
    """Give the current campaign a new name."""
    renamed = setup.rename(app, name)
    output.show(campaign_json(renamed), [Line(f"The campaign is now called {renamed.name}.")])


@campaign.command("delete", example='campaign delete "The Sunken March" --yes')
@click.argument("name")
@options.yes
@pass_app
def delete(app: App, name: str, yes: bool) -> None:
    """Delete a campaign and its whole record. It asks first."""
    app.campaign = name
    with opened(app) as game:
        doomed, days = game.campaign, game.cursor.day + 1
    output.confirm(f"Delete {doomed.name} and its {counted(days, 'day')} of weather for good?", yes)
    setup.delete(app, doomed)
    output.show({"deleted": doomed.name}, [Line(f"Deleted {doomed.name}.")])
