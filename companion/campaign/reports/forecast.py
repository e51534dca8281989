"""The GM's forecast: exact odds for the coming days, with the real forecast's modifiers."""

from collections.abc import Iterator

from msgspec import Struct

from companion.app import App
from companion.campaign.engine import Game, Walk, read_game, turns_until
from companion.campaign.engine.season_change import landing_rows, marker_on
from companion.errors import CompanionError
from companion.model import Check, Region
from companion.rules import Slot, end_of
from companion.rules.odds import DayOdds, PlannedCheck, odds_by_day
from companion.rules.slots import Period

MOST_DAYS = 366


class Chance(Struct, frozen=True):
    row: int
    weird: bool
    weather: str
    p: float


class ForecastDay(Struct, frozen=True):
    region: str
    day: int
    date: str
    heading: str
    period: str  # that the odds are for: midday, but dusk once today's midday has gone
    modifier: int
    weird_day: bool
    source: str
    pinned: bool
    weird: float
    midday: list[Chance]  # likeliest first


def forecast(app: App, days: int = 7, region: str | None = None) -> list[ForecastDay]:
    with read_game(app, sky=True) as game:
        return forecasts(game, game.regions.chosen(region), days)


def forecasts(game: Game, regions: list[Region], days: int) -> list[ForecastDay]:
    walk = Walk(game, list(turns_until(game, last_slot(game, game.clock.cursor, days))))
    return [day for region in regions for day in _days(walk, region)]


def last_slot(game: Game, after: Slot, days: int) -> Slot:
    """The end of so many days to come, of which the first may be the rest of today."""
    if not 1 <= days <= MOST_DAYS:
        raise CompanionError(
            "Cannot look {days} days ahead; ask for 1 to {most_days}.",
            days=days,
            most_days=MOST_DAYS,
        )
    return end_of(after.following(game.clock.segment.downtime).day + days - 1)


def odds_ahead(walk: Walk, region: Region, last: Check) -> Iterator[DayOdds]:
    """Yields the odds from `last` through the walk's turns. No die has a part in it."""
    game, steps = walk.game, []
    real_date = walk.turns[0].real_date
    table = game.seasons.on(region, walk.turns[0].slot.day).table
    marker = marker_on(table, region, last)
    for turn in walk.turns:
        inputs = walk.source.inputs(region, turn)
        before, table = table, game.seasons.on(region, turn.slot.day).table
        landings = None if table is before else landing_rows(before.season, table)
        new_date, real_date = turn.real_date != real_date, turn.real_date
        pinned = walk.pin(region, turn.slot)
        pin = pinned.marker if pinned else None
        steps.append(
            PlannedCheck(turn.slot, inputs.modifier, inputs.weird_day, new_date, landings, pin)
        )
    spent = (region.number, walk.turns[0].real_date) in walk.spent
    return odds_by_day(marker, spent, steps, game.campaign.options.rules)


def _days(walk: Walk, region: Region) -> Iterator[ForecastDay]:
    game = walk.game
    turns = {turn.slot.day: turn for turn in walk.turns}
    pinned = {turn.slot.day for turn in walk.turns if walk.pin(region, turn.slot)}
    # The check that a day's odds are for: its midday, or else its last.
    told = {turn.slot.day: turn.slot for turn in walk.turns}
    told |= {turn.slot.day: turn.slot for turn in walk.turns if turn.slot.period is Period.MIDDAY}
    for day, midday, weird in odds_ahead(walk, region, game.record.weather_in(region)):
        table = game.seasons.on(region, day).table
        pin = walk.pin(region, told[day])
        chances = [
            Chance(*marker, (pin or table.entry(marker)).name, p) for marker, p in midday.items()
        ]
        inputs = walk.source.inputs(region, turns[day])
        yield ForecastDay(
            region=region.name,
            day=day,
            date=game.dates.label(day),
            heading=game.dates.heading(day),
            period=told[day].period.key,
            modifier=inputs.modifier,
            weird_day=inputs.weird_day,
            source=inputs.source,
            pinned=day in pinned,
            midday=sorted(chances, key=lambda chance: -chance.p),
            weird=weird,
        )
