"""One campaign, opened for the length of one transaction."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from functools import cached_property
from typing import Any, Literal

from msgspec.structs import replace
from sqlalchemy import Connection

from companion.app import App
from companion.campaign.timetable import Timetable
from companion.errors import CompanionError
from companion.rules.slots import Period, Slot
from companion.sky.place import Place
from companion.store import campaigns
from companion.store.campaigns import Campaign, Clock, Hemisphere, Region
from companion.store.checks import LAST, Record
from companion.store.record import Check
from companion.text import fold, listed
from companion.world.calendar.model import Calendar
from companion.world.seasons import Season, season_on
from companion.world.tables import TableSet


class Game:
    def __init__(self, app: App, db: Connection, campaign: Campaign) -> None:
        self.app, self.db, self.campaign = app, db, campaign
        self.id = campaign.id
        self.now = app.now()
        self.segment = campaigns.segment_of(db, campaign.id)
        self.regions = campaigns.regions_of(db, campaign.id)
        self.record = Record(db, campaign.id)
        self._seasons: dict[Region, Season] = {}
        self._keep_the_date()

    def update(self, **values: Any) -> None:
        campaigns.update(self.db, self.id, **values)
        self.campaign = replace(self.campaign, **values)
        self._seasons.clear()

    # Time

    @property
    def live(self) -> bool:
        return self.segment.clock is Clock.LIVE

    @property
    def timetable(self) -> Timetable:
        return Timetable(self.segment, self.campaign.place, self.campaign.options.times)

    @property
    def real_today(self) -> date:
        return self.timetable.date_at(self.now)

    @cached_property
    def cursor(self) -> Slot:
        """The latest check made. All regions keep step, so they share it."""
        return self.latest(self.regions[0]).slot

    @cached_property
    def visible(self) -> Slot:
        """The latest check that players may see."""
        return self.record.last_visible(int(self.now.timestamp()))

    def moved_to(self, cursor: Slot) -> None:
        """Called by whatever adds, removes or re-times checks."""
        self.cursor = cursor
        vars(self).pop("visible", None)
        upcoming = cursor.following(self.segment.downtime)
        self.update(
            due=self.timetable.time_of(upcoming) if self.live else None,
            epoch=self.campaign.epoch,
            anchor=(cursor.day, self.label(cursor.day)),
        )

    @property
    def today(self) -> int:
        """The game day. On the live clock it turns at midnight, before that day's first check."""
        if not self.live:
            return self.visible.day
        by_the_clock = self.timetable.day_on(self.real_today)
        return max(self.visible.day, min(by_the_clock, self.visible.following(False).day))

    def latest(self, region: Region, by: Slot = LAST) -> Check:
        """The weather at a slot, or the region's start if it is younger than that."""
        return self.record.latest(region.number, by) or next(
            self.record.between(region=region.number)
        )

    # The calendar

    @property
    def calendar(self) -> Calendar:
        return self.app.shelf.calendar(self.db, self.campaign.calendar)

    def label(self, day: int) -> str:
        return self.calendar.label(self.campaign.epoch + day)

    def when(self, slot: Slot) -> str:
        """'dusk on 2 June 2021'."""
        period = {Period.START: "the start of", Period.DAILY: "all of"}.get(slot.period)
        return f"{period or slot.period.word + ' on'} {self.label(slot.day)}"

    def day_of(self, text: str, prefer: Literal["nearest", "future", "past"] = "nearest") -> int:
        """The game day that a typed date means."""
        from companion.world.calendar.dates import parse_date

        epoch = self.campaign.epoch
        return parse_date(self.calendar, text, epoch + self.today, prefer=prefer) - epoch

    def recorded_day(self, text: str, by: Slot) -> int:
        """The same, for looking back: with no year, it is one that the record has reached."""
        nearest = self.day_of(text)
        return nearest if nearest <= max(by.day, self.today) else self.day_of(text, "past")

    def _keep_the_date(self) -> None:
        """An edit to the calendar's months renumbers its days; the game's date must not move."""
        if not self.campaign.anchor:
            return
        day, date = self.campaign.anchor
        with suppress(CompanionError):  # the edit took that date away
            if self.label(day) != date:
                from companion.world.calendar.dates import parse_date

                ordinal = parse_date(self.calendar, date, self.campaign.epoch + day)
                self.campaign = replace(self.campaign, epoch=ordinal - day)

    # Regions

    def region(self, name: str | None) -> Region:
        """The region of that name, or the first."""
        for region in self.regions:
            if name is None or fold(region.name) == fold(name):
                return region
        known = listed((region.name for region in self.regions), "or")
        raise CompanionError(f"{self.campaign.name} has no region '{name}'; choose {known}.")

    def regions_named(self, name: str | None) -> list[Region]:
        """The region of that name, or all of them."""
        return self.regions if name is None else [self.region(name)]

    def place_of(self, region: Region) -> Place | None:
        return region.place or self.campaign.place

    @property
    def places(self) -> list[Place]:
        found = filter(None, map(self.place_of, self.regions))
        return list({place.key: place for place in found}.values())

    def tables(self, region: Region) -> TableSet:
        return self.app.shelf.tables(self.db, region.tables)

    def is_south(self, region: Region) -> bool:
        """An invented calendar has its seasons where its author put them, wherever the GM lives."""
        if region.hemisphere is not Hemisphere.AUTO:
            return region.hemisphere is Hemisphere.SOUTH
        place = self.place_of(region)
        return self.calendar.earth and place is not None and place.latitude < 0

    def season(self, region: Region, day: int) -> Season:
        ordinal = self.campaign.epoch + day
        season = self._seasons.get(region)
        if season is None or not season.first <= ordinal <= season.last:
            season = season_on(self.calendar, self.tables(region), ordinal, self.is_south(region))
            self._seasons[region] = season
        return season


@contextmanager
def opened(app: App, *, write: bool = False, campaign: int | None = None) -> Iterator[Game]:
    """The campaign as it is stored. Most use cases want `catch_up.watching` or `playing`."""
    with app.db.write() if write else app.db.read() as db:
        game = Game(app, db, find(db, app.campaign if campaign is None else campaign))
        with closing(game.record):
            yield game
    app.shelf.save(app.db)


def find(db: Connection, which: str | int | None) -> Campaign:
    """A campaign by name or id, or the current one."""
    found = campaigns.by_id(db, which) if isinstance(which, int) else campaigns.named(db, which)
    if found:
        return found
    names = [campaign.name for campaign in campaigns.everyone(db)]
    if not names:
        raise CompanionError("There is no campaign yet; start one with `companion init NAME`.")
    if which is None:
        raise CompanionError("No campaign is current; choose one with `companion campaign use`.")
    raise CompanionError(f"There is no campaign '{which}'; choose {listed(names[:20], 'or')}.")
