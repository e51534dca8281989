"""All that is published, as the players' shapes. Nothing else reads the game for a file."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from companion.campaign.engine import Game
from companion.campaign.reports.checks import CheckShaper, CheckWithGround
from companion.campaign.reports.day import calendar_day
from companion.campaign.reports.month import MonthReport, month_of
from companion.campaign.reports.rules_credit import rules_credit
from companion.campaign.reports.scene import player_scenes
from companion.model import Region
from companion.publish.names import seed_tag, slugs, year_name
from companion.rules import Period, end_of, start_of


class GameMonth(NamedTuple):
    name: str
    year: int
    number: int  # its place in the calendar, from 1
    first: int  # game days
    last: int

    @property
    def year_name(self) -> str:
        return year_name(self.year)


class Almanac:
    """Give it a game that was opened for players."""

    def __init__(self, game: Game) -> None:
        self._game, self._shaper = game, CheckShaper(game)
        self.campaign, self.units = game.campaign.name, game.units
        self.today, self.regions = game.clock.today, game.regions.all
        self.seed_tag = seed_tag(game.campaign)  # a moved campaign's feed is still the same feed
        self.site_url = game.campaign.options.site_url
        self.slugs = slugs(self.regions)
        self.scenes = dict(zip(self.regions, player_scenes(game, self.regions), strict=True))
        self.todays = {region: calendar_day(game, region, self.today) for region in self.regions}

    def days(self, region: Region, first: int, last: int) -> dict[int, list[CheckWithGround]]:
        """The checks of each day that has any. A region's start counts only until its first."""
        end = min(end_of(last), self._game.clock.visible)
        found: dict[int, list[CheckWithGround]] = defaultdict(list)
        for check in self._game.record.between(start_of(first), end, region.number):
            found[check.day].append(self._shaper.with_ground(check))
        return {
            day: [check for check in checks if check.period != Period.START.key] or checks
            for day, checks in found.items()
        }

    def latest(self, count: int) -> list[list[CheckWithGround]]:
        """The latest times of day, newest first, each with its check in every region."""
        public = {region.number for region in self.regions}
        record = self._game.record.between(last=self._game.clock.visible, backwards=True)
        slots = groupby((each for each in record if each.region in public), lambda c: c.slot)
        return [
            [self._shaper.with_ground(check) for check in reversed(list(checks))]
            for _, checks in islice(slots, count)
        ]

    def month(self, day: int) -> GameMonth:
        dates = self._game.dates
        ordinal = dates.ordinal(day)
        sheet, number = dates.calendar.month_of(ordinal), dates.calendar.year_day(ordinal).month + 1
        first, last = dates.day(sheet.first), dates.day(sheet.last)
        return GameMonth(dates.wording.name(sheet.name), sheet.year, number, first, last)

    def months(self, since: int = 0) -> Iterator[GameMonth]:
        """From that day's to today's."""
        while since <= self.today:
            month = self.month(since)
            yield month
            since = month.last + 1

    def sheet(self, month: GameMonth, region: Region) -> MonthReport:
        return month_of(self._game, month.first, region, players=True)

    def season(self, region: Region, day: int) -> str:
        """Gives the calendar's name for it, where a check has its table's."""
        return calendar_day(self._game, region, day, notice=0).season

    def year_begins(self, day: int) -> int:
        """The first day of that day's year, or of the campaign if that is later."""
        dates = self._game.dates
        return max(0, dates.day(dates.calendar.year_of(dates.ordinal(day)).first))

    @cached_property
    def rules_credit(self) -> list[str]:
        return rules_credit(self._game)

    @cached_property
    def years(self) -> list[int]:
        """Those that the campaign has seen, latest first."""
        dates, calendar = self._game.dates, self._game.dates.calendar
        first, last = (calendar.year_of(dates.ordinal(day)) for day in (0, self.today))
        numbers = range(last.number, first.number - 1, -1)
        return [number for number in numbers if number != 0 or calendar.year_zero]
