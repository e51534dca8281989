import click

from companion.app import App
from companion.campaign.setup import tables as sets
from companion.cli import output
from companion.cli.base import Group
from companion.views import tables as views


def add_new(tables: Group) -> None:
    @tables.command("new", example="tables new fenland --from temperate")
    @click.argument("name")
    @click.option("--from", "source", metavar="SET", help="Start from a whole copy of this set.")
    @click.option("--csv", is_flag=True, help="Write a spreadsheet instead of TOML.")
    def new(app: App, name: str, source: str | None, csv: bool) -> None:
        """Start a set of your own, as a file to edit. Nothing is overwritten."""
        installed = sets.start(app, name, source, csv)
        output.show(installed.report, views.installed_page(installed))
