from pathlib import Path

import click
from msgspec.structs import replace

from companion.app import App
from companion.campaign.reports.month import month_report
from companion.campaign.setup import calendar_seasons, calendars
from companion.campaign.setup.campaigns import require_campaign
from companion.cli import output
from companion.cli.base import group
from companion.cli.stored_copies import add_recover_and_forget
from companion.errors import CompanionError
from companion.messages import _
from companion.text import listed
from companion.views import calendar as views

_pick = click.option("--pick", metavar="N|NAME", help="Which one, if the file holds several.")


@group("calendar", default="show", example="calendar show June")
def calendar() -> None:
    """The campaign's calendar."""


@calendar.command("show", example="calendar show June 2027", markdown=True)
@click.argument("when", nargs=-1, metavar="[MONTH|DATE|next|last]")
@click.option("--region", metavar="NAME", help="Whose weather; the first region by default.")
@click.option("--players", is_flag=True, help="Only what players may see.")
def show(app: App, when: tuple[str, ...], region: str | None, players: bool) -> None:
    """Draw a month with its recorded weather, moons, festivals and your pins."""
    report = month_report(app, " ".join(when), region, players)
    output.show(report, views.month_page(report, output.width()))


@calendar.command("list", example="calendar list")
def list_calendars(app: App) -> None:
    """List the calendars that a campaign can use."""
    reports = calendars.report_all(app)
    output.show(reports, views.list_page(reports))


@calendar.command("import", example="calendar import my-world.json --use")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_pick
@click.option("--name", metavar="NAME", help="What to call it, in place of the file name.")
@click.option("--use", "at_once", is_flag=True, help="Switch the campaign to it, and to its date.")
def import_file(app: App, file: Path, pick: str | None, name: str | None, at_once: bool) -> None:
    """Read another tool's export, or a TOML calendar.

    The tools are Calendaria, Calendarium, donjon, Fantasy-Calendar, Seasons & Stars and Simple
    Calendar. It lists what was dropped, and overwrites nothing.
    """
    if at_once:
        require_campaign(app)
    report = calendars.install(app, file, pick, name)
    dated = calendars.use(app, report.name) if at_once else None
    output.show(replace(report, in_use=at_once), views.installed_page(report, dated))


@calendar.command("new", example="calendar new Highmoor")
@click.argument("name")
def new(app: App, name: str) -> None:
    """Start a calendar of your own, as a commented file to edit."""
    report = calendars.start(app, name)
    output.show(report, views.installed_page(report))


@calendar.command("use", example='calendar use tidewheel --date "9 Thawmere 412"')
@click.argument("name", metavar="NAME|FILE")
@click.option("--date", metavar="TEXT", help="Today's date in it; by default, the calendar's own.")
def use(app: App, name: str, date: str | None) -> None:
    """Switch the campaign to a calendar. The record stays, with its days renamed."""
    dated = calendars.use(app, name, date)
    output.show(dated, views.date_page(dated))


@calendar.command("date", example="calendar date 29 June 2027")
@click.argument("words", nargs=-1, metavar="[DATE]")
def set_date(app: App, words: tuple[str, ...]) -> None:
    """Say today's date, or give today another. No time passes: `advance` does that."""
    dated = calendars.set_date(app, " ".join(words))
    output.show(dated, views.date_page(dated))


@calendar.command("seasons", example='calendar seasons "summer=1 June"')
@click.argument("changes", nargs=-1, metavar="[SEASON=DATE|SEASON=TABLE|SEASON=none]...")
@click.option("--calendar", "name", metavar="NAME", help="Another than the campaign's.")
@click.option("--region", metavar="NAME", help="Whose tables; the first region's by default.")
@click.option("--all-campaigns", is_flag=True, help="Change every campaign that has the calendar.")
def seasons(
    app: App, changes: tuple[str, ...], name: str | None, region: str | None, all_campaigns: bool
) -> None:
    """Show which months get which weather table, or correct that.

    Give a season the date on which it begins, or a table, or none to remove it. A new name with a
    date adds a season. Whatever else changes with it is listed.
    """
    if changes:
        edit = calendar_seasons.correct_seasons(app, changes, name, region, for_all=all_campaigns)
        output.show(edit, views.seasons_edit_page(edit))
    elif all_campaigns:
        raise click.UsageError(_("Give the change to make in all campaigns"))
    else:
        report = calendar_seasons.seasons_report(app, name, region)
        output.show(report, views.seasons_page(report))


@calendar.command("check", example="calendar check tidewheel")
@click.argument("name", required=False, metavar="[NAME|FILE]")
@_pick
def check(app: App, name: str | None, pick: str | None) -> None:
    """Look for faults in one calendar or export, or in all calendars. Nothing is changed."""
    reports = [calendars.report_on(app, name, pick)] if name else calendars.report_all(app)
    output.show(reports, views.check_page(reports))
    if broken := [report.name for report in reports if report.error]:
        raise CompanionError(
            "Cannot use {names}; correct what is shown above.", names=listed(broken)
        )


add_recover_and_forget(calendar, "calendars", example="marsh")
