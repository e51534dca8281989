"""The calendars that a GM can choose from: listing, checking, importing and using them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.calendars.file import calendar_toml, read_calendar
from companion.calendars.model import Calendar
from companion.calendars.wording import DateWording
from companion.campaign.engine import read_game
from companion.campaign.setup.adoption import Adopted, adopted
from companion.campaign.setup.calendar_seasons import (
    SeasonsReport,
    report_for_file,
    warn_of_seasons,
)
from companion.campaign.setup.campaigns import require_campaign, set_calendar
from companion.campaign.setup.user_files import is_file, locate, own_path, placement
from companion.errors import CompanionError
from companion.files import read_text, toml_text, typed_path
from companion.home import bundled, file_name, is_bundled
from companion.messages import Message, Text, plural
from companion.store import campaigns
from companion.text import LONGEST_NAME, valid_name
from companion.writing import write_text


class CalendarReport(Struct, frozen=True):
    """How one file stands. With an error it cannot be used."""

    name: str
    file: str
    own: bool = True  # the user's, rather than bundled
    about: Text = ""
    starts: str = ""  # the date of a new campaign, unless that is the real one
    in_use: bool = False
    notes: tuple[Message, ...] = ()
    error: Text = ""
    seasons: SeasonsReport | None = None


class CurrentDate(Struct, frozen=True):
    calendar: str
    date: str


def use(app: App, name_or_file: str, date: str | None = None) -> CurrentDate:
    require_campaign(app)
    with adopted_calendar(app, name_or_file) as name:
        dated = CurrentDate(name, set_calendar(app, name, date))
    warn_of_seasons(app)
    return dated


def set_date(app: App, text: str | None) -> CurrentDate:
    """Sets today's date or, with no text, only says it."""
    if text:
        set_calendar(app, None, text)
    with read_game(app) as game:
        return CurrentDate(game.campaign.calendar, game.dates.label(game.clock.today))


@contextmanager
def adopted_calendar(app: App, name_or_file: str) -> Iterator[str]:
    """Gives a calendar's name. A file is imported first, and stays only if the order succeeds."""
    before, land = set(app.home.files("tables")), ""
    try:
        with adopted(app, "calendars", _adopt, name_or_file) as name:
            land = own_tables(app, name) if set(app.home.files("tables")) != before else ""
            yield name
    except BaseException:
        if land and land not in before and name not in app.home.files("calendars"):
            app.home.files("tables")[land].unlink()
        raise


def own_tables(app: App, name: str) -> str:
    """Names the tables that came with a calendar, if they are still installed."""
    tables = file_name(read_calendar(app.home.find("calendars", name)).tables)
    return tables if tables in app.home.files("tables") else ""


def _adopt(app: App, name_or_file: str) -> Adopted:
    if not is_file(app.home, "calendars", name_or_file):
        return Adopted(file_name(app.home.find("calendars", name_or_file).stem))
    report = install(app, typed_path(name_or_file))
    imported = Message(
        "Imported the calendar {name}, as {file}.", name=report.name, file=report.file
    )
    return Adopted(report.name, (imported, *report.notes))


def install(
    app: App, file: Path, pick: str | None = None, name: str | None = None
) -> CalendarReport:
    calendar, notes = _imported(app, file, pick, install_land=True)
    text = read_text(file) if file.suffix.lower() == ".toml" else calendar_toml(calendar)
    # Every Obsidian vault calls its file data.json.
    name = name or (calendar.name if pick or file.stem == "data" else file.stem[:LONGEST_NAME])
    placed = placement(app.home, "calendars", valid_name(name), ".toml", text)
    if placed.name != file_name(name):
        notes.append(
            Message(
                "A different calendar is called {name}, so this one is {placed}.",
                name=file_name(name),
                placed=placed.name,
            )
        )
    if placed.is_new:
        write_text(placed.path, text)
    return _report(app, placed.path, calendar, notes)


def start(app: App, name: str) -> CalendarReport:
    """Writes a copy of the model, comments and all, to edit."""
    path = own_path(app.home, "calendars", valid_name(name), ".toml")
    if path.stem in app.home.files("calendars"):
        raise CompanionError(
            "There is already a calendar called {file}; use another name.", file=path.stem
        )
    title = toml_text({"name": valid_name(name)})
    model = read_text(bundled("config") / "calendars" / "tidewheel.toml")
    write_text(path, title + model[model.index("today = ") :])
    return report_on(app, path.stem)


def report_all(app: App) -> list[CalendarReport]:
    reports = []
    for name, path in sorted(app.home.files("calendars").items()):
        try:
            reports.append(report_on(app, name))
        except CompanionError as error:
            reports.append(CalendarReport(name, str(path), error=error.message))
    return reports


def report_on(app: App, name_or_file: str, pick: str | None = None) -> CalendarReport:
    """Reads a calendar or an export, and installs nothing."""
    path = locate(app.home, "calendars", name_or_file)
    return _report(app, path, *_imported(app, path, pick))


def _imported(
    app: App, path: Path, pick: str | None, install_land: bool = False
) -> tuple[Calendar, list[Message]]:
    if path.suffix.lower() == ".toml":
        return read_calendar(path), []
    from companion.calendars.importers import import_calendar

    calendar, notes, zone = import_calendar(path, pick)
    if zone is None:
        return calendar, notes
    from companion.campaign.setup.zone_lands import install_zone, zone_note

    tables = install_zone(app, calendar.name, zone) if install_land else ""
    return replace(calendar, tables=tables), [zone_note(app, zone, tables), *notes]


def _report(app: App, path: Path, calendar: Calendar, notes: list[Message]) -> CalendarReport:
    with app.db.read() as db:
        campaign = campaigns.named(db, app.campaign)
    in_use = campaign is not None and path == app.home.files("calendars").get(campaign.calendar)
    wording, months = DateWording(calendar), sum(not month.festival for month in calendar.months)
    shape = Message(
        "{name}: {months}, {days} days, weeks of {week}",
        name=calendar.name,
        months=plural("{count} month", "{count} months", months),
        days=f"{calendar.mean_year:.7g}",
        week=calendar.week_length,
    )
    return CalendarReport(
        name=file_name(path.stem),
        file=str(path),
        own=not is_bundled(path),
        about=wording.name(calendar.description) or shape,
        starts="" if calendar.earth else wording.label(calendar.start_day),
        in_use=in_use,
        notes=tuple(notes),
        seasons=report_for_file(app, path, calendar),
    )
