"""Everything that went into one check."""

from datetime import datetime
from typing import NamedTuple

from companion.app import App
from companion.campaign.engine import Game, read_game
from companion.campaign.engine.dice import RegionDice
from companion.campaign.engine.own_throw import ChainThrow, dice_at, own_throw
from companion.campaign.engine.pin_slots import passed_over, pins_by_slot
from companion.campaign.engine.season_change import marker_on, rolls_daily
from companion.campaign.engine.walk import pin_passed_over
from companion.campaign.reports.checks import CheckShaper, GmCheck
from companion.campaign.reports.lookup import check_meant
from companion.messages import Message
from companion.model import Check, Inputs, Region
from companion.rules import ROWS, Marker, Period, Why
from companion.rules.check import Outcome
from companion.rules.odds import outcomes
from companion.sky.climate.reading import Reading
from companion.store import edits, frozen_readings
from companion.tables.model import Table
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
    passed_over: list[Message]  # pins for which a day of downtime had no check


def explain(
    app: App, date: str | None = None, period: Period | None = None, region: str | None = None
) -> Explanation:
    """Explains the party's latest check, unless a date or period picks another."""
    with read_game(app) as game:
        where = game.regions.named(region)
        check = check_meant(game, where, date, period)
        before, inputs, real_date = game.record.before(check), check.inputs, check.turn.real_date
        readings = {}
        if inputs.place and not inputs.lack:
            readings = frozen_readings.between(
                game.db, game.id, inputs.place.key, real_date, real_date
            )
        shaper = CheckShaper(game)
        rolled = shaper.for_gm(check)
        return Explanation(
            check=rolled,
            before=shaper.for_gm(before) if before else None,
            landed_on=_landing(game, before, check) if before else None,
            inputs=inputs,
            reading=readings.get(real_date),
            boost_spent_earlier=_was_spent(game, check),
            attempt=check.attempt,
            at=rolled.visible_at.astimezone(game.clock.timetable.zone),
            own_dice=bool(check.marker.picks),
            throws=_thrown_again(game, before, check) if before and check.rolls else [],
            passed_over=_passed_over(game, where, check),
        )


def _was_spent(game: Game, check: Check) -> bool:
    """Says whether an earlier check had used up the boost that this one would have had."""
    real_date, boost_of = check.turn.real_date, check.inputs.boost_of
    spent = game.record.boosts(real_date).get((check.region, real_date))
    if spent is None or spent >= check.slot:
        return False
    return boost_of(real_date, spent.day) == boost_of(real_date, check.day)


def _passed_over(game: Game, region: Region, check: Check) -> list[Message]:
    if check.slot.period is not Period.DAILY:
        return []
    day = check.day
    pins = pins_by_slot(edits.pins_of(game.db, game.id, day), region.number, range(day, day + 1))
    return [pin_passed_over(game, region, pin, day) for pin in passed_over(pins, day)]


def _rolled_on(game: Game, region: Region, check: Check) -> Table:
    """Finds the table that a check names, which a pin may have brought out of its season."""
    named = (t for t in game.seasons.tables(region).tables if t.season == check.weather.season)
    return next(named, game.seasons.on(region, check.day).table)


def _landing(game: Game, before: Check, check: Check) -> int | None:
    """Finds the row that a new table began on, among those that fit the dice."""
    if _table(before) == _table(check) or check.marker.picks:
        return None
    region, inputs = game.regions.numbered(check.region), check.inputs
    likely = marker_on(game, _rolled_on(game, region, check), region, before).row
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
    table = _rolled_on(game, region, check)
    stepping, daily = table.stepping, rolls_daily(game.campaign.options.rolls, table)
    if not isinstance(stepping, OwnDice):
        return []
    last = marker_on(game, table, region, before)
    boost = check.inputs.weird_day and not _was_spent(game, check)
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
