"""The TOML form of a table set."""

import re
from collections.abc import Mapping

from companion.errors import CompanionError, within
from companion.rules import ROWS, Marker
from companion.tables.entry import SHARED_LINES
from companion.tables.reading.dice_document import read_dice
from companion.tables.reading.draft import (
    ALL_YEAR,
    SeasonDraft,
    TableSetDraft,
    natural_label,
    row_label,
    row_number,
    row_span,
)
from companion.tables.reading.fields import (
    Heading,
    heading,
    keyed_fields,
    known_heading,
    one_line,
    quoted,
)
from companion.tables.reading.measures import hemisphere, latitude, terrain, yes_or_no
from companion.text import fold


def unwrapped(text: str) -> str:
    """Takes off what a chat or a web page adds to text: a code fence, and unusual spaces."""
    fenced = re.search(r"(?ms)^[ \t]*+```[\w ]*+\r?\n(.*?)(?:^[ \t]*+```|\Z)", text)
    if fenced and not re.search(r"\"\"\"|'''", text[: fenced.start()]):  # or it is within a text
        text = fenced[1]
    return re.sub("[\u00a0\u2000-\u200b\u202f]", " ", text)


def read_document(draft: TableSetDraft, document: Mapping[str, object]) -> None:
    if isinstance(climate := document.get("climate"), dict) and "high" in climate:
        from companion.tables.climate.figures_file import as_ladder

        document = as_ladder(document)
    for key, value in document.items():
        word = fold(key)
        setting = "" if isinstance(value, dict | list) else word  # or a season has that name
        if word == "name":
            draft.name = one_line(value, word) or draft.name
        elif word == "description":
            draft.description = one_line(value, word)
        elif setting == "drift":
            draft.drifts = yes_or_no(value, word)
        elif setting == "usual":
            draft.usual = one_line(value, word)
        elif setting == "hemisphere":
            draft.hemisphere = hemisphere(value)
        elif setting == "terrain":
            draft.terrain = terrain(value)
        elif setting == "latitude":
            draft.latitude = latitude(value)
        elif (
            word in ("rows", "weird", "natural", "dice")
            or _is_span(word, value)
            or (_is_row(word) and isinstance(value, str))
        ):
            _read_season(draft.season(ALL_YEAR), {key: value})
        elif isinstance(value, dict):
            _read_season(draft.season(key), value)
        elif isinstance(value, list):
            _read_column(draft.season(key), value, "rows")
        else:
            raise CompanionError(
                "there is no key {key}; use name, description, terrain, latitude, drift or a "
                "[season].",
                key=quoted(key),
            )


def _is_row(word: str) -> bool:
    return word.removeprefix("row").strip(" _").isdigit()


def _is_span(word: str, value: object) -> bool:
    """Tells rows that share lines from a season that is called 'all' or '1-3'."""
    lines = isinstance(value, dict) and all(map(_is_shared_kind, value))
    return lines and row_span(word) is not None


def _is_shared_kind(key: str) -> bool:
    found = heading(key)
    return found is not None and found.field in SHARED_LINES


def _read_season(season: SeasonDraft, keys: Mapping[str, object]) -> None:
    for key, value in keys.items():
        word = fold(key)
        if word in ("rows", "mundane", "weird", "natural"):
            _read_column(season, value, "rows" if word == "mundane" else word)
        elif word == "dice":
            read_dice(season, value)
        elif _is_row(word):
            _read_column(season, {key: value}, "rows")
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


def _read_column(season: SeasonDraft, column: object, kind: str) -> None:
    """Reads eight entries in a list, or any number of them under their rows."""
    with within(season.name):
        if isinstance(column, dict):
            entries = [(row_number(key), entry) for key, entry in column.items()]
        elif isinstance(column, list) and len(column) == len(ROWS):
            entries = list(zip(ROWS, column, strict=True))
        else:
            raise CompanionError(
                "{key} needs {count} names but has {given}; list one for each row from {first} to "
                "{last}.",
                key=kind,
                count=len(ROWS),
                given=len(column) if isinstance(column, list) else 1,
                first=ROWS[0],
                last=ROWS[-1],
            )
    for row, entry in entries:
        _read_entry(season, row, kind, entry)


def _read_entry(season: SeasonDraft, row: int, kind: str, entry: object) -> None:
    twins = []
    is_natural, marker = kind == "natural", Marker(row, kind == "weird")
    with within(natural_label(season.name, row) if is_natural else row_label(season.name, marker)):
        for key, value in entry.items() if isinstance(entry, dict) else [("name", entry)]:
            # A twin is read below, so that its faults are told under its own label.
            if kind == "rows" and fold(key) == "natural":
                twins.append(("natural", value))
            elif kind == "rows" and heading(key) == Heading("name", weird=True):
                twins.append(("weird", value))
            else:
                for column, said in keyed_fields(key, value):
                    if is_natural:
                        season.add_natural(row, column, said)
                    else:
                        season.add(Marker(row, marker.weird or column.weird), column, said)
    for its_kind, twin in twins:
        _read_entry(season, row, its_kind, twin)
