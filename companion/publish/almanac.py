"""Reads all that is published, in the players' shapes. The writers never see the game itself."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby, islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.campaign.engine import Game
from companion.campaign.engine.land_words import words_for
from companion.campaign.reports.checks import CheckShaper, CheckWithGround
from companion.campaign.reports.day import calendar_day
from companion.campaign.reports.month import MonthReport, blank_month
from companion.campaign.reports.rules_credit import rules_credit
from companion.campaign.reports.scene import player_scenes
from companion.model import Check, Region
from companion.publish.names import seed_tag, slugs, year_name
from companion.rules import Period, end_of, start_of
from companion.tables.ground import Underfoot
from companion.units import Units

_START = Period.START.key
_NO_GROUND = Underfoot()


class RegionDay(Struct, frozen=True):
    season: str  # as the calendar names it, where a check has its table's
    checks: list[CheckWithGround]


Days = dict[int, RegionDay]  # those that have any checks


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
    """Reads a game that was opened for players."""

    def __init__(self, game: Game) -> None:
        self._game, self._shaper = game, CheckShaper(game)
        self.campaign, self.units = game.campaign.name, game.units
        self.today, self.regions = game.clock.today, game.regions.all
        self.seed_tag = seed_tag(game.campaign)  # a moved campaign's feed is still the same feed
        self.site_url = game.campaign.options.site_url
        self._season_name = cache(words_for(game).season)
        self.slugs = slugs(self.regions)
        self.scenes = dict(zip(self.regions, player_scenes(game, self.regions), strict=True))
        self.todays = {region: calendar_day(game, region, self.today) for region in self.regions}

    def days(self, first: int, last: int) -> dict[Region, Days]:
        """Gives each region's checks on these days. Its start is left out of a day with more."""
        end = min(end_of(last), self._game.clock.visible)
        found: dict[int, Days] = {region.number: {} for region in self.regions}
        for check in self._game.record.between(start_of(first), end):
            if (days := found.get(check.region)) is not None:  # or the region is secret
                shown = self._shaper.with_ground(check)
                earlier = days.get(shown.day)
                if earlier and earlier.checks[0].period != _START:
                    earlier.checks.append(shown)
                else:
                    days[shown.day] = RegionDay(self._season(check), [shown])
        return {region: found[region.number] for region in self.regions}

    def latest(self, count: int) -> list[list[CheckWithGround]]:
        """Lists the latest times of day, newest first, each with its check in every region."""
        public = {region.number for region in self.regions}
        record = self._game.record.between(last=self._game.clock.visible, backwards=True)
        slots = groupby((each for each in record if each.region in public), lambda c: c.slot)
        return [
            [self._shaper.with_ground(check) for check in reversed(list(checks))]
            for _, checks in islice(slots, count)
        ]

    def recurring_part(self, check: CheckWithGround, text: str = "") -> CheckWithGround:
        """Gives a check without its date, its ground or an unused °F, and with other words.

        What is left comes up again and again in a long record, and so need be laid out only once.
        """
        fahrenheit = None if self.units is Units.METRIC else check.temperature_f
        return replace(
            check, day=0, date="", text=text, ground=_NO_GROUND, temperature_f=fahrenheit
        )

    def month(self, day: int) -> GameMonth:
        dates = self._game.dates
        ordinal = dates.ordinal(day)
        sheet, number = dates.calendar.month_of(ordinal), dates.calendar.year_day(ordinal).month + 1
        first, last = dates.day(sheet.first), dates.day(sheet.last)
        return GameMonth(dates.wording.name(sheet.name), sheet.year, number, first, last)

    def months(self, since: int = 0) -> Iterator[GameMonth]:
        """Yields the months from that day's to today's."""
        while since <= self.today:
            month = self.month(since)
            yield month
            since = month.last + 1

    def sheet(self, month: GameMonth) -> MonthReport:
        """Gives a month's calendar, with no weather."""
        return blank_month(self._game, month.first, self.regions[0])

    def _season(self, check: Check) -> str:
        """Names a check's season in the land that it had, so that a move changes no past day."""
        region = self._game.region_at(check.region, check.weather)
        return self._season_name(region.tables, self._game.seasons.on(region, check.day).name)

    def year_begins(self, day: int) -> int:
        """Gives the first day of that day's year, or of the campaign if that is later."""
        dates = self._game.dates
        return max(0, dates.day(dates.calendar.year_of(dates.ordinal(day)).first))

    @cached_property
    def rules_credit(self) -> list[str]:
        return rules_credit(self._game)

    @cached_property
    def years(self) -> list[int]:
        """Lists the years that the campaign has seen, latest first."""
        dates, calendar = self._game.dates, self._game.dates.calendar
        first, last = (calendar.year_of(dates.ordinal(day)) for day in (0, self.today))
        numbers = range(last.number, first.number - 1, -1)
        return [number for number in numbers if number != 0 or calendar.year_zero]
