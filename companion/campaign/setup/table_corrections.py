"""Corrects what was understood of an installed table set."""

import shutil

from msgspec.structs import replace

from companion.app import App
from companion.campaign.setup.file_edits import other_users, save_edit
from companion.campaign.setup.own_files import place_aside
from companion.campaign.setup.tables import (
    InstalledTables,
    marked_for_excel,
    report_on,
    users_by_set,
)
from companion.files import read_text
from companion.home import file_name, is_bundled
from companion.messages import Message
from companion.tables.corrections import corrected
from companion.tables.reading.choices import PLAIN_LADDER, TableCorrection, choices_text
from companion.tables.reading.file import read_installed
from companion.tables.starter import as_toml


def correct(
    app: App, name: str, correction: TableCorrection, for_all: bool = False
) -> InstalledTables:
    """Corrects a set for this campaign alone, unless `for_all`.

    A sheet stays as the GM wrote it, and the correction joins the choices beside it.
    """
    path = app.home.find("tables", name)
    name, suffix = file_name(path.stem), path.suffix.lower()
    source = read_installed(path)
    tables = corrected(source.tables, correction)
    if suffix == ".toml":
        text, chosen = as_toml(tables), ""
        is_replaced = not is_bundled(path) and (for_all or not other_users(app, "tables", name))
        if is_replaced and read_text(path) != as_toml(source.tables):
            # It may have comments or a layout that the GM wants back.
            aside = shutil.copy(path, place_aside(path))
            app.notice(Message("Your own file is kept as {file}.", file=aside))
    else:
        choices = source.choices or PLAIN_LADDER
        text = marked_for_excel(source.text, suffix)
        chosen = choices_text(replace(choices, corrections=(*choices.corrections, correction)))
    saved = save_edit(app, "tables", name, text, suffix, for_all=for_all, choices=chosen).stem
    return InstalledTables(
        report_on(app, saved),
        hides_bundled=False,
        instead_of="" if saved == name else name,
        users=users_by_set(app).get(saved, ()),
    )
