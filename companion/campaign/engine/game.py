"""One campaign, opened for the length of one transaction."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from companion.app import App
from companion.campaign.engine.clock import GameClock
from companion.campaign.engine.dates import GameDates
from companion.campaign.engine.regions import Regions, Seasons
from companion.errors import CompanionError
from companion.model import Action, Campaign, Pin, Region, Segment
from companion.model.campaign import Clock
from companion.model.party import Party
from companion.model.record import instant_at
from companion.remedy import Remedy
from companion.rules import Slot
from companion.store import campaigns, edits
from companion.store.checks import Record
from companion.tables.weather import Weather
from companion.text import one_of
from companion.units import Units


class Game:
    """Holds the campaign's parts together, and renews them when the campaign changes."""

    def __init__(self, app: App, db: Connection, campaign: Campaign) -> None:
        self.app, self.db, self.campaign, self.id = app, db, campaign, campaign.id
        self.keeps_secrets = False
        self.known_to_undo = False  # this edit is one that undo remembers, or is an undo
        self.record = Record(db, campaign.id)
        self.regions = Regions(campaign, campaigns.regions_of(db, campaign.id))
        self.clock = GameClock(campaign, campaigns.segment_of(db, self.id), self.record, app.now())

    @cached_property
    def dates(self) -> GameDates:
        """An edit to the calendar's months renumbers its days; the game's date must not move."""
        calendar = self.app.copies.calendar(self.db, self.campaign.calendar)
        dates, anchor = GameDates(calendar, self.campaign.epoch), self.campaign.anchor
        return dates.kept_to(anchor) if anchor else dates

    @cached_property
    def seasons(self) -> Seasons:
        tables = partial(self.app.copies.tables, self.db)
        return Seasons(self.regions, self.dates, tables, lambda: self.pins)

    @cached_property
    def pins(self) -> list[Pin]:
        """The pins that can still bear on a check, and every season that was ever held."""
        return edits.pins_of(self.db, self.id, self.campaign.seen.day)

    def region_at(self, number: int, weather: Weather) -> Region:
        """Gives a region as it was when it had this weather."""
        return self.seasons.as_it_was(self.regions.numbered(number), weather.tables)

    @property
    def units(self) -> Units:
        return self.campaign.options.units or self.app.settings.units

    def update(self, **values: Any) -> None:
        values["position"] = os.urandom(8).hex()
        campaigns.update(self.db, self.id, **values)
        self.campaign = replace(self.campaign, **values)
        self.regions = Regions(self.campaign, self.regions.all)
        self.clock = GameClock(self.campaign, self.clock.segment, self.record, self.clock.now)
        for part in ("dates", "seasons", "pins"):
            vars(self).pop(part, None)

    def remember(self, action: Action) -> None:
        """Stores what the GM has just done, for `undo`."""
        edits.push_action(self.db, self.id, action)
        self.known_to_undo = True

    def add_segment(self, segment: Segment) -> None:
        campaigns.add_segment(self.db, self.id, segment)
        self.clock = GameClock(self.campaign, segment, self.record, self.clock.now)

    def moved_to(self, cursor: Slot, seen: Slot | None = None) -> None:
        """Stores what players may see, and when the next check is due.

        Call it after adding, removing, revealing or re-timing checks, or moving a party.
        """
        clock, seen = self.clock, seen or min(self.clock.visible, cursor)
        parties = tuple(party.no_later_than(cursor) for party in self.campaign.parties)
        due = None
        if clock.segment.clock is Clock.TABLE:  # players see what every party has met
            seen = min((party.at for party in parties if party.at), default=cursor)
        elif clock.live and seen < cursor:
            due = instant_at(next(self.record.between(seen.next_possible)).turn.visible_at)
        elif clock.live:
            due = clock.timetable.time_of(cursor.following(clock.segment.downtime))
        dates = self.dates
        self.update(
            due=due, seen=seen, parties=parties, epoch=dates.epoch, anchor=dates.anchor(seen.day)
        )
        self.clock.cursor = cursor

    @property
    def party(self) -> Party | None:
        """The one that is at the table."""
        return self.campaign.parties[0] if self.campaign.parties else None

    @property
    def party_name(self) -> str | None:
        return (self.party.name or None) if self.party else None

    @property
    def newest(self) -> Slot:
        """The latest check that whoever opened the game may know of."""
        return self.clock.visible if self.keeps_secrets else self.clock.cursor

    def keep_secrets(self) -> None:
        """Forgets secret regions and parties. Call it before reading anything for players."""
        self.keeps_secrets = True
        self.campaign = replace(self.campaign, parties=())
        self.clock = GameClock(self.campaign, self.clock.segment, self.record, self.clock.now)
        public = [self._as_players_have_it(each) for each in self.regions if not each.secret]
        self.regions = Regions(self.campaign, public)

    def _as_players_have_it(self, region: Region) -> Region:
        """Gives a region in the land of its next hidden check. A later change is not yet known."""
        hidden = self.record.between(self.clock.visible.next_possible, region=region.number)
        check = next(hidden, None)
        return self.region_at(region.number, check.weather) if check else region


@contextmanager
def stored_game(app: App, *, write: bool = False, campaign: int | None = None) -> Iterator[Game]:
    """Opens the campaign as it is stored. `read_game` and `edit_game` catch it up first."""
    with app.db.write() if write else app.db.read() as db:
        game = Game(app, db, find_campaign(db, app.campaign if campaign is None else campaign))
        with closing(game.record):
            yield game
    app.copies.save(app.db.write)


def find_campaign(db: Connection, which: str | int | None) -> Campaign:
    """Finds a campaign by name or id, or else the current one."""
    found = campaigns.by_id(db, which) if isinstance(which, int) else campaigns.named(db, which)
    if found:
        return found
    names = [campaign.name for campaign in campaigns.all_campaigns(db)]
    if not names:
        raise CompanionError(
            "There is no campaign yet; start one with {new_campaign}.",
            new_campaign=Remedy.NEW_CAMPAIGN,
        )
    if which is None:
        raise CompanionError(
            "No campaign is current; choose one with {choose_campaign}.",
            choose_campaign=Remedy.CHOOSE_CAMPAIGN,
        )
    raise CompanionError(
        "There is no campaign '{which}'; choose {choices}.", which=which, choices=one_of(names[:20])
    )
