"""Which weather table serves each of a calendar's seasons, and where tables lie in a year."""

from collections.abc import Sequence
from itertools import pairwise

from companion.calendars.model import CalendarSeason
from companion.tables.model import Table, TableSet
from companion.tables.month_names import first_day_named
from companion.text import fold

# How far into a year that opens in midwinter each season begins.
BEGINS = {"spring": 78 / 365, "summer": 171 / 365, "autumn": 264 / 365, "winter": 354 / 365}
FOUR_SEASONS = TableSet("", tuple(map(Table, BEGINS)))  # a land with names and no weather
_PAST_MIDDLE = 1 / 7  # of a year; so that with only summer and winter, each gets two seasons
_STAND_INS = {"wet": "autumn", "dry": "summer"}  # a land of two such seasons has no snow


def key_of(name: str) -> str:
    return "autumn" if fold(name) == "fall" else fold(name)


def kind_of(name: str, guess: bool = False) -> str:
    """Gives the English for a season's name, if it has any. `guess` takes Thaw for spring, too."""
    if key_of(name) in BEGINS:
        return key_of(name)
    from companion.calendars import season_names

    return season_names.likely_kind(name) if guess else season_names.named_kind(name)


def season_kind(season: CalendarSeason) -> str:
    return kind_of(season.table or season.name, guess=True) or kind_of(season.name, guess=True)


def named_table(season: CalendarSeason, tables: TableSet) -> Table | None:
    """Finds the table that has or covers the season's `table` or else its name, in any language."""
    for name in filter(None, (season.table, season.name)):
        # Primavera is the table that covers spring, before it is one called early spring.
        for asked, spelling in ((key_of, key_of), (kind_of, key_of), (kind_of, kind_of)):
            wanted = asked(name)
            named = (table for table in tables.tables if spelling(table.season) == wanted)
            covering = (table for table in tables.tables if wanted in map(spelling, table.covers))
            if wanted and (table := next(named, None) or next(covering, None)):
                return table
    return None


def tables_for(seasons: Sequence[CalendarSeason], tables: TableSet, opening: int) -> list[Table]:
    """Finds a table for every season. `opening` is the one in which the year begins.

    A season that names no table goes by its kind, or else by its place between those that do.
    """
    named = [named_table(season, tables) for season in seasons]
    if all(named):
        return [table for table in named if table]
    shares = year_shares(tables)
    places = {
        index: place
        for index, season in enumerate(seasons)
        if (place := _place(season, named[index], shares)) is not None
    }
    places = _filled(places or {opening: _middle(_table_at(0, shares), shares)}, len(seasons))
    return [table or _table_at(places[index], shares) for index, table in enumerate(named)]


def year_shares(tables: TableSet) -> list[tuple[float, Table]]:
    """Lists the tables in order, each with its start as a share of a year from midwinter on."""
    if days := first_days(tables):
        dated = [((day - 1) / 365, table) for day, table in zip(days, tables.tables, strict=True)]
        return sorted(dated, key=lambda pair: pair[0])
    order, count = list(tables.tables), len(tables.tables)
    kinds = _kinds(order, guess=False)
    kinds = kinds if any(kinds) else _kinds(order, guess=True)
    first = next((index for index, kind in enumerate(kinds) if kind), 0)
    begins = BEGINS.get(kinds[first], 0)
    if count in (2, 3) and kinds[first] and not order[first].covers:
        begins += 1 / 8 - 1 / (2 * count)  # a longer summer has the same middle
    if all(kinds) and len(set(kinds)) == count:
        turns = [(BEGINS[kind] - BEGINS[kinds[0]]) % 1 for kind in kinds]
        order = [order[turns.index(turn)] for turn in sorted(turns)]
    return [(begins + (index - first) / count, table) for index, table in enumerate(order)]


def apart(one: float, other: float) -> float:
    """Gives the shorter way round between two places in the year, as a share of it."""
    return abs((one - other + 0.5) % 1 - 0.5)


def has_own_dates(tables: TableSet) -> bool:
    return bool(first_days(tables))


def first_days(tables: TableSet) -> list[int]:
    """Gives the day on which each table begins, by its date or its name, if they all have one."""
    days = [day for each in tables.tables if (day := each.begins or first_day_named(each.season))]
    return days if len(set(days)) == len(tables.tables) else []


def goes_by_months(tables: TableSet) -> bool:
    """Says whether the tables' names give their dates, which then hold in the south too."""
    return has_own_dates(tables) and not tables.tables[0].begins


def _kinds(tables: list[Table], guess: bool) -> list[str]:
    """Gives, for each table, the first of the four seasons that it is or covers."""
    found = ((kind_of(name, guess) for name in (t.season, *t.covers)) for t in tables)
    return [next((kind for kind in kinds if kind in BEGINS), "") for kinds in found]


def _place(
    season: CalendarSeason, table: Table | None, shares: list[tuple[float, Table]]
) -> float | None:
    if table:
        return _middle(table, shares)
    kind = season_kind(season)
    if not kind:
        return None
    alike = (table for _, table in shares if kind_of(table.season, guess=True) == kind)
    if table := next(alike, None):
        return _middle(table, shares)
    return BEGINS[_STAND_INS.get(kind, kind)] + _PAST_MIDDLE


def _filled(known: dict[int, float], count: int) -> dict[int, float]:
    """Places all the seasons. The unknown ones are evenly spaced between the known ones."""
    places = {}
    for before, after in pairwise([*known, min(known) + count]):
        steps = after - before
        distance = known[after % count] - known[before]
        distance += round(steps / count - distance)  # as many turns as fit the seasons between
        for step in range(steps):
            places[(before + step) % count] = known[before] + distance * step / steps
    return places


def _middle(table: Table, shares: list[tuple[float, Table]]) -> float:
    starts = [*(start for start, _ in shares), shares[0][0] + 1]
    index = next(index for index, (_, each) in enumerate(shares) if each is table)
    return (starts[index] + starts[index + 1]) / 2


def _table_at(place: float, shares: list[tuple[float, Table]]) -> Table:
    _, table = min(shares, key=lambda pair: round(place - pair[0], 6) % 1)
    return table
