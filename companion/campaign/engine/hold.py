"""A due check waits a while for real weather that it lacks, or has only from an old forecast."""

from datetime import date

from companion.campaign.engine.game import Game
from companion.campaign.engine.walk import Walk
from companion.model.record import Turn
from companion.sky.cache import stock
from companion.sky.cache.back_off import outage_start
from companion.sky.cache.needs import HOLD, VITAL, Needs
from companion.sky.climate.reading import Reading
from companion.sky.place import Place
from companion.store import frozen_readings

RELIABLE_DAYS = 3  # a forecast made further ahead misses too many extremes


def is_held(walk: Walk, turn: Turn) -> bool:
    for region in walk.game.regions:
        inputs = walk.source.inputs(region, turn)
        override = inputs.override
        replaced = override and override.modifier is not None and override.weird is not None
        if inputs.place and not replaced:
            reading = walk.source.readings(inputs.place).get(turn.real_date)
            if _better_may_come(walk.game, inputs.place, turn.real_date, reading):
                return True
    return False


def _better_may_come(game: Game, place: Place, day: date, reading: Reading | None) -> bool:
    if reading and reading.days_ahead <= RELIABLE_DAYS:
        return False
    if frozen_readings.between(game.db, game.id, place.key, day, day):
        return False
    needs = Needs.of(game.db, place, day, day, game.clock.now)
    if any(feed in VITAL for feed in needs.feeds()):  # a fetch is under way, or about to be
        return not _last_try_failed(needs)
    outage = stock.status(game.db, place).failing_since
    return outage is not None and abs(game.clock.now - outage) < HOLD


def _last_try_failed(needs: Needs) -> bool:
    """Says whether a fetch has failed at the end of the hold, so that no later one holds checks."""
    failures = (needs.failures[feed] for feed in VITAL if feed in needs.failures)
    return any(failure.latest >= outage_start(failure, needs.now) + HOLD for failure in failures)
