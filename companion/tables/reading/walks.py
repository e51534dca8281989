"""Tables in which the next weather depends on the last: ladders, hex flowers and grids."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from companion.messages import Message
from companion.rules.formula import MOST_DICE, Formula, formula_in
from companion.tables.dice_model import DIRECTIONS, FLOWER, Step
from companion.tables.reading.blocks import Block, Cells
from companion.tables.reading.fields import quoted
from companion.tables.reading.moves import along_in, point_in, stays
from companion.tables.reading.reshaping import totals_for_chances
from companion.tables.reading.results import opening
from companion.tables.reading.rolls import dice_that_fit, rolls_in, spans_in

_COLUMNS = [3, 4, 5, 4, 3]
# A flower that is drawn in rows is ours, mirrored along its diagonal.
_MIRRORED = {"e": "s", "w": "n", "se": "se", "nw": "nw", "ne": "sw", "sw": "ne"}
# Flowers are usually numbered from 1 at the bottom to 19 at the top, and from left to right.
_FROM_THE_BOTTOM = sorted(FLOWER, key=lambda cell: (-2 * cell[1] - cell[0], cell[0]))
_WRAPS = r"(?i)(?<!not )(?<!n't )(?<!no )\bwrap|opposite (?:side|edge)"

Change = tuple[str, range, str]  # the last weather, some totals, and the next weather


class WrittenWalk(NamedTuple):
    kind: Literal["flower", "ladder"]
    formula: Formula
    steps: tuple[Step, ...] = ()
    own_steps: tuple[tuple[Step, ...], ...] = ()  # from each result
    wraps: bool = False
    fault: Message | None = None  # which is told only if it is taken for the weather


def with_walks(blocks: list[Block]) -> list[tuple[Block, WrittenWalk | None]]:
    """Joins the blocks of each walk into one, which lists its weather from 1."""
    found: dict[int, tuple[Block, WrittenWalk | None]] = {
        n: (b, None) for n, b in enumerate(blocks)
    }
    plain = {n: b for n, b in enumerate(blocks) if not any(line.hidden for line in b.lines)}
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for place, block in plain.items():
        if walk := _grid(block):
            found[place] = walk
        elif moves := _moves(block):
            near = sorted(plain.keys() - {place}, key=lambda other: abs(other - place))[:4]
            walks = ((n, _moved_along(plain[n], block, moves)) for n in near)
            if pair := next(((n, walk) for n, walk in walks if walk), None):
                found[pair[0]] = pair[1]
                found.pop(place, None)
        elif block.titles and _numbered(block):
            groups[block.titles[:-1]].append(place)
    for places in groups.values():
        used, changes = _table_for_each({place: blocks[place] for place in places})
        if used:
            first = blocks[used[0]]
            heads = tuple(first.lines[0].cells[:1])
            whole = first._replace(titles=first.titles[:-1], prose=(*heads, *first.prose))
            found = {place: each for place, each in found.items() if place not in used[1:]}
            found[used[0]] = _from_changes(whole, changes)
    return list(found.values())


def _numbered(block: Block) -> list[tuple[range, str]]:
    """Gives the totals and the first cell of each line, or nothing if it is no such table."""
    lines = [line.filled for line in block.lines]
    body = lines[1:] if not spans_in(lines[0][0]) else lines
    if not all(len(cells) > 1 and spans_in(cells[0]) for cells in body):
        return []
    return [(span, cells[1]) for cells in body for span in spans_in(cells[0])]


def _dice(block: Block, spans: Iterable[range]) -> Formula:
    """Finds the dice that are named nearby, or else those that fit the totals."""
    totals = {end for span in spans for end in (span[0], span[-1])}
    texts = (*block.lines[0].cells, *block.titles[::-1], *block.prose)
    named = dice_that_fit(texts, totals) or formula_in(block.lines[0].filled[0])
    count = min(max(min(totals), 1), MOST_DICE)
    return named or formula_in(f"{count}d{max(totals) // count}") or Formula(((6, 1),))


def _listing(block: Block, header: list[str], lines: Iterable[Cells]) -> Block:
    """Makes a table whose first column numbers some lines from 1."""
    numbered = (
        line._replace(
            cells=[str(number), *line.cells],
            asides=tuple(aside._replace(cell=None) for aside in line.asides),
        )
        for number, line in enumerate(lines, 1)
    )
    head = Cells(block.lines[0].number, ["Row", "Name", *header])
    return block._replace(lines=[head, *numbered], headed=True)


def _from_changes(
    block: Block, changes: list[Change], header: Sequence[str] = (), lines: Sequence[Cells] = ()
) -> tuple[Block, WrittenWalk]:
    states = list(dict.fromkeys(last for last, _, _ in changes))
    own_steps = tuple(
        tuple(
            Step(span[0], span[-1], to=states.index(to)) for at, span, to in changes if at == each
        )
        for each in states
    )
    lines = lines or [Cells(block.lines[0].number, [state]) for state in states]
    dice = _dice(block, (span for _, span, _ in changes))
    faults = (
        Message(
            "after {weather}, give {total} one weather to lead to.",
            weather=quoted(state),
            total=total,
        )
        for state, steps in zip(states, own_steps, strict=True)
        for total in dice.ways
        if sum(step.first <= total <= step.last for step in steps) != 1
    )
    walk = WrittenWalk("ladder", dice, own_steps=own_steps, fault=next(faults, None))
    return _listing(block, list(header), lines), walk


def _state_in(title: str, states: dict[str, str]) -> str:
    """Finds the weather that a heading such as 'After rain' names."""
    words = " ".join(re.findall(r"\w+", title.casefold()))
    named = [key for key in states if key and f" {key} " in f" {words} "]
    return states[max(named, key=len)] if named else ""


def _grid(block: Block) -> tuple[Block, WrittenWalk] | None:
    """Reads a table with a line or a column for each weather that there may have been."""
    header, *body = block.lines
    if len(body) < 2 or not 2 < len(header.cells) <= 40:
        return None
    across = [list(cells) for cells in zip_longest(*(x.cells for x in body), fillvalue="")]
    if len(across) != len(header.cells):
        return None
    if all(map(spans_in, across[0])):
        changes = _column_for_each(header.cells, across)
    else:
        is_list = len(across) == 3 and all(map(spans_in, across[1]))
        changes = _in_a_list(across) if is_list else []
    return _from_changes(block, changes) if changes else _line_for_each(block, across[0])


def _column_for_each(header: list[str], across: list[list[str]]) -> list[Change]:
    states = {opening(c): c for cells in across[1:] for c in cells if c and not stays(c)}
    lasts = [_state_in(title, states) for title in header[1:]]
    if sorted(lasts) != sorted(states.values()):
        return []
    return [
        (last, span, states.get(opening(cell), last))
        for last, cells in zip(lasts, across[1:], strict=True)
        for totals, cell in zip(across[0], cells, strict=True)
        for span in spans_in(totals)
    ]


def _in_a_list(across: list[list[str]]) -> list[Change]:
    states, last, changes = {opening(c): c for c in across[0] if c}, "", []
    for first, totals, cell in zip(*across, strict=True):
        last = states.get(opening(first), last)
        if not last or not (stays(cell) or opening(cell) in states):
            return []
        changes += [(last, span, states.get(opening(cell), last)) for span in spans_in(totals)]
    return changes


def _line_for_each(block: Block, lasts: list[str]) -> tuple[Block, WrittenWalk] | None:
    header, *body = block.lines
    states = {opening(name): name for name in lasts}
    nexts = {n: to for n, t in enumerate(header.cells) if n and (to := _state_in(t, states))}
    if sorted(nexts.values()) != sorted(lasts):
        return None
    changes = []
    for last, line in zip(lasts, body, strict=True):
        cells = [line.cells[n] if n < len(line.cells) else "" for n in nexts]
        cells = totals_for_chances(cells) if "%" in "".join(cells) else cells
        pairs = zip(nexts.values(), cells, strict=False)
        changes += [(last, span, to) for to, cell in pairs for span in spans_in(cell)]
    if {last for last, _, _ in changes} != set(lasts):
        return None

    def rest(line: Cells) -> Cells:
        return line._replace(cells=[cell for n, cell in enumerate(line.cells) if n not in nexts])

    return _from_changes(block, changes, rest(header).cells[1:], list(map(rest, body)))


def _table_for_each(blocks: dict[int, Block]) -> tuple[list[int], list[Change]]:
    """Reads tables that are each titled with a weather, and that list only those weathers."""
    if not 2 <= len(blocks) <= 40:
        return [], []
    results = {place: _numbered(block) for place, block in blocks.items()}
    states = {opening(c): c for each in results.values() for _, c in each if not stays(c)}
    lasts = {n: last for n, b in blocks.items() if (last := _state_in(b.titles[-1], states))}
    changes = [
        (last, span, states.get(opening(cell), last))
        for place, last in lasts.items()
        for span, cell in results[place]
    ]
    is_closed = {to for _, _, to in changes} <= set(lasts.values())
    is_walk = is_closed and len(set(lasts.values())) == len(lasts) > 1
    return (list(lasts), changes) if is_walk else ([], [])


def _moves(block: Block) -> list[tuple[range, str]]:
    """Reads a table that only says where the marker goes."""
    turned = block._replace(lines=[x._replace(cells=x.filled[1::-1]) for x in block.lines])
    for moves in map(_numbered, (block, turned)):
        for read in (point_in, along_in):
            only_moves = all(stays(cell) or read(cell) for _, cell in moves)
            if only_moves and sum(not stays(cell) for _, cell in moves) > 1:
                return moves
    return []


def _moved_along(
    weather: Block, table: Block, moves: list[tuple[range, str]]
) -> tuple[Block, WrittenWalk] | None:
    """Makes a walk of some weather and a table of moves, if they suit each other."""
    dice = _dice(table, (span for span, _ in moves))
    going = [(span, cell) for span, cell in moves if not stays(cell)]
    wraps = bool(re.search(_WRAPS, " ".join((*weather.prose, *table.prose))))
    if len({point_in(cell) for _, cell in going} - {""}) == len(DIRECTIONS):
        return _flower(weather, going, WrittenWalk("flower", dice, wraps=wraps))
    header, lines = _entries(weather)
    alongs = [along for _, cell in going if (along := along_in(cell))]
    if len(lines) < 3 or len(alongs) < len(going) or _moves(weather):
        return None
    names = [line.cells[0] for line in lines]
    steps = tuple(
        Step(span[0], span[-1], by=along.by(names))
        for (span, _), along in zip(going, alongs, strict=True)
    )
    return _listing(weather, header, lines), WrittenWalk("ladder", dice, steps, wraps=wraps)


def _entries(block: Block) -> tuple[list[str], list[Cells]]:
    """Gives a list's further headings, and its lines without their numbers."""
    top = block.lines[0]
    has_header = block.headed or (len(top.cells) > 1 and not rolls_in(top.cells[0]))
    lines = block.lines[has_header:]
    numbers = [rolls_in(line.cells[0]) for line in lines]
    is_numbered = all(numbers) and all(len(line.cells) > 1 for line in lines)
    if is_numbered and any(len(number or ()) > 1 for number in numbers):
        return [], []  # it has dice of its own
    header = top.cells[is_numbered + 1 :] if has_header else []
    return header, [line._replace(cells=line.cells[is_numbered:]) for line in lines]


