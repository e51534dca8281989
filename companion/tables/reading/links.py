"""How a file's tables bear on each other: as sub-tables, or by telling what a weather does."""

from collections.abc import Iterator, Sequence

from companion.tables.reading.columns import NAME, TWIN
from companion.tables.reading.dice_words import leads_to
from companion.tables.reading.fields import notes_under
from companion.tables.reading.found import FoundTable
from companion.tables.reading.results import Said, opening
from companion.tables.reading.vocabulary import is_private, is_public
from companion.text import fold


def sub_tables(
    table: FoundTable, others: Sequence[FoundTable], names: Sequence[str] | None = None
) -> list[FoundTable]:
    """Finds the tables to which its results lead. One of its own season comes first."""
    near = [each for each in others if each.is_numbered and each.block is not table.block]
    near.sort(key=lambda each: (each.season == table.season, not each.season))
    by_title = {each.title: each for each in near if each.title and not each.column}
    if not by_title:
        return []
    found = []
    for name in dict.fromkeys(table.names if names is None else names):
        if title := leads_to(name, list(by_title)):
            # 'Fog' alone does not lead to a table called Fog in a chapter on something else.
            is_near = set(by_title[title].block.titles[:-1]) <= set(table.block.titles)
            if is_near or fold(name) != fold(title):
                found.append(by_title[title])
    return list(dict.fromkeys(found))


def describes(table: FoundTable, weather: FoundTable) -> bool:
    """Says whether a table with no numbers says more about the results of another."""
    if table is weather or table.is_numbered or table.has_own_seasons:
        return False
    if table.season not in ("", weather.season) or not _says_more(table):
        return False
    known = table.openings & weather.openings
    is_rolled = weather.is_numbered or weather.has_own_seasons or not _says_more(weather)
    return is_rolled and bool(known) and 2 * len(known) >= len(table.names)


def _says_more(table: FoundTable) -> bool:
    return len(table.layout.columns) > 1 or table.openings != set(map(fold, table.names[:50]))


def descriptions(table: FoundTable, weathers: Sequence[FoundTable]) -> Iterator[tuple[str, Said]]:
    """Gives what such a table says of each weather.

    That is the GM's if it is under no heading of ours, if the words around it speak of her or of
    secrets, or if it has a title that we do not know, which may well mean as much.
    """
    notes = notes_under(table.title)
    shared = {title for each in weathers for title in each.block.titles}
    titles, prose = set(table.block.titles) - shared, set(table.block.prose) - shared
    is_kept = any(map(is_private, prose)) or not all(map(is_public, titles))
    for result in table.results if table.names else ():
        name = opening(result.name)
        if rest := result.name[len(name) :].strip(":.—–- \n"):
            yield name, (notes, rest)
        for field, cell in result.fields:
            if field == TWIN or (is_kept and field.field not in ("name", "notes")):
                yield name, (notes, cell)
            elif field != NAME:
                yield name, (field, cell)
