"""The table sets that a GM can choose from: listing, checking, starting and installing them."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.campaign.game import find
from companion.errors import CompanionError
from companion.files import read_text, typed_path, write_text
from companion.home import bundled, file_name
from companion.store import campaigns
from companion.text import fold, listed, valid_name
from companion.world.table_file import read_tables
from companion.world.tables import TableSet

USUAL_TABLES = "temperate"


class Report(Struct, frozen=True):
    """How one file stands. With an error it cannot be used; with warnings it can."""

    name: str
    file: str
    own: bool  # the user's, rather than bundled
    description: str = ""
    seasons: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    error: str = ""


class Installed(NamedTuple):
    report: Report
    hides_bundled: bool


def report_all(app: App) -> list[Report]:
    reports = []
    for name, path in sorted(app.home.files("tables").items()):
        try:
            reports.append(_report(app, path))
        except CompanionError as error:
            reports.append(Report(name, str(path), _is_own(path), error=str(error)))
    return reports


def report_on(app: App, name_or_file: str) -> Report:
    return _report(app, _locate(app, name_or_file))


def look_up(app: App, name_or_file: str | None, season: str | None = None) -> TableSet:
    """A set, or one season of it. With no name, the set that the campaign's first region uses."""
    tables = read_tables(_locate(app, name_or_file or _in_use(app)))
    if season is None:
        return tables
    for table in tables.tables:
        if fold(season) in (table.season, *table.covers):
            return replace(tables, tables=(table,))
    known = listed((table.season for table in tables.tables), "or")
    raise CompanionError(f"{tables.name} has no season '{season}'; choose {known}.")


def start(app: App, name: str, source: str | None, csv: bool) -> Installed:
    """Write a set to edit: a whole copy of `source`, or else just a list of names."""
    from companion.world.table_starter import as_csv, as_toml, names_only

    title = valid_name(name, "table set")
    path = _own_path(app, title, ".csv" if csv else ".toml")
    taken = app.home.files("tables").get(path.stem)
    if taken and _is_own(taken):
        raise CompanionError(f"{taken} already exists; edit it, or choose another name.")
    # Under a bundled set's name it starts as that set, so campaigns that use it lose nothing.
    source = source or (path.stem if taken else None)
    tables = look_up(app, source) if source else names_only(look_up(app, USUAL_TABLES))
    write_text(path, (as_csv if csv else as_toml)(replace(tables, name=title)))
    return Installed(_report(app, path), hides_bundled=bool(taken))


def install(app: App, file: Path, replacing: bool = False) -> Installed:
    """Copy a sound file in among the user's sets, where it goes by its file name."""
    read_tables(file)
    path = _own_path(app, valid_name(file.stem, "table set"), file.suffix.lower())
    taken = app.home.files("tables").get(path.stem)
    if taken and read_text(taken) == read_text(file):
        return Installed(_report(app, taken), hides_bundled=False)
    if taken and not replacing:
        raise CompanionError(
            f"There are other tables called {path.stem}; rename {file.name}, "
            "or put it in their place with `companion tables add FILE --replace`."
        )
    write_text(path, read_text(file))
    own = bool(taken and _is_own(taken))
    if taken and own and not taken.samefile(path):
        taken.unlink()  # the same name in another format
    return Installed(_report(app, path), hides_bundled=bool(taken) and not own)


def adopt(app: App, name_or_file: str) -> str:
    """The name of a sound set for a region to use. A file is installed first."""
    if _is_file(app, name_or_file):
        return install(app, typed_path(name_or_file)).report.name
    read_tables(app.home.find("tables", name_or_file))
    return file_name(name_or_file)


def _in_use(app: App) -> str:
    with app.db.read() as db:
        if app.campaign is None and not campaigns.named(db, None):
            return USUAL_TABLES
        return campaigns.regions_of(db, find(db, app.campaign).id)[0].tables


def _is_file(app: App, text: str) -> bool:
    path = Path(text)
    looks_like_one = bool(path.suffix) or path.name != text
    return path.suffix.lower() in (".toml", ".csv", ".tsv") or (
        looks_like_one and file_name(text) not in app.home.files("tables")
    )


def _locate(app: App, text: str) -> Path:
    return typed_path(text) if _is_file(app, text) else app.home.find("tables", text)


def _is_own(path: Path) -> bool:
    return path.parent != bundled("config") / "tables"


def _own_path(app: App, name: str, suffix: str) -> Path:
    if not file_name(name):
        raise CompanionError(f"'{name}' cannot name a table set; use some letters or digits.")
    return app.home.config / "tables" / (file_name(name) + suffix)


def _report(app: App, path: Path) -> Report:
    from companion.world.table_advice import warnings

    tables = read_tables(path)
    return Report(
        name=file_name(path.stem),
        file=str(path),
        own=_is_own(path),
        description=tables.description,
        seasons=tuple(table.season for table in tables.tables),
        warnings=tuple(warnings(tables, app.settings.units)),
    )
