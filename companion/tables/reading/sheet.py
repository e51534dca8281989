"""Blocks of cells into a draft. Whatever format they came from, these are the only rules."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from companion.errors import CompanionError, within
from companion.messages import Message
from companion.rules import ROWS, Marker
from companion.tables.gm_notes import all_notes, gm_columns
from companion.tables.model import TableSet
from companion.tables.precipitation import is_foreign_nothing, is_understood
from companion.tables.reading.blocks import Block, check_size
from companion.tables.reading.columns import DASHES, IS_WEIRD, NAME, TWIN, Layout
from companion.tables.reading.draft import SeasonDraft, TableSetDraft, row_label
from companion.tables.reading.fields import LISTS, heading, nearest_field, quoted
from companion.tables.reading.gm_blocks import Placed, add_as_notes
from companion.tables.reading.measures import yes_or_no
from companion.tables.reading.picking import Picked, picked, set_apart
from companion.tables.reading.results import Result, results_of, with_short_names
from companion.tables.reading.rolls import rolls_in, span_text, spread
from companion.tables.reading.vocabulary import WEATHER, has_word, is_private, season_in
from companion.text import LONGEST_NAME, fold, some_of


class _Rolled(NamedTuple):
    result: Result
    rolls: range | None  # None for all rows
    weird: bool

    @property
    def is_weather(self) -> bool:
        """Rather than a twin, or more about a weather that another line names."""
        return bool(self.result.name and self.rolls and not self.weird)


def read_blocks(draft: TableSetDraft, blocks: list[Block]) -> None:
    check_size(blocks)
    shown, kept_back = set_apart(blocks)
    tables, others = picked(shown)
    weathers: list[Placed] = []
    for table in tables:
        if table.title:
            with within(quoted(table.title)):
                weathers += _read_table(draft, table)
        else:
            weathers += _read_table(draft, table)
    for block in kept_back:
        if not add_as_notes(block, weathers):
            title = quoted(block.titles[-1])
            draft.notes.append(
                Message("{title} is left out, since it is yours and names no weather.", title=title)
            )
    if others:
        draft.notes.append(
            Message(
                "The weather is from {names}. Left out: {others}.",
                names=some_of(quoted(table.title) for table in tables),
                others=some_of(map(quoted, others)),
            )
        )


def kept_for_gm(tables: TableSet) -> Iterator[Message]:
    """Says what has gone into the GM's notes."""
    for column in gm_columns(tables):
        title, near = quoted(column), nearest_field(column)
        if near and near != "notes" and not heading(column) and not is_private(column):
            yield (
                Message(
                    "{title} is kept in your notes, which players never see. If it is the {near}, "
                    "head it so.",
                    title=title,
                    near=near,
                )
            )
        else:
            yield Message("{title} is kept in your notes, which players never see.", title=title)
    if example := next((quoted(note.text) for note in all_notes(tables) if not note.column), ""):
        yield (
            Message(
                "Text that is hidden or marked as yours, such as {example}, is kept in your "
                "notes, which players never see.",
                example=example,
            )
        )


def _read_table(draft: TableSetDraft, table: Picked) -> list[Placed]:
    seasons: dict[str, list[_Rolled]] = defaultdict(list)
    for result in results_of(table.layout, table.season):
        with within(Message("line {number}", number=result.number)):
            _read_settings(draft, result)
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
    draft.notes += _guesses(table.layout)
    return weathers


def _guesses(layout: Layout) -> Iterator[Message]:
    """Says which columns are shown to players, or kept back, on no more than a guess."""
    for column in layout.columns:
        title = quoted(column.title)
        is_plain = heading(column.title) or has_word(column.title, WEATHER)
        if column.season and column.field == NAME and not season_in(column.title):
            yield Message(
                "The column {title} is read as a season, so players see its weather.", title=title
            )
        elif column.field == NAME and column.title and not (column.season or is_plain):
            yield Message(
                "The names of the weather, which players see, are from the column {title}.",
                title=title,
            )
        elif column.field == TWIN and not column.title:
            yield Message(
                "The column with no heading is read as the weird twins, which players see."
            )
        elif column.is_unknown and not column.season and 0 < len(layout.seasons) < 4:
            yield Message(
                "If the column {title} is a season, add the word 'season' to its heading.",
                title=title,
            )
    if numbers := [str(line.number) for line in layout.lines if line.is_hidden]:
        hidden = some_of(numbers)
        yield Message(
            "These lines are hidden, so they count as your notes and not as weather: {hidden}.",
            hidden=hidden,
        )


