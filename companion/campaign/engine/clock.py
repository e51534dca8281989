"""Where a campaign stands in time."""

from datetime import date, datetime, timedelta
from functools import cached_property

from companion.campaign.engine.timetable import Timetable
from companion.model import Campaign, Clock, Segment
from companion.model.party import Party
from companion.rules import Slot
from companion.store.checks import Record


class GameClock:
    def __init__(self, campaign: Campaign, segment: Segment, record: Record, now: datetime) -> None:
        self.segment, self.now, self._record = segment, now, record
        self._parties = campaign.parties
        self.due = None if campaign.on_hold else campaign.due  # on hold, the clock stands still
        self.visible = campaign.seen  # the latest check that players may see
        self.timetable = Timetable(segment, campaign.place, campaign.options.times)

    @property
    def live(self) -> bool:
        return self.segment.clock is Clock.LIVE

    @property
    def real_today(self) -> date:
        return self.timetable.date_at(self.now)

    @property
    def is_due(self) -> bool:
        return self.due is not None and self.due <= self.now

    @property
    def first_date_due(self) -> date:
        if self.due is None or self.due > self.now:
            return self.real_today
        # With a margin, since a sunset after midnight belongs to the day before.
        return self.timetable.date_at(self.due - timedelta(hours=3))

    @cached_property
    def cursor(self) -> Slot:
        """The latest check made. All regions keep step, so they share it."""
        return self._record.last_slot()

    @property
    def upcoming(self) -> Slot:
        """The next check to be made."""
        return self.cursor.following(self.segment.downtime)

    @property
    def today(self) -> int:
        """The game day. On the live clock it turns a while before that day's first check."""
        if not self.live:
            return self.visible.day
        by_the_clock = self.timetable.day_at(self.now)
        return max(self.visible.day, min(by_the_clock, self.visible.following(False).day))

    @property
    def next_check_at(self) -> datetime | None:
        """The time of the upcoming check on the live clock, in the campaign's zone."""
        if self.due is None:
            return None
        due = self.due if self.visible == self.cursor else self.timetable.time_of(self.upcoming)
        return due.astimezone(self.timetable.zone)

    def place_of(self, party: Party) -> Slot:
        """Gives the latest check that a party has met.

        It is never behind what players have seen.
        """
        return self.cursor if party.at is None else max(party.at, self.visible)

    @property
    def here(self) -> Slot:
        """The table's place in time: with the current party, or else at the latest check."""
        return self.place_of(self._parties[0]) if self._parties else self.cursor

    @property
    def present(self) -> Slot:
        """The GM's: the party's place on the table clock, and otherwise what players see."""
        return self.here if self.segment.clock is Clock.TABLE else self.visible

    @property
    def next_here(self) -> Slot:
        if self.here == self.cursor:
            return self.upcoming
        return next(self._record.between(self.here.next_possible)).slot

    @property
    def party_day(self) -> int:
        """The day that the table has reached, which may be ahead of the clock."""
        return max(self.here.day, self.today)
