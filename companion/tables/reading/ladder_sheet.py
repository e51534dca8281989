"""A file's table onto the ladder: as it is if it has our eight rows, or else spread over them."""

import re
from collections import defaultdict
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from companion.errors import CompanionError, within
from companion.messages import Message
from companion.rules import ROWS, Marker
from companion.tables.precipitation import is_foreign_nothing
from companion.tables.reading.columns import IS_WEIRD
from companion.tables.reading.draft import SeasonDraft, TableSetDraft, natural_label, row_label
from companion.tables.reading.fields import Heading, quoted
from companion.tables.reading.found import FoundTable
from companion.tables.reading.gm_blocks import Placed
from companion.tables.reading.results import (
    Result,
    has_no_row,
    hidden_weather,
    not_a_row,
    read_settings,
    with_short_names,
)
from companion.tables.reading.rolls import rolls_in, span_text, spread
from companion.tables.reading.vocabulary import seasons_sharing
from companion.text import LONGEST_NAME, fold

_NATURAL = "natural"  # the kind of a line that has a twin for a game with no magic


class _Rolled(NamedTuple):
    result: Result
    rolls: range | None  # None for all rows
    weird: bool

    @property
    def is_weather(self) -> bool:
        """Says whether it names a weather, and is not a twin or more about another line."""
        return bool(self.result.name and self.rolls and not self.weird)


def read_ladder(
    draft: TableSetDraft, table: FoundTable, splits_seasons: bool = True
) -> list[Placed]:
    with within(quoted(table.heading)) if table.heading else nullcontext():
        return _read_table(draft, table, splits_seasons)


def _read_table(draft: TableSetDraft, table: FoundTable, splits_seasons: bool) -> list[Placed]:
    seasons: dict[str, list[_Rolled]] = defaultdict(list)
    results = (
        result._replace(season=season)
        for result in table.results
        for season in (seasons_sharing(result.season) if splits_seasons else [result.season])
    )
    for result in results:
        with within(Message("line {number}", number=result.number)):
            read_settings(draft, result)
            if result.fields:  # or it is a heading for the season, or a row left to fill in
                name = draft.season(result.season).name
                with within(name):
                    seasons[name].append(_rolled(result, seasons[name], table.layout.has("row")))
    weathers = []
    for name, lines in seasons.items():
        _refuse_hidden_weather(lines)
        weathers += _read_season(draft, draft.season(name), lines, table)
    fields = (field for lines in seasons.values() for line in lines for field in line.result.fields)
    for field, cell in fields:
        if field.field == "precipitation" and is_foreign_nothing(cell):
            draft.notes.append(
                Message("The precipitation {cell} is read as none.", cell=quoted(cell))
            )
    return weathers


def _refuse_hidden_weather(lines: list[_Rolled]) -> None:
    shown = [line.rolls for line in lines if line.rolls and line.is_weather]
    for line in lines:
        if line.result.hidden and line.rolls and not any(line.rolls[0] in r for r in shown):
            raise hidden_weather(line.result)


def _rolled(result: Result, above: list[_Rolled], numbered: bool) -> _Rolled:
    if fold(result.kind) not in (*IS_WEIRD, _NATURAL):
        raise CompanionError(
            "{kind} is not a kind of row; write mundane or weird.", kind=quoted(result.kind)
        )
    row, marked = re.subn(r"\(?(weird|(?<![a-z])w\b)\)?", "", fold(result.row))  # '3 weird', '3w'
    weird = bool(marked) or IS_WEIRD.get(fold(result.kind), True)
    if row == "all":
        return _Rolled(result, None, weird)
    if row.strip():
        if not (rolls := rolls_in(row)):
            raise not_a_row(row)
        return _Rolled(result, rolls, weird)
    if above and (weird or all(field.weird for field, _ in result.weather)):
        return _Rolled(result, above[-1].rolls, True)
    if numbered:
        raise has_no_row(result)
    number = sum(not line.weird for line in above) + 1
    return _Rolled(result, range(number, number + 1), weird)


