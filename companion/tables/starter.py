"""A table set written out for a GM to edit, as TOML or for a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import msgspec

from companion.errors import CompanionError
from companion.files import toml_text
from companion.rules import ROWS
from companion.tables.boxes import as_boxes, filled, written_degrees, written_grades
from companion.tables.dice_model import DiceTable
from companion.tables.dice_text import order_of, shift_text, steps_text, totals_text
from companion.tables.entry import Entry, lines_by_kind
from companion.tables.model import Table, TableSet
from companion.tables.reading.fields import FIELDS, notes_by_title, notes_title
from companion.tables.reading.measures import day_and_month
from companion.tables.terrain import Terrain
from companion.text import formula_proof

_GUIDE = """\
# Each season has rows 3 (coldest, wettest) to 10 (hottest, driest), with the commonest weather
# in the middle. Every row has a weird twin. Only the names are needed.
# After editing, run: companion tables check

"""
_DICE_GUIDE = """\
# Each table has its dice under `roll`, and a result for each total or range of totals. Tables
# of one season are rolled together, unless a result leads to one with `then`.
# To tell the real sky which end is hot, give a table order = "cold to hot" or "hot to cold".
# After editing, run: companion tables check

"""
_EXAMPLE = """
# To say more about a row, add any of these. Its twin takes the same under [{season}.3.weird].
#
# [{season}.3]
# text = ["Read aloud.", "Of several lines, the one that has rested longest is read."]
# dawn = ["Read at dawn; midday and dusk are alike."]
# cooling = ["Read when this follows the row above; warming is for the row below."]
# temperature = [0, 4]  # °C at dawn and at midday, or "32 to 40 °F"
# condition = "snowy-rainy"  # what the sky is doing, for its picture
# wind = "raw north wind"
# force = 5  # on the Beaufort scale
# direction = "N"
# precipitation = "sleet"
# strength = "moderate"
# visibility = "a bowshot"
# distance = "200 m"
# effects = ["Travel at half speed", "[if no snow] mud clogs wheels", "[if sun] wet stone dazzles"]
# phase = ["What it does on its turn in a combat round."]
# rumour = "What they say about it in the tavern."
# spell = "Name: what it does."
# notes = ["For you alone. Players never see these."]
# after = {{ name = "flooded fords", days = 3, effect = "Rivers need a bridge or boat" }}
"""


def names_only(tables: TableSet) -> TableSet:
    def bare(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        return tuple(Entry(entry.name) for entry in entries)

    seasons = (Table(t.season, bare(t.mundane), bare(t.weird), t.covers) for t in tables.tables)
    return TableSet(tables.name, tuple(seasons))


def as_toml(tables: TableSet) -> str:
    seasons = {table.season: _season(table) for table in tables.tables}
    settings = {"drift": tables.drifts, "usual": tables.usual, "hemisphere": tables.hemisphere}
    about = {"name": tables.name, "description": tables.description, **_setting(tables)}
    document = {**about, **_set(settings), **seasons}
    first = tables.tables[0]
    text = (_DICE_GUIDE if first.dice else _GUIDE) + toml_text(msgspec.to_builtins(document))
    key = toml_text({first.season: 0}).removesuffix(" = 0\n")  # in quotation marks if need be
    is_bare = not first.dice and _has_only_names(first)
    return text + (_EXAMPLE.format(season=key) if is_bare else "")


def _setting(tables: TableSet) -> dict[str, object]:
    keys = {"terrain": tables.terrain.value, "latitude": tables.latitude}
    return {key: value for key, value in keys.items() if value is not None}


def _set(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _has_only_names(table: Table) -> bool:
    return all(entry == Entry(entry.name) for entry in table.mundane + table.weird + table.natural)


def _season(table: Table) -> dict[str, Any]:
    keys: dict[str, Any] = {"covers": table.covers} if table.covers else {}
    if table.begins:
        keys["begins"] = day_and_month(table.begins)
    if table.dice:
        keys["dice"] = [_dice_keys(each, table.dice) for each in table.dice]
    elif _has_only_names(table):
        keys["rows"] = [entry.name for entry in table.mundane]
        if table.weird != (table.natural or table.mundane):
            keys["weird"] = [entry.name for entry in table.weird]
        if table.natural:
            keys["natural"] = [entry.name for entry in table.natural]
    else:
        for row, entry, twin in zip(ROWS, table.mundane, table.weird, strict=True):
            natural = table.natural[row - ROWS[0]] if table.natural else entry
            keys[str(row)] = _keys(entry)
            if twin != natural:
                keys[str(row)]["weird"] = _keys(twin)
            if natural != entry:
                keys[str(row)]["natural"] = _keys(natural)
    for shared in table.shared:
        kinds = lines_by_kind(shared).items()
        keys[f"{shared.first}-{shared.last}"] = {kind: lines for kind, lines in kinds if lines}
    return keys


def _dice_keys(table: DiceTable, season: Sequence[DiceTable]) -> dict[str, Any]:
    order = order_of(table)
    keys = {"title": table.title, "roll": str(table.formula), "order": order, "walk": table.walk}
    walk = {"start": table.start + 1, "wraps": table.wraps, "steps": steps_text(table.steps)}
    written = _set({**keys, **(walk if table.walk else {})})
    for number, result in enumerate(table.results, 1):
        totals = str(number) if table.walk else totals_text(result.first, result.last)
        written[totals] = _keys(result.entry) | _set(
            {
                "weird": result.weird,
                "same": result.same,
                "twice": result.twice,
                "then": "" if result.then is None else season[result.then].title,
                "shift": result.shift and shift_text(result.shift),
                "steps": steps_text(result.steps),
            }
        )
        if not order and result.warmth is not None:
            written[totals]["warmth"] = result.warmth
    return written


def _keys(entry: Entry) -> dict[str, Any]:
    keys: dict[str, Any] = msgspec.to_builtins(entry)
    keys.pop("grades", None)
    keys.pop("notes", None)
    if entry.temperature:
        is_whole = all(each == round(each) for each in entry.temperature)
        keys["temperature"] = (
            list(map(round, entry.temperature))
            if is_whole
            else " to ".join(map(written_degrees, entry.temperature))
        )
    keys |= {grade: value for grade, value in written_grades(entry.grades).items() if value != ""}
    return keys | notes_by_title(entry.notes)


def as_csv(tables: TableSet) -> str:
    if any(table.dice for table in tables.tables):
        raise CompanionError(
            "{tables} has dice of its own, so it can be written only as TOML.", tables=tables.name
        )
    lines = [line for table in tables.tables for line in _sheet_lines(table)]
    lines[0]["Drift"] = "yes" if tables.drifts else ""
    if tables.hemisphere:  # a real place's land, whose description holds the credit for its data
        lines[0] |= {"Set hemisphere": tables.hemisphere, "Set description": tables.description}
    if tables.terrain is not Terrain.HILLS or tables.latitude is not None:
        lines[0] |= {f"Set {key}": value for key, value in _setting(tables).items()}
    sheet = io.StringIO()
    sheet.write("\ufeff")  # without it, Excel misreads accents and the degree sign
    writer = csv.DictWriter(sheet, list(dict.fromkeys(key for line in lines for key in line)))
    writer.writeheader()
    writer.writerows(
        {key: formula_proof(cell) if isinstance(cell, str) else cell for key, cell in line.items()}
        for line in lines
    )
    return sheet.getvalue()


def _sheet_lines(table: Table) -> list[dict[str, object]]:
    columns = {"mundane": table.mundane, "weird": table.weird, "natural": table.natural}
    lines: list[dict[str, object]] = [
        {"Season": table.season, "Row": row, "Kind": kind, **_cells(column[place])}
        for place, row in enumerate(ROWS)
        for kind, column in columns.items()
        if column
    ]
    lines[0]["Covers"] = ", ".join(table.covers)
    lines[0]["Begins"] = day_and_month(table.begins) if table.begins else ""
    for shared in table.shared:
        cells = {kind.capitalize(): "\n".join(said) for kind, said in lines_by_kind(shared).items()}
        # A spreadsheet would take 3-5 for a date.
        lines.append({"Season": table.season, "Row": f"{shared.first} to {shared.last}", **cells})
    return lines


def _cells(entry: Entry) -> dict[str, object]:
    # Temperatures get a column each, since a spreadsheet takes 3-7 for a date.
    figures = [round(c) if c == round(c) else written_degrees(c) for c in entry.temperature or ()]
    dawn, midday = figures or ("", "")
    boxes = as_boxes(entry) | {"sky condition": str(entry.condition or "")}
    plain = (field for field in FIELDS if field != "notes" and "temperature" not in field)
    return {
        "Name": entry.name,
        "Dawn °C": dawn,
        "Midday °C": midday,
        **{field.capitalize(): boxes.get(field, "") for field in plain},
        notes_title(""): "",
        **filled(notes_by_title(entry.notes)),
    }
