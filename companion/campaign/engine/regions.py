"""A campaign's regions: which one is meant, whose sky it reads, and what season it is in."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from companion.calendars.model import CalendarSeason
from companion.calendars.season_tables import tables_for
from companion.calendars.seasons import Season, season_on
from companion.campaign.engine.dates import GameDates
from companion.campaign.engine.weirdness import as_played
from companion.errors import CompanionError
from companion.model import Campaign, Hemisphere, Pin, Region
from companion.rules.dice import roll
from companion.rules.slots import Slot
from companion.sky.place import Place
from companion.tables.model import TableSet
from companion.tables.temperature import progress_of, usual_temperature
from companion.text import fold, one_of

_EVER = 10**9  # days


def _is_tag(name: str | None) -> bool:
    return name is not None and name.startswith("@") and name[1:].isdecimal()


class Regions:
    def __init__(self, campaign: Campaign, regions: list[Region]) -> None:
        self._campaign, self.all, self.first = campaign, regions, regions[0]
        self.weirdness = campaign.options.weird
        self.names = {region.number: region.name for region in regions}
        self._by_number = {region.number: region for region in regions}
        parties = campaign.parties
        self.lead = self.numbered(parties[0].region) if parties else self.first  # the party's

    def __iter__(self) -> Iterator[Region]:
        return iter(self.all)

    def __len__(self) -> int:
        return len(self.all)

    @property
    def secret_names(self) -> list[str]:
        return [region.name for region in self.all if region.secret]

    def named(self, name: str | None) -> Region:
        """Gives the region of that name or, without one, the party's."""
        if region := self.find(name):
            return region
        known = one_of(region.name for region in self.all)
        if _is_tag(name):
            raise CompanionError(
                "{campaign} has no such region now; choose {known}.",
                campaign=self._campaign.name,
                known=known,
            )
        raise CompanionError(
            "{campaign} has no region '{name}'; choose {known}.",
            campaign=self._campaign.name,
            name=name,
            known=known,
        )

    def find(self, name: str | None) -> Region | None:
        if name is None:
            return self.lead
        for region in self.all:
            if fold(region.name) == fold(name) or (_is_tag(name) and name == self.tag(region)):
                return region
        return None

    def followed(self, name: str | None) -> Region:
        """Gives the region of an open page, which moves on to the party's if its own has gone."""
        return (self.find(name) or self.lead) if _is_tag(name) else self.named(name)

    def tag(self, region: Region) -> str:
        """Stands for it under any name. Unlike its number, it gives no hint of secret regions."""
        return f"@{roll(2**30, self._campaign.seed, region.dice, 'tag')}"

    def chosen(self, name: str | None) -> list[Region]:
        """Lists the region of that name, or all of them with the party's first."""
        if name is None:
            return sorted(self.all, key=lambda region: region != self.lead)
        return [self.named(name)]

    def number_of(self, name: str | None) -> int | None:
        """Gives a region's number or, if none is named, None, which stands for all regions."""
        return None if name is None else self.named(name).number

    def numbered(self, number: int) -> Region:
        return self._by_number[number]

    def source_of(self, region: Region) -> tuple[Region, int]:
        """Finds whose dice a region uses, and how many checks later."""
        lag = 0
        for _ in self.all:  # no chain is longer
            if region.follows is not None:
                region, lag = self.numbered(region.follows), lag + region.lag
        return region, lag

    def place_of(self, region: Region) -> Place | None:
        return region.place or self._campaign.place

    @property
    def places(self) -> list[Place]:
        found = filter(None, map(self.place_of, self.all))
        return list({place.key: place for place in found}.values())


class Seasons:
    def __init__(
        self,
        regions: Regions,
        dates: GameDates,
        tables: Callable[[str], TableSet],
        pins: Callable[[], list[Pin]] = list,
    ) -> None:
        self._regions, self._dates, self._tables, self._pins = regions, dates, tables, pins
        self._played = cache(lambda name: as_played(tables(name), regions.weirdness))
        self._latest: dict[Region, Season] = {}  # days are mostly asked for in order

    def tables(self, region: Region) -> TableSet:
        """Gives a region's tables with the twins of the campaign's `weird` setting."""
        return self._played(region.tables)

    def as_written(self, region: Region) -> TableSet:
        return self._tables(region.tables)

    def as_it_was(self, region: Region, land: str) -> Region:
        """Gives a region in the land of an earlier check, so that a move changes no past day."""
        if land == region.tables:
            return region
        try:
            self._tables(land)
        except CompanionError:  # she has removed it since
            return region
        return replace(region, tables=land)

    def is_south(self, region: Region) -> bool:
        """Says whether a region has the southern seasons.

        An invented calendar keeps its seasons where its author put them, wherever the GM lives.
        """
        if region.hemisphere is not Hemisphere.AUTO:
            return region.hemisphere is Hemisphere.SOUTH
        if region.latitude:
            return region.latitude < 0
        if side := self.tables(region).hemisphere:  # a real place keeps its own months
            return self._dates.calendar.earth and side == Hemisphere.SOUTH
        place = self._regions.place_of(region)
        return self._dates.calendar.earth and place is not None and place.latitude < 0

    def on(self, region: Region, day: int) -> Season:
        """Gives the calendar's season, with its first and last days as game days."""
        season, dates = self._latest.get(region), self._dates
        if season is None or not season.first <= day <= season.last:
            tables, south = self.tables(region), self.is_south(region)
            season = season_on(dates.calendar, tables, dates.ordinal(day), south)
            season = season._replace(first=dates.day(season.first), last=dates.day(season.last))
            self._latest[region] = season
        return season

    def in_play(self, region: Region, day: int) -> tuple[Season, int]:
        """Gives the season whose table is rolled on a day, and the last day of that answer."""
        season, holds = self.on(region, day), self._holds(region)
        turns = (end for pin in holds for end in (pin.whole_days.start, pin.whole_days.stop))
        until = min([season.last, *(turn - 1 for turn in turns if turn > day)])
        held = next((pin for pin in holds if day in pin.whole_days), None)
        return self._as_held(region, season, held), until

    def usual_on(self, region: Region, day: int) -> tuple[float, float] | None:
        """Gives the °C for weather that has none of its own, if the land borrows another's."""
        if not (land := self.tables(region).usual):
            return None
        season, __ = self.in_play(replace(region, tables=land), day)
        return usual_temperature(season.table, progress_of(day, season.first, season.last))

    def foreseen(self, region: Region, day: int, seen: Slot) -> Season:
        """Gives the season that characters expect. An untimely one has no end that they know of."""
        usual = self.on(region, seen.day)
        held = next((pin for pin in self._holds(region) if pin.covers(seen)), None)
        now = self._as_held(region, usual, held)
        return self.on(region, day) if now is usual else now

    def _holds(self, region: Region) -> list[Pin]:
        """Lists a region's pins of a season, newest first."""
        return [pin for pin in self._pins()[::-1] if pin.season and pin.region == region.number]

    def _as_held(self, region: Region, usual: Season, pin: Pin | None) -> Season:
        if pin is None:
            return usual
        [table] = tables_for([CalendarSeason(pin.season)], self.tables(region), 0)
        if table.season == usual.table.season:
            return usual
        # It stays at its height, so that its temperatures and lines tell nothing of its end.
        return Season(table.season, table, -_EVER, _EVER)
