from contextlib import ExitStack
from typing import Any

import click

from companion.app import App
from companion.campaign.engine import stored_game
from companion.campaign.setup import regions
from companion.cli import options, output
from companion.cli.base import choice, group
from companion.cli.land_choice import LandChoice, land_options
from companion.cli.where import Where, bare_coordinates
from companion.messages import _
from companion.model import Hemisphere
from companion.views.setup import regions_page, removed_page

_on_the_globe = options.together(
    click.option(
        "--hemisphere",
        type=choice(*Hemisphere),
        help="auto follows its latitude, or else the real place.",
    ),
    click.option(
        "--latitude",
        metavar="DEGREES",
        help="Where it lies in your world, for the length of its days: 52, 52N, 33.9S or auto. "
        "This links no real weather, as --lat does.",
    ),
)
_on_the_map = options.together(
    click.option("--follows", metavar="REGION", help="Share its fronts. `none` ends that."),
    options.number("--lag", 0, regions.LONGEST_LAG, "Get them so many checks later."),
    click.option("--secret/--public", default=None, help="Whether players know of it."),
)
_place = click.option("--place", metavar="TEXT", help="A real place of its own.")


@group("region", example="region add Peaks --tables mountain", default="list")
def region() -> None:
    """Lands with their own weather. Adding one changes no other."""


@region.command("list", example="region list")
def list_regions(app: App) -> None:
    """The campaign's regions."""
    found = regions.show(app)
    output.show(found, regions_page(found))


@region.command("add", example="region add Peaks --tables mountain")
@click.argument("name")
@land_options
@_on_the_globe
@_on_the_map
@options.row("The starting row, 3 to 10. Default: rolled.")
@_place
@bare_coordinates
def add(app: App, name: str, **given: Any) -> None:
    """Add a region, starting today."""
    land = LandChoice.taken_from(given)
    regions.check_room(app, name)
    given["place"], like = land.towns(app, Where.taken_from(given))
    with land.installed(app, like) as installed:
        info = regions.add(app, name, installed, **options.given(given))
    output.show(info, regions_page([info]))


@region.command("set", example="region set Home --name Lowlands --tables coastal-desert")
@click.argument("which", metavar="NAME")
@click.option("--name", help="A new name. Its dice stay the same.")
@land_options
@_on_the_globe
@_on_the_map
@_place
@bare_coordinates
@click.option("--no-place", is_flag=True, help="Use the campaign's place again.")
def set_region(app: App, which: str, no_place: bool, **given: Any) -> None:
    """Change a region from its next check on."""
    land = LandChoice.taken_from(given)
    given["place"], like = land.towns(app, Where.taken_from(given))
    changes = options.given(given)
    if no_place:
        changes["place"] = None
    if not changes and not land.is_given:
        raise click.UsageError(_("Say what to change"))
    with ExitStack() as order:
        if land.is_given:
            changes["tables"] = order.enter_context(land.installed(app, like))
        info = regions.change(app, which, **changes)
    output.show(info, regions_page([info]))


@region.command("remove", example="region remove Coast --yes")
@click.argument("name")
@options.yes
def remove(app: App, name: str, yes: bool) -> None:
    """Remove a region and its record. It asks first. Earlier actions can then not be undone."""
    with stored_game(app) as game:
        name = game.regions.named(name).name
    output.confirm(_("Remove {name} and all its recorded weather?", name=name), yes)
    backup = regions.remove(app, name)
    output.show(
        {"removed": name, "backup": str(backup)},
        removed_page(_("Removed {name}.", name=name), backup),
    )
