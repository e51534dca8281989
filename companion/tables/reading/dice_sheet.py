"""A file's tables into dice tables, which keep their author's odds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.errors import CompanionError, within
from companion.messages import Message
from companion.rules import ROWS
from companion.rules.formula import Formula, formula_in
from companion.tables.dice_checks import MOST_TABLES
from companion.tables.dice_model import Shift
from companion.tables.precipitation import means_nothing
from companion.tables.reading.columns import DASHES, IS_WEIRD, NAME, Column
from companion.tables.reading.dice_draft import DiceDraft, ResultDraft
from companion.tables.reading.dice_words import warming_in
from companion.tables.reading.draft import SeasonDraft, TableSetDraft
from companion.tables.reading.fields import heading, notes_under, quoted
from companion.tables.reading.found import FoundTable
from companion.tables.reading.gm_blocks import Placed
from companion.tables.reading.links import sub_tables
from companion.tables.reading.results import (
    Result,
    has_no_row,
    hidden_weather,
    not_a_row,
    read_settings,
)
from companion.tables.reading.rolls import open_ended, spans_in
from companion.tables.reading.vocabulary import ASPECTS, SKIES, has_word, seasons_sharing
from companion.text import fold, listed

Lines = dict[FoundTable, list[Result]]


def read_dice(
    draft: TableSetDraft, tables: list[FoundTable], others: list[FoundTable], one_throw: bool
) -> tuple[list[Placed], set[FoundTable]]:
    """Reads tables and their sub-tables. Returns their weather, and the sub-tables."""
    tables = [each for table in tables for each in _throws(draft, table, one_throw)]
    named = (name for table in tables for name in _seasons(table))
    weathers: list[Placed] = []
    below: set[FoundTable] = set()
    for name in list(dict.fromkeys(filter(None, named))) or [""]:
        season = draft.season(name)
        lines: Lines = {table: found for table in tables if (found := _lines_for(table, name))}
        if not lines:
            raise CompanionError("there is no weather in it; give each weather a line.")
        below |= _add_sub_tables(lines, [*others, *tables], name)
        for table, results in lines.items():
            with within(quoted(table.title) if table.title else season.name):
                weathers += _read_table(draft, season, table, results, name)
    return weathers, below


def _throws(draft: TableSetDraft, table: FoundTable, one_throw: bool) -> list[FoundTable]:
    """Parts a table that has nothing but a column each for wind, rain and the like."""
    columns = table.layout.columns
    said = [n for n, column in enumerate(columns) if not column.place and not column.is_for_gm]
    aspects = [n for n in said if has_word(columns[n].title, ASPECTS) and not columns[n].season]
    if len(aspects) < 2 or not has_word(table.name_column, ASPECTS):
        return [table]
    cells = [table.cells(index) for index in aspects]
    # A column that repeats itself does so to line up with the others.
    is_across = any(len(set(each)) < len(table.layout.lines) for each in cells)
    titles = listed(quoted(columns[index].title) for index in aspects)
    if one_throw or is_across or aspects != said:
        draft.notes.append(Message("One throw gives {titles}.", titles=titles))
        return [_read_across(table, aspects)]
    draft.notes.append(
        Message("{titles} are each thrown for, and not read across one line.", titles=titles)
    )
    return [table.by_column(index, aspects) for index in aspects]


def _read_across(table: FoundTable, aspects: list[int]) -> FoundTable:
    """Names each line's weather after all of its parts, which keep their own columns too."""
    columns = [
        Column(each.title, field=heading(each.title) or notes_under(each.title))
        if each.field == NAME
        else each
        for each in table.layout.columns
    ]

    def name(cells: list[str]) -> str:
        parts = [(columns[n].title, cells[n]) for n in aspects if cells[n]]
        words = [(title, cell) for title, cell in parts if not re.search(r"\d", cell)]
        return ", ".join(
            cell if has_word(cell, SKIES) else f"{title} {cell.lower()}"
            for title, cell in [each for each in words if not _is_none(each[1])] or parts
        )

    width = len(columns)
    padded = (
        line._replace(cells=[*line.cells, *[""] * width][:width]) for line in table.layout.lines
    )
    lines = [x if x.is_hidden else x._replace(cells=[*x.cells, name(x.cells)]) for x in padded]
    layout = table.layout._replace(columns=[*columns, Column(field=NAME)], lines=lines)
    return replace(table, layout=layout, has_own_title=True)


def _is_none(cell: str) -> bool:
    return fold(cell) in ("none", *DASHES) or means_nothing(cell)


def _seasons(table: FoundTable) -> Iterator[str]:
    for typed in dict.fromkeys(result.season for result in table.results if result.fields):
        yield from seasons_sharing(typed)


def _lines_for(table: FoundTable, season: str) -> list[Result]:
    ours = {
        typed for typed in {r.season for r in table.results} if season in seasons_sharing(typed)
    }
    return [result for result in table.results if result.season in ours or not result.season]


