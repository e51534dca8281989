"""Changes to an installed table set: starting one, opening it, saving it and correcting it.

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
from companion.campaign.setup.table_installs import InstalledTables, marked_for_excel, saved
from companion.campaign.setup.tables import TablesReport, read_own, report_on
from companion.campaign.setup.user_files import add_file
from companion.errors import CompanionError, Overtaken
from companion.files import read_text
from companion.home import file_name, is_bundled
from companion.messages import Message
from companion.tables.corrections import corrected
from companion.tables.dice_model import DiceTable
from companion.tables.form import SetForm, as_form, filled_in
from companion.tables.model import Table, TableSet
from companion.tables.reading.choices import PLAIN_LADDER, TableCorrection, with_choices
from companion.tables.reading.draft import ALL_YEAR
from companion.tables.reading.file import read_tables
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
    return _rewrite(app, path, text, for_all)


def correct(
    app: App, name: str, correction: TableCorrection, for_all: bool = False
) -> InstalledTables:
    """Corrects a set for this campaign alone, unless `for_all`.

    A sheet stays as the GM wrote it, and the correction joins its line of choices.
    """
    path = app.home.find("tables", name)
    source, suffix = read_own(app, path), path.suffix.lower()
    tables = corrected(source.tables, correction)
    if suffix == ".toml":
        return _rewrite(app, path, as_toml(tables), for_all)
    choices = source.choices or PLAIN_LADDER
    choices = replace(choices, corrections=(*choices.corrections, correction))
    text = marked_for_excel(with_choices(source.text, choices), suffix)
    return saved(
        app, file_name(name), save_edit(app, "tables", name, text, suffix, for_all=for_all)
    )


def _rewrite(app: App, path: Path, text: str, for_all: bool) -> InstalledTables:
    """Saves TOML in a file's place. One that the GM wrote is set aside, for its comments."""
    name = file_name(path.stem)
    is_replaced = not is_bundled(path) and (for_all or not other_users(app, "tables", name))
    if is_replaced and read_text(path) != as_toml(read_tables(path)):
        aside = shutil.copy(path, place_aside(path))
        app.notice(Message("Your own file is kept as {file}.", file=aside))
    return saved(app, name, save_edit(app, "tables", name, text, for_all=for_all))


def start_with(app: App, name: str, dice: DiceTable) -> str:
    """Starts a set of one table for all the year. Returns its name, which may get a number."""
    tables = TableSet(valid_name(name), (Table(ALL_YEAR, dice=(dice,)),))
    return add_file(app.home, "tables", name, _checked_text(app, tables)).name


def _checked_text(app: App, tables: TableSet) -> str:
    """Writes the tables as text, and refuses any that would not be read back the same."""
    text = as_toml(tables)
    with draft_folder(app.home.data) as folder, suppress(CompanionError):
        write_text(draft := folder / "tables.toml", text)
        if read_tables(draft).tables == tables.tables:
            return text
    raise CompanionError(
        "These tables cannot be saved as they are; make them smaller, or rename any season that "
        "is called name, description, drift, rows or weird."
    )


def _version(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
