"""The weather board and the bags, drawn."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from companion.figures import commas
from companion.messages import _, _p
from companion.page import GAP, Drawing, Grid, Line, Page, Title, cells
from companion.rallyman.rules.components import Board, Cell, RaceForecast, Token
from companion.rallyman.views.words import TRACKS, board_name


class _Band(NamedTuple):
    """Neighbouring cells that read alike."""

    condition: str
    numbers: str
    track: str


def printed(cell: Cell) -> str:
    return "-" if cell.start is None else str(cell.start)


def cell_text(cell: Cell) -> str:
    name = board_name(cell.condition)
    return name if cell.start is None else f"{name} ({cell.start})"


def bag_text(forecast: RaceForecast) -> str:
    return commas(f"{count} {token.label}" for token, count in forecast.counts().items())


def board_drawing(board: Board, advanced: bool, marker: int | None, width: int) -> Page:
    """Draws the board across the screen or, if it is too wide, down it. Brackets are the marker."""
    bands = _bands(board, advanced, marker)
    widths = [max(map(cells, band)) for band in bands]
    if sum(widths) + 3 * len(bands) + 1 > width:
        yield Grid((), [(band.numbers, band.condition, band.track) for band in bands])
        return
    rows = [
        [_centred(text, wide) for text, wide in zip(row, widths, strict=True)]
        for row in zip(*bands, strict=True)
    ]
    lines = [f"│ {' │ '.join(row)} │" for row in rows]
    if marker is not None:
        lines.append(" " * (lines[1].index("[") + 1) + "▲")
    yield Drawing(lines)


def board_page(board: Board, source: Path, width: int) -> Page:
    for title, advanced in (
        (_("Basic board"), False),
        (_("Advanced board: the track on arriving"), True),
    ):
        yield Title(title)
        yield from board_drawing(board, advanced, None, width)
        yield GAP
    yield Grid(
        (_p("race", "Roll"), _p("race", "Forecast"), *(token.label for token in Token)),
        [
            (
                str(each.roll),
                board_name(each.name),
                *(str(each.bag.count(token) or "-") for token in Token),
            )
            for each in board.forecasts
        ],
    )
    yield GAP
    yield Line(_("From {source}", source=source), style="dim")


def _bands(board: Board, advanced: bool, marker: int | None) -> list[_Band]:
    def reading(place: int) -> tuple[str, str]:
        cell = board.cells[place]
        track = cell.advanced if advanced else cell.track
        return board_name(cell.condition), str(TRACKS[track]) if track else _("as was")

    def number(place: int) -> str:
        return ("[{}]" if place == marker else " {} ").format(printed(board.cells[place]))

    return [
        _Band(condition, "".join(map(number, places)), track)
        for (condition, track), places in groupby(range(len(board.cells)), reading)
    ]


def _centred(text: str, width: int) -> str:
    spare = width - cells(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
