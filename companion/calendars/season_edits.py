"""Changes the seasons that a region shows, and finds the calendar that shows them so.

A change is made to the seasons as the GM sees them. Where those are the calendar's own, the result
takes their place. Otherwise it is kept for that kind of land alone, and no other land moves.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from companion.calendars.model import Calendar, CalendarSeason
from companion.calendars.season_changes import NO_TABLE, SeasonChange, spelled
from companion.calendars.season_tables import (
    BEGINS,
    has_own_dates,
    key_of,
    kind_of,
    named_table,
    season_kind,
)
from companion.calendars.seasons import (
    goes_by_length,
    has_own_seasons,
    is_spread,
    land_for,
    land_seasons,
    seasons_of_year,
    whole_season_on,
)
from companion.calendars.wording import DateWording
from companion.errors import CompanionError
from companion.tables.model import TableSet
from companion.tables.translation import season_title
from companion.text import one_of

MOST_CHANGES = 200
_LONGEST_CYCLE = 1.1  # years; of a longer one, this year may not show every season

Seasons = list[CalendarSeason]


class SeasonView(NamedTuple):
    """A calendar as one region has it, in the year of `today`."""

    calendar: Calendar
    tables: TableSet
    today: int
    south: bool

    @property
    def land(self) -> tuple[CalendarSeason, ...]:
        return land_seasons(self.calendar, self.tables, self.south)

    def title(self, season: str) -> str:
        """Words a season's name for the reader. It may be the calendar's or the land's."""
        return DateWording(self.calendar).season(season) or season_title(self.tables, season)

    def is_called(self, season: str, typed: str) -> bool:
        return key_of(typed) in (key_of(season), key_of(self.title(season)))

    def day_of(self, label: str) -> int:
        return self.calendar.anniversary(label, self.calendar.year_of(self.today).ordinal)

    def place_of(self, season: CalendarSeason) -> int:
        return self.calendar.fullest.places[season.begins]


def corrected(view: SeasonView, changes: Sequence[SeasonChange]) -> Calendar:
    """Gives the calendar in which this region has its seasons as the GM said."""
    if len(changes) > MOST_CHANGES:
        raise CompanionError(
            "Seasons take {most_changes} changes at once; give fewer.", most_changes=MOST_CHANGES
        )
    shown = _shown(view)
    changes = [spelled(change, view.calendar, view.tables) for change in changes]
    wanted = _wanted(view, shown, changes)
    for calendar in _ways_to_keep(view, shown, wanted):
        missed = _first_missed(view._replace(calendar=calendar), wanted)
        if not missed:
            return calendar
    raise CompanionError(
        "{missed} would run into the season beside it; give it another date or another name.",
        missed=view.title(missed),
    )


def _shown(view: SeasonView) -> Seasons:
    """Gives this year's seasons.

    One that begins on a leap day keeps that date in a year without it.
    """
    calendar, tables, today, south = view
    found = seasons_of_year(calendar, tables, today, south)
    # A leap day that ends the year may have put a season off to the next new year's day.
    new_year = calendar.year_of(today).end
    if (following := whole_season_on(calendar, tables, new_year, south)).first == new_year:
        found.append(following)
    if len(found) > 1 and (found[0].name, found[0].table) == (found[-1].name, found[-1].table):
        del found[0]
    stored = view.land or calendar.seasons
    labels = {view.day_of(season.begins): season.begins for season in stored if season.begins}
    seasons = [
        CalendarSeason(
            name, labels.get(first) or calendar.year_day(first).label, table=table.season
        )
        for name, table, first, *_ in found
    ]
    return sorted(seasons, key=view.place_of)


def _wanted(view: SeasonView, shown: Seasons, changes: Sequence[SeasonChange]) -> Seasons:
    """Gives the seasons after the changes, in the order of the year."""
    seasons, dated = list(shown), set[str]()
    for change in changes:
        meant = _meant(view, seasons, change)
        if change.table == NO_TABLE and meant:
            seasons = [season for season in seasons if season not in meant]
        elif meant:
            seasons = [_changed(each, change) if each in meant else each for each in seasons]
        else:
            seasons.append(_added(view, seasons, change))
        if change.begins:
            dated.add(meant[0].name if meant else change.name)
    if not seasons:
        raise CompanionError("A year needs at least one season; add another before you remove it.")
    if not view.land and is_spread(view.calendar, view.tables):
        names = {season.name for season in shown}
        if len(dated) > 1 and dated.isdisjoint(names):
            seasons = [season for season in seasons if season.name in dated]
        elif not view.calendar.seasons:
            known = [season for season in seasons if season.name in names]
            seasons = _turned(view, shown, known, dated) + seasons[len(known) :]
    seasons.sort(key=view.place_of)
    for one, other in pairwise(seasons):
        if one.begins == other.begins:
            raise CompanionError(
                "{name} and {other_name} would both begin on {begins}; move both at once.",
                name=view.title(one.name),
                other_name=view.title(other.name),
                begins=DateWording(view.calendar).stored(one.begins),
            )
    return seasons