def _read_season(
    draft: TableSetDraft, season: SeasonDraft, lines: list[_Rolled], table: FoundTable
) -> list[Placed]:
    rolls = [line.rolls for line in lines if line.rolls]
    is_ours = all(each[0] in ROWS and each[-1] in ROWS for each in rolls)
    # A table that was written for us has a column for descriptions, so a name is all name.
    longest = LONGEST_NAME if is_ours and table.layout.has_header else 0
    lines = [line._replace(result=with_short_names(line.result, longest)) for line in lines]
    with within(season.name):
        rows_of = {each: each for each in rolls} if is_ours else _fitted(lines)
    # Rolls that repeat an earlier result share its rows, and add only their notes.
    first_on = {rows: rolls for rolls, rows in reversed(rows_of.items())}
    lines = [
        line._replace(result=line.result._replace(fields=line.result.notes))
        if line.rolls in rows_of and first_on[rows_of[line.rolls]] != line.rolls
        else line
        for line in lines
    ]
    weathers: list[Placed] = []
    for line in lines:
        with within(Message("line {number}", number=line.result.number)):
            if line.rolls and line.rolls not in rows_of:
                raise CompanionError(
                    "{span_text} has no weather; give it a name.", span_text=span_text(line.rolls)
                )
            rows = rows_of[line.rolls] if line.rolls else ROWS
            _fill(season, line._replace(weird=line.weird or table.twins), rows)
        weathers += (
            Placed(
                season.name,
                cell,
                line.rolls,
                weird,
                partial(_add, season, [Marker(row, weird) for row in rows]),
            )
            for field, cell in line.result.fields
            if field.field == "name" and line.rolls and fold(line.result.kind) != _NATURAL
            for weird in [line.weird or table.twins or field.weird]
        )
    if not is_ours:
        named = [(rows_of[x.rolls], x.result.name) for x in lines if x.rolls and x.is_weather]
        in_order = sorted(named, key=lambda pair: pair[0].start)
        shown = " · ".join(f"{span_text(rows)} {name.strip()}" for rows, name in in_order)
        said = Message("{season}: its results fill the rows in order: {shown}")
        if table.twins:
            said = Message("{season}: its weird versions fill the rows in order: {shown}")
        draft.notes.append(said.given(season=season.name, shown=shown))
    return weathers


def _fitted(lines: list[_Rolled]) -> dict[range, range]:
    """Shares the ladder's rows out among the rolls of another die."""
    results = [(line.rolls, line.result) for line in lines if line.rolls and line.is_weather]
    results.sort(key=lambda pair: pair[0].start)
    for (rolls, one), (following, other) in pairwise(results):
        if following.start in rolls:
            raise CompanionError(
                "{name} and {other_name} are both on {start}; give each number one weather.",
                name=quoted(one.name),
                other_name=quoted(other.name),
                start=following.start,
            )
    alike: dict[object, list[range]] = defaultdict(list)
    for rolls, result in results:
        # A result that is listed several times need only count once.
        alike[result.weather if len(results) > len(ROWS) else rolls].append(rolls)
    if len(alike) > len(ROWS):
        raise CompanionError(
            "it has {count} different results, and there are {rows} rows; keep {rows} or fewer, "
            "from cold and wet to hot and dry. Up to {rows} rare ones can go in a column headed "
            "Weird.",
            count=len(alike),
            rows=len(ROWS),
        )
    if len(alike) < 2:
        raise CompanionError(
            "a table needs 2 to {count} weathers; give each a line.", count=len(ROWS)
        )
    shares = spread([sum(map(len, same)) for same in alike.values()])
    return {
        rolls: rows for same, rows in zip(alike.values(), shares, strict=True) for rolls in same
    }


def _fill(season: SeasonDraft, line: _Rolled, rows: range) -> None:
    fields = line.result.fields
    is_range = line.rolls is None or (len(line.rolls) > 1 and line.rolls == rows)
    if is_range and not line.weird and not any(field.field == "name" for field, _ in fields):
        for field, cell in fields:
            season.share(rows, field, cell.splitlines())
        return
    for row in rows:
        for field, cell in fields:
            if fold(line.result.kind) == _NATURAL:
                with within(natural_label(season.name, row)):
                    season.add_natural(row, field, field.value_of(cell))
                continue
            target = Marker(row, line.weird or field.weird)
            with within(row_label(season.name, target)):
                season.add(target, field, field.value_of(cell))


def _add(season: SeasonDraft, markers: list[Marker], field: Heading, value: object) -> None:
    for marker in markers:
        season.add(marker, field, value)
