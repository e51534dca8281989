"""Table sets in an editor: opening one, saving it, and taking in one that was pasted or sent.

Every `name` here is a set's name, and never a path.
"""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.app import App
from companion.campaign.setup.file_edits import other_users, save_edit
from companion.campaign.setup.own_files import place_aside
from companion.campaign.setup.tables import InstalledTables, TablesReport, report_on, users_by_set
from companion.campaign.setup.user_files import placement
from companion.errors import CompanionError, Overtaken
from companion.files import read_text
from companion.home import file_name, is_bundled
from companion.messages import Message
from companion.tables.dice_model import DiceTable
from companion.tables.form import SetForm, as_form, filled_in
from companion.tables.gm_notes import given_to_players
from companion.tables.model import Table, TableSet
from companion.tables.reading.draft import ALL_YEAR
from companion.tables.reading.file import read_table_file, read_tables
from companion.tables.starter import as_csv, as_toml
from companion.text import valid_name
from companion.writing import draft_folder, write_text


class OpenedSet(NamedTuple):
    report: TablesReport
    form: SetForm
    version: str  # of the file, to be quoted when it is saved


def open_set(app: App, name: str) -> OpenedSet:
    path = app.home.find("tables", name)
    version = _version(path)
    return OpenedSet(report_on(app, file_name(name)), as_form(read_tables(path)), version)


def save(
    app: App, name: str, version: str, form: SetForm, for_all: bool = False
) -> InstalledTables:
    """Saves for this campaign alone unless `for_all`, so the set may have a new name afterwards."""
    path = app.home.find("tables", name)
    text = _checked_text(app, filled_in(form, app.units))
    if _version(path) != version:
        raise Overtaken(
            "These tables were changed elsewhere after you opened them; open them in another tab "
            "to compare."
        )
    return _rewrite(app, path, text, ".toml", for_all)


def give_to_players(app: App, name: str, column: str, for_all: bool = False) -> InstalledTables:
    """Lets players see a column that was kept in the GM's notes. A spreadsheet stays one."""
    path = app.home.find("tables", name)
    tables = given_to_players(read_tables(path), column)
    suffix = ".toml" if path.suffix.lower() == ".toml" else ".csv"
    return _rewrite(app, path, _checked_text(app, tables, suffix), suffix, for_all)


def _rewrite(app: App, path: Path, text: str, suffix: str, for_all: bool) -> InstalledTables:
    name = file_name(path.stem)
    is_replaced = not is_bundled(path) and (for_all or not other_users(app, "tables", name))
    if is_replaced and read_text(path) != as_toml(read_tables(path)):
        # It is written by hand, and may have comments or a layout that the GM wants back.
        app.notice(
            Message("Your own file is kept as {file}.", file=shutil.copy(path, place_aside(path)))
        )
    saved = file_name(save_edit(app, "tables", name, text, suffix, for_all=for_all).stem)
    return InstalledTables(
        report_on(app, saved),
        hides_bundled=False,
        instead_of="" if saved == name else name,
        users=users_by_set(app).get(saved, ()),
    )


def start_with(app: App, name: str, dice: DiceTable) -> str:
    """Starts a set of one table for all the year. Returns its name, which may get a number."""
    tables = TableSet(valid_name(name), (Table(ALL_YEAR, dice=(dice,)),))
    return _add(app, name, _checked_text(app, tables))


def take_in(app: App, file: Path, name: str | None = None) -> str:
    """Makes a set to edit from any readable form. Returns its name, which may get a number."""
    source = read_table_file(file, app.units)
    app.notice(*source.notes, *source.doubts)
    tables = source.tables
    if name:
        tables = replace(tables, name=valid_name(name))
    return _add(app, name or file.stem, _checked_text(app, tables))


def _add(app: App, name: str, text: str) -> str:
    placed = placement(app.home, "tables", name, ".toml", text)
    if placed.is_new:
        write_text(placed.path, text)
    return placed.name


def _checked_text(app: App, tables: TableSet, suffix: str = ".toml") -> str:
    """Writes the tables as text, and refuses any that would not be read back the same."""
    text = as_toml(tables) if suffix == ".toml" else as_csv(tables)
    with draft_folder(app.home.data) as folder, suppress(CompanionError):
        write_text(draft := folder / f"tables{suffix}", text)
        if read_tables(draft).tables == tables.tables:
            return text
    raise CompanionError(
        "These tables cannot be saved as they are; make them smaller, or rename any season that "
        "is called name, description, drift, rows or weird."
    )


def _version(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
