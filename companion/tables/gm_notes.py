"""The GM's notes in a table set: the columns that they came from, and giving one to players."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.tables.entry import ALL_LINES, Entry, Note
from companion.tables.model import TableSet
from companion.tables.reading.fields import heading, quoted
from companion.tables.reading.secret_marks import without_secrets
from companion.text import fold, one_of


def all_notes(tables: TableSet) -> Iterator[Note]:
    return (note for table in tables.tables for entry in table.entries() for note in entry.notes)


def gm_columns(tables: TableSet) -> tuple[str, ...]:
    """Lists the headings under which the set has text that only the GM sees."""
    return tuple(sorted({note.column for note in all_notes(tables)} - {""}))


def in_order(notes: Iterable[Note]) -> tuple[Note, ...]:
    """Groups notes by column, so that they have one order whatever format they have been in."""
    return tuple(sorted(dict.fromkeys(notes), key=lambda note: note.column))


def given_to_players(tables: TableSet, column: str) -> TableSet:
    """Moves one column out of the GM's notes. What is marked as secret inside it stays there."""
    known = gm_columns(tables)
    chosen = [each for each in known if fold(each) == fold(column)]
    if not known:
        raise CompanionError(
            "{tables} has no column that is kept from players.", tables=tables.name
        )
    if not chosen:
        choices = one_of(map(quoted, known))
        raise CompanionError(
            "No column called {column} is kept back; choose {choices}.",
            column=quoted(column),
            choices=choices,
        )
    seasons = (table.with_entries(lambda entry: _given(entry, chosen)) for table in tables.tables)
    return replace(tables, tables=tuple(seasons))


def _given(entry: Entry, columns: list[str]) -> Entry:
    kept = [note for note in entry.notes if note.column not in columns]
    for note in entry.notes:
        if note.column in columns:
            text, secrets = without_secrets(note.text)
            kept += map(Note, filter(None, secrets))
            if text:
                entry = _with_line(entry, note.column, " ".join(text.split()))
    return replace(entry, notes=in_order(kept))


def _with_line(entry: Entry, column: str, text: str) -> Entry:
    """Adds a line for players. One from a column such as Description is read aloud."""
    known = heading(column)
    if known and known.field in (*ALL_LINES, "effects"):
        return replace(entry, **{known.field: (*getattr(entry, known.field), text)})
    labelled = str(Note(text, column))
    # A heading such as Spoilers would mark the line as a secret again.
    is_mark = without_secrets(labelled)[1]
    return replace(entry, effects=(*entry.effects, text if is_mark else labelled))
