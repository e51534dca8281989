"""region."""

from typing import Any

import click

from companion.app import App
from companion.campaign import regions, tables
from companion.campaign.game import opened
from companion.cli import options, output
from companion.cli.base import choice, group, pass_app
from companion.cli.where import Where, coordinates
from companion.store.campaigns import Hemisphere
from companion.views.page import Line
from companion.views.setup import region_json, regions_page

_tables = click.option("--tables", "table_set", metavar="NAME|FILE", help="Its weather tables.")
_hemisphere = click.option(
    "--hemisphere", type=choice(*map(str, Hemisphere)), help="auto follows the real place."
)
_place = click.option("--place", metavar="TEXT", help="A real place of its own.")


@group("region", example="region add Peaks --tables mountain", default="list")
def region() -> None:
    """Lands with their own weather. Adding one changes no other."""


@region.command("list", example="region list")
@pass_app
def list_regions(app: App) -> None:
    """The campaign's regions."""
    cards = regions.show(app)
    output.show([region_json(card) for card in cards], regions_page(cards))


@region.command("add", example="region add Peaks --tables mountain")
@click.argument("name")
@_tables
@_hemisphere
@click.option("--row", type=options.ROW, help="The starting row, 3 to 10. Default: rolled.")
@_place
@coordinates
@pass_app
def add(
    app: App,
    name: str,
    table_set: str | None,
    hemisphere: str | None,
    row: int | None,
    **where: Any,
) -> None:
    """Add a region, starting today."""
    place = Where(**where).found(app)
    table_set = tables.adopt(app, table_set or "temperate")
    card = regions.add(app, name, table_set, Hemisphere(hemisphere or "auto"), place, row)
    output.show(region_json(card), regions_page([card]))


@region.command("set", example="region set Home --name Lowlands --tables coastal-desert")
@click.argument("which", metavar="NAME")
@click.option("--name", help="A new name. Its dice stay the same.")
@_tables
@_hemisphere
@_place
@coordinates
@click.option("--no-place", is_flag=True, help="Use the campaign's place again.")
@pass_app
def set_region(
    app: App,
    which: str,
    name: str | None,
    table_set: str | None,
    hemisphere: str | None,
    no_place: bool,
    **where: Any,
) -> None:
    """Change a region from its next check on."""
    given = {
        "name": name,
        "place": Where(**where).found(app),
        "tables": table_set and tables.adopt(app, table_set),
        "hemisphere": hemisphere and Hemisphere(hemisphere),
    }
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if no_place:
        changes["place"] = None
    if not changes:
        raise click.UsageError("Say what to change")
    card = regions.change(app, which, **changes)
    output.show(region_json(card), regions_page([card]))


@region.command("remove", example="region remove Coast --yes")
@click.argument("name")
@options.yes
@pass_app
def remove(app: App, name: str, yes: bool) -> None:
    """Remove a region and its record. It asks first. Earlier actions can then not be undone."""
    with opened(app) as game:
        name = game.region(name).name
    output.confirm(f"Remove {name} and all its recorded weather for good?", yes)
    regions.remove(app, name)
    output.show({"removed": name}, [Line(f"Removed {name}.")])
