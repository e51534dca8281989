"""Turns the many ways of laying a table out into one, with its numbers down the side."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, zip_longest
from math import lcm

from companion.rules.formula import formula_in
from companion.tables.reading.blocks import Block, Cells
from companion.tables.reading.columns import DASHES, LATEST_HEADER, header_index, place_of
from companion.tables.reading.fields import heading
from companion.tables.reading.rolls import names_dice, rolls_in
from companion.tables.reading.vocabulary import (
    CHANCE,
    MORE_QUARTERS,
    QUARTERS,
    SKIES,
    TOTAL,
    has_word,
    season_in,
)
from companion.text import fold


def tables_in(block: Block) -> list[Block]:
    """Parts a block into its tables, which may be stacked or side by side."""
    return [
        _with_rolls_marked(_with_totals(_with_seasons_marked(_without_sum(table))))
        for stacked in _stacked(block)
        for beside in _side_by_side(_with_dice_marked(stacked))
        for table in seasons_apart(beside)
        if table.lines
    ]


def seasons_apart(block: Block) -> list[Block]:
    """Parts a sheet that has each season under a line that holds only its name."""
    block = _upright(block)
    lines, index = block.lines, header_index(block)
    header = [] if index is None else [lines[index]]
    starts = [
        number
        for number, line in enumerate(lines)
        if len(line.filled) == 1 and _is_season(line.filled[0])
    ]
    if len(starts) < 2 or any(place_of(cell) == "season" for h in header for cell in h.cells):
        return [block]
    sections = []
    for start, end in pairwise([*starts, len(lines)]):
        titles = (*block.titles, lines[start].filled[0])
        section = block._replace(lines=lines[start + 1 : end], titles=titles, headed=False)
        if header_index(section) is None:
            section = section._replace(lines=header + section.lines)
        sections.append(section)
    return sections


def _is_season(title: str) -> bool:
    """Takes 'Summer' and 'Wet season' for seasons, but not 'Summer Rain' or 'Dry'."""
    said = fold(title)
    is_quarter = has_word(said, QUARTERS) and not has_word(said, SKIES)
    return bool(season_in(said)) and (is_quarter or "season" in said)


def _upright(block: Block) -> Block:
    """Turns a table that has its numbers along the top."""
    top, *rest = block.lines
    is_turned = len(top.cells) > 3 and all(map(rolls_in, top.cells[1:]))
    if not is_turned or not rest or any(rolls_in(line.cells[0]) for line in block.lines):
        return block
    corner = top.cells[0] if names_dice(top.cells[0]) else "Roll"
    across = zip_longest([corner, *top.cells[1:]], *(line.cells for line in rest), fillvalue="")
    return block._replace(
        lines=[_turned(block, index, list(cells)) for index, cells in enumerate(across)]
    )


def _turned(block: Block, column: int, cells: list[str]) -> Cells:
    lines = list(enumerate(block.lines))
    asides = (a._replace(cell=n) for n, line in lines for a in line.asides if a.cell == column)
    hidden = (n for n, line in lines if column in line.hidden)
    return Cells(block.lines[0].number, cells, tuple(asides), frozenset(hidden))


def _heads_rolls(cell: str) -> bool:
    is_word = len(cell) < 20 and not re.search(r"\d", cell)
    return names_dice(cell) or (is_word and place_of(cell) == "row")


def _with_dice_marked(block: Block) -> Block:
    """Knows a header by its dice, and writes dice such as W20 as we do."""
    for index, line in enumerate(block.lines[:LATEST_HEADER]):
        if len(line.filled) > 1 and any(map(rolls_in, line.cells)):
            break
        if len(line.filled) > 1 and (dice := [c for c in line.cells if names_dice(c)]):
            ours = {cell: str(formula_in(cell) or cell) for cell in dice}
            header = line._replace(cells=[ours.get(cell, cell) for cell in line.cells])
            lines = [*block.lines[:index], header, *block.lines[index + 1 :]]
            return block._replace(lines=lines, header_cell=ours[dice[0]])
    return block


def _stacked(block: Block) -> list[Block]:
    """Parts a sheet at each new header. A line of one cell above a header is its title."""
    lines = block.lines
    heads = [
        index
        for index, line in enumerate(lines)
        if len(line.filled) > 1 and _heads_rolls(line.filled[0])
    ]
    titled = {index for index in heads if index and len(lines[index - 1].filled) == 1}
    is_repeated = len({tuple(lines[index].cells) for index in heads}) == 1
    if len(heads) < 2 or (is_repeated and not titled.issuperset(heads[1:])):
        return [block]
    if any(place_of(cell) == "season" for cell in lines[heads[0]].cells):
        return [block]
    ends = [*(index - (index in titled) for index in heads[1:]), len(lines)]
    return [
        block._replace(
            lines=lines[head:end],
            titles=(*block.titles, *(lines[head - 1].filled if head in titled else ())),
            headed=True,
        )
        for head, end in zip(heads, ends, strict=True)
    ]


def _side_by_side(block: Block) -> list[Block]:
    """Parts tables that stand beside each other, and joins one that runs on in a second half."""
    index = header_index(block)
    header = [] if index is None else block.lines[index].cells
    starts = [place for place, cell in enumerate(header) if _heads_rolls(cell)]
    spans = list(pairwise([*starts, len(header)]))
    if len(starts) < 2 or any(header[: starts[0]]) or any(b - a < 2 for a, b in spans):
        return [block]
    tables: list[Block] = []
    for start, end in spans:
        cut = (_cut(line, start, end) for line in block.lines[index:])
        head, *lines = (line for line in cut if line.filled)
        before = tables[-1].lines if tables else []
        if before and lines and before[0].filled == head.filled and _runs_on(before[-1], lines[0]):
            before += lines
        else:
            above = block.lines[index - 1].cells[start:end] if index else []
            titles = (*block.titles, *filter(None, above[:1]))
            tables.append(block._replace(lines=[head, *lines], titles=titles, headed=True))
    return tables


def _runs_on(last: Cells, first: Cells) -> bool:
    before, after = rolls_in(last.cells[0]), rolls_in(first.cells[0])
    return bool(before and after and after.start == before.stop)


def _cut(line: Cells, start: int, end: int) -> Cells:
    asides = (
        aside if aside.cell is None else aside._replace(cell=aside.cell - start)
        for aside in line.asides
        if aside.cell is None or start <= aside.cell < end
    )
    hidden = frozenset(index - start for index in line.hidden if start <= index < end)
    return Cells(line.number, line.cells[start:end], tuple(asides), hidden)


def _without_sum(block: Block) -> Block:
    """Drops a last line that adds up the others."""
    *rest, last = block.lines
    words = [cell for cell in last.filled if re.search(r"[^\W\d]", cell) and cell[0] != "="]
    is_sum = rest and words and fold(words[0]).rstrip(":") in TOTAL
    return block._replace(lines=rest) if is_sum else block


def _with_seasons_marked(block: Block) -> Block:
    """Marks seasons in the further languages, if the header has more than one of them."""
    if (index := header_index(block)) is None:
        return block
    header = block.lines[index].cells
    if sum(has_word(cell, QUARTERS | MORE_QUARTERS) for cell in header) < 2:
        return block
    marked = [f"{cell} season" if has_word(cell, MORE_QUARTERS) else cell for cell in header]
    lines = [x._replace(cells=marked) if x.cells == header else x for x in block.lines]
    return block._replace(lines=lines)


def _with_totals(block: Block) -> Block:
    """Gives numbers to a table that has chances in their place, such as 30% or a weight of 3."""
    index = header_index(block._replace(headed=block.headed or _has_chances(block.lines[1:])))
    if index is None or any(map(_heads_rolls, block.lines[index].cells)):
        return block
    header, *lines = block.lines[index:]
    width = len(header.cells)
    rows = [line.cells + [""] * (width - len(line.cells)) for line in lines]
    if all(rolls_in(row[0]) for row in rows) and not has_word(header.cells[0], CHANCE):
        return block
    titles = list(header.cells)
    for place, title in enumerate(titles):
        cells = [row[place] for row in rows]
        is_chance = has_word(title, CHANCE) or title == "%"
        if (is_chance or (season_in(title) and "%" in "".join(cells))) and (
            new := totals_for_chances(cells)
        ):
            titles[place] = title if season_in(title) else "Roll"
            for row, totals in zip(rows, new, strict=True):
                row[place] = totals
            if not season_in(title):
                break
    if titles == header.cells and all(
        r[: len(x.cells)] == x.cells for r, x in zip(rows, lines, strict=True)
    ):
        return block
    numbered = (line._replace(cells=row) for line, row in zip(lines, rows, strict=True))
    return block._replace(lines=[header._replace(cells=titles), *numbered], headed=True, prose=())


def _with_rolls_marked(block: Block) -> Block:
    """Finds numbers that stand after the weather under a heading of any kind, since they run on."""
    index = header_index(block)
    if index is None or any(place_of(cell) == "row" for cell in block.lines[index].cells):
        return block
    header, *lines = block.lines[index:]
    if len(lines) < 2 or all(rolls_in(line.cells[0]) for line in lines):
        return block
    for place, title in enumerate(header.cells):
        spans = [rolls_in("".join(line.cells[place : place + 1])) or range(0) for line in lines]
        runs_on = all(spans) and all(one.stop == other.start for one, other in pairwise(spans))
        if runs_on and not heading(title) and not season_in(title):
            cells = [*header.cells[:place], "Roll", *header.cells[place + 1 :]]
            lines = [header._replace(cells=cells), *lines]
            return block._replace(lines=lines, header_cell="Roll", prose=(title, *block.prose))
    return block


def _has_chances(lines: Sequence[Cells]) -> bool:
    return bool(lines) and all(any(cell.endswith("%") for cell in line.cells) for line in lines)


def totals_for_chances(cells: list[str]) -> list[str]:
    """Gives '1-30' and '31-100' for 30% and 70%, or nothing unless all the cells are chances."""
    typed = [
        "0" if cell in ("", *DASHES) else cell.rstrip("% ").replace(",", ".") for cell in cells
    ]
    if not all(re.fullmatch(r"\d{1,4}(\.\d{1,2})?", each) for each in typed):
        return []
    shares = list(map(Fraction, typed))
    scale = lcm(*(share.denominator for share in shares))
    return list(_spans([int(share * scale) for share in shares]))


def _spans(weights: list[int]) -> Iterator[str]:
    for weight, last in zip(weights, accumulate(weights), strict=True):
        yield f"{last - weight + 1}-{last}" if weight else "-"
