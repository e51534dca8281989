"""One line of a table, taken apart: where it belongs, and what it says of the weather."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from textwrap import shorten
from typing import NamedTuple

from companion.errors import CompanionError, within
from companion.messages import Message
from companion.tables.reading.blocks import Cells
from companion.tables.reading.columns import DASHES, IS_WEIRD, NAME, TWIN, Column, Layout
from companion.tables.reading.dice_names import is_rule
from companion.tables.reading.draft import TableSetDraft
from companion.tables.reading.fields import Heading, notes_under, quoted
from companion.tables.reading.measures import hemisphere, latitude, terrain, yes_or_no
from companion.tables.reading.rolls import rolls_in
from companion.tables.reading.secret_marks import without_secrets
from companion.text import LONGEST_NAME, fold, looks_like_formula

# `dice_names` parts names otherwise, but a ladder has to read as it did when it was installed.
_NAME_ENDS = re.compile(r"[:.!]\s+|\s[-–—]+\s|—|\n|\s(?=\()")
_SHORT_NAME = 40  # characters, for a weather that has only a description

Said = tuple[Heading, str]


class Result(NamedTuple):
    number: int  # of its line
    season: str = ""
    row: str = ""
    kind: str = ""
    covers: str = ""
    begins: str = ""
    drift: str = ""
    hemisphere: str = ""
    terrain: str = ""
    latitude: str = ""
    about: str = ""
    fields: tuple[Said, ...] = ()
    hidden: bool = False  # its workbook does not show it, so it has nothing but notes

    @property
    def notes(self) -> tuple[Said, ...]:
        return tuple(said for said in self.fields if said[0].field == "notes")

    @property
    def weather(self) -> tuple[Said, ...]:
        """Gives all that it says apart from the GM's notes."""
        return tuple(said for said in self.fields if said[0].field != "notes")

    @property
    def name(self) -> str:
        return next((cell for field, cell in self.fields if field == NAME), "")


def results_of(layout: Layout, season: str) -> Iterator[Result]:
    for own in layout.seasons or [""]:
        results = []
        for line in layout.lines:
            pairs = zip_longest(layout.columns, line.cells)
            filled = [(column or Column(), cell) for column, cell in pairs if cell]
            ours = [(column, cell) for column, cell in filled if column.season in ("", own)]
            is_ours = not own or any(column.season and cell not in DASHES for column, cell in ours)
            if is_ours or line.is_hidden:
                with within(Message("line {number}", number=line.number)):
                    result = (_hidden_result if line.is_hidden else _result)(line.number, ours)
                season = own or result.season or season  # a merged cell is in its first line only
                fields = (*result.fields, *_asides(line, layout.columns, own))
                results.append(result._replace(season=season, fields=fields))
        yield from _with_loose_notes(results)


def read_settings(draft: TableSetDraft, result: Result) -> None:
    if result.covers:
        draft.season(result.season).cover(result.covers)
    if result.begins and fold(result.begins) not in DASHES:
        draft.season(result.season).begin(result.begins)
    if result.drift and fold(result.drift) not in DASHES:
        draft.drifts = yes_or_no(result.drift, "drift")
    if result.hemisphere:
        draft.hemisphere = hemisphere(result.hemisphere)
    if result.terrain and fold(result.terrain) not in DASHES:
        draft.terrain = terrain(result.terrain)
    if result.latitude and fold(result.latitude) not in DASHES:
        draft.latitude = latitude(result.latitude)
    draft.description = result.about or draft.description


def not_a_row(text: str) -> CompanionError:
    return CompanionError(
        "{row} is not a row; write a number, or a range as 3-4.", row=quoted(text)
    )


def has_no_row(result: Result) -> CompanionError:
    return CompanionError(
        "{fields} has no row; put its number under Row.", fields=quoted(result.fields[0][1])
    )


def hidden_weather(result: Result) -> CompanionError:
    """Asks about a hidden row, since it may be a secret or only left out by a filter."""
    return CompanionError(
        "line {number} is hidden, and no other line has a weather for its row; unhide it if "
        "players may see it, or else delete it.",
        number=result.number,
    )


