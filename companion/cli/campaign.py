import click

from companion.app import App
from companion.campaign.engine import stored_game
from companion.campaign.setup import campaigns
from companion.cli import options, output
from companion.cli.base import group
from companion.messages import _, _n
from companion.page import Line
from companion.views.setup import campaigns_page, removed_page


@group("campaign", example="campaign list", default="list")
def campaign() -> None:
    """List, choose, rename and delete campaigns."""


@campaign.command("list", example="campaign list")
def list_campaigns(app: App) -> None:
    """All campaigns, with * on the current one."""
    found = campaigns.all_campaigns(app)
    output.show(found, campaigns_page(found))


@campaign.command("use", example='campaign use "The Sunken March"')
@click.argument("name")
def use(app: App, name: str) -> None:
    """Make a campaign current."""
    chosen = campaigns.use(app, name)
    output.show(chosen, [Line(_("{chosen} is now the current campaign.", chosen=chosen.name))])


@campaign.command("rename", example='campaign rename "The Drowned March"')
@click.argument("name")
def rename(app: App, name: str) -> None:
    """Give the current campaign a new name."""
    renamed = campaigns.rename(app, name)
    output.show(renamed, [Line(_("The campaign is now called {renamed}.", renamed=renamed.name))])


@campaign.command("delete", example='campaign delete "The Sunken March" --yes')
@click.argument("name")
@options.yes
def delete(app: App, name: str, yes: bool) -> None:
    """Delete a campaign and its whole record. It asks first, and makes a backup."""
    app.campaign = name
    with stored_game(app) as game:
        doomed, days = game.campaign, game.clock.cursor.day + 1
    output.confirm(
        _n(
            "Delete {doomed} and its {count} day of weather?",
            "Delete {doomed} and its {count} days of weather?",
            days,
            doomed=doomed.name,
        ),
        yes,
    )
    backup = campaigns.delete(app, doomed)
    page = removed_page(_("Deleted {doomed}.", doomed=doomed.name), backup)
    output.show({"deleted": doomed.name, "backup": str(backup)}, page)
