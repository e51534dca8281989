"""Regions: lands with their own tables, hemisphere and, if wanted, real place."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.app import App
from companion.campaign.catch_up import playing, watching
from companion.campaign.game import Game
from companion.campaign.walk import Walk
from companion.errors import CompanionError
from companion.rules.check import Marker
from companion.rules.slots import Period, start_of
from companion.sky.place import Place
from companion.station import stock
from companion.store import campaigns, hand, outbox
from companion.store.campaigns import Hemisphere, Region
from companion.store.record import Check, Turn
from companion.text import fold, valid_name

MOST_REGIONS = 50


class RegionCard(NamedTuple):
    region: Region
    south: bool
    season: str
    weather: str


def cards(game: Game) -> list[RegionCard]:
    return [_card(game, region) for region in game.regions]


def show(app: App) -> list[RegionCard]:
    with watching(app) as game:
        return cards(game)


def add(
    app: App, name: str, tables: str, hemisphere: Hemisphere, place: Place | None, row: int | None
) -> RegionCard:
    with watching(app) as game:
        _check_room(game, name)  # before a download that can take a minute
    if place:
        stock.set_up(app, place)
    with playing(app, sky=True) as game:
        name = _check_room(game, name)
        dice = fold(name)
        while any(region.dice == dice for region in game.regions):
            dice += "'"  # a renamed region still has the dice of this name
        region = Region(game.regions[-1].number + 1, name, dice, tables, hemisphere, place)
        campaigns.add_region(game.db, game.id, region)
        join(game, region, Marker(row) if row else None)
        return _card(game, region)


def change(app: App, which: str, **changes: Any) -> RegionCard:
    """Takes effect from the region's next check."""
    with watching(app) as game:
        game.region(which)
    if changes.get("place"):
        stock.set_up(app, changes["place"])
    with playing(app) as game:
        region = game.region(which)
        if "name" in changes:
            changes["name"] = _unused_name(game, changes["name"], but=region)
        region = replace(region, **changes)
        campaigns.update_region(game.db, game.id, region)
        return _card(game, region)


def remove(app: App, name: str) -> Region:
    with playing(app, hold=True) as game:
        region = game.region(name)
        if len(game.regions) == 1:
            raise CompanionError(f"{region.name} is the only region; add another one first.")
        campaigns.delete_region(game.db, game.id, region.number)
        hand.forget_actions(game.db, game.id)  # they may hold its checks and pins
        return region


def begin(game: Game, region: Region, day: int, marker: Marker | None) -> Check:
    """Stores a region's start entry."""
    turn = Turn(start_of(day), game.real_today, int(game.now.timestamp()))
    start = Walk(game, [turn]).start(region, turn, marker)
    game.record.add([start])
    return start


def join(game: Game, region: Region, marker: Marker | None) -> None:
    """Starts a region today, and gives it every check that the others have had since."""
    day = game.visible.day
    theirs = game.record.between(start_of(day), region=game.regions[0].number)
    turns = [check.turn for check in theirs if check.slot.period is not Period.START]
    walk = Walk(game, turns)
    game.record.add(walk.checks(region, begin(game, region, day, marker)))
    walk.outside.fix_readings()
    outbox.queue(game.db, game.id, game.visible, region.number)


def _card(game: Game, region: Region) -> RegionCard:
    weather = game.latest(region, game.visible).weather.name
    return RegionCard(region, game.is_south(region), game.season(region, game.today).name, weather)


def _check_room(game: Game, name: str) -> str:
    if len(game.regions) >= MOST_REGIONS:
        raise CompanionError(f"A campaign can have {MOST_REGIONS} regions; remove one first.")
    return _unused_name(game, name)


def _unused_name(game: Game, name: str, but: Region | None = None) -> str:
    name = valid_name(name, "region")
    if any(fold(region.name) == fold(name) for region in game.regions if region != but):
        raise CompanionError(f"There is already a region called {name}; choose another name.")
    return name
