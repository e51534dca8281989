"""Which season a day is in."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor
from typing import NamedTuple

from msgspec.structs import replace

from companion.calendars.model import Calendar, CalendarSeason, LandSeasons
from companion.calendars.season_parts import is_monthly, months_around
from companion.calendars.season_tables import (
    goes_by_months,
    has_own_dates,
    key_of,
    kind_of,
    named_table,
    season_kind,
    tables_for,
    year_shares,
)
from companion.tables.model import Table, TableSet

_USUAL = (
    CalendarSeason("spring", "20 March"),
    CalendarSeason("summer", "21 June"),
    CalendarSeason("autumn", "22 September"),
    CalendarSeason("winter", "21 December"),
)
_MOST_LISTED = 100
_OPPOSITE = {"spring": "autumn", "summer": "winter", "autumn": "spring", "winter": "summer"}


class Season(NamedTuple):
    name: str
    table: Table
    first: int
    last: int
    earlier: int = 0  # days of the season before `first`, if this is only one of its months


def season_on(calendar: Calendar, tables: TableSet, day: int, south: bool) -> Season:
    """Finds the season or, in a land with a table for each month, the month's part of it."""
    whole = whole_season_on(calendar, tables, day, south)
    if not (is_monthly(tables) and has_own_seasons(calendar)):
        return whole
    if land_seasons(calendar, tables, south):
        return whole
    before = whole_season_on(calendar, tables, whole.first - 1, south)
    after = whole_season_on(calendar, tables, whole.last + 1, south)
    months = months_around(tables, before.table, whole.table, after.table)
    days = whole.last - whole.first + 1
    part = (day - whole.first) * len(months) // days
    start, end = (ceil(number * days / len(months)) for number in (part, part + 1))
    return Season(whole.name, months[part], whole.first + start, whole.first + end - 1, start)


def whole_season_on(calendar: Calendar, tables: TableSet, day: int, south: bool) -> Season:
    # Seasons are numbered through all time: `start` gives the first day of each.
    turn = calendar.year_of(day).ordinal
    if land := land_seasons(calendar, tables, south):
        found = tables_for(land, tables, _opening(calendar, land))
        seasons = [(season.name, table) for season, table in zip(land, found, strict=True)]
        start = _starts(calendar, land)
    elif is_spread(calendar, tables):
        seasons = [(table.season, table) for _, table in year_shares(tables)]
        start = _spread_starts(calendar, tables, south)
    else:
        seasons = _matched(calendar, tables, south)
        start = _starts(calendar, calendar.seasons)
        if calendar.seasons[0].days:
            turn = floor((day - calendar.seasons_from) / calendar.season_cycle)
    count = len(seasons)
    now = turn * count
    while start(now) > day:
        now -= 1
    while start(now + 1) <= day:
        now += 1
    first = last = now
    if all(season == seasons[0] for season in seasons):
        first, last = now - now % count, now - now % count + count - 1
    else:
        while seasons[(first - 1) % count] == seasons[now % count]:
            first -= 1
        while seasons[(last + 1) % count] == seasons[now % count]:
            last += 1
    return Season(*seasons[now % count], start(first), start(last + 1) - 1)


def seasons_of_year(calendar: Calendar, tables: TableSet, day: int, south: bool) -> list[Season]:
    """Lists the seasons that begin in this day's year, or the day's own if none does."""
    year = calendar.year_of(day)
    seasons = [whole_season_on(calendar, tables, year.first, south)]
    while seasons[-1].last + 1 < year.end and len(seasons) <= _MOST_LISTED:
        seasons.append(whole_season_on(calendar, tables, seasons[-1].last + 1, south))
    return [season for season in seasons if season.first >= year.first] or seasons


def tables_of_year(calendar: Calendar, tables: TableSet, day: int, south: bool) -> Iterator[Table]:
    """Yields the tables that those seasons run through, which for a monthly land are several."""
    for season in seasons_of_year(calendar, tables, day, south):
        part = season_on(calendar, tables, season.first, south)
        yield part.table
        while part.last < season.last:
            part = season_on(calendar, tables, part.last + 1, south)
            yield part.table


def land_for(tables: TableSet, south: bool) -> LandSeasons:
    """Gives the kind of land that has these tables, as yet with no seasons."""
    days = [table.begins for table in tables.tables if table.begins]
    return LandSeasons(tuple(table.season for table in tables.tables), tuple(days), south)


