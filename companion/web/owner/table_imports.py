"""Tables that are pasted or uploaded: showing what was understood, and keeping them.

Nothing is stored until they are kept. The browser holds the files and the GM's choices, and
sends them all again after each change.
"""

from pathlib import Path

import msgspec
from msgspec.structs import replace
from starlette.responses import Response

from companion.campaign.setup.table_installs import install_as_new
from companion.messages import Message
from companion.tables.advice import warnings
from companion.tables.condition import CONDITION_NAMES
from companion.tables.corrections import corrected
from companion.tables.dice_text import totals_in
from companion.tables.gm_notes import gm_columns
from companion.tables.reading.candidates import WhichTables
from companion.tables.reading.choices import NO_CHOICES, ReadingChoices, TableCorrection
from companion.tables.reading.file import TableFile, read_table_file
from companion.tables.summary import summary
from companion.text import valid_name
from companion.units import Units
from companion.views import table_summary
from companion.web.owner.door import Visit
from companion.web.owner.tables import NOT_IN_USE, bundled_lands
from companion.web.owner.uploads import received, sent_as, split_off
from companion.web.routes import Routes

routes = Routes()


class ImportChoices(msgspec.Struct):
    choices: ReadingChoices = NO_CHOICES
    latest: TableCorrection | None = (
        None  # not yet among the choices, and refused if it does not fit
    )
    others: list[tuple[str, int]] = []  # the name and size of each file that follows the first


def _read(file: Path, sent: str, units: Units) -> TableFile:
    reading = sent_as(ImportChoices, sent.encode())
    others, choices = split_off(file, reading.others), reading.choices
    source = read_table_file(file, units, choices, others)
    if reading.latest is None:
        return source
    corrected(source.tables, reading.latest)  # a file would only pass over one that does not fit
    choices = replace(choices, corrections=(*choices.corrections, reading.latest))
    return read_table_file(file, units, choices, others)


@routes.post("upload/understood")
def understood(owner: Visit, reading: str = "{}") -> Response:
    file, units = received(owner, "tables"), owner.app.units
    try:
        source = _read(file, reading, units)
    except WhichTables as question:
        return owner.part("understood", candidates=question.candidates, seasons=())
    return owner.part(
        "understood",
        candidates=source.candidates,
        seasons=summary(source.tables),
        said=(*source.notes, *source.doubts),
        advice=tuple(warnings(source.tables, units)),
        gm_columns=gm_columns(source.tables),
        lands=bundled_lands(owner),
        conditions=CONDITION_NAMES,
        units=units,
        totals_in=totals_in,
        view=table_summary,
    )


@routes.post("upload/tables")
def keep(owner: Visit, reading: str = "{}", name: str = "") -> Response:
    file = received(owner, "tables")
    source = _read(file, reading, owner.app.units)
    if name and source.form != "toml":  # which has a title of its own
        source = source._replace(tables=replace(source.tables, name=valid_name(name)))
    saved = install_as_new(owner.app, source, name or file.stem, file.suffix).report.name
    said = Message("Kept them as {name}.", name=saved)
    return owner.done(said, NOT_IN_USE, go=owner.at("editor", name=saved))
