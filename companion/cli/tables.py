from pathlib import Path

import click

from companion.app import App
from companion.campaign.setup import table_edits
from companion.campaign.setup import tables as sets
from companion.cli import output
from companion.cli.base import group
from companion.cli.stored_copies import add_recover_and_forget
from companion.cli.table_options import all_campaigns
from companion.cli.tables_new import add_new
from companion.errors import CompanionError
from companion.messages import _
from companion.text import listed
from companion.views import tables as views


@group("tables", default="list", example="tables show temperate --season winter")
def tables() -> None:
    """Weather tables, bundled and your own."""


@tables.command("list", example="tables list")
def list_sets(app: App) -> None:
    """List the table sets that a region can use."""
    reports = sets.report_all(app)
    output.show(reports, views.list_page(reports))


@tables.command("show", example="tables show tropical --season wet", markdown=True)
@click.argument("name", required=False, metavar="[NAME|FILE]")
@click.option("--season", metavar="NAME", help="One season, with all that its entries say.")
@click.option("--full", is_flag=True, help="All that the entries say, for every season.")
def show(app: App, name: str | None, season: str | None, full: bool) -> None:
    """Show a set's rows and weird twins; by default, the set that the campaign uses."""
    found = sets.look_up(app, name, season)
    output.show(found, views.set_page(found, app.units, full or season is not None))


add_new(tables)


@tables.command("add", example="tables add fenland.csv")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Put it in the place of a set with the same name.")
@all_campaigns
def add(app: App, file: Path, replace: bool, all_campaigns: bool) -> None:
    """Install a copy of a spreadsheet, note, list, Foundry RollTable or TOML file."""
    if all_campaigns and not replace:
        raise click.UsageError(_("--all-campaigns says where a set is replaced; add --replace"))
    installed = sets.install(app, file, replace, all_campaigns)
    output.show(installed.report, views.installed_page(installed))


@tables.command("give", example="tables give fenland Travel")
@click.argument("name")
@click.argument("column")
@all_campaigns
def give(app: App, name: str, column: str, all_campaigns: bool) -> None:
    """Let players see a column that is kept in your notes, from the next check on."""
    saved = table_edits.give_to_players(app, name, column, all_campaigns)
    output.show(saved.report, views.given_page(saved, column))


@tables.command("check", example="tables check temperate")
@click.argument("name", required=False, metavar="[NAME|FILE]")
def check(app: App, name: str | None) -> None:
    """Look for faults in one set, or in all of them. Warnings do not stop a set being used."""
    reports = [sets.report_on(app, name)] if name else sets.report_all(app, check_bundled=True)
    output.show(reports, views.check_page(reports))
    if broken := [report.name for report in reports if report.error]:
        raise CompanionError(
            "Cannot use {names}; correct what is shown above.", names=listed(broken)
        )


add_recover_and_forget(tables, "tables", example="fenland")
