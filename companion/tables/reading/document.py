"""The TOML form of a table set."""

from collections.abc import Mapping

from companion.errors import CompanionError, within
from companion.rules import ROWS, Marker
from companion.tables.entry import SHARED_LINES
from companion.tables.reading.draft import (
    ALL_YEAR,
    SeasonDraft,
    TableSetDraft,
    row_label,
    row_number,
    row_span,
)
from companion.tables.reading.fields import Heading, heading, known_heading, one_line, quoted
from companion.tables.reading.measures import yes_or_no
from companion.text import fold


def read_document(draft: TableSetDraft, document: Mapping[str, object]) -> None:
    for key, value in document.items():
        word = fold(key)
        if word == "name":
            draft.name = one_line(value, word) or draft.name
        elif word == "description":
            draft.description = one_line(value, word)
        elif word == "drift" and not isinstance(value, dict | list):
            draft.drifts = yes_or_no(value, word)
        elif (
            word in ("rows", "weird")
            or _is_span(word, value)
            or (_is_row(word) and isinstance(value, str))
        ):
            _read_season(draft.season(ALL_YEAR), {key: value})
        elif isinstance(value, dict):
            _read_season(draft.season(key), value)
        elif isinstance(value, list):
            _read_column(draft.season(key), value, weird=False)
        else:
            raise CompanionError(
                "there is no key {key}; use name, description, drift or a [season].",
                key=quoted(key),
            )


def _is_row(word: str) -> bool:
    return word.removeprefix("row").strip(" _").isdigit()


def _is_span(word: str, value: object) -> bool:
    """Rows that share lines, rather than a season that is called 'all' or '1-3'."""
    lines = isinstance(value, dict) and all(map(_is_shared_kind, value))
    return lines and row_span(word) is not None


def _is_shared_kind(key: str) -> bool:
    found = heading(key)
    return found is not None and found.field in SHARED_LINES


def _read_season(season: SeasonDraft, keys: Mapping[str, object]) -> None:
    for key, value in keys.items():
        word = fold(key)
        if word in ("rows", "mundane", "weird"):
            _read_column(season, value, weird=word == "weird")
        elif _is_row(word):
            _read_column(season, {key: value}, weird=False)
        elif _is_shared_kind(key):
            season.share(ROWS, known_heading(key), value)
        elif isinstance(value, dict) and (rows := row_span(word)):
            for kind, lines in value.items():
                with within(f"{season.name}, {quoted(key)}"):
                    column = known_heading(kind)
                season.share(rows, column, lines)
        else:
            with within(season.name):
                if word == "covers":
                    season.cover(value)
                elif word == "begins":
                    season.begin(value)
                else:
                    raise CompanionError(
                        "there is no key {key}; use rows, weird, covers, begins, or a row from "
                        "{first} to {last}.",
                        key=quoted(key),
                        first=ROWS[0],
                        last=ROWS[-1],
                    )


def _read_column(season: SeasonDraft, column: object, weird: bool) -> None:
    """Eight entries in a list, or any number of them under their rows."""
    with within(season.name):
        if isinstance(column, dict):
            entries = [(row_number(key), entry) for key, entry in column.items()]
        elif isinstance(column, list) and len(column) == len(ROWS):
            entries = list(zip(ROWS, column, strict=True))
        else:
            raise CompanionError(
                "{key} needs {count} names but has {given}; list one for each row from {first} to "
                "{last}.",
                key="weird" if weird else "rows",
                count=len(ROWS),
                given=len(column) if isinstance(column, list) else 1,
                first=ROWS[0],
                last=ROWS[-1],
            )
    for row, entry in entries:
        _read_entry(season, Marker(row, weird), entry)


def _read_entry(season: SeasonDraft, marker: Marker, entry: object) -> None:
    twins = []
    with within(row_label(season.name, marker)):
        for key, value in entry.items() if isinstance(entry, dict) else [("name", entry)]:
            column = known_heading(key)
            target = Marker(marker.row, marker.weird or column.weird)
            if column == Heading("name", weird=True) and not marker.weird:
                twins.append(value)  # read below, so that its faults are told under its own label
            elif column.field == "after" and isinstance(value, dict):
                for part, said in value.items():
                    season.add(target, known_heading(f"after.{part}"), said)
            else:
                season.add(target, column, value)
    for twin in twins:
        _read_entry(season, Marker(marker.row, True), twin)
