"""Which weather or season the GM's words for a pin mean."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from companion.calendars.model import CalendarSeason
from companion.calendars.season_tables import named_table
from companion.calendars.seasons import seasons_of_year
from companion.campaign.edits.pin_order import PinOrder
from companion.campaign.engine.game import Game
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.pinned import out_of_season
from companion.campaign.engine.weirdness import as_played, refuse_if_off
from companion.errors import CompanionError
from companion.home import file_name, has_bundled
from companion.messages import Message, translated
from companion.model import Region
from companion.model.campaign import Weirdness
from companion.model.edits import NamedWeather
from companion.rules.check import ROWS, Marker
from companion.store import edits
from companion.store.last_good_copies import read_file
from companion.tables.entry import Entry
from companion.tables.model import Table, TableSet
from companion.tables.stepping import OwnDice
from companion.tables.translation import LAND
from companion.text import fold, one_of

_MOST_LISTED = 30


class _Land(NamedTuple):
    name: str  # of its file
    tables: TableSet  # as written


class _Candidate(NamedTuple):
    land: _Land
    table: Table
    marker: Marker
    natural: bool = False

    @property
    def entry(self) -> Entry:
        return self.table.entry(self.marker)


def season_meant(game: Game, region: Region, tables: TableSet, name: str) -> Table:
    """Finds a season's table by its own name, or by the calendar's name for it."""
    dates, south = game.dates, game.seasons.is_south(region)
    year = seasons_of_year(dates.calendar, tables, dates.ordinal(game.clock.today), south)
    shown = partial(words_for(game).season, region.tables)
    names = [*((each.name, each.table) for each in year), *((t.season, t) for t in tables.tables)]
    called = (table for its, table in names if fold(name) in (fold(its), fold(shown(its))))
    if table := named_table(CalendarSeason(name), tables) or next(called, None):
        return table
    raise CompanionError(
        "{tables} has no season '{season}'; choose {known}.",
        tables=tables.name,
        season=name,
        known=one_of(shown(table.season) for table in tables.tables),
    )


def weather_meant(
    game: Game, region: Region, day: int, order: PinOrder
) -> tuple[Marker, NamedWeather | None]:
    """Finds a weather and its place on its own table. A row of the day's ladder stays a row."""
    words, weird = order.weather or order.like, order.weird
    if weird:
        refuse_if_off(game.campaign.options)
    if not words:
        return game.record.weather_in(region).marker._replace(weird=weird), None
    todays, __ = game.seasons.in_play(region, day)
    search = _Search(game, region, todays.table, order)
    number = fold(words).removeprefix("row ")
    by_number = number.isdecimal() and not search.knows(words)
    found = search.numbered(number) if by_number else search.named(words)
    marker = found.table.stepping.whole(found.marker)
    marker = marker._replace(weird=marker.weird or weird)
    is_todays = (found.land.name, found.table.season) == (region.tables, todays.table.season)
    if is_todays and by_number and not found.table.dice:
        return marker, None
    entry = found.table.entry(marker)
    if game.campaign.options.weird is Weirdness.OFF:
        marker = marker._replace(weird=False)
    if not is_todays:
        entry = out_of_season(game, found.land.tables, found.table, entry)
        land = translated(found.land.tables.name, context=LAND)
        season = words_for(game).season(found.land.name, found.table.season)
        said = Message("{weather} is from {land}, {season}.", land=land, season=season)
        game.app.notice(said.given(weather=search.shown(found)))
    snapshot = edits.keep_entry(game.db, game.id, entry)
    return marker, NamedWeather(
        entry.name, found.land.name, found.table.season, snapshot, found.natural
    )


