from typing import Any

import click

from companion.app import App
from companion.campaign.setup import tables as sets
from companion.cli import output
from companion.cli.base import Group
from companion.cli.where import Where, coordinates
from companion.messages import _
from companion.views import tables as views


def add_new(tables: Group) -> None:
    @tables.command("new", example="tables new fenland --from temperate")
    @click.argument("name")
    @click.option("--from", "source", metavar="SET", help="Start from a whole copy of this set.")
    @click.option("--like", metavar="TOWN", help="Make it from a real place's last thirty years.")
    @coordinates
    @click.option("--csv", is_flag=True, help="Write a spreadsheet instead of TOML.")
    def new(
        app: App, name: str, source: str | None, like: str | None, csv: bool, **given: Any
    ) -> None:
        """Start a set of your own, as a file to edit. Nothing is overwritten."""
        where = Where(like, **given)
        if where == Where():
            installed = sets.start(app, name, source, csv)
        elif source:
            raise click.UsageError(_("Give either --from or --like, not both"))
        else:
            installed = _like(app, name, where, csv)
        output.show(installed.report, views.installed_page(installed))


def _like(app: App, name: str, where: Where, csv: bool) -> sets.InstalledTables:
    from companion.campaign.setup import lands

    lands.check_free(app, name)  # before anything is downloaded
    place = where.found(app)
    if not place:
        raise click.UsageError(_("Give a town with --like, or --lat, --lon and --timezone"))
    return lands.start_like(app, name, place, csv)
