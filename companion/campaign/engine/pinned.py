"""What a pin gives on its day, with the seasons and tables as they are now."""

from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from companion.calendars.model import CalendarSeason
from companion.calendars.season_tables import tables_for
from companion.campaign.engine.game import Game
from companion.campaign.engine.own_weather import own_entry, with_fitting_temperature
from companion.model import Pin, Region
from companion.model.campaign import Weirdness
from companion.model.edits import NamedWeather
from companion.rules import MARKERS, ROWS, Marker
from companion.store import edits
from companion.tables.entry import Entry
from companion.tables.model import Table, TableSet
from companion.tables.stepping import OwnDice
from companion.tables.temperature import nearest_row, usual_temperature
from companion.text import fold


class Pinned(NamedTuple):
    marker: Marker  # on the day's table, from where the walk goes on
    entry: Entry  # which that table need not have
    pin: Pin


class PinReader:
    """Reads pins. A row is whatever the day's table has there, and a named weather is itself."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._weirdness = game.campaign.options.weird
        self._kept = cache(partial(edits.kept_entry, game.db, game.id))
        self._known: dict[tuple[Pin, str], Pinned] = {}  # by season, since a hold may be long

    def read(self, region: Region, pin: Pin, day: int) -> Pinned:
        season, __ = self._game.seasons.in_play(region, day)
        key = pin, season.table.season
        if key not in self._known:
            self._known[key] = self._read(region, pin, season.table)
        return self._known[key]

    def _read(self, region: Region, pin: Pin, table: Table) -> Pinned:
        marker = _on(table, pin.marker)
        entry = table.entry(marker)
        if pin.weather:
            entry = self._entry(region, table, pin.weather, pin.marker)
            marker = _place_of(entry.name, table, pin.marker) or _as_warm_as(
                entry, table, pin.marker
            )
        if pin.own:
            base, entry = entry, own_entry(pin.own, entry)
            if entry.temperature != base.temperature:
                marker = _as_warm_as(entry, table, marker)
        if self._weirdness is Weirdness.OFF:
            marker = marker._replace(weird=False)
        return Pinned(marker, entry, pin)

    def _entry(self, region: Region, table: Table, named: NamedWeather, was: Marker) -> Entry:
        """Gives the weather as its own table has it now, or else as it was when it was pinned."""
        if region.tables == named.tables:
            land = self._game.seasons.tables(region)
            its_own = [each for each in land.tables if each.season == named.season]
            for each in its_own or (table, *land.tables):
                if marker := _place_of(named.name, each, was):
                    entry = each.entry(marker)
                    return entry if each is table else out_of_season(self._game, land, each, entry)
        is_allowed = named.natural and self._weirdness is Weirdness.NATURAL
        if was.weird and not is_allowed and self._weirdness is not Weirdness.MAGICAL:
            return table.entry(_on(table, was))  # since the twin that was pinned may be magical
        # Of some pins from earlier releases, only the name is known.
        kept = self._kept(named.snapshot) if named.snapshot else None
        return kept or Entry(named.name, table.entry(_on(table, was)).temperature)


def out_of_season(game: Game, land: TableSet, table: Table, entry: Entry) -> Entry:
    """Gives a weather that has no temperature the usual one of its own season, not of today."""
    if entry.temperature:
        return entry
    if land.usual and len(land.tables) > 1:
        usual = game.app.copies.tables(game.db, land.usual)
        [alike] = tables_for([CalendarSeason(table.season)], usual, 0)
        entry = replace(entry, temperature=usual_temperature(alike, 0.5))
    return with_fitting_temperature(entry)


def _place_of(name: str, table: Table, was: Marker) -> Marker | None:
    """Finds a weather on a table. Of several places, it is the nearest to where it was."""
    if table.entry(_on(table, was)).name == name:
        return _on(table, was)
    if isinstance(table.stepping, OwnDice):
        return table.stepping.called(name)
    places = [marker for marker in MARKERS if fold(table.entry(marker).name) == fold(name)]
    return min(places, key=lambda to: (to.weird != was.weird, abs(to.row - was.row)), default=None)


def _as_warm_as(entry: Entry, table: Table, was: Marker) -> Marker:
    """Finds the place of the nearest temperature, so that no heatwave follows a pinned thaw."""
    if table.dice:
        return _on(table, Marker(was.row, was.weird))
    spans = {row: table.entry(Marker(row, was.weird)).temperature for row in ROWS}
    middles = {row: sum(span) / 2 for row, span in spans.items() if span}
    wanted = sum(entry.temperature) / 2 if entry.temperature else None
    return Marker(nearest_row(middles, wanted, was.row), was.weird)


def _on(table: Table, marker: Marker) -> Marker:
    """Gives a stored marker's place on a table, with its weirdness as it was pinned."""
    place = table.stepping.whole(marker)
    return place._replace(weird=place.weird or marker.weird)