class _Search:
    """Looks on the day's table, then in the region's land, and only then reads the other lands."""

    def __init__(self, game: Game, region: Region, todays: Table, order: PinOrder) -> None:
        self._game, self._todays, self._weirdness = game, todays, game.campaign.options.weird
        self._words = words_for(game)
        self._is_narrowed = bool(order.tables or order.season)
        self._land = land = _Land(region.tables, game.seasons.as_written(region))
        if order.tables and file_name(order.tables) != region.tables:
            self._land = land = self._read(order.tables)
        played = as_played(land.tables, self._weirdness)
        self._table = todays
        if order.season:
            self._table = season_meant(game, region, played, order.season)
        elif order.tables:
            self._table = named_table(CalendarSeason(todays.season), played) or played.tables[0]
        self._in_season = bool(order.season)
        self._elsewhere = cache(self._read_others)

    def knows(self, words: str) -> bool:
        """Says whether a table with dice of its own has that very name."""
        stepping = self._table.stepping
        return isinstance(stepping, OwnDice) and stepping.called(words) is not None

    def numbered(self, number: str) -> _Candidate:
        stepping = self._table.stepping
        if isinstance(stepping, OwnDice):
            return self._here(_thrown_as(stepping, number))
        if number not in map(str, ROWS):
            raise CompanionError("There is no row {row}; choose one from 3 to 10.", row=number)
        return self._here(Marker(int(number)))

    def named(self, words: str) -> _Candidate:
        """Finds a weather.

        A whole name beats a part of one, unless that part fits the day's table.
        """
        stepping, wanted = self._table.stepping, fold(words)
        if isinstance(stepping, OwnDice) and (marker := stepping.called(words)):
            return self._here(marker)
        here = list(map(self._here, _markers(self._table)))
        in_land = [each for each in self._of(self._land) if self._may_be_from(each.table)]
        partly = self._fitting(here, wanted)
        if exact := self._called(here, wanted)[:1] or self._called(in_land, wanted):
            return min(exact, key=self._unlikeness)
        if len(partly) == 1 and not partly[0].marker.weird:
            return partly[0]
        if exact := self._called(self._elsewhere(), wanted):
            return min(exact, key=self._unlikeness)
        found = partly or self._fitting(in_land, wanted) or self._fitting(self._elsewhere(), wanted)
        if len(set(map(self.shown, found))) == 1:
            return min(found, key=self._unlikeness)
        fault = Message("'{weather}' is not a weather that is known; choose a row, {choices}.")
        if found:
            fault = Message("'{weather}' fits several weathers; choose {choices}.")
        names = list(dict.fromkeys(map(self.shown, found or here)))
        raise CompanionError(fault.given(weather=words, choices=one_of(names[:_MOST_LISTED])))

    def shown(self, candidate: _Candidate) -> str:
        return self._words.name(candidate.land.name, candidate.entry)

    def _called(self, candidates: Iterable[_Candidate], name: str) -> list[_Candidate]:
        return [each for each in candidates if name in self._names(each)]

    def _fitting(self, candidates: Iterable[_Candidate], part: str) -> list[_Candidate]:
        return [each for each in candidates if part and any(part in n for n in self._names(each))]

    def _names(self, candidate: _Candidate) -> tuple[str, str]:
        """Gives the two ways to type a weather: as it is shown, and as its table has it."""
        return fold(self.shown(candidate)), fold(candidate.entry.name)

    def _may_be_from(self, table: Table) -> bool:
        return not self._in_season or table.season == self._table.season

    def _here(self, marker: Marker) -> _Candidate:
        natural = self._weirdness is Weirdness.NATURAL and not self._table.dice
        return _Candidate(self._land, self._table, marker, natural)

    def _of(self, land: _Land) -> Iterator[_Candidate]:
        """Yields a land's weathers. Any game can have the natural twins, such as a blizzard."""
        for weirdness in dict.fromkeys((self._weirdness, Weirdness.NATURAL)):
            for table in as_played(land.tables, weirdness).tables:
                natural = weirdness is Weirdness.NATURAL and not table.dice
                for marker in _markers(table):
                    yield _Candidate(land, table, marker, natural)

    def _read_others(self) -> list[_Candidate]:
        found: list[_Candidate] = []
        for name in () if self._is_narrowed else self._game.app.home.files("tables"):
            with suppress(CompanionError):  # a broken file that no region uses stops nothing
                found += self._of(self._read(name))
        return found

    def _read(self, name: str) -> _Land:
        tables = read_file("tables", self._game.app.home.find("tables", name))
        assert isinstance(tables, TableSet)
        return _Land(file_name(name), tables)

    def _unlikeness(self, candidate: _Candidate) -> tuple[bool, bool, float]:
        """Ranks weathers of one name: the GM's own first, then the nearest in warmth to today."""
        usual = self._todays.entry(self._todays.stepping.whole(Marker(6))).temperature
        span = candidate.entry.temperature
        apart = abs(sum(span) - sum(usual)) if span and usual else 0
        return has_bundled("tables", candidate.land.name), candidate.marker.weird, apart


def _markers(table: Table) -> list[Marker]:
    """Lists a table's weathers. A row may be its own twin, and is then listed once."""
    return [
        marker
        for marker in table.stepping.markers()
        if table.dice or not marker.weird or table.entry(marker) != table.entry(Marker(marker.row))
    ]


def _thrown_as(stepping: OwnDice, total: str) -> Marker:
    """Finds the weather that the first table has at a total of its dice."""
    chain = stepping.chains[0]
    for pick in chain.chances if len(total) < 9 and not chain.table.walk else ():
        result = chain.table.results[pick[0][0]]
        if result.first <= int(total) <= result.last:
            return chain.marker(pick)
    raise CompanionError(
        "{table} has no weather at {total}; give a weather's name.",
        table=chain.table.title,
        total=total,
    )
