"""Where a block's header is, and what each of its columns holds."""

from itertools import zip_longest
from statistics import median
from typing import NamedTuple

from companion.errors import CompanionError
from companion.tables.reading.blocks import Block, Cells
from companion.tables.reading.fields import (
    Heading,
    heading,
    heading_words,
    notes_title,
    notes_under,
    quoted,
)
from companion.tables.reading.rolls import rolls_in
from companion.tables.reading.vocabulary import (
    SEASONS,
    WEATHER,
    WEIRD,
    are_weathers,
    beside_season,
    has_word,
    is_private,
    season_in,
)
from companion.text import fold

LATEST_HEADER = 50  # filled lines from the top
NAME, TWIN = Heading("name"), Heading("name", weird=True)
UNTITLED = "Description"  # the column of notes for text that follows a name under no heading
DASHES = ("-", "–", "—", "n/a")  # typed in a cell that has nothing to say
IS_WEIRD = {
    **dict.fromkeys(("weird", "twin", "w", "yes", "y", "true", "1", "1.0", "x", "✓"), True),
    **dict.fromkeys(("mundane", "normal", "m", "no", "n", "false", "0", "0.0"), False),
    **dict.fromkeys(("", "none", *DASHES), False),
}

# Columns that say where a line belongs, rather than what its weather is like.
_PLACES = {
    **dict.fromkeys(("season", "seasons", "table"), "season"),
    **dict.fromkeys(("jahreszeit", "saison", "estación", "estação", "stagione"), "season"),
    **dict.fromkeys(("row", "rows", "rownumber", "roll", "d", "die", "no", "number", "#"), "row"),
    **dict.fromkeys(("type", "kind", "column", "isweird"), "kind"),
    "covers": "covers",
    "begins": "begins",
    "drift": "drift",
    "sethemisphere": "hemisphere",
    "setterrain": "terrain",
    "setlatitude": "latitude",
    "setdescription": "about",
}
_SAMPLE = 12  # cells of a column, which are enough to tell what it holds
_LONGEST_TWIN = 4  # words; under no heading, anything longer describes the weather


class Column(NamedTuple):
    """A column of a sheet. With neither a place nor a field, it is one that we do not know."""

    title: str = ""
    place: str = ""
    field: Heading | None = None
    season: str = ""  # if it is for one season only

    @property
    def is_unknown(self) -> bool:
        return bool(self.title) and not self.place and not self.field

    @property
    def is_for_gm(self) -> bool:
        return bool(self.field and self.field.field == "notes")

    def as_notes(self) -> Heading:
        return notes_under(self.title, has_word(self.title, WEIRD))


class Layout(NamedTuple):
    columns: list[Column]
    lines: list[Cells]  # below the header
    has_header: bool

    def has(self, place: str) -> bool:
        return any(column.place == place for column in self.columns)

    @property
    def seasons(self) -> list[str]:
        return list(dict.fromkeys(column.season for column in self.columns if column.season))


def layout_of(block: Block) -> Layout:
    index = header_index(block)
    if index is None:
        return Layout(_unheaded(block.lines), block.lines, has_header=False)
    header = block.lines[index].cells
    # It may be repeated above each season.
    lines = [line for line in block.lines[index + 1 :] if line.cells != header]
    return Layout(_headed(header, lines), lines, has_header=True)


def header_index(block: Block) -> int | None:
    top = block.lines[:LATEST_HEADER]
    for index, line in enumerate(top):
        if is_full_header(line.cells) or (block.header_cell and block.header_cell in line.cells):
            return index
    wide = [index for index, line in enumerate(top) if len(line.filled) > 1]
    first_roll = next((index for index in wide if rolls_in(top[index].filled[0])), None)
    if first_roll is not None:
        return max((index for index in wide if index < first_roll), default=None)
    if wide and is_header(top[wide[0]].cells):
        return wide[0]
    return 0 if top and (block.headed or is_header(top[0].cells)) else None


def is_full_header(cells: list[str]) -> bool:
    return (
        any(place_of(cell) == "row" for cell in cells)
        and any(_field(cell) == NAME for cell in cells)
        and not any(map(rolls_in, cells[:1]))
    )


def is_header(cells: list[str]) -> bool:
    """Spots the header of a table with no numbers, where Normal and Frost may be weather."""
    return sum(fold(cell) in SEASONS for cell in cells) > 1 or any(
        _field(cell) in (NAME, TWIN) or place_of(cell) == "season" or fold(cell) in WEATHER
        for cell in cells
        if fold(cell) != "normal"
    )


def place_of(cell: str) -> str:
    return _PLACES.get("".join(heading_words(cell)) or cell, "")


def _field(title: str) -> Heading | None:
    found = heading(title)
    return found._replace(unit="") if found and found.field == "name" else found


def _below(lines: list[Cells], index: int) -> list[str]:
    """Gives a column's cells. It passes over lines with one cell, which may be titles."""
    cells = [
        line.cells[index] for line in lines if len(line.filled) > 1 and index < len(line.cells)
    ]
    return [cell for cell in cells if cell and fold(cell) not in DASHES]


