"""Which of a file's tables and lists are the weather, and for which seasons."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, zip_longest
from typing import NamedTuple

from companion.errors import CompanionError
from companion.messages import _, plural
from companion.tables.reading.blocks import Block, Cells
from companion.tables.reading.columns import NAME, Layout, header_index, layout_of, place_of
from companion.tables.reading.fields import quoted
from companion.tables.reading.rolls import rolls_in
from companion.tables.reading.vocabulary import (
    QUARTERS,
    SKIES,
    WEATHER,
    WEIRD,
    are_weathers,
    has_word,
    is_private,
    season_in,
)
from companion.text import fold, some_of


class Picked(NamedTuple):
    layout: Layout
    title: str = ""  # if the file has others
    season: str = ""  # for lines that name none
    twins: bool = False  # all of its weather is weird


class _Candidate(NamedTuple):
    layout: Layout
    titles: tuple[str, ...]

    @property
    def title(self) -> str:
        return (
            self.titles[-1]
            if self.titles
            else _("line {number}", number=self.layout.lines[0].number)
        )

    @property
    def season(self) -> str:
        return next(filter(None, map(season_in, reversed(self.titles))), "")

    @property
    def header(self) -> list[str]:
        return [fold(column.title) for column in self.layout.columns]

    @property
    def has_own_seasons(self) -> bool:
        return bool(self.layout.seasons) or self.layout.has("season")

    @property
    def is_weird(self) -> bool:
        twins = any(column.field and column.field.weird for column in self.layout.columns)
        return has_word(self.title, WEIRD) and not twins

    @property
    def names(self) -> list[str]:
        places = [index for index, each in enumerate(self.layout.columns) if each.field == NAME]
        lines = self.layout.lines
        return [" ".join(line.cells[n] for n in places if n < len(line.cells)) for line in lines]

    def likelihood(self) -> tuple[bool, ...]:
        """The signs that it is the weather table, surest first."""
        lines, numbered = self.layout.lines, self.layout.has("row")
        reads_so = 3 * sum(has_word(name[:60], SKIES) for name in self.names) >= len(lines)
        headed_so = any(has_word(title, WEATHER) for title in self.header)
        titled_so = any(has_word(title, WEATHER) for title in self.titles)
        return (
            reads_so or headed_so or titled_so or bool(self.season),
            numbered and (reads_so or headed_so or self.has_own_seasons),
            self.has_own_seasons or bool(self.season),
            reads_so,
            numbered or len(lines) == 8,
            headed_so,
        )


def set_apart(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """Parts the blocks that may be the weather from those that are hidden or titled as the GM's.

    A file may have its only weather table under a title such as 'GM notes', which then counts.
    """
    shown = [block for block in blocks if block.lines and not block.hidden]
    # A title over the whole file sets nothing apart.
    uses = Counter(title for block in shown for title in set(block.titles))
    private = {title for title, count in uses.items() if count < len(shown) and is_private(title)}
    titled = [block for block in shown if private.intersection(block.titles)]
    others = [block for block in shown if block not in titled]
    if not titled or not any(each.likelihood()[0] for each in _candidates(others)):
        others, titled = shown, []
    return others, titled + [block for block in blocks if block.hidden]


def picked(blocks: list[Block]) -> tuple[list[Picked], list[str]]:
    """The weather tables, and the titles of the others."""
    parts = [part for block in blocks if block.lines for part in _sections(_upright(block))]
    if len(parts) == 1:
        return [Picked(layout_of(parts[0]))], []
    candidates = list(_candidates(parts))
    if not candidates:
        raise CompanionError("there is no table or list in it; give each weather a line.")
    mundane = [each for each in candidates if not each.is_weird] or candidates
    best = max(mundane, key=_Candidate.likelihood)
    chosen = _with_other_seasons(best, mundane) if best.season else _alone(best, mundane)
    seasons = [each.season if len(chosen) > 1 else "" for each in chosen]
    found = [
        Picked(each.layout, each.title, season or _invented(each, chosen))
        for each, season in zip(chosen, seasons, strict=True)
    ]
    for above, twin in pairwise(candidates):
        if twin not in mundane and not best.has_own_seasons:
            owners = [each for each in found if each.season in ("", twin.season)]
            owners = owners or [each for each in found if each.layout is above.layout]
            found += [Picked(twin.layout, twin.title, each.season, True) for each in owners[:1]]
    used = [each.layout for each in found]
    left = [each for each in candidates if each.layout not in used and each.layout.has("row")]
    return found, [each.title for each in left]


def _candidates(blocks: list[Block]) -> Iterator[_Candidate]:
    for block in blocks:
        with suppress(CompanionError):  # a note holds many things that are not weather
            if len((layout := layout_of(block)).lines) > 1:
                yield _Candidate(layout, block.titles)


def _with_other_seasons(best: _Candidate, candidates: list[_Candidate]) -> list[_Candidate]:
    """The likeliest table of each season, and other weather under a title of the same rank."""
    alike = [each for each in candidates if each.layout.has("row") == best.layout.has("row")]
    chosen = []
    for season in dict.fromkeys(each.season for each in alike if each.season):
        rivals = [each for each in alike if each.season == season]
        chosen += _alone(max(rivals, key=_Candidate.likelihood), rivals)
    known = [name for each in chosen for name in each.names]
    return [
        each
        for each in alike
        if each in chosen
        or (
            not each.season
            and (each.header, each.titles[:-1]) == (best.header, best.titles[:-1])
            and each.likelihood()[3:] == best.likelihood()[3:]
            and not has_word(each.title, WEATHER)
            and are_weathers(each.names, known)
        )
    ]


def _invented(one: _Candidate, chosen: list[_Candidate]) -> str:
    return one.title if len(chosen) > 1 else ""


def _alone(best: _Candidate, candidates: list[_Candidate]) -> list[_Candidate]:
    rivals = [each for each in candidates if each.likelihood() == best.likelihood()]
    if len(rivals) > 1 and not all(each.layout.has("season") for each in rivals):
        raise CompanionError(
            plural(
                "{count} table could be the weather ({names}); keep one to a file, or title each "
                "with its season, such as 'Summer' or 'Mud season'.",
                "{count} tables could be the weather ({names}); keep one to a file, or title each "
                "with its season, such as 'Summer' or 'Mud season'.",
                len(rivals),
                names=some_of(quoted(rival.title) for rival in rivals),
            )
        )
    return rivals


def _upright(block: Block) -> Block:
    """A table that has its numbers along the top is turned to have them down the side."""
    top, *rest = block.lines
    is_turned = len(top.cells) > 3 and all(map(rolls_in, top.cells[1:]))
    if not is_turned or not rest or any(rolls_in(line.cells[0]) for line in block.lines):
        return block
    across = zip_longest(["Roll", *top.cells[1:]], *(line.cells for line in rest), fillvalue="")
    return block._replace(
        lines=[_turned(block, index, list(cells)) for index, cells in enumerate(across)]
    )


def _turned(block: Block, column: int, cells: list[str]) -> Cells:
    lines = list(enumerate(block.lines))
    asides = (a._replace(cell=n) for n, line in lines for a in line.asides if a.cell == column)
    hidden = (n for n, line in lines if column in line.hidden)
    return Cells(block.lines[0].number, cells, tuple(asides), frozenset(hidden))


def _sections(block: Block) -> list[Block]:
    """A sheet may have each season under a line that holds only its name."""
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
        section = Block(lines[start + 1 : end], (*block.titles, lines[start].filled[0]))
        if header_index(section) is None:
            section = section._replace(lines=header + section.lines)
        sections.append(section)
    return sections


def _is_season(title: str) -> bool:
    """'Summer' and 'Wet season', but not 'Summer Rain' or 'Dry'."""
    said = fold(title)
    is_quarter = has_word(said, QUARTERS) and not has_word(said, SKIES)
    return bool(season_in(said)) and (is_quarter or "season" in said)