def _refuse_hidden_weather(lines: list[_Rolled]) -> None:
    """A row may be hidden as a secret or only by a filter, and the table needs a weather there."""
    shown = [line.rolls for line in lines if line.rolls and line.is_weather]
    for line in lines:
        if line.result.hidden and line.rolls and not any(line.rolls[0] in r for r in shown):
            raise CompanionError(
                "line {number} is hidden, and no other line has a weather for its row; unhide it "
                "if players may see it, or else delete it.",
                number=line.result.number,
            )


def _read_settings(draft: TableSetDraft, result: Result) -> None:
    if result.covers:
        draft.season(result.season).cover(result.covers)
    if result.begins and fold(result.begins) not in DASHES:
        draft.season(result.season).begin(result.begins)
    if result.drift and fold(result.drift) not in DASHES:
        draft.drifts = yes_or_no(result.drift, "drift")


def _rolled(result: Result, above: list[_Rolled], numbered: bool) -> _Rolled:
    if fold(result.kind) not in IS_WEIRD:
        raise CompanionError(
            "{kind} is not a kind of row; write mundane or weird.", kind=quoted(result.kind)
        )
    row, marked = re.subn(r"\(?(weird|(?<![a-z])w\b)\)?", "", fold(result.row))  # '3 weird', '3w'
    weird = bool(marked) or IS_WEIRD[fold(result.kind)]
    if row == "all":
        return _Rolled(result, None, weird)
    if row.strip():
        if not (rolls := rolls_in(row)):
            raise CompanionError(
                "{row} is not a row; write a number, or a range as 3-4.", row=quoted(row)
            )
        return _Rolled(result, rolls, weird)
    if above and (weird or all(field.weird for field, _ in result.weather)):
        return _Rolled(result, above[-1].rolls, True)
    if numbered:
        raise CompanionError(
            "{fields} has no row; put its number under Row.", fields=quoted(result.fields[0][1])
        )
    number = sum(not line.weird for line in above) + 1
    return _Rolled(result, range(number, number + 1), weird)


def _read_season(
    draft: TableSetDraft, season: SeasonDraft, lines: list[_Rolled], table: Picked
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
            Placed(season, cell, line.rolls, [Marker(row, weird) for row in rows])
            for field, cell in line.result.fields
            if field.field == "name" and line.rolls
            for weird in [line.weird or table.twins or field.weird]
        )
        draft.doubts += _odd_precipitation(season, line, rows)
    if not is_ours:
        named = [(rows_of[x.rolls], x.result.name) for x in lines if x.rolls and x.is_weather]
        in_order = sorted(named, key=lambda pair: pair[0].start)
        shown = " · ".join(f"{span_text(rows)} {name.strip()}" for rows, name in in_order)
        said = Message("{season}: its results fill the rows in order: {shown}")
        if table.twins:
            said = Message("{season}: its twins fill the rows in order: {shown}")
        draft.notes.append(said.given(season=season.name, shown=shown))
    return weathers


def _fitted(lines: list[_Rolled]) -> dict[range, range]:
    """The rows for each roll of another die."""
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
            target = Marker(row, line.weird or field.weird)
            with within(row_label(season.name, target)):
                season.add(target, field, cell.splitlines() if field.field in LISTS else cell)


def _odd_precipitation(season: SeasonDraft, line: _Rolled, rows: range) -> list[Message]:
    """Anything at all may fall in weird weather."""
    return [
        Message(
            "{row_label}: {cell} is no precipitation that we know; write rain, snow or hail, or "
            "none if nothing falls. Until then it counts as something else that falls.",
            row_label=row_label(season.name, Marker(rows[0])),
            cell=quoted(cell),
        )
        for field, cell in line.result.fields
        if field.field == "precipitation" and rows and not (line.weird or field.weird)
        if not is_understood(cell)
    ]
