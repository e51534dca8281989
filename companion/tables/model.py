"""A land's weather tables, one for each season. Each is a ladder, or has dice of its own."""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from companion.rules import Marker
from companion.tables.dice_model import DiceTable
from companion.tables.entry import Entry, Lines
from companion.tables.stepping import Ladder, OwnDice
from companion.tables.terrain import Terrain

_FOR_OCCASIONS = ("early", "late", "long", "arrives", "ending", "warming", "cooling")


class SharedLines(Lines, frozen=True, omit_defaults=True):
    """Lines that suit the mundane weather of several rows."""

    first: int
    last: int


class Drift(Struct, frozen=True, omit_defaults=True):
    """How a season's temperatures lean towards its neighbours', in °C. It is 0 at mid-season."""

    start: float
    end: float
    leeway: tuple[tuple[float, float], ...]  # for each of MARKERS, the least and most it may move
    natural: tuple[tuple[float, float], ...] = ()  # the same, for each row's natural twin


class Landing(Struct, frozen=True):
    """Where the marker goes from each row of another season's table."""

    season: str
    rows: tuple[int, ...]


class Table(Struct, frozen=True, omit_defaults=True, dict=True):
    season: str
    mundane: tuple[Entry, ...] = ()  # a ladder's rows 3 to 10
    weird: tuple[Entry, ...] = ()
    covers: tuple[str, ...] = ()  # calendar seasons that use it, besides its own name
    begins: int | None = None  # in this land: a day of the northern Gregorian year, 1 to 365
    shared: tuple[SharedLines, ...] = ()
    # These two are worked out from the whole set when it is read.
    drift: Drift | None = None
    landings: tuple[Landing, ...] = ()
    dice: tuple[DiceTable, ...] = ()  # in place of a ladder, with their sub-tables among them
    natural: tuple[Entry, ...] = ()  # a ladder's twins for a game with no magic

    @cached_property
    def stepping(self) -> Ladder | OwnDice:
        """Gives what knows this table's states, their odds and their warmth."""
        if self.dice:
            return OwnDice(self.dice)
        return Ladder(self.mundane, self.weird, {each.season: each.rows for each in self.landings})

    @cached_property
    def has_lines_for_occasions(self) -> bool:
        """Says whether its lines may differ by the part of the season, a change or a long spell."""
        return not self.dice or any(
            getattr(entry, kind) for entry in self.entries() for kind in _FOR_OCCASIONS
        )

    def entry(self, marker: Marker) -> Entry:
        return self.stepping.entry(marker)

    def entries(self) -> list[Entry]:
        """Lists every weather as it is written: each row, twin and result."""
        results = (result.entry for table in self.dice for result in table.results)
        return [*self.mundane, *self.weird, *self.natural, *results]

    def with_entries(self, change: Callable[[Entry], Entry]) -> "Table":
        """Gives a copy in which each of those has been changed."""

        def changed(table: DiceTable) -> DiceTable:
            results = (replace(each, entry=change(each.entry)) for each in table.results)
            return replace(table, results=tuple(results))

        return replace(
            self,
            mundane=tuple(map(change, self.mundane)),
            weird=tuple(map(change, self.weird)),
            natural=tuple(map(change, self.natural)),
            dice=tuple(map(changed, self.dice)),
        )

    def shared_with(self, marker: Marker) -> list[SharedLines]:
        """Finds a row's shared lines. Weird weather has none, since they may not suit it."""
        if marker.weird:
            return []
        return [lines for lines in self.shared if lines.first <= marker.row <= lines.last]


class TableSet(Struct, frozen=True, omit_defaults=True):
    name: str
    tables: tuple[Table, ...]  # in the order of the year
    description: str = ""
    usual: str = ""  # the bundled land whose temperatures serve where a result gives none
    hemisphere: str = ""  # north or south, if the land is a real place
    terrain: Terrain = Terrain.HILLS
    latitude: float | None = None  # degrees from the equator, for the length of its days

    @property
    def drifts(self) -> bool:
        return any(table.drift for table in self.tables)
