"""What a pin gives on its day, with the seasons and tables as they are now."""

from functools import partial
from typing import NamedTuple

from companion.campaign.engine.game import Game
from companion.memo import Memo
from companion.model import Pin, Region
from companion.model.campaign import Weirdness
from companion.model.edits import NamedWeather, OwnWeather
from companion.rules import MARKERS, ROWS, Marker
from companion.store import edits
from companion.tables.entry import Entry
from companion.tables.model import Table
from companion.tables.stepping import OwnDice
from companion.tables.temperature import nearest_row
from companion.text import fold


class Pinned(NamedTuple):
    marker: Marker  # on the day's table, from where the walk goes on
    entry: Entry  # which that table need not have
    own: OwnWeather | None

    @property
    def name(self) -> str:
        return (self.own or self.entry).name


class PinReader:
    """Reads pins. A row is whatever the day's table has there, and a named weather is itself."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._weirdness = game.campaign.options.weird
        self._kept = Memo(partial(edits.kept_entry, game.db, game.id))

    def read(self, region: Region, pin: Pin) -> Pinned:
        pinned = self._read(region, pin)
        if self._weirdness is Weirdness.OFF:
            return pinned._replace(marker=pinned.marker._replace(weird=False))
        return pinned

    def _read(self, region: Region, pin: Pin) -> Pinned:
        table = self._game.seasons.on(region, pin.slot.day).table
        if pin.weather is None:
            marker = _on(table, pin.marker)
            return Pinned(marker, table.entry(marker), pin.own)
        entry = self._entry(region, table, pin.weather, pin.marker)
        marker = _place_of(entry.name, table, pin.marker) or _as_warm_as(entry, table, pin.marker)
        return Pinned(marker, entry, pin.own)

    def _entry(self, region: Region, table: Table, named: NamedWeather, was: Marker) -> Entry:
        """The weather as its own table has it now, or else as it was when it was pinned."""
        if region.tables == named.tables:
            tables = self._game.seasons.tables(region).tables
            its_own = [each for each in tables if each.season == named.season]
            for each in its_own or (table, *tables):
                if marker := _place_of(named.name, each, was):
                    return each.entry(marker)
        if was.weird and self._weirdness is not Weirdness.MAGICAL:
            return table.entry(_on(table, was))  # since the twin that was pinned may be magical
        # Of some pins from earlier releases, only the name is known.
        kept = self._kept[named.snapshot] if named.snapshot else None
        return kept or Entry(named.name, table.entry(_on(table, was)).temperature)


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