def _are_rolls(cells: list[str]) -> bool:
    return 2 * sum(bool(rolls_in(cell)) for cell in cells) > len(cells)


def _headed(header: list[str], lines: list[Cells]) -> list[Column]:
    below = [_below(lines, index) for index in range(len(header))]
    columns = [_column(title, cells) for title, cells in zip(header, below, strict=True)]
    for place in ("season", "row"):
        if len(same := [quoted(each.title) for each in columns if each.place == place]) > 1:
            raise CompanionError(
                "both {same} and {other_same} give the {place}; remove one.",
                same=same[0],
                other_same=same[1],
                place=place,
            )
    if not any(column.place == "row" for column in columns):
        for index, column in enumerate(columns):
            if not column.place and column.field in (None, NAME) and _are_rolls(below[index]):
                if season := season_in(column.title):  # each season has its own chances
                    columns[index] = Column(column.title, "row", season=season)
                elif not any(each.field for each in columns[:index]):
                    columns[index] = Column(column.title, "row")
                    break
    for index in _hidden_columns(lines).intersection(range(len(columns))):
        column = columns[index]
        has_only_ticks = column.field == TWIN and all(fold(c) in IS_WEIRD for c in below[index])
        if not (column.place or column.is_for_gm or has_only_ticks):
            columns[index] = column._replace(field=column.as_notes())
    if any(column.field == NAME for column in columns):
        return columns
    return _by_season(columns, below) or _with_a_name(columns)


def _hidden_columns(lines: list[Cells]) -> set[int]:
    return {index for line in lines if not line.is_hidden for index in line.hidden}


def _column(title: str, cells: list[str]) -> Column:
    place = place_of(title)
    if place == "kind" and cells and not any(fold(cell) in IS_WEIRD for cell in cells):
        place = ""  # a kind of weather
    if place:
        return Column(title, place)
    column = Column(title, field=_field(title))
    if column.field and (column.field.column or fold(title) == fold(notes_title(""))):
        return column  # as we write the GM's notes ourselves
    if column.is_for_gm or is_private(title):
        return column._replace(field=column.as_notes())
    return column


def _by_season(columns: list[Column], below: list[list[str]]) -> list[Column]:
    """Gives each season its columns, or returns nothing if the headings are not seasons.

    An unknown heading may be an invented season or the GM's secrets, so its cells decide.
    """
    unknown = [index for index, column in enumerate(columns) if column.is_unknown]
    known = {season_in(columns[index].title) for index in unknown} - {""}
    found = {}
    for index in unknown:
        title = columns[index].title
        season, rest = season_in(title), beside_season(title)
        others = [cell for other in unknown if other != index for cell in below[other][:_SAMPLE]]
        weird = has_word(title, WEIRD)
        if season and (field := _field(f"weird {rest}" if weird else rest or "name")):
            found[index] = Column(title, field=field, season=season)
        elif (season or len(known) < 4) and are_weathers(below[index][:_SAMPLE], others):
            found[index] = Column(
                title, field=TWIN if weird else NAME, season=season or fold(title)
            )
    seasons = {column.season for column in found.values()}
    if not seasons & known and (
        len(found) < 4
        or any(column.field and not column.is_for_gm for column in columns)
        or has_word(columns[unknown[0]].title, WEATHER)
    ):
        return []
    for index, column in enumerate(columns):
        if (column.is_unknown or column.is_for_gm) and season_in(column.title) in seasons:
            found.setdefault(index, column._replace(season=season_in(column.title)))
    return [found.get(index, column) for index, column in enumerate(columns)]


def _with_a_name(columns: list[Column]) -> list[Column]:
    """Takes the names from under a word for weather, or else from the first column with text."""
    choices = [
        column
        for column in columns
        if column.is_unknown or (column.field and column.field != TWIN and not column.is_for_gm)
    ]
    if not choices:
        return columns
    named = (column for column in choices if has_word(column.title, WEATHER))
    chosen = next(named, choices[0])
    return [Column(each.title, field=NAME) if each is chosen else each for each in columns]


def _unheaded(lines: list[Cells]) -> list[Column]:
    """Reads columns with no header as the numbers, the weather, and its twin or notes on it."""
    columns = [Column(field=Heading("notes"))] * max((len(line.cells) for line in lines), default=0)
    hidden = _hidden_columns(lines)
    lines = [line for line in lines if not line.is_hidden]
    across = list(zip_longest(*(line.cells for line in lines), fillvalue=""))
    used = [index for index, cells in enumerate(across) if any(cells) and index not in hidden]
    if len(used) > 1 and _are_rolls(_below(lines, used[0])):
        columns[used.pop(0)] = Column(place="row")
    if len(lines) < 2 or len(used) not in (1, 2) or any(_are_rolls(_below(lines, n)) for n in used):
        raise CompanionError("there is no header; put Season, Row and Name above their columns.")
    columns[used[0]] = Column(field=NAME)
    for index in used[1:]:
        words = median(len(cell.split()) for cell in across[index] if cell)
        columns[index] = Column(field=TWIN if words <= _LONGEST_TWIN else notes_under(UNTITLED))
    return columns
