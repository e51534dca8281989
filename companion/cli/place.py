from typing import Any

import click

from companion.app import App
from companion.campaign.reports import sky
from companion.campaign.setup import campaigns
from companion.cli import output
from companion.cli.base import group
from companion.cli.where import Where, coordinates
from companion.messages import _
from companion.views.setup import place_page, places_page


def _show(app: App) -> None:
    status = sky.place_status(app)
    output.show(status, place_page(status))


@group("place", example='place set "Vancouver, Canada"', default="show")
def place() -> None:
    """The real place whose sky nudges the campaign's weather."""


@place.command("show", example="place show")
def show(app: App) -> None:
    """The campaign's place, and how its real weather stands."""
    _show(app)


@place.command("set", example='place set "Vancouver, Canada"')
@click.argument("text", nargs=-1)
@coordinates
def set_place(app: App, text: tuple[str, ...], **given: Any) -> None:
    """Link a place by name, or by --lat, --lon and --timezone. Its normals are downloaded once."""
    where = Where(" ".join(text) or None, **given)
    found = where.found(app)
    if not found:
        raise click.UsageError(_("Give a place, or --lat, --lon and --timezone"))
    campaigns.set_place(app, found)
    _show(app)


@place.command("search", example="place search Vancouver")
@click.argument("text", nargs=-1, required=True)
def search(app: App, text: tuple[str, ...]) -> None:
    """List the places of a name, numbered for --pick."""
    from companion.sky.cache import places

    found = places.search(app, " ".join(text)).places
    output.show(found, places_page(found))


@place.command("clear", example="place clear --timezone Europe/London")
@click.option("--timezone", metavar="ZONE", help="The zone to keep time in. Default: unchanged.")
def clear(app: App, timezone: str | None) -> None:
    """Play without real weather. Checks fall at 06:00, 12:00 and 18:00."""
    campaigns.set_place(app, None, Where(timezone=timezone).zone)
    _show(app)