def _flower(
    block: Block, going: list[tuple[range, str]], walk: WrittenWalk
) -> tuple[Block, WrittenWalk] | None:
    points = [point_in(cell) for _, cell in going]
    is_in_rows = "e" in points
    if set(points) != set(_MIRRORED if is_in_rows else DIRECTIONS):
        return None
    header, lines = _entries(block)
    if drawn := list(_drawn(block, is_in_rows)):
        header, lines = [], drawn
    elif len(lines) != len(FLOWER):
        return None
    else:
        if all(rolls_in(line.cells[0]) for line in block.lines[-len(FLOWER) :]):
            numbers = [int(re.findall(r"\d+", x.cells[0])[0]) for x in block.lines[-len(FLOWER) :]]
            lines = [line for _, line in sorted(zip(numbers, lines, strict=True))]
        if not is_in_rows:
            lines = [lines[_FROM_THE_BOTTOM.index(cell)] for cell in FLOWER]
    steps = tuple(
        Step(span[0], span[-1], direction=_MIRRORED[point] if is_in_rows else point)
        for (span, _), point in zip(going, points, strict=True)
    )
    return _listing(block, header, lines), walk._replace(steps=steps)


def _drawn(block: Block, is_in_rows: bool) -> Iterator[Cells]:
    """Gives the cells of a flower that is drawn in a table, in five rows or five columns."""
    for lines in (block.lines, block.lines[1:]):
        rows = [line.cells for line in lines]
        runs = rows if is_in_rows else zip_longest(*rows, fillvalue="")
        filled = [cells for run in runs if (cells := list(filter(None, run)))]
        if list(map(len, filled)) == _COLUMNS:
            names = (re.sub(r"^\d+[.:)]? ", "", cell) for cells in filled for cell in cells)
            yield from (Cells(lines[0].number, [name]) for name in names)
            return