def opening(cell: str) -> str:
    """Gives 'fog' for 'Fog: it hides the road', to match it wherever else it is named."""
    return fold(re.split(r"[:.(\n—]|\s[-–]\s", cell[:200], maxsplit=1)[0])


def _result(number: int, cells: list[tuple[Column, str]]) -> Result:
    places: dict[str, str] = {}
    fields: list[Said] = []
    for column, cell in cells:
        if column == Column():
            raise CompanionError(
                "{cell} is under no heading; add one, or put quotation marks round a cell that "
                "holds the separator.",
                cell=quoted(cell),
            )
        if column.place:
            places[column.place], secrets = without_secrets(cell)
            fields += ((Heading("notes"), secret) for secret in secrets)
        elif column.field == TWIN and fold(cell) in IS_WEIRD:
            places["kind"] = cell  # the Weird column holds either a tick or the twin's name
        elif fold(cell) not in DASHES:
            guarded = cell.startswith("'") and looks_like_formula(cell)
            fields += _said(column, cell[1:] if guarded else cell, fields)
    return Result(number, **places, fields=tuple(fields), hidden=False)


def _hidden_result(number: int, cells: list[tuple[Column, str]]) -> Result:
    """Reads a hidden line as notes. It may still say which row they are about."""
    has_row = any(column.place == "row" and rolls_in(cell) for column, cell in cells)
    places = _result(number, [pair for pair in cells if has_row and pair[0].place])
    said = (cell for column, cell in cells if not (has_row and column.place))
    return places._replace(fields=tuple((Heading("notes"), cell) for cell in said), hidden=True)


def _said(column: Column, cell: str, earlier: list[Said]) -> list[Said]:
    """Reads one cell. It is for players only in a field that we know, and outside any secret."""
    field = column.field
    if not field or (field == NAME and NAME in dict(earlier)):
        return [(column.as_notes(), cell)]
    if column.is_for_gm:
        return [(field, cell)]
    cell, secrets = without_secrets(cell)
    notes = [(Heading("notes", field.weird), secret) for secret in secrets]
    if not cell:
        return notes
    if field.field.endswith("temperature") and not re.search(r"\d", cell):  # such as 'Cold'
        field = Heading("effects", field.weird)
        cell = " ".join(f"{column.title.rstrip(':')}: {cell}".split())
    return [(field, cell), *notes]


def _asides(line: Cells, columns: list[Column], season: str) -> Iterator[Said]:
    for text, cell, title in line.asides:
        column = columns[cell] if cell is not None and cell < len(columns) else Column()
        if column.season in ("", season):
            yield notes_under(title, bool(column.field and column.field.weird)), text


def _with_loose_notes(results: list[Result]) -> list[Result]:
    """Gives the notes on a line with no row to the weather above, or else to the one below."""
    placed: list[Result] = []
    above: int | None = None
    waiting: tuple[Said, ...] = ()
    for result in results:
        if result.weather or result.row:
            above = len(placed)
            placed.append(result._replace(fields=result.fields + waiting))
            waiting = ()
            continue
        if above is not None and placed[above].season == result.season:
            placed[above] = placed[above]._replace(fields=placed[above].fields + result.fields)
        else:
            waiting += result.fields
        placed.append(result._replace(fields=()))
    return placed


def with_short_names(result: Result, longest: int) -> Result:
    """Parts a name that runs on, as in 'Fog: it hides the road', from its description."""
    fields: list[Said] = []
    for field, cell in result.fields:
        if field.field != "name" or len(cell) <= longest:
            fields.append((field, cell))
            continue
        name, rest = _parted(cell)
        kind = "effects" if is_rule(rest) else "text"
        fields += [(field, name), (Heading(kind, field.weird), rest)]
    return result._replace(fields=tuple(fields))


def _parted(cell: str) -> tuple[str, str]:
    name, *rest = _NAME_ENDS.split(cell, maxsplit=1)
    if not name.strip() or len(name) > LONGEST_NAME:
        start = cell[:LONGEST_NAME]
        return shorten(start, _SHORT_NAME, placeholder="") or start, cell
    description = "".join(rest)
    if re.fullmatch(r"\([^()]*\)", description):
        return (cell, "") if len(cell) <= _SHORT_NAME else (name, description.strip("()"))
    return name.rstrip(".:"), description