def _meant(view: SeasonView, seasons: Seasons, change: SeasonChange) -> Seasons:
    """Finds the seasons that a change means: by name, or as 'summer' if one is of that kind."""
    named = [season for season in seasons if view.is_called(season.name, change.name)]
    if change.is_new:
        if named:
            raise CompanionError(
                "There is already a season called {named}; change that one, or give the new one "
                "another name.",
                named=view.title(named[0].name),
            )
        return []
    if change.was:
        starts = {view.calendar.year_day(view.day_of(each.begins)).label: each for each in named}
        return [starts[change.was]] if change.was in starts else named[:1]
    if len(named) > 1 and change.begins:
        days = len(view.calendar.fullest.days)
        new = view.calendar.fullest.places[change.begins]
        gaps = [(view.place_of(season) - new) % days for season in named]
        return [named[gaps.index(min(gaps, key=lambda gap: min(gap, days - gap)))]]
    alike = [season for season in seasons if view.is_called(season_kind(season), change.name)]
    return named or (alike if len(alike) == 1 else [])


def _changed(season: CalendarSeason, change: SeasonChange) -> CalendarSeason:
    return replace(
        season, begins=change.begins or season.begins, table=change.table or season.table
    )


def _added(view: SeasonView, seasons: Seasons, change: SeasonChange) -> CalendarSeason:
    name, names = change.name, dict.fromkeys(season.name for season in seasons)
    if change.was or not change.begins or change.table == NO_TABLE:
        raise CompanionError(
            "There is no season {name}; choose {choice}, or give it a date.",
            name=name,
            choice=one_of(map(view.title, names)),
        )
    hidden = (each for each in view.calendar.seasons if view.is_called(each.name, name))
    season = next(hidden, CalendarSeason(name) if key_of(name) in BEGINS else None)
    table = season and named_table(season, view.tables)
    if table and table.covers and table.season in names and not change.is_new:
        raise CompanionError(
            "With these tables, {name} is part of {whole}; move {whole} instead.",
            name=name,
            whole=view.title(table.season),
        )
    return CalendarSeason(name, change.begins, table=change.table)


def _turned(view: SeasonView, shown: Seasons, seasons: Seasons, dated: set[str]) -> Seasons:
    """Turns the undated seasons round with a date that shows a guess to be a whole season out.

    They keep their order, and their shares of the time between the dated ones.
    """
    days, count = view.calendar.fullest.days, len(seasons)
    places = [view.place_of(season) for season in seasons]
    if sum(one >= other for one, other in pairwise([*places, *places[:1]])) <= 1:
        return seasons
    guessed = {season.name: view.place_of(season) for season in shown}
    old = [guessed[season.name] for season in seasons]
    fixed = [index for index, season in enumerate(seasons) if season.name in dated]
    for before, after in pairwise([*fixed, *(index + count for index in fixed[:1])]):
        gap = (places[after % count] - places[before]) % len(days) or len(days)
        old_gap = (old[after % count] - old[before]) % len(days) or len(days)
        for index in range(before + 1, after):
            share = (old[index % count] - old[before]) % len(days) / old_gap
            places[index % count] = (places[before] + round(gap * share)) % len(days)
    return [replace(s, begins=days[place].label) for s, place in zip(seasons, places, strict=True)]


def _ways_to_keep(view: SeasonView, shown: Seasons, wanted: Seasons) -> Iterator[Calendar]:
    """Yields calendars that may give the region these seasons, the most general first."""
    calendar = view.calendar
    by_length = goes_by_length(calendar, view.tables, view.south)
    is_yearly = not by_length or calendar.season_cycle <= _LONGEST_CYCLE * calendar.mean_year
    if _are_the_calendars(view, shown):
        # A table that the GM did not choose stays open, for other lands to find their own.
        written = {season.name: season.table for season in calendar.seasons}
        before = {(season.name, season.table) for season in shown}
        chosen = {s.name: s.table for s in wanted if (s.name, s.table) not in before}
        if by_length and [s.begins for s in wanted] == [s.begins for s in shown]:
            seasons = [replace(s, table=chosen.get(s.name, s.table)) for s in calendar.seasons]
            yield replace(calendar, seasons=tuple(seasons))
        if is_yearly:
            seasons = [replace(s, table=(written | chosen).get(s.name, "")) for s in wanted]
            yield replace(calendar, seasons=tuple(seasons))
    if not is_yearly:
        raise CompanionError(
            "These seasons take more than a year to come round, so they have no yearly dates; "
            "change their lengths in the calendar's file."
        )
    land = land_for(view.tables, view.south)
    others = [each for each in calendar.lands if replace(each, seasons=()) != land]
    yield replace(calendar, lands=(*others, replace(land, seasons=tuple(wanted))))


def _are_the_calendars(view: SeasonView, shown: Seasons) -> bool:
    """Says whether the region shows the calendar's seasons, or the usual four if it has none."""
    if view.land or view.south:
        return False
    if not view.calendar.seasons:
        kinds = sorted(kind_of(season.name) for season in shown)
        return kinds == sorted(BEGINS) and not has_own_dates(view.tables)
    names = [season.name for season in view.calendar.seasons]
    if view.calendar.seasons[0].days:
        return all(season.name in names for season in shown)
    return has_own_seasons(view.calendar) and sorted(s.name for s in shown) == sorted(names)


def _first_missed(view: SeasonView, wanted: Seasons) -> str:
    """Names the first season that does not begin on its date or has another table, if any."""
    for season in wanted:
        day = view.day_of(season.begins)
        found = whole_season_on(view.calendar, view.tables, day, view.south)
        table = season.table and named_table(CalendarSeason(season.table), view.tables)
        if (found.name, found.first, found.table) != (season.name, day, table or found.table):
            return season.name
    return ""
