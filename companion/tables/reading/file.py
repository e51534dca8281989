"""Reading a table set from its file, in any format that a GM keeps one in."""

import locale
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError, within
from companion.files import parse_text, read_bytes, read_text, toml_data
from companion.messages import Message
from companion.tables.model import TableSet
from companion.tables.reading.document import read_document
from companion.tables.reading.draft import TableSetDraft
from companion.text import one_of
from companion.units import Units

_FORMS = {
    ".toml": "toml",
    **dict.fromkeys((".csv", ".tsv"), "separated"),
    **dict.fromkeys((".xlsx", ".xlsm", ".ods"), "workbook"),
    **dict.fromkeys((".md", ".markdown"), "note"),
    ".json": "foundry",
    ".txt": "",  # pasted text, which may be any of the others
}
# A table is too short to tell code pages apart, so there is one: that in which Excel saves here.
_CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", _CODE_PAGE)


class TableFile(NamedTuple):
    tables: TableSet
    form: str  # toml, separated, workbook, note or foundry
    text: str  # empty unless it can be installed as it is, and will read the same for anyone
    notes: tuple[Message, ...]  # how it was understood, where that took a decision
    doubts: tuple[Message, ...]


def read_tables(path: Path) -> TableSet:
    return read_table_file(path).tables


def read_table_file(path: Path, units: Units = Units.METRIC) -> TableFile:
    """Reads a set.

    `units` are the GM's, which settle temperatures that have no unit and cannot be °C.
    """
    if path.suffix.lower() not in _FORMS:
        raise CompanionError(
            "{path} is not a table file; save it as {choices}.", path=path, choices=one_of(_FORMS)
        )
    draft, form = TableSetDraft(path.stem), _FORMS[path.suffix.lower()]
    text = "" if form == "workbook" else table_text(path, draft.notes.append)
    form = form or _form_of(text)
    if form == "toml":
        document = parse_text(path, text, toml_data, "TOML")
        with within(path):
            read_document(draft, document)
            tables = draft.finished()
    else:
        tables = _read_cells(draft, path, form, text, units)
    stands_alone = form in ("toml", "separated") and draft.unit == "c"
    notes, doubts = (tuple(dict.fromkeys(said)) for said in (draft.notes, draft.doubts))
    return TableFile(tables, form, text if stands_alone else "", notes, doubts)


def table_text(path: Path, note: Callable[[Message], None] = lambda message: None) -> str:
    """TOML is UTF-8 by definition. Excel and Notepad may save the rest as Windows does."""
    if path.suffix.lower() == ".toml":
        return read_text(path)
    import chardet

    data = read_bytes(path)
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=_CODE_PAGE
    )
    encoding = found["encoding"] or "utf-8"
    if not (data.isascii() or encoding.lower().startswith("utf")):
        note(
            Message(
                "It is read as {encoding} text; if any letters look wrong, save it as UTF-8.",
                encoding=encoding,
            )
        )
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise CompanionError("{path} is not text; save it again as UTF-8.", path=path) from None
    return re.sub(r"\r\n?", "\n", text)


def _form_of(text: str) -> str:
    from companion.tables.reading.formats.separated import is_separated

    if re.match(r"""\s*+(\[\s*+)?\{\s*+\"""", text):
        return "foundry"
    if re.search(r"""(?m)^[ \t]*+[\w."-]++ *= *["'\[{]""", text):
        return "toml"
    has_bars = re.search(r"(?m)^[> \t]*+\|", text)
    return "separated" if not has_bars and is_separated(text) else "note"


def _read_cells(draft: TableSetDraft, path: Path, form: str, text: str, units: Units) -> TableSet:
    from companion.tables.reading.formats import foundry, note, separated, workbook
    from companion.tables.reading.sheet import kept_for_gm, read_blocks

    readers = {
        "separated": separated.separated_blocks,
        "note": note.note_blocks,
        "foundry": foundry.foundry_blocks,
    }
    data = read_bytes(path) if form == "workbook" else b""
    with within(path):
        read_blocks(
            draft, readers[form](text) if form in readers else workbook.workbook_blocks(data)
        )
        draft.settle_unit(units)
        tables = draft.finished()
    draft.notes += kept_for_gm(tables)
    return tables
