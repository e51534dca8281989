from pathlib import Path
from typing import Any

import click

from companion.app import App
from companion.campaign.setup import table_edits, table_installs
from companion.campaign.setup import tables as sets
from companion.cli import options, output
from companion.cli.base import group
from companion.cli.stored_copies import add_recover_and_forget
from companion.cli.where import Where, coordinates
from companion.errors import CompanionError
from companion.messages import _
from companion.tables.reading.choices import ReadingChoices, TableCorrection
from companion.text import listed
from companion.views import tables as views

all_campaigns = click.option(
    "--all-campaigns",
    is_flag=True,
    help="Change every campaign that uses the set, not only this one.",
)
# Each of these is named as in `ReadingChoices`.
reading_options = options.together(
    click.option(
        "--pick",
        "picks",
        multiple=True,
        metavar="NUMBER|WORDS",
        help="Which of a file's tables are the weather, by number or title. May be repeated.",
    ),
    click.option(
        "--as",
        "stepping",
        type=click.Choice(["dice", "ladder"], case_sensitive=False),
        help="Play it on its own dice, or spread it over the Meta-Weather ladder.",
    ),
    click.option("--as-seasons", is_flag=True, help="Make each picked table a season."),
    click.option(
        "--one-throw", is_flag=True, help="Read columns such as Wind and Rain from one throw."
    ),
)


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


@tables.command("new", example="tables new fenland --from temperate")
@click.argument("name")
@click.option("--from", "source", metavar="SET", help="Start from a whole copy of this set.")
@click.option("--like", metavar="TOWN", help="Make it from a real place's last thirty years.")
@coordinates
@click.option("--csv", is_flag=True, help="Write a spreadsheet instead of TOML.")
def new(app: App, name: str, source: str | None, like: str | None, csv: bool, **given: Any) -> None:
    """Start a set of your own, as a file to edit. Nothing is overwritten."""
    where = Where(like, **given)
    if where == Where():
        installed = table_installs.start(app, name, source, csv)
    elif source:
        raise click.UsageError(_("Give either --from or --like, not both"))
    else:
        installed = _like(app, name, where, csv)
    output.show(installed.report, views.installed_page(installed))


def _like(app: App, name: str, where: Where, csv: bool) -> table_installs.InstalledTables:
    from companion.campaign.setup import lands

    lands.free_path(app, name, csv)  # a taken name is refused before anything is downloaded
    place = where.found(app)
    if not place:
        raise click.UsageError(_("Give a town with --like, or --lat, --lon and --timezone"))
    return lands.start_like(app, name, place, csv)


@tables.command("add", example="tables add notes.md --pick weather")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(path_type=Path, readable=False),
)
@reading_options
@click.option("--replace", is_flag=True, help="Put it in the place of a set with the same name.")
@all_campaigns
def add(
    app: App, files: tuple[Path, ...], replace: bool, all_campaigns: bool, **choices: Any
) -> None:
    """Install a spreadsheet, note, list, Foundry or 5etools table, or TOML file.

    Several files make one set, named after the first, as when Foundry tables link to each other.
    """
    if all_campaigns and not replace:
        raise click.UsageError(_("--all-campaigns says where a set is replaced; add --replace"))
    chosen = ReadingChoices(**choices)
    if replace:
        installed = table_installs.install_in_place(app, files[0], chosen, files[1:], all_campaigns)
    else:
        installed = table_installs.install(app, files[0], chosen, files[1:])
    output.show(installed.report, views.installed_page(installed, app.units))


@tables.command("correct", example="tables correct fenland --hot first")
@click.argument("name")
@click.option("--season", default="", metavar="NAME", help="Correct only this season.")
@click.option("--table", default="", metavar="WORDS", help="Correct only tables with this title.")
@click.option("--dice", default="", metavar="DICE", help="The dice to roll, such as 2d6.")
@click.option(
    "--roll", "rolls", multiple=True, metavar="RESULT=3-5", help="Give these totals to a result."
)
@click.option(
    "--hot",
    type=click.Choice(["first", "last", "neither"], case_sensitive=False),
    help="Which end of the table is hot and dry.",
)
@click.option("--weird", multiple=True, metavar="RESULT", help="Mark a result as weird.")
@click.option("--mundane", multiple=True, metavar="RESULT", help="Mark a result as not weird.")
@click.option(
    "--seasons", default="", metavar="A,B", help="The seasons in which the season's tables serve."
)
@click.option("--usual", default="", metavar="LAND", help="The land that lends its temperatures.")
@click.option(
    "--keep",
    multiple=True,
    type=click.Choice(["effects", "text"], case_sensitive=False),
    help="Move these into your notes, which players never see.",
)
@all_campaigns
def correct(
    app: App, name: str, rolls: tuple[str, ...], seasons: str, all_campaigns: bool, **rest: Any
) -> None:
    """Correct how a set was understood: its odds, seasons, hot end or what players see."""
    if any("=" not in each for each in rolls):
        raise click.UsageError(_("--roll takes a result and its totals, such as Fog=3-5"))
    correction = TableCorrection(
        rolls=tuple((each.rpartition("=")[0], each.rpartition("=")[2]) for each in rolls),
        seasons=tuple(filter(str.strip, seasons.split(","))),
        **rest,
    )
    if correction == TableCorrection(correction.season, correction.table):
        raise click.UsageError(_("say what to correct, such as --hot first"))
    saved = table_edits.correct(app, name, correction, all_campaigns)
    output.show(saved.report, views.installed_page(saved, app.units))


@tables.command("give", example="tables give fenland Travel")
@click.argument("name")
@click.argument("column")
@all_campaigns
def give(app: App, name: str, column: str, all_campaigns: bool) -> None:
    """Let players see a column that is kept in your notes, from the next check on."""
    saved = table_edits.correct(app, name, TableCorrection(give=(column,)), all_campaigns)
    output.show(saved.report, views.given_page(saved, column))


@tables.command("check", example="tables check temperate")
@click.argument("name", required=False, metavar="[NAME|FILE]")
@reading_options
def check(app: App, name: str | None, **choices: Any) -> None:
    """Look for faults in one set, or in all of them. Warnings do not stop a set being used."""
    reports = (
        [sets.report_on(app, name, ReadingChoices(**choices))]
        if name
        else sets.report_all(app, check_bundled=True)
    )
    output.show(reports, views.check_page(reports, app.units))
    if broken := [report.name for report in reports if report.error]:
        raise CompanionError(
            "Cannot use {names}; correct what is shown above.", names=listed(broken)
        )


add_recover_and_forget(tables, "tables", example="fenland")
