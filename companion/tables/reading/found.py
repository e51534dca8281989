"""One table or list of a file, with what its titles and its header say of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from companion.errors import CompanionError
from companion.rules import ROWS
from companion.rules.formula import Formula
from companion.tables.reading.blocks import Block
from companion.tables.reading.columns import IS_WEIRD, NAME, Column, Layout, layout_of
from companion.tables.reading.fields import heading
from companion.tables.reading.results import Result, opening, results_of
from companion.tables.reading.rolls import dice_in, dice_that_fit, spans_in, without_dice
from companion.tables.reading.vocabulary import (
    ASPECTS,
    SKIES,
    WEATHER,
    WEIRD,
    are_weathers,
    beside_season,
    has_word,
    season_in,
    season_of,
)
from companion.tables.reading.walks import WrittenWalk

_LONGEST_LISTED = 5  # words; a list of longer items is taken for prose
_SHORTEST_LIST = 4
_CHECK = "d12"  # which may head a ladder's rows


@dataclass(eq=False)
class FoundTable:
    block: Block
    layout: Layout
    walk: WrittenWalk | None = None
    has_own_title: bool = True  # no other table stands under the same heading
    column: str = ""  # if it is one of several that the block has, as for each climate
    season: str = ""
    twins: bool = False  # all of its weather is weird

    @property
    def heading(self) -> str:
        return without_dice(self.block.titles[-1]) if self.block.titles else ""

    @property
    def name_column(self) -> str:
        return next((c.title for c in self.layout.columns if c.field == NAME and not c.season), "")

    @cached_property
    def title(self) -> str:
        """Gives the name that it goes by, and by which other tables lead to it."""
        is_telling = self.has_own_title and not season_of(self.heading)
        if has_word(self.name_column, ASPECTS) and has_word(self.heading, WEATHER):
            is_telling = False
        titles = (self.column, self.heading if is_telling else "", self.name_column, self.heading)
        return without_dice(next(filter(None, titles), ""))

    @cached_property
    def results(self) -> list[Result]:
        return list(results_of(self.layout, self.season))

    @cached_property
    def _readable(self) -> list[Result]:
        """Gives its results, or none if it has a fault, which is told only if it is taken."""
        with suppress(CompanionError):
            return self.results
        return []

    @cached_property
    def names(self) -> list[str]:
        """Lists the cells that name its weather, leaving out those that are hidden."""
        return [result.name for result in self._readable if result.name]

    @cached_property
    def openings(self) -> set[str]:
        return set(map(opening, self.names))

    @cached_property
    def is_numbered(self) -> bool:
        return self.layout.has("row")

    @property
    def has_own_seasons(self) -> bool:
        return bool(self.layout.seasons) or self.layout.has("season")

    @property
    def has_twins(self) -> bool:
        return any(column.field and column.field.weird for column in self.layout.columns)

    @property
    def is_weird(self) -> bool:
        return has_word(self.heading, WEIRD) and not self.has_twins

    @property
    def can_be_rolled(self) -> bool:
        """Tells a table or a list of names from a paragraph or a few remarks."""
        lengths = [len(opening(name).split()) for name in self.names]
        is_list = len(lengths) >= _SHORTEST_LIST and median(lengths) <= _LONGEST_LISTED
        return self.is_numbered or is_list or bool(self.formula(len(lengths)))

    @cached_property
    def totals(self) -> set[int]:
        spans = (span for result in self._readable for span in spans_in(result.row))
        return {end for span in spans for end in (span[0], span[-1])}

    def formula(self, count: int = 0, season: str = "") -> Formula | None:
        """Finds the dice that its header names, or else nearby dice that fit its numbers.

        A list has no numbers, so dice fit it if they have `count` totals.
        """
        ours = (c for c in self.layout.columns if c.place == "row" and c.season in ("", season))
        if named := next((dice for column in ours for dice in dice_in(column.title)), None):
            return named
        headers = (column.title for column in self.layout.columns)
        texts = (*headers, *self.block.titles[-1:], *self.block.prose, *self.block.titles)
        if self.is_numbered:
            return dice_that_fit(texts, self.totals)
        return next(
            (dice for text in texts for dice in dice_in(text) if len(dice.ways) == count), None
        )

    @property
    def is_ladder(self) -> bool:
        """Says whether it was written for our eight rows: it is numbered so, or is a bare list."""
        if self.walk:
            return False
        if self.is_numbered and self.totals.issubset(ROWS):
            # On its own dice, as with '5 or less' and '6+', a table reaches only some of our rows.
            dice = self.formula()
            return self.totals >= {ROWS[0], ROWS[-1]} or not dice or str(dice) == _CHECK
        named = Counter(
            r.season
            for r in self._readable
            if r.name and not IS_WEIRD.get(r.kind.lower(), True) and "weird" not in r.row.lower()
        )
        most = max(named.values(), default=0)
        if self.formula(most):
            return False
        has_twins = self.has_twins or self.layout.has("kind")
        return (has_twins and most <= len(ROWS)) or (
            not self.is_numbered and set(named.values()) == {len(ROWS)}
        )

    def by_column(self, index: int, rivals: Sequence[int] = ()) -> "FoundTable":
        """Makes the table whose weather is in another column. Its rivals are emptied."""
        columns = [
            Column(column.title, field=NAME) if place == index else _less_a_name(column)
            for place, column in enumerate(self.layout.columns)
        ]
        dropped = set(rivals) - {index}
        lines = [
            line._replace(cells=["" if n in dropped else cell for n, cell in enumerate(line.cells)])
            for line in self.layout.lines
        ]
        layout = self.layout._replace(columns=columns, lines=lines)
        return replace(self, layout=layout, column=columns[index].title)

    def by_season_columns(self) -> "FoundTable":
        """Takes the weather from a column for each season, though another is headed Weather."""
        columns = self.layout.columns
        seasons = {n: season_in(columns[n].title) for n in self.open_columns if self.cells(n)}
        if self.has_own_seasons or len(set(seasons.values()) - {""}) < 2:
            return self
        if any(beside_season(columns[n].title) for n, season in seasons.items() if season):
            return self  # such as 'Winter travel'
        retyped = [
            Column(column.title, field=NAME, season=seasons[place])
            if seasons.get(place)
            else _less_a_name(column)
            for place, column in enumerate(columns)
        ]
        return replace(self, layout=self.layout._replace(columns=retyped))

    def cells(self, index: int) -> list[str]:
        shown = (line for line in self.layout.lines if index not in line.hidden)
        return [cell for line in shown for cell in line.cells[index : index + 1] if cell]

    @property
    def open_columns(self) -> list[int]:
        """Lists the columns that could hold the weather, since their headings are not ours."""
        return [
            index
            for index, column in enumerate(self.layout.columns)
            if not column.season and column.title and not heading(column.title)
            if column.is_unknown or column.field == NAME
        ]

    @property
    def lands(self) -> list[int]:
        """Lists the columns from which the GM has to choose, as when each climate has one."""
        if self.has_own_seasons:
            return []
        titles = [column.title for column in self.layout.columns]
        rivals = [n for n in self.open_columns if not has_word(titles[n], ASPECTS | WEATHER)]
        samples = {index: self.cells(index)[:30] for index in rivals}
        lands = [
            index
            for index, cells in samples.items()
            if are_weathers(cells, [c for n in rivals if n != index for c in samples[n]])
            or (cells and 2 * sum(map(_has_sky, cells)) >= len(cells))
        ]
        return rivals if len(lands) > 1 else []


def _less_a_name(column: Column) -> Column:
    return column._replace(field=column.as_notes()) if column.field == NAME else column


def _has_sky(cell: str) -> bool:
    return len(cell.split()) <= _LONGEST_LISTED + 1 and has_word(cell, SKIES)


def found_in(
    blocks: Sequence[tuple[Block, WrittenWalk | None]], strict: bool = True
) -> Iterator[FoundTable]:
    """Lays out each block. If `strict`, a file's only block has to be a table."""
    uses = Counter(block.titles for block, _ in blocks if len(block.lines[0].cells) > 1)
    is_alone = strict and len(blocks) == 1
    for block, walk in blocks:
        try:
            layout = layout_of(block)
        except CompanionError:
            if is_alone:
                raise
            continue  # a note holds many things that are not weather
        if len(layout.lines) > 1 or is_alone or layout.has("row"):
            season = next(filter(None, map(season_of, reversed(block.titles))), "")
            yield FoundTable(block, layout, walk, uses[block.titles] < 2, season=season)
