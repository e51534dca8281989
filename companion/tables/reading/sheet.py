"""Blocks of cells into a draft. Whatever format they came from, these are the only rules."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from companion.errors import CompanionError
from companion.messages import Message
from companion.tables.gm_notes import all_notes, gm_columns
from companion.tables.model import TableSet
from companion.tables.reading.blocks import Block, check_size
from companion.tables.reading.candidates import Candidate
from companion.tables.reading.choices import ReadingChoices
from companion.tables.reading.columns import NAME, TWIN
from companion.tables.reading.dice_sheet import read_dice
from companion.tables.reading.dice_words import title_key
from companion.tables.reading.draft import TableSetDraft
from companion.tables.reading.fields import heading, quoted
from companion.tables.reading.found import FoundTable, found_in
from companion.tables.reading.gm_blocks import Placed, add_as_notes
from companion.tables.reading.ladder_sheet import read_ladder
from companion.tables.reading.links import describes, descriptions
from companion.tables.reading.picking import NO_TABLE, picked, set_apart, with_seasons
from companion.tables.reading.reshaping import seasons_apart, tables_in
from companion.tables.reading.results import opening
from companion.tables.reading.vocabulary import ASPECTS, WEATHER, has_word, season_in
from companion.tables.reading.walks import with_walks
from companion.text import some_of


def read_blocks(
    draft: TableSetDraft, blocks: list[Block], choices: ReadingChoices
) -> tuple[Candidate, ...]:
    """Reads the weather among some blocks. Returns the candidates, each marked if it is taken."""
    check_size(blocks)
    draft.shift_unit = "f" if choices.fahrenheit else "c"
    shown, kept_back = set_apart(blocks)
    if choices.plain_ladder:
        _read_plain_ladder(draft, shown)
        return ()
    parts = with_walks([table for block in shown for table in tables_in(block)])
    found = [each if each.is_ladder else each.by_season_columns() for each in found_in(parts)]
    titled = [(block, None) for block in kept_back if not block.hidden]
    tables, others, candidates = picked(found, list(found_in(titled, strict=False)), choices)
    used = {id(table.block): table for table in tables}
    taken = set(tables)
    tables = with_seasons(tables, choices.as_seasons)
    if _is_ladder(tables, choices):
        weathers = [each for table in _with_twins(tables) for each in read_ladder(draft, table)]
    else:
        weathers, below = read_dice(draft, tables, others, choices.one_throw)
        taken |= below
        tables += below
    for table in tables:
        draft.notes += _guesses(table)
    for other in others:
        if other not in taken and any(describes(other, table) for table in tables):
            _add_descriptions(other, tables, weathers)
            taken.add(other)
    for block in kept_back:
        if id(block) not in used and not add_as_notes(block, weathers):
            title = quoted(block.titles[-1])
            draft.notes.append(
                Message("{title} is left out, since it is yours and names no weather.", title=title)
            )
    read = {id(table.block) for table in taken}
    marked = {
        table: structs.replace(
            each, taken=table in taken or (not table.column and id(table.block) in read)
        )
        for table, each in candidates.items()
    }
    left = [_in_short(each) for each in marked.values() if not each.taken]
    listed = {id(table.block) for table in marked} | read
    left += (quoted(x.heading) for x in others if id(x.block) not in listed and x.heading)
    if left:
        draft.notes.append(Message("Left out: {others}.", others=some_of(dict.fromkeys(left))))
    return tuple(marked.values())


def _in_short(candidate: Candidate) -> str:
    return f"{candidate.number} {quoted(' › '.join(candidate.title.split(' › ')[-2:]))}"


def _read_plain_ladder(draft: TableSetDraft, blocks: list[Block]) -> None:
    """Reads a sheet that was installed with no choices, as the release that installed it did."""
    parts = [(part, None) for block in blocks for part in seasons_apart(block) if part.lines]
    found = list(found_in(parts))
    firsts: dict[tuple[str, bool], FoundTable] = {}
    has_numbers = any(each.is_numbered for each in found if not each.is_weird)
    for table in found:
        if table.is_weird or table.is_numbered == has_numbers:
            firsts.setdefault((table.season, table.is_weird), table)
    if not firsts:
        raise CompanionError(NO_TABLE)
    for table in _with_twins(with_seasons(list(firsts.values()), each_is_one=False)):
        read_ladder(draft, table, splits_seasons=False)
        draft.notes += _guesses(table)


def _is_ladder(tables: list[FoundTable], choices: ReadingChoices) -> bool:
    mundane = [each for each in tables if not each.is_weird] or tables
    seasons = [each.season for each in mundane if not each.layout.has("season")]
    has_one_each = len(set(seasons)) == len(seasons) and (all(seasons) or len(mundane) == 1)
    if choices.stepping == "ladder" and not has_one_each:
        raise CompanionError("the ladder takes one table for each season; pick fewer.")
    if choices.stepping:
        return choices.stepping == "ladder"
    return has_one_each and all(each.is_ladder for each in mundane)


def _with_twins(tables: list[FoundTable]) -> Iterator[FoundTable]:
    """Takes a table that is titled Weird for the twins of its season, or of the table above."""
    mundane = [each for each in tables if not each.is_weird] or tables
    yield from mundane
    above = mundane[0]
    for table in tables:
        if table in mundane:
            above = table
        else:
            yield replace(table, season=table.season or above.season, twins=True)


def _add_descriptions(table: FoundTable, tables: list[FoundTable], weathers: list[Placed]) -> None:
    ours = [each for each in weathers if each.season == table.season] or weathers
    by_name: dict[str, list[Placed]] = {}
    for weather in ours:
        by_name.setdefault(opening(weather.name), []).append(weather)
    for name, (field, cell) in descriptions(table, tables):
        for weather in by_name.get(name, ()):
            weather.add(field, field.value_of(cell))


def kept_for_gm(tables: TableSet) -> Iterator[Message]:
    """Says what has gone into the GM's notes."""
    for column in gm_columns(tables):
        yield Message(
            "{title} is kept in your notes, which players never see.", title=quoted(column)
        )
    if example := next((quoted(note.text) for note in all_notes(tables) if not note.column), ""):
        yield Message(
            "Text that is hidden or marked as yours, such as {example}, is kept in your "
            "notes, which players never see.",
            example=example,
        )


def _guesses(table: FoundTable) -> Iterator[Message]:
    """Says which columns are shown to players, or kept back, on no more than a guess."""
    layout = table.layout
    for column in layout.columns:
        title = quoted(column.title)
        is_plain = heading(column.title) or has_word(column.title, WEATHER | ASPECTS)
        is_plain = is_plain or title_key(column.title) == title_key(table.heading)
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
                "The column with no heading is read as the weird versions, which players see."
            )
        elif column.is_unknown and not column.season and 0 < len(layout.seasons) < 4:
            yield Message(
                "If the column {title} is a season, add the word 'season' to its heading.",
                title=title,
            )
    if numbers := [str(line.number) for line in layout.lines if line.is_hidden]:
        yield Message(
            "These lines are hidden, so they count as your notes and not as weather: {hidden}.",
            hidden=some_of(numbers),
        )
