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
from companion.campaign.setup.own_files import place_aside
from companion.campaign.setup.tables import TablesReport, report_on
from companion.campaign.setup.user_files import placement
from companion.errors import CompanionError, Overtaken
from companion.files import read_text
from companion.home import file_name, is_bundled
from companion.tables.file import read_table_file, read_tables
from companion.tables.form import SetForm, as_form, filled_in
from companion.tables.model import TableSet
from companion.tables.starter import as_toml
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


def save(app: App, name: str, version: str, form: SetForm) -> str:
    """Returns the name that it has now: a bundled set is saved as a copy."""
    path = app.home.find("tables", name)
    text = _checked_text(app, filled_in(form, app.units))
    if is_bundled(path):
        return _add(app, f"my-{file_name(name)}", text)
    if _version(path) != version:
        raise Overtaken(
            "These tables were changed elsewhere after you opened them; "
            "open them in another tab to compare."
        )
    written_by_hand = path.suffix != ".toml" or read_text(path) != as_toml(read_tables(path))
    if written_by_hand:  # it may have comments and notes, which the editor has not
        app.warn(f"Your own file is kept as {shutil.copy(path, place_aside(path))}.")
    write_text(path.with_suffix(".toml"), text)
    if path.suffix.lower() != ".toml" or not path.samefile(path.with_suffix(".toml")):
        path.unlink()
    return file_name(name)


def take_in(app: App, file: Path, name: str | None = None) -> str:
    """Any form that can be read becomes a set to edit. Returns its name, which may get a number."""
    source = read_table_file(file, app.units)
    for line in (*source.notes, *source.doubts):
        app.warn(line)
    tables = source.tables
    if name:
        tables = replace(tables, name=valid_name(name, "table set"))
    return _add(app, name or file.stem, _checked_text(app, tables))


def _add(app: App, name: str, text: str) -> str:
    placed = placement(app.home, "tables", name, ".toml", text)
    if placed.is_new:
        write_text(placed.path, text)
    return placed.name


def _checked_text(app: App, tables: TableSet) -> str:
    """Nothing is saved that would not be read back the same."""
    text = as_toml(tables)
    with draft_folder(app.home.data) as folder, suppress(CompanionError):
        write_text(folder / "tables.toml", text)
        if read_tables(folder / "tables.toml") == tables:
            return text
    raise CompanionError(
        "These tables cannot be saved as they are; make them smaller, or rename any season that "
        "is called name, description, drift, rows or weird."
    )


def _version(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
