"""A region's first weather, and the checks that bring it level with the others."""

from companion.campaign.engine.game import Game
from companion.campaign.engine.walk import Walk
from companion.model import Check, Region, Turn
from companion.rules import Marker, Period, start_of
from companion.store import outbox


def begin_region(game: Game, region: Region, day: int, marker: Marker | None) -> Check:
    """Stores a region's start entry."""
    turn = Turn(start_of(day), game.clock.real_today, int(game.clock.now.timestamp()))
    start = Walk(game, [turn]).start(region, turn, marker)
    game.record.add([start])
    return start


def join_region(game: Game, region: Region, marker: Marker | None) -> None:
    """Starts a region today, and gives it every check that the others have had since."""
    day = game.clock.visible.day
    theirs = game.record.between(start_of(day), region=game.regions.first.number)
    turns = [check.turn for check in theirs if check.slot.period is not Period.START]
    walk = Walk(game, turns)
    game.record.add(walk.checks(region, begin_region(game, region, day, marker)))
    walk.source.freeze_readings()
    outbox.add(game.db, game.id, game.clock.visible, region.number)
