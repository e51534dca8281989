"""Puts a table set among the GM's own: a new one to edit, or one from a file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.app import App
from companion.campaign.setup.adoption import Adopted
from companion.campaign.setup.file_edits import other_users, own_version, renew_copy, save_edit
from companion.campaign.setup.tables import (
    USUAL_TABLES,
    SetUser,
    TablesReport,
    look_up,
    read_any,
    read_named,
    report_of,
    users_by_set,
)
from companion.campaign.setup.user_files import is_file, own_path, path_for, placement
from companion.errors import CompanionError
from companion.files import typed_path
from companion.home import file_name, has_bundled, is_bundled
from companion.messages import Message
from companion.remedy import Remedy
from companion.store.last_good_copies import stored
from companion.tables.corrections import still_kept
from companion.tables.model import TableSet
from companion.tables.reading.choices import NO_CHOICES, ReadingChoices, with_choices
from companion.tables.reading.file import TableFile, read_installed, read_table_file
from companion.tables.starter import as_csv, as_toml, names_only
from companion.tables.summary import ResultSummary
from companion.text import dotted, listed, valid_name
from companion.writing import write_text

_MOST_TOLD = 12  # tables, and results of each


class InstalledTables(NamedTuple):
    report: TablesReport
    hides_bundled: bool
    instead_of: str = ""  # the set that this is an edited copy of, which stays as it was
    users: tuple[SetUser, ...] = ()


def new_path(app: App, name: str, csv: bool) -> Path:
    """Gives the path for a new set, and refuses a name that one of the GM's own sets has."""
    path = own_path(app.home, "tables", valid_name(name), ".csv" if csv else ".toml")
    if taken := app.home.own_files("tables", path.stem):
        raise CompanionError(
            "{taken} already exists; edit it, or choose another name.", taken=taken[0]
        )
    return path


def start(app: App, name: str, source: str | None, csv: bool) -> InstalledTables:
    """Writes a set to edit: a whole copy of `source`, or else just a list of names."""
    app.check_settings()
    path = new_path(app, name, csv)
    hides_bundled = has_bundled("tables", path.stem)
    changes_bundled = hides_bundled and source and file_name(source) != path.stem
    if changes_bundled and (others := other_users(app, "tables", path.stem)):
        raise CompanionError(
            "That would change the weather of {users}; choose another name.", users=listed(others)
        )
    # Under a bundled set's name it starts as that set, so campaigns that use it lose nothing.
    source = source or (path.stem if hides_bundled else None)
    tables = look_up(app, source) if source else names_only(look_up(app, USUAL_TABLES))
    write_text(path, (as_csv if csv else as_toml)(replace(tables, name=valid_name(name))))
    return InstalledTables(report_of(app, path), hides_bundled)


def install(
    app: App, file: Path, choices: ReadingChoices = NO_CHOICES, others: Sequence[Path] = ()
) -> InstalledTables:
    """Copies a sound file in among the GM's sets, where it goes by its file name."""
    source = read_any(app, file, choices, others)
    return _guarded(app, source, _add(app, source, file))


def install_as_new(app: App, source: TableFile, name: str, suffix: str = "") -> InstalledTables:
    """Installs what has been read beside the other sets. If its name is taken, it gets a number."""
    suffix, text = _to_keep(source, suffix)
    return _guarded(app, source, _place(app, name, suffix, text))


def install_in_place(
    app: App, file: Path, choices: ReadingChoices, others: Sequence[Path], for_all: bool
) -> InstalledTables:
    """Puts a file in the place of the set with its name, for this campaign unless `for_all`."""
    app.check_settings()
    wanted = path_for(app.home, "tables", valid_name(file.stem), ".toml").stem
    name = wanted if for_all else own_version(app, "tables", wanted)
    source = read_table_file(file, app.units, choices, others)
    if (old := _last_good(app, name)) and (keeping := still_kept(old, source.tables)):
        source = read_table_file(file, app.units, replace(choices, corrections=(keeping,)), others)
    suffix, text = _to_keep(source, file.suffix)
    text, taken = marked_for_excel(text, suffix), app.home.files("tables").get(wanted)
    if taken and is_bundled(taken) and name not in users_by_set(app):  # no weather changes
        write_text(path := path_for(app.home, "tables", wanted, suffix), text)
        return _guarded(app, source, path)._replace(hides_bundled=True)
    if taken and _loses_corrections(taken, source):
        app.notice(Message("Your corrections to {name} are undone.", name=wanted))
    return saved(app, wanted, save_edit(app, "tables", name, text, suffix, for_all=for_all), source)


def saved(app: App, original: str, path: Path, source: TableFile | None = None) -> InstalledTables:
    """Reports on an edit of the set called `original`, which may have gone into a copy."""
    report = report_of(app, path, source)
    instead_of = "" if report.name == original else original
    return InstalledTables(report, False, instead_of, users_by_set(app).get(report.name, ()))


