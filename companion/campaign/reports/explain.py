"""Everything that went into one check."""

from datetime import datetime
from typing import NamedTuple

from companion.app import App
from companion.campaign.engine import Game, read_game
from companion.campaign.engine.season_change import marker_on
from companion.campaign.reports.checks import CheckShaper, GmCheck
from companion.campaign.reports.lookup import slot_meant
from companion.model import Check, Inputs
from companion.rules import ROWS, Marker, Period, Why
from companion.rules.check import Outcome
from companion.rules.odds import outcomes
from companion.sky.climate.reading import Reading
from companion.store import frozen_readings


class Explanation(NamedTuple):
    check: GmCheck
    before: GmCheck | None
    landed_on: int | None  # the row that the marker moved to, if a new table began
    inputs: Inputs
    reading: Reading | None
    boost_spent_earlier: bool
    attempt: int
    at: datetime  # in the campaign's zone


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
        )


def _landing(game: Game, before: Check, check: Check) -> int | None:
    """The tables may have been edited since, so they only choose among rows that fit the dice."""
    if _table(before) == _table(check):
        return None
    region, inputs = game.regions.numbered(check.region), check.inputs
    likely = marker_on(game.seasons.on(region, check.day).table, region, before).row
    outcome, boost = Outcome(check.marker, check.why, check.rolls), check.why is Why.BOOST
    fitting = (
        row
        for row in ROWS
        if outcome in outcomes(Marker(row), inputs.modifier, boost, inputs.rules)
    )
    return min(fitting, key=lambda row: abs(row - likely), default=likely)


def _table(check: Check) -> tuple[str, str]:
    return check.weather.tables, check.weather.season
