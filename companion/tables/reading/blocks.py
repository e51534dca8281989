"""What every format but TOML is first turned into: blocks of cells, under their titles."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.errors import CompanionError

MOST_COLUMNS = 400
MOST_FILLED_LINES = 2000
MOST_FILLED_CELLS = 100_000


class Aside(NamedTuple):
    """Text that its format sets apart from a line, such as a comment or a sub-bullet."""

    text: str
    cell: int | None = None  # the index of the cell that it is about, unless it is the whole line
    column: str = ""  # if the GM may give it to players, with others of its kind


class Cells(NamedTuple):
    number: int  # of the line in its file or sheet
    cells: list[str]
    asides: tuple[Aside, ...] = ()
    hidden: frozenset[int] = frozenset()  # the indexes of the cells that a workbook does not show

    @property
    def is_hidden(self) -> bool:
        return all(index in self.hidden for index, cell in enumerate(self.cells) if cell)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Block(NamedTuple):
    """One table or list."""

    lines: list[Cells]
    titles: tuple[str, ...] = ()  # the nearest is last
    headed: bool = False  # its format says that the first line is a header
    hidden: bool = False  # it is a sheet that its workbook does not show
    header_cell: str = ""  # one by which its header is known, such as the name of its dice
    prose: tuple[str, ...] = ()  # the text around it, which may name its dice; the nearest is first


def filled_lines(lines: Iterable[tuple[int, list[str]]]) -> Iterator[Cells]:
    """Trims the lines that say something, and refuses them as soon as they pass a limit."""
    filled = ((number, cells) for number, cells in lines if any(map(str.strip, cells)))
    for count, (number, cells) in enumerate(filled, 1):
        if count > MOST_FILLED_LINES:
            raise too_many_lines()
        while not cells[-1].strip():
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise CompanionError(
                "line {number} has over {most_columns} columns; remove some.",
                number=number,
                most_columns=MOST_COLUMNS,
            )
        yield Cells(number, [cell.strip() for cell in cells])


def check_size(blocks: list[Block]) -> None:
    lines = [line for block in blocks for line in block.lines]
    if len(lines) > MOST_FILLED_LINES:
        raise too_many_lines()
    if sum(len(line.filled) for line in lines) > MOST_FILLED_CELLS:
        raise CompanionError(
            "there are over {most_filled_cells:,} filled cells; remove some.",
            most_filled_cells=MOST_FILLED_CELLS,
        )


def too_many_lines() -> CompanionError:
    return CompanionError(
        "there are over {most_filled_lines:,} lines; remove some.",
        most_filled_lines=MOST_FILLED_LINES,
    )