def _add(app: App, source: TableFile, file: Path) -> Path:
    """Writes a set under its file's name, and refuses if other tables have that name."""
    suffix, text = _to_keep(source, file.suffix)
    name = file_name(valid_name(file.stem))
    if placement(app.home, "tables", file.stem, suffix, text).name != name:
        raise CompanionError(
            "There are other tables called {file}; rename {other_file}, or put it in their place "
            "with {replace_tables}.",
            file=name,
            other_file=file.name,
            replace_tables=Remedy.REPLACE_TABLES,
        )
    return _place(app, name, suffix, text)


def _place(app: App, name: str, suffix: str, text: str) -> Path:
    app.check_settings()
    placed = placement(app.home, "tables", valid_name(name), suffix, text)
    if placed.is_new:
        write_text(placed.path, marked_for_excel(text, suffix))
    return placed.path


def _guarded(app: App, source: TableFile, path: Path) -> InstalledTables:
    """Stores a copy of a new sheet that has choices, since no campaign may read it for long."""
    if source.choices:
        renew_copy(app, "tables", path)
    return InstalledTables(report_of(app, path, source), hides_bundled=False)


def _last_good(app: App, name: str) -> TableSet | None:
    """Reads an installed set as campaigns have it, even if its file is damaged."""
    with suppress(CompanionError):
        return read_named(app, name)
    with app.db.read() as db:
        copy = stored(db, "tables", name)
    return msgspec.json.decode(copy.json, type=TableSet) if copy else None


def _loses_corrections(installed: Path, source: TableFile) -> bool:
    with suppress(CompanionError):  # a damaged file is mended by being replaced
        old, new = (each.choices or NO_CHOICES for each in (read_installed(installed), source))
        return not set(old.corrections) <= set(new.corrections)
    return False


def _to_keep(source: TableFile, suffix: str) -> tuple[str, str]:
    """Gives the suffix and text to install: TOML or CSV, which an export can carry."""
    if source.form == "separated" and source.text:
        suffix = ".tsv" if suffix.lower() == ".tsv" else ".csv"
        return suffix, with_choices(source.text, source.choices)
    has_dice = any(table.dice for table in source.tables.tables)
    if source.form == "workbook" and not has_dice:
        return ".csv", as_csv(source.tables).removeprefix("\ufeff").replace("\r\n", "\n")
    return ".toml", source.text or as_toml(source.tables)


def marked_for_excel(text: str, suffix: str) -> str:
    """Puts the mark at a sheet's start without which Excel misreads accents and the degree sign."""
    return text if suffix == ".toml" else f"\ufeff{text}"


def adopt(app: App, name_or_file: str, choices: ReadingChoices = NO_CHOICES) -> Adopted:
    """Finds a sound set for a region to use. A file is installed first."""
    if not is_file(app.home, "tables", name_or_file):
        if choices != NO_CHOICES:
            raise CompanionError("Tables are picked from a file; name the file, or pick none.")
        if not _is_ready_made(app, name_or_file):  # which is sound, and slow to parse
            read_named(app, name_or_file)
        return Adopted(file_name(name_or_file))
    file = typed_path(name_or_file)
    source = read_any(app, file, choices)
    report = report_of(app, _add(app, source, file), source)
    giving = Message(
        "To give a column to players, use {give}.", give=Remedy.GIVE_COLUMN, name=report.name
    )
    hints = [giving] if report.gm_columns else []
    return Adopted(report.name, (*_odds(report), *report.notes, *source.doubts, *hints))


def _is_ready_made(app: App, name: str) -> bool:
    return has_bundled("tables", file_name(name)) and not app.home.own_files("tables", name)


def _odds(report: TablesReport) -> list[Message]:
    """Sums up dice tables for an order that is about something else, such as a new campaign."""
    tables = [(each.season, table) for each in report.understood for table in each.tables]
    said = [
        Message(
            "{season}, {title} on {dice}: {results}",
            season=season.capitalize(),
            title=table.title or report.name,
            dice=table.dice,
            results=dotted(
                *map(_with_odds, table.results[:_MOST_TOLD]),
                "…" * (len(table.results) > _MOST_TOLD),
            ),
        )
        for season, table in tables[:_MOST_TOLD]
        if table.kind != "ladder"
    ]
    hint = Message(
        "See all that was understood with {check}, and put it right with {correct}.",
        check=Remedy.CHECK_TABLES,
        correct=Remedy.CORRECT_TABLES,
        name=report.name,
    )
    return [*said, hint] if said else []


def _with_odds(result: ResultSummary) -> str:
    name = result.name or result.then or result.totals
    return name if result.chance is None else f"{name} {100 * result.chance:.3g}%"
