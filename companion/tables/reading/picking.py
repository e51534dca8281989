"""Which of a file's tables are the weather. Where there is a choice, the GM makes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.errors import CompanionError
from companion.messages import Message, _
from companion.remedy import Remedy
from companion.tables.reading.blocks import Block
from companion.tables.reading.candidates import Candidate, WhichTables
from companion.tables.reading.choices import ReadingChoices
from companion.tables.reading.fields import quoted
from companion.tables.reading.found import FoundTable
from companion.tables.reading.links import describes, sub_tables
from companion.tables.reading.results import opening
from companion.tables.reading.vocabulary import ASPECTS, has_word, is_private
from companion.text import fold

NO_TABLE = Message("there is no table or list in it; give each weather a line.")
_SHOWN = 4  # results of a candidate


class Picked(NamedTuple):
    tables: list[FoundTable]
    others: list[FoundTable]  # which may yet be sub-tables, or tell what a weather does
    candidates: dict[FoundTable, Candidate]


def set_apart(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """Parts the blocks that may be the weather from those that are hidden or titled as the GM's."""
    shown = [block for block in blocks if block.lines and not block.hidden]
    # A title over the whole file sets nothing apart.
    uses = Counter(title for block in shown for title in set(block.titles))
    private = {title for title, count in uses.items() if count < len(shown) and is_private(title)}
    others = [block for block in shown if not private.intersection(block.titles)]
    titled = [block for block in shown if private.intersection(block.titles)]
    return others, titled + [block for block in blocks if block.hidden]


def picked(found: list[FoundTable], private: list[FoundTable], choices: ReadingChoices) -> Picked:
    """Takes the tables that the GM picks, or those that leave her nothing to choose.

    A `private` table has a title such as 'GM notes', so it is taken only if she picks it.
    """
    effects = [each for each in found if any(describes(each, other) for other in found)]
    rest = [each for each in found if each not in effects]
    rollable = [each for each in rest if each.can_be_rolled] or rest
    offered = [each for table in rollable for each in _columns_apart(table)]
    every = offered + [each for each in private if each.can_be_rolled]
    if not every:
        raise CompanionError(NO_TABLE)
    candidates = _candidates(every)
    if choices.picks:
        chosen = [each for pick in choices.picks for each in _matches(pick, candidates)]
        chosen = sorted(set(chosen), key=lambda each: (_place(each, every), each.column))
    else:
        chosen = offered
    below = {sub for each in chosen for sub in sub_tables(each, offered)}
    tops = [each for each in chosen if each not in below] or chosen[:1]
    if not choices.picks and not (tops and _belong_together(tops)):
        raise _question(Message("say which of its tables are the weather"), candidates)
    others = [each for each in [*offered, *found] if each not in tops]
    others += [each for each in chosen if each not in tops]  # one of the GM's, if she picks it
    return Picked(tops, list(dict.fromkeys(others)), candidates)


def _place(table: FoundTable, every: list[FoundTable]) -> int:
    if table in every:
        return every.index(table)
    return next(index for index, each in enumerate(every) if each.block is table.block)


def _columns_apart(table: FoundTable) -> list[FoundTable]:
    lands = table.lands
    return [table.by_column(index, lands) for index in lands] or [table]


def _belong_together(tables: list[FoundTable]) -> bool:
    """Says whether each season has one table, or one for each of temperature, wind and the like."""
    if any(each.column for each in tables):
        return False
    mundane = [each for each in tables if not each.is_weird]
    if mundane and all(each.is_ladder for each in mundane):
        tables = mundane  # the others hold their twins
    if all(each.layout.has("season") and each.is_ladder for each in tables):
        return True
    if all(has_word(each.title, ASPECTS) for each in tables):
        return len({(each.season, fold(each.title)) for each in tables}) == len(tables)
    seasons = {each.season for each in tables}
    return len(tables) == 1 or ("" not in seasons and len(seasons) == len(tables))


def _candidates(tables: list[FoundTable]) -> dict[FoundTable, Candidate]:
    shared = set.intersection(*(set(each.block.titles) for each in tables))
    return {
        each: Candidate(number, _full_title(each, shared), _first_results(each))
        for number, each in enumerate(tables, 1)
    }


def _full_title(table: FoundTable, shared: set[str]) -> str:
    titles = [title for title in table.block.titles if title not in shared]
    if fold(table.title) not in fold(" ".join(titles)):
        titles.append(table.title)
    return " › ".join(filter(None, titles)) or _(
        "line {number}", number=table.block.lines[0].number
    )


def _first_results(table: FoundTable) -> tuple[str, ...]:
    names = list(dict.fromkeys(table.names))[:_SHOWN]
    return tuple(quoted(" ".join(name.split()))[1:-1] for name in names)


def _matches(pick: str, candidates: dict[FoundTable, Candidate]) -> list[FoundTable]:
    """Finds a pick by number, then by title, then by the heading of a column or the file."""
    words = fold(pick).split()

    def has_words(*texts: str) -> bool:
        return bool(words) and all(word in fold(" ".join(texts)) for word in words)

    if pick.strip().isdecimal():
        found = [table for table, each in candidates.items() if str(each.number) == pick.strip()]
    else:
        found = (
            [table for table, each in candidates.items() if has_words(each.title)]
            or [
                table.by_column(index)
                for table in candidates
                for index in table.open_columns
                if not table.column and has_words(table.layout.columns[index].title)
            ]
            or [each for each in candidates if has_words(*each.block.titles, each.name_column)]
        )
    if not found:
        raise _question(Message("none of its tables is {pick}", pick=quoted(pick)), candidates)
    return found


def _question(cause: Message, candidates: dict[FoundTable, Candidate]) -> WhichTables:
    message = Message(
        "{cause}. Pick them by number or by words of a title, with {pick}.",
        cause=cause,
        pick=Remedy.PICK_TABLES,
    )
    return WhichTables(message, tuple(candidates.values()))


def with_seasons(tables: Sequence[FoundTable], each_is_one: bool) -> list[FoundTable]:
    """Settles each table's season. One season alone would leave the rest of the year bare."""
    if each_is_one:
        return [replace(each, season=_own_title(each, tables)) for each in tables]
    if len({each.season for each in tables if each.season}) > 1:
        return list(tables)
    return [replace(each, season="") if each.season else each for each in tables]


def _own_title(table: FoundTable, tables: Sequence[FoundTable]) -> str:
    """Finds the nearest title that tells a table from the others."""
    titles = [*table.block.titles, table.title]
    shared = set.intersection(*({*each.block.titles, each.title} for each in tables))
    own = next((title for title in reversed(titles) if title not in shared), table.title)
    return table.season or opening(own)