def _add_sub_tables(lines: Lines, others: list[FoundTable], season: str) -> set[FoundTable]:
    waiting, below = list(lines), set()
    suited = [
        each for each in others if each.season == "" or season in seasons_sharing(each.season)
    ]
    while waiting and len(lines) <= MOST_TABLES:
        table = waiting.pop()
        names = [result.name for result in lines[table] if result.name]
        for sub in sub_tables(table, suited if season else others, names):
            if sub not in lines:
                lines[sub] = _lines_for(sub, season) or sub.results
                waiting.append(sub)
                below.add(sub)
    return below


def _read_table(
    draft: TableSetDraft, season: SeasonDraft, table: FoundTable, results: list[Result], name: str
) -> list[Placed]:
    for result in results:
        read_settings(draft, result._replace(season=name))
    results = [result for result in results if result.fields]
    count = sum(bool(result.name) for result in results)
    own = next((each for each in table.layout.seasons if name in seasons_sharing(each)), "")
    formula = table.walk.formula if table.walk else table.formula(count, own)
    if table.walk and table.walk.fault:
        raise CompanionError(table.walk.fault)
    spans = _totals(table, results, formula)
    dice = season.dice(table.title, _fitted(formula, spans))
    said = (cell for each in results for field, cell in each.fields if field.field == "temperature")
    has_signs = any(cell.startswith("+") for cell in said)
    weathers = []
    for result, its_spans in zip(results, spans, strict=True):
        with within(Message("line {number}", number=result.number)):
            for span in its_spans:
                if result.hidden and not any(
                    span in s and not r.hidden for r, s in zip(results, spans, strict=True)
                ):
                    raise hidden_weather(result)
                made = dice.result(span)
                _fill(draft, made, result, has_signs)
                made.weird |= table.is_weird or _is_weird(result)
                if result.name:
                    weathers.append(Placed(season.name, result.name, span, False, made.add))
    if table.walk:
        _make_walk(dice, table)
    return weathers


def _totals(table: FoundTable, results: list[Result], dice: Formula | None) -> list[list[range]]:
    """Gives each line's totals. A list with no numbers has one total to a line."""
    following = iter(dice.ways if dice else range(1, len(results) + 1))
    found: list[list[range]] = []
    for result in results:
        row = re.sub(r"\(?weird\)?", "", fold(result.row)).strip()
        with within(Message("line {number}", number=result.number)):
            if below := re.match(r"[-−–](\d{1,6})\b", row):  # only a modifier could reach it
                last = re.search(r"(?:to|\d ?[-–]) ?(\d{1,6})$", row)
                found.append(
                    [range(-int(below[1]), int(last[1]) + 1 if last else 1 - int(below[1]))]
                )
                continue
            if row and not spans_in(row):
                raise not_a_row(row)
            if row:
                found.append(open_ended(row, dice) if dice and not table.walk else spans_in(row))
            elif found and not result.name:
                found.append(found[-1])
            elif table.is_numbered or not (total := next(following, None)):
                raise has_no_row(result)
            else:
                found.append([range(total, total + 1)])
    return found


def _fitted(dice: Formula | None, spans: Sequence[list[range]]) -> Formula | None:
    """Finds one die for totals from 0, as a d10 has on its faces, or for the ladder's rows."""
    ends = [end for each in spans for span in each for end in (span[0], span[-1])] or [1]
    lowest, highest = min(ends), max(ends)
    if dice is None and (lowest == 0 or (lowest, highest) == (ROWS[0], ROWS[-1])):
        return formula_in(f"d{highest - lowest + 1}{lowest - 1:+}")
    if dice and lowest == 0 and dice == Formula(((highest + 1, 1),)):
        return Formula(dice.dice, -1)
    return dice


def _shift(cell: str, unit: str, has_signs: bool) -> Shift | None:
    """Reads a temperature that is a change from the usual, such as '+5' or '1d6 °C colder'."""
    is_bare = re.fullmatch(r"[-+−][\dd ]+", cell)
    warming = warming_in(f"{cell}°" if is_bare else cell, unit, has_signs)
    return None if warming.figures else warming.shift


def _is_weird(result: Result) -> bool:
    return IS_WEIRD.get(fold(result.kind), False) or "weird" in fold(result.row)


def _fill(draft: TableSetDraft, made: ResultDraft, result: Result, has_signs: bool) -> None:
    for field, cell in result.fields:
        if field.weird:  # only the ladder has twins
            made.add(notes_under(field.column or "Weird"), cell)
        elif field.field == "temperature" and (
            shift := _shift(cell, field.unit or draft.shift_unit, has_signs)
        ):
            made.shift = shift
        elif field == NAME:
            made.add(field, cell)
        else:
            try:
                made.add(field, field.value_of(cell))
            except CompanionError as error:
                made.add(notes_under(field.field.capitalize()), cell)
                draft.doubts.append(
                    Message(
                        "line {number}: {fault} Until then, it is kept in your notes.",
                        number=result.number,
                        fault=error.message,
                    )
                )


def _make_walk(dice: DiceDraft, table: FoundTable) -> None:
    assert table.walk
    dice.walk, dice.steps, dice.wraps = table.walk.kind, table.walk.steps, table.walk.wraps
    for result, steps in zip(dice.results.values(), table.walk.own_steps, strict=False):
        result.steps = steps
