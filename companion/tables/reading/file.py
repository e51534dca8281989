"""Reading a table set from its file, in any format that a GM keeps one in."""

import locale
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.errors import CompanionError, placed, within
from companion.files import parse_text, read_bytes, read_text, toml_data
from companion.messages import Message
from companion.tables.corrections import corrected
from companion.tables.model import TableSet
from companion.tables.reading.blocks import Block
from companion.tables.reading.candidates import Candidate, WhichTables
from companion.tables.reading.choices import (
    NO_CHOICES,
    PLAIN_LADDER,
    ReadingChoices,
    choices_in,
    has_choices,
    without_choices,
)
from companion.tables.reading.document import read_document, unwrapped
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
    text: str  # empty unless it can be installed as it is
    notes: tuple[Message, ...]  # how it was understood, where that took a decision
    doubts: tuple[Message, ...]
    candidates: tuple[Candidate, ...] = ()
    choices: ReadingChoices | None = None  # to keep with `text`, if it needs any to read the same

    @property
    def left_out(self) -> tuple[Candidate, ...]:
        return tuple(each for each in self.candidates if not each.taken)


def read_tables(path: Path) -> TableSet:
    return read_installed(path).tables


def read_installed(path: Path) -> TableFile:
    """Reads a set as campaigns do, whatever the GM's units. A sheet with no choices is a ladder."""
    return read_table_file(path, choices=PLAIN_LADDER if is_sheet(path) else NO_CHOICES)


def is_sheet(path: Path) -> bool:
    return _FORMS.get(path.suffix.lower()) == "separated"


def holds_choices(path: Path) -> bool:
    return is_sheet(path) and has_choices(table_text(path))


def read_table_file(
    path: Path,
    units: Units = Units.METRIC,
    choices: ReadingChoices = NO_CHOICES,
    others: Sequence[Path] = (),
) -> TableFile:
    """Reads a set from a file, and from any `others` that hold more of its tables.

    `units` are the GM's, which settle temperatures that have no unit and cannot be °C.
    """
    draft = TableSetDraft(path.stem)
    files = [_opened(each, draft) for each in (path, *others)]
    form, text = files[0].form, without_choices(files[0].text)
    is_toml = any(each.form == "toml" for each in files)
    blocks, held = ([], "") if is_toml else _set_choices_apart(_blocks(files, draft))
    with within(path):
        choices = choices_in(held, choices)
    if units is Units.IMPERIAL and not held:
        choices = replace(choices, fahrenheit=True)
    candidates: tuple[Candidate, ...] = ()
    if is_toml:
        tables = _read_toml(draft, files, choices)
    else:
        tables, candidates = _read_cells(draft, path, blocks, choices)
    with within(path):
        tables = _corrected(tables, choices, draft)
    kept = None
    if form == "separated" and not others:
        is_plain = choices == PLAIN_LADDER or _is_plain_ladder(tables, path, blocks)
        kept = None if is_plain and not choices.corrections else choices
    elif form != "toml" or choices.corrections:
        text = ""
    if form != "toml":
        from companion.tables.reading.sheet import kept_for_gm

        draft.notes += kept_for_gm(tables)
    notes, doubts = (tuple(dict.fromkeys(said)) for said in (draft.notes, draft.doubts))
    return TableFile(tables, form, text, notes, doubts, candidates, kept)


class _Opened(NamedTuple):
    path: Path
    form: str
    text: str


def _opened(path: Path, draft: TableSetDraft) -> _Opened:
    if path.suffix.lower() not in _FORMS:
        raise CompanionError(
            "{path} is not a table file; save it as {choices}.", path=path, choices=one_of(_FORMS)
        )
    form = _FORMS[path.suffix.lower()]
    text = "" if form == "workbook" else table_text(path, draft.notes.append)
    form = form or _form_of(text)
    return _Opened(path, form, unwrapped(text) if form == "toml" else text)


def table_text(path: Path, note: Callable[[Message], None] = lambda message: None) -> str:
    """Reads a file's text. TOML is always UTF-8, but the rest may be saved as Windows does it."""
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


def _read_toml(draft: TableSetDraft, files: list[_Opened], choices: ReadingChoices) -> TableSet:
    path, _, text = files[0]
    if len(files) > 1:
        raise CompanionError("A TOML file holds a whole set; add it alone.")
    document = parse_text(path, text, toml_data, "TOML")
    with within(path):
        read_document(draft, document)
        tables = draft.finished()
        own = "dice" if tables.tables[0].dice else "ladder"
        if choices.picks or choices.stepping not in (None, own):
            raise CompanionError("a TOML file says itself how it is read; add it as it is.")
    return tables


def _blocks(files: list[_Opened], draft: TableSetDraft) -> list[Block]:
    from companion.tables.reading.formats import foundry, note, separated, workbook

    linked = [each for each in files if each.form == "foundry"]
    blocks: list[Block] = []
    for path, form, text in files:
        data = read_bytes(path) if form == "workbook" else b""
        with within(path):
            if form == "workbook":
                found = workbook.workbook_blocks(data)
            elif form != "foundry":
                found = (note.note_blocks if form == "note" else separated.separated_blocks)(text)
            elif path is linked[0].path:
                found = foundry.json_blocks([each.text for each in linked], draft.doubts.append)
            else:
                continue
        names = (path.stem,) if len(files) > 1 else ()
        blocks += (block._replace(titles=block.titles or names) for block in found)
    return blocks


def _set_choices_apart(blocks: list[Block]) -> tuple[list[Block], str]:
    """Finds a sheet's line of choices, wherever it has been moved and however it was saved."""
    held, rest = [], []
    for block in blocks:
        lines = []
        for line in block.lines:
            if found := list(filter(has_choices, line.cells)):
                held += found
                line = line._replace(cells=[without_choices(each).strip() for each in line.cells])
            if line.filled or not found:
                lines.append(line)
        rest.append(block._replace(lines=lines))
    return rest, "\n".join(held)


def _read_cells(
    draft: TableSetDraft, path: Path, blocks: list[Block], choices: ReadingChoices
) -> tuple[TableSet, tuple[Candidate, ...]]:
    from companion.tables.reading.sheet import read_blocks

    try:
        candidates = read_blocks(draft, blocks, choices)
        draft.settle_unit(Units.IMPERIAL if choices.fahrenheit else Units.METRIC)
        return draft.finished(), candidates
    except WhichTables as error:
        raise WhichTables(placed(path, error.message), error.candidates) from None
    except CompanionError as error:
        raise CompanionError(placed(path, error.message)) from None


def _is_plain_ladder(tables: TableSet, path: Path, blocks: list[Block]) -> bool:
    """Says whether a sheet gives the same tables with no choices."""
    if not any(table.dice for table in tables.tables):
        with suppress(CompanionError):
            return _read_cells(TableSetDraft(path.stem), path, blocks, PLAIN_LADDER)[0] == tables
    return False


def _corrected(tables: TableSet, choices: ReadingChoices, draft: TableSetDraft) -> TableSet:
    """Makes the GM's corrections. One may no longer fit, if she has changed her sheet since."""
    for correction in choices.corrections:
        try:
            tables = corrected(tables, correction)
        except CompanionError as error:
            if correction.keep:  # or players would see what she has kept back
                raise
            draft.doubts.append(
                Message("One of your corrections is passed over. {fault}", fault=error.message)
            )
    return tables
