"""Everything that went into one check."""

from datetime import datetime
from typing import NamedTuple

from companion.app import App
from companion.campaign.engine import Game, read_game
from companion.campaign.engine.dice import RegionDice
from companion.campaign.engine.own_throw import ChainThrow, dice_at, own_throw
from companion.campaign.engine.season_change import marker_on, rolls_daily
from companion.campaign.reports.checks import CheckShaper, GmCheck
from companion.campaign.reports.lookup import slot_meant
from companion.model import Check, Inputs
from companion.rules import ROWS, Marker, Period, Why
from companion.rules.check import Outcome
from companion.rules.odds import outcomes
from companion.sky.climate.reading import Reading
from companion.store import frozen_readings
from companion.tables.stepping import OwnDice


class Explanation(NamedTuple):
    check: GmCheck
    before: GmCheck | None
    landed_on: int | None  # the row that the marker moved to, if a new table began
    inputs: Inputs
    reading: Reading | None
    boost_spent_earlier: bool
    attempt: int
    at: datetime  # in the campaign's zone
    own_dice: bool
    throws: list[ChainThrow]  # on those, unless the table has changed since


def explain(
    app: App, date: str | None = None, period: Period | None = None, region: str | None = None
) -> Explanation:
    """The party's latest check, unless a date or period picks another."""
    with read_game(app) as game:
        where = game.regions.named(region)
        check = game.record.weather_in(
            where, slot_meant(game, where, date, period, game.clock.cursor)
        )
        before, inputs, real_date = game.record.before(check), check.inputs, check.turn.real_date
        readings = {}
        if inputs.place and not inputs.lack:
            readings = frozen_readings.between(
                game.db, game.id, inputs.place.key, real_date, real_date
            )
        boost = game.record.boosts(real_date).get((check.region, real_date))
        shaper = CheckShaper(game)
        rolled = shaper.for_gm(check)
        return Explanation(
            check=rolled,
            before=shaper.for_gm(before) if before else None,
            landed_on=_landing(game, before, check) if before else None,
            inputs=inputs,
            reading=readings.get(real_date),
            boost_spent_earlier=bool(boost and boost < check.slot),
            attempt=check.attempt,
            at=rolled.visible_at.astimezone(game.clock.timetable.zone),
            own_dice=bool(check.marker.picks),
            throws=_thrown_again(game, before, check) if before and check.rolls else [],
        )


def _landing(game: Game, before: Check, check: Check) -> int | None:
    """Finds the row that a new table began on, among those that fit the dice."""
    if _table(before) == _table(check) or check.marker.picks:
        return None
    region, inputs = game.regions.numbered(check.region), check.inputs
    likely = marker_on(game, game.seasons.on(region, check.day).table, region, before).row
    outcome, boost = Outcome(check.marker, check.why, check.rolls), check.why is Why.BOOST
    fitting = (
        row
        for row in ROWS
        if outcome in outcomes(Marker(row), inputs.modifier, boost, inputs.rules)
    )
    return min(fitting, key=lambda row: abs(row - likely), default=likely)


def _thrown_again(game: Game, before: Check, check: Check) -> list[ChainThrow]:
    """Makes a check again with the same dice, since only the author's own throws are stored."""
    region = game.regions.numbered(check.region)
    table = game.seasons.on(region, check.day).table
    stepping, daily = table.stepping, rolls_daily(game.campaign.options.rolls, table)
    if not isinstance(stepping, OwnDice):
        return []
    last, boost = marker_on(game, table, region, before), check.inputs.weird_day
    spent = game.record.boosts(check.turn.real_date).get((check.region, check.turn.real_date))
    boost = boost and not (spent and spent < check.slot)
    # A region that follows another has its own dice when the GM throws.
    for slots in [check.slot], []:
        dice = dice_at(
            stepping, RegionDice(game, region, slots, {}, check.attempt), check.slot, daily
        )
        outcome, throws = own_throw(stepping, last, check.inputs.modifier, boost, dice, check.rolls)
        was = Outcome(check.marker, check.why, check.rolls, check.weather.warmer)
        if outcome == was and table.entry(outcome.marker).name == check.weather.name:
            return throws
    return []


def _table(check: Check) -> tuple[str, str]:
    return check.weather.tables, check.weather.season