def land_seasons(calendar: Calendar, tables: TableSet, south: bool) -> tuple[CalendarSeason, ...]:
    """Gives the seasons that the GM has given to this kind of land, if she has."""
    for land in calendar.lands:
        if replace(land, seasons=()) == land_for(tables, south):
            return land.seasons
    return ()


def goes_by_length(calendar: Calendar, tables: TableSet, south: bool) -> bool:
    """Says whether this land's seasons have lengths, and so no dates that hold in every year."""
    return any(each.days for each in land_seasons(calendar, tables, south) or calendar.seasons)


def is_assumed(calendar: Calendar, tables: TableSet) -> bool:
    """Says whether the dates of the seasons, or the table of one, had to be guessed."""
    if len(tables.tables) == 1 or (calendar.seasons == _USUAL and has_own_dates(tables)):
        return False
    return not calendar.seasons or not all(named_table(each, tables) for each in calendar.seasons)


def has_own_seasons(calendar: Calendar) -> bool:
    """Says whether its author chose its seasons. The real world's only stand in for a land's."""
    return calendar.seasons not in ((), _USUAL)


def is_spread(calendar: Calendar, tables: TableSet) -> bool:
    """Says whether the tables' own seasons share out the year, in place of the calendar's."""
    if has_own_seasons(calendar):
        return False
    if not calendar.seasons or has_own_dates(tables):
        return True
    return not all(named_table(season, tables) for season in calendar.seasons)


def southern(seasons: Sequence[CalendarSeason]) -> list[int]:
    """Gives, for each season, the one that the south has meanwhile.

    That is the one halfway round the year, or the next from there that is of the opposite kind.
    """
    kinds, count = [season_kind(season) for season in seasons], len(seasons)
    found = []
    for index, kind in enumerate(kinds):
        around = [(index + count // 2 + step) % count for step in range(count)]
        found.append(next((i for i in around if kinds[i] == _OPPOSITE.get(kind)), around[0]))
    return found


def _opening(calendar: Calendar, seasons: Sequence[CalendarSeason]) -> int:
    """Finds the season in which the year begins."""
    begins = seasons[0].begins
    return len(seasons) - 1 if begins and calendar.fullest.places[begins] else 0


def _matched(calendar: Calendar, tables: TableSet, south: bool) -> list[tuple[str, Table]]:
    seasons, opening = calendar.seasons, _opening(calendar, calendar.seasons)
    pairs = list(zip(seasons, tables_for(seasons, tables, opening), strict=True))
    if south:
        pairs = [pairs[index] for index in southern(seasons)]
    covering = [table for season, table in pairs if table.covers and not _names(season, table)]
    # A land with one wet season across summer and autumn goes by its tables' names.
    own_names = not is_monthly(tables) and any(
        table in covering and table is pairs[i - 1][1] for i, (_, table) in enumerate(pairs)
    )
    named = []
    for season, table in pairs:
        # The real world's seasons are called what the tables call them, in whatever language.
        translated = (
            not has_own_seasons(calendar)
            and not _names(season, table)
            and kind_of(table.season) == season.name
        )
        renamed = translated or (own_names and table in covering)
        named.append((table.season if renamed else season.name, table))
    return named


def _names(season: CalendarSeason, table: Table) -> bool:
    return key_of(table.season) in (key_of(season.table), key_of(season.name))


def _starts(calendar: Calendar, seasons: Sequence[CalendarSeason]) -> Callable[[int], int]:
    def start(number: int) -> int:
        turn, index = divmod(number, len(seasons))
        if begins := seasons[index].begins:
            return calendar.anniversary(begins, turn)
        earlier = sum(season.days or 0 for season in seasons[:index])
        return ceil(calendar.seasons_from + turn * calendar.season_cycle + earlier)

    return start


def _spread_starts(calendar: Calendar, tables: TableSet, south: bool) -> Callable[[int], int]:
    turned = 0.5 if south and not goes_by_months(tables) else 0
    shares = [share + turned for share, _ in year_shares(tables)]
    # A table's own date is counted in a year with no leap day.
    days = (calendar.shortest if has_own_dates(tables) else calendar.fullest).days

    def start(number: int) -> int:
        turn, index = divmod(number, len(shares))
        years, place = divmod(round(shares[index] * len(days)), len(days))
        return calendar.anniversary(days[place].label, turn + years)

    return start
