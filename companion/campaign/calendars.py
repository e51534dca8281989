"""The calendars that a GM can choose from: listing, checking, importing and using them."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from companion.app import App
from companion.campaign import setup
from companion.campaign.catch_up import watching
from companion.campaign.game import Game, find, opened
from companion.errors import CompanionError
from companion.files import read_text, typed_path, write_text
from companion.home import bundled, file_name
from companion.store import campaigns
from companion.text import listed, valid_name
from companion.world.calendar.model import Calendar
from companion.world.seasons import is_spread

MODEL = bundled("config") / "calendars" / "tidewheel.toml"


class Report(Struct, frozen=True):
    """How one file stands. With an error it cannot be used."""

    name: str
    file: str
    own: bool = True  # the user's, rather than bundled
    about: str = ""
    starts: str = ""  # the date of a new campaign, unless that is the real one
    in_use: bool = False
    notes: tuple[str, ...] = ()
    error: str = ""


class Dated(NamedTuple):
    calendar: str
    date: str


def require_campaign(app: App) -> None:
    """So that nothing is installed for a campaign that is not there."""
    with app.db.read() as db:
        find(db, app.campaign)


def use(app: App, name_or_file: str, date: str | None = None) -> Dated:
    require_campaign(app)
    name = adopt(app, name_or_file)
    dated = Dated(name, setup.set_calendar(app, name, date))
    with opened(app) as game:
        for warning in spread_warnings(game, game.calendar):
            app.warn(warning)
    return dated


def set_date(app: App, text: str | None) -> Dated:
    """With no text, only says the date."""
    if text:
        setup.set_calendar(app, None, text)
    with watching(app) as game:
        return Dated(game.campaign.calendar, game.label(game.today))


def spread_warnings(game: Game, calendar: Calendar) -> list[str]:
    sets = {region.tables: game.tables(region) for region in game.regions}
    return [
        f"The calendar's seasons do not all match the {name} tables, so "
        f"{listed(table.season for table in tables.tables)} share the year evenly."
        for name, tables in sets.items()
        if is_spread(calendar, tables)
    ]


def adopt(app: App, name_or_file: str) -> str:
    """The name of a calendar for a campaign to use. A file is imported first."""
    if not _is_file(app, name_or_file):
        return file_name(app.home.find("calendars", name_or_file).stem)
    report = install(app, typed_path(name_or_file))
    for line in (f"Imported the calendar {report.name}, as {report.file}.", *report.notes):
        app.warn(line)
    return report.name


def install(app: App, file: Path, pick: str | None = None, name: str | None = None) -> Report:
    """Never in the place of a different calendar, which would move its campaigns' dates."""
    from companion.world.calendar.file import calendar_toml
    from companion.world.calendar.imports import import_calendar

    calendar, notes = import_calendar(file, pick)
    text = read_text(file) if file.suffix.lower() == ".toml" else calendar_toml(calendar)
    # Every Obsidian vault calls its file data.json.
    wanted = _slug(name or (calendar.name if pick or file.stem == "data" else file.stem[:80]))
    files = app.home.files("calendars")
    names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    free = next(each for each in names if each not in files or _holds(files[each], text))
    if free != wanted:
        notes.append(f"A different calendar is called {wanted}, so this one is {free}.")
    path = files.get(free, app.home.config / "calendars" / f"{free}.toml")
    if free not in files:
        write_text(path, text)
    return _report(path, calendar, notes)


def start(app: App, name: str) -> Report:
    """Writes a copy of the model, comments and all, to edit."""
    import tomli_w

    path = app.home.config / "calendars" / f"{_slug(name)}.toml"
    if path.stem in app.home.files("calendars"):
        raise CompanionError(f"There is already a calendar called {path.stem}; use another name.")
    title = tomli_w.dumps({"name": valid_name(name, "calendar")})
    model = read_text(MODEL)
    write_text(path, title + model[model.index("today = ") :])
    return report_on(app, path.stem)


def report_all(app: App) -> list[Report]:
    reports = []
    for name, path in sorted(app.home.files("calendars").items()):
        try:
            reports.append(report_on(app, name))
        except CompanionError as error:
            reports.append(Report(name, str(path), error=str(error)))
    return reports


def report_on(app: App, name_or_file: str, pick: str | None = None) -> Report:
    """Reads a calendar or an export, and installs nothing."""
    from companion.world.calendar.imports import import_calendar

    is_file = _is_file(app, name_or_file)
    path = typed_path(name_or_file) if is_file else app.home.find("calendars", name_or_file)
    calendar, notes = import_calendar(path, pick)
    with app.db.read() as db:
        campaign = campaigns.named(db, app.campaign)
        if campaign is None:
            return _report(path, calendar, notes)
        notes = notes or spread_warnings(Game(app, db, campaign), calendar)
    return _report(path, calendar, notes, not is_file and campaign.calendar == file_name(path.stem))


def _report(path: Path, calendar: Calendar, notes: list[str], in_use: bool = False) -> Report:
    months = sum(not month.festival for month in calendar.months)
    shape = f"{months} months, {calendar.mean_year:.7g} days, weeks of {calendar.week_length}"
    return Report(
        name=file_name(path.stem),
        file=str(path),
        own=path.parent != MODEL.parent,
        about=calendar.description or f"{calendar.name}: {shape}",
        starts="" if calendar.earth else calendar.label(calendar.today or 1),
        in_use=in_use,
        notes=tuple(notes),
    )


def _is_file(app: App, text: str) -> bool:
    path = Path(text)
    if path.suffix.lower() in (".toml", ".json") or path.name != text:
        return True
    return file_name(text) not in app.home.files("calendars") and bool(path.suffix)


def _holds(path: Path, text: str) -> bool:
    try:
        return read_text(path) == text
    except CompanionError:
        return False


def _slug(name: str) -> str:
    if not (slug := file_name(valid_name(name, "calendar"))):
        raise CompanionError(f"'{name}' cannot name a calendar; use some letters or digits.")
    return slug
