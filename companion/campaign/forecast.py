"""The GM's forecast: exact odds for the coming days, with the real forecast's modifiers."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.app import App
from companion.campaign.catch_up import watching
from companion.campaign.game import Game
from companion.campaign.turns import turns_until
from companion.campaign.walk import Walk, is_new_season
from companion.errors import CompanionError
from companion.rules.check import Marker
from companion.rules.odds import DayOdds, Step, odds_by_day
from companion.rules.slots import Slot, end_of
from companion.store.campaigns import Region
from companion.store.record import Check, Inputs
from companion.world.tables import Table

MOST_DAYS = 366


class Chance(NamedTuple):
    marker: Marker
    weather: str
    p: float


class ForecastDay(NamedTuple):
    day: int
    date: str
    heading: str
    inputs: Inputs
    pinned: bool
    midday: list[Chance]  # likeliest first
    weird: float


class Forecast(NamedTuple):
    region: str
    days: list[ForecastDay]


def forecast(app: App, days: int = 7, region: str | None = None) -> list[Forecast]:
    with watching(app, sky=True) as game:
        return forecasts(game, game.regions_named(region), days)


def forecasts(game: Game, regions: list[Region], days: int) -> list[Forecast]:
    walk = Walk(game, list(turns_until(game, last_slot(game, game.cursor, days))))
    return [Forecast(region.name, list(_days(walk, region))) for region in regions]


def last_slot(game: Game, after: Slot, days: int) -> Slot:
    """The end of so many days to come, of which the first may be the rest of today."""
    if not 1 <= days <= MOST_DAYS:
        raise CompanionError(f"Cannot look {days} days ahead; ask for 1 to {MOST_DAYS}.")
    return end_of(after.following(game.segment.downtime).day + days - 1)


def odds_ahead(walk: Walk, region: Region, last: Check) -> Iterator[DayOdds]:
    """From `last` through the walk's turns. No die has a part in it."""
    game, steps = walk.game, []
    real_date = walk.turns[0].real_date
    table: Table | None = None
    for turn in walk.turns:
        inputs = walk.outside.inputs(region, turn)
        before, table = table, game.season(region, turn.slot.day).table
        turned = table is not before if before else is_new_season(table, region, last)
        new_date, real_date = turn.real_date != real_date, turn.real_date
        pin = walk.pin(region, turn.slot)
        steps.append(Step(turn.slot, inputs.modifier, inputs.weird_day, new_date, turned, pin))
    spent = (region.number, walk.turns[0].real_date) in walk.spent
    return odds_by_day(last.marker, spent, steps, game.campaign.options.rules)


def _days(walk: Walk, region: Region) -> Iterator[ForecastDay]:
    game = walk.game
    turns = {turn.slot.day: turn for turn in walk.turns}
    pinned = {turn.slot.day for turn in walk.turns if walk.pin(region, turn.slot)}
    for day, midday, weird in odds_ahead(walk, region, game.latest(region)):
        table = game.season(region, day).table
        chances = [Chance(marker, table.entry(marker).name, p) for marker, p in midday.items()]
        yield ForecastDay(
            day=day,
            date=game.label(day),
            heading=game.calendar.heading(game.campaign.epoch + day),
            inputs=walk.outside.inputs(region, turns[day]),
            pinned=day in pinned,
            midday=sorted(chances, key=lambda chance: -chance.p),
            weird=weird,
        )
