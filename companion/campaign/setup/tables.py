"""The table sets that a GM can choose from: listing, reading and checking them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.campaign.engine import find_campaign
from companion.campaign.setup.user_files import is_file, locate, lost_files, path_for
from companion.errors import CompanionError
from companion.files import read_toml
from companion.home import file_name, is_bundled
from companion.messages import Message, Text, translated
from companion.store import campaigns
from companion.store.last_good_copies import refuse_if_choices_lost, stored
from companion.tables.advice import warnings
from companion.tables.corrections import seasons_meant
from companion.tables.gm_notes import gm_columns
from companion.tables.model import TableSet
from companion.tables.reading.candidates import Candidate
from companion.tables.reading.choices import NO_CHOICES, ReadingChoices
from companion.tables.reading.file import TableFile, is_sheet, read_installed, read_table_file
from companion.tables.summary import SeasonSummary, summary
from companion.tables.translation import LAND

USUAL_TABLES = "temperate"


class TablesReport(Struct, frozen=True):
    """How one file stands. With an error it cannot be used; with warnings it can."""

    name: str
    file: str
    own: bool  # the user's, rather than bundled
    description: str = ""
    seasons: tuple[str, ...] = ()
    warnings: tuple[Message, ...] = ()
    error: Text = ""
    notes: tuple[Message, ...] = ()  # how it was understood, such as which result is on which row
    gm_columns: tuple[str, ...] = ()  # those that are kept in the GM's notes
    left_out: tuple[Candidate, ...] = ()
    understood: tuple[SeasonSummary, ...] = ()


class SetUser(NamedTuple):
    campaign: str
    regions: list[str]


def report_all(app: App, check_bundled: bool = False) -> list[TablesReport]:
    files, lost = app.home.files("tables"), lost_files(app.home, "tables")
    files |= {name: path_for(app.home, "tables", name, ".toml") for name in lost}
    reports = []
    for name, path in sorted(files.items()):
        try:
            trusted = is_bundled(path) and not check_bundled
            report = _outline(path) if trusted else report_on(app, name)
            description = translated(report.description, context=LAND)
            reports.append(replace(report, description=description, understood=()))
        except CompanionError as error:
            reports.append(TablesReport(name, str(path), not is_bundled(path), error=error.message))
    return reports


def report_on(app: App, name_or_file: str, choices: ReadingChoices = NO_CHOICES) -> TablesReport:
    path = locate(app.home, "tables", name_or_file)
    return report_of(app, path, read_any(app, path, choices))


def users_by_set(app: App) -> dict[str, tuple[SetUser, ...]]:
    """Finds who uses each set, in every campaign."""
    found: dict[str, tuple[SetUser, ...]] = {}
    with app.db.read() as db:
        for campaign in campaigns.all_campaigns(db):
            regions = campaigns.regions_of(db, campaign.id)
            for name in {region.tables for region in regions}:
                user = SetUser(campaign.name, [r.name for r in regions if r.tables == name])
                found[name] = (*found.get(name, ()), user)
    return found


def look_up(app: App, name_or_file: str | None, season: str | None = None) -> TableSet:
    """Reads a set, or one season of it. With no name, it is that of the campaign's first region."""
    tables = read_named(app, name_or_file) if name_or_file else _in_use(app)
    return replace(tables, tables=tuple(seasons_meant(tables, season))) if season else tables


def read_named(app: App, name_or_file: str) -> TableSet:
    """Reads a set. If its file is gone, it gives the copy that campaigns go on with."""
    name = file_name(name_or_file)
    if not is_file(app.home, "tables", name_or_file) and name in lost_files(app.home, "tables"):
        with app.db.read() as db:
            return app.copies.tables(db, name)
    return read_any(app, locate(app.home, "tables", name_or_file)).tables


def read_any(
    app: App, path: Path, choices: ReadingChoices = NO_CHOICES, others: Sequence[Path] = ()
) -> TableFile:
    """Reads any file. One that is installed is read as campaigns read it, whatever the settings."""
    if choices == NO_CHOICES and not others and path in app.home.files("tables").values():
        return read_own(app, path)
    return read_table_file(path, app.units, choices, others)


def read_own(app: App, path: Path) -> TableFile:
    """Reads an installed set, and refuses a sheet that has lost its line of choices."""
    if is_sheet(path) and app.home.database.exists():
        with app.db.read() as db:
            refuse_if_choices_lost(stored(db, "tables", file_name(path.stem)), path)
    return read_installed(path)


def _in_use(app: App) -> TableSet:
    """Gives the set of the campaign's first region, from the stored copy if it is unchanged."""
    with app.db.read() as db:
        if app.campaign is None and not campaigns.named(db, None):
            return app.copies.tables(db, USUAL_TABLES)
        first = campaigns.regions_of(db, find_campaign(db, app.campaign).id)[0]
        return app.copies.tables(db, first.tables)


@cache
def _outline(path: Path) -> TablesReport:
    """Outlines a bundled set. Checking one takes longer than parsing it, and finds nothing."""
    document = read_toml(path)
    seasons = tuple(key for key, value in document.items() if isinstance(value, dict))
    if "climate" in document:
        from companion.tables.climate.figures_file import seasons_named

        seasons = seasons_named(document)
    return TablesReport(path.stem, str(path), False, document["description"], seasons)


def report_of(app: App, path: Path, source: TableFile | None = None) -> TablesReport:
    """Checks a set. `source` is the file that it has just been installed from."""
    read = source or read_any(app, path)
    tables = read.tables
    return TablesReport(
        name=file_name(path.stem),
        file=str(path),
        own=not is_bundled(path),
        description=tables.description,
        seasons=tuple(table.season for table in tables.tables),
        warnings=(*read.doubts, *warnings(tables, app.units)),
        notes=read.notes,
        gm_columns=gm_columns(tables),
        left_out=read.left_out,
        understood=summary(tables),
    )
