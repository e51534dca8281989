"""Regions: lands with their own tables, hemisphere and, if wanted, real place."""

from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion import locks
from companion.app import App
from companion.campaign.engine import Game, edit_game, read_game
from companion.campaign.engine.catch_up import refuse_if_waiting
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.parties import leave_region
from companion.campaign.engine.region_start import join_region
from companion.campaign.engine.sun import latitude_of
from companion.campaign.safeguard import backup_before
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Hemisphere, Region
from companion.model.latitude import parse_latitude
from companion.rules import Marker
from companion.rules.slots import start_of
from companion.sky.cache import stock
from companion.sky.place import Place
from companion.store import campaigns, edits, publications, published_regions, revocations
from companion.text import fold, valid_name

MOST_REGIONS = 50
LONGEST_LAG = 30  # checks


class RegionInfo(Struct, frozen=True):
    name: str
    tables: str
    hemisphere: Hemisphere  # never auto
    place: Place | None  # its own
    season: str
    weather: str
    secret: bool
    follows: str | None
    lag: int
    latitude: float  # that sets the length of its days; south is negative
    own_latitude: bool  # the GM gave it


def show(app: App) -> list[RegionInfo]:
    with read_game(app) as game:
        return [_info(game, region) for region in game.regions]


def add(app: App, name: str, tables: str, row: int | None = None, **choices: Any) -> RegionInfo:
    """Adds a region, with `choices` as for `change`.

    One that follows starts on its neighbour's row.
    """
    check_room(app, name)
    if choices.get("place"):
        stock.set_up(app, choices["place"])
    with edit_game(app, sky=True) as game:
        name = _check_room(game, name)
        dice = fold(name)
        while any(region.dice == dice for region in game.regions):
            dice += "'"  # a renamed region still has the dice of this name
        region = _changed(
            game, Region(game.regions.all[-1].number + 1, name, dice, tables), choices
        )
        start = Marker(row) if row else None
        if region.follows and not row:
            neighbour = game.regions.numbered(region.follows)
            theirs = game.record.weather_in(neighbour, start_of(game.clock.visible.day)).marker
            start = Marker(theirs.row, False, theirs.picks if neighbour.tables == tables else ())
        campaigns.add_region(game.db, game.id, region)
        join_region(game, region, start)
        return _info(game, region)


def check_room(app: App, name: str) -> None:
    """Refuses a new region early, before a download that can take a minute."""
    with read_game(app) as game:
        _check_room(game, name)


def change(app: App, which: str, **changes: Any) -> RegionInfo:
    """Takes effect from the region's next check.

    `follows` is a region's name, or 'none'. `latitude` is as typed.
    """
    with read_game(app) as game:
        game.regions.named(which)
    if changes.get("place"):
        stock.set_up(app, changes["place"])
    with edit_game(app, hold=True) as game:
        was = game.regions.named(which)
        region = _changed(game, was, changes)
        if replace(region, name=was.name, secret=was.secret) != was:  # a secret cannot wait
            refuse_if_waiting(game)
        campaigns.update_region(game.db, game.id, region)
        if _sky_over(game, was) != _sky_over(game, replace(region, tables=was.tables)):
            said = Message(
                "Past days in {region} keep their weather, but their sun and their seasons' names "
                "now follow this change too."
            )
            app.notice(said.given(region=region.name))
        if changes.get("secret"):
            _tell_of_folders(game, region)
        return _info(game, region)


def _sky_over(game: Game, region: Region) -> tuple[float, bool]:
    """Gives what a region's sun and seasons are worked out from, on past days too."""
    return latitude_of(game, region), game.seasons.is_south(region)


def remove(app: App, name: str) -> Path:
    """Returns the backup that still has it."""
    with read_game(app) as game:
        _removable(game, name)
    backup = backup_before(app, "region-remove")
    with edit_game(app, hold=True) as game, revocations.recorded(game.db, app.db.path):
        region = _removable(game, name)
        for each in game.regions:
            if each.follows == region.number:  # it goes on with the fronts that it had
                lag = each.lag + region.lag if region.follows else 0
                campaigns.update_region(
                    game.db, game.id, replace(each, follows=region.follows, lag=lag)
                )
        leave_region(game, region)
        campaigns.delete_region(game.db, game.id, region.number)
        edits.forget_actions(game.db, game.id)  # they may hold its checks and pins
    return backup


def _changed(game: Game, region: Region, changes: dict[str, Any]) -> Region:
    if "name" in changes:
        changes["name"] = _unused_name(game, changes["name"], but=region)
    if "follows" in changes:
        changes["follows"] = _neighbour(game, region, changes["follows"])
        changes.setdefault("lag", region.lag if changes["follows"] else 0)
    if "latitude" in changes:
        changes |= _with_latitude(game, region, changes["latitude"], changes.get("hemisphere"))
    if not 0 <= changes.get("lag", 0) <= LONGEST_LAG:
        raise CompanionError(
            "A lag can be 0 to {longest_lag} checks; give one of those.", longest_lag=LONGEST_LAG
        )
    region = replace(region, **changes)
    if region.lag and not region.follows:
        raise CompanionError(
            "{region} has no neighbour to lag behind; name one to follow.", region=region.name
        )
    if region.secret:
        _refuse_if_last_public(game, region)
    return region


def _with_latitude(
    game: Game, region: Region, text: str, chosen: Hemisphere | None
) -> dict[str, Any]:
    """Gives the changes for a typed latitude. One that names a side brings that side's seasons."""
    degrees, side = parse_latitude(text)
    if degrees == region.latitude and chosen:  # a form sends its boxes even if they are unchanged
        return {"latitude": degrees}
    if degrees is not None and game.dates.calendar.sun:
        game.app.notice(
            Message(
                "The calendar {name} has its own sunrises and sunsets, which hold at every "
                "latitude; take `sun` out of its file to go by latitude.",
                name=game.dates.calendar.name,
            )
        )
    if side is None or (chosen or region.hemisphere) in (side, Hemisphere.AUTO):
        return {"latitude": degrees}
    if chosen and chosen != region.hemisphere:
        raise CompanionError(
            "The latitude {text} is not in the hemisphere that you chose; change one of the two.",
            text=text,
        )
    return {"latitude": degrees, "hemisphere": Hemisphere.AUTO}


def _tell_of_folders(game: Game, region: Region) -> None:
    """Names each folder that shows a newly secret region, unless the daemon is about to mend it."""
    app = game.app
    updated = publications.all_updated(game.db) if locks.is_running(app.home) else []
    followed = {each.publication.folder for each in updated}
    for record in published_regions.of_campaign(app.home, game.id):
        if region.number in record.public and record.folder not in followed:
            app.notice(
                Message(
                    "{folder} still shows {region}; publish it again to take it out.",
                    folder=record.folder,
                    region=region.name,
                )
            )


def _neighbour(game: Game, region: Region, name: str) -> int | None:
    if fold(name) == "none" and all(fold(each.name) != "none" for each in game.regions):
        return None
    neighbour = upstream = game.regions.named(name)
    while upstream.number != region.number:
        if upstream.follows is None:
            return neighbour.number
        upstream = game.regions.numbered(upstream.follows)
    raise CompanionError(
        "{region} cannot follow {neighbour}: that would be a circle.",
        region=region.name,
        neighbour=neighbour.name,
    )


def _refuse_if_last_public(game: Game, region: Region) -> None:
    if all(each.secret for each in game.regions if each.number != region.number):
        raise CompanionError(
            "{region} is the only region that players see; add another one.", region=region.name
        )


def _removable(game: Game, name: str) -> Region:
    region = game.regions.named(name)
    if len(game.regions) == 1:
        raise CompanionError(
            "{region} is the only region; add another one first.", region=region.name
        )
    _refuse_if_last_public(game, region)
    return region


def _info(game: Game, region: Region) -> RegionInfo:
    words, weather = words_for(game), game.record.weather_in(region, game.clock.visible).weather
    return RegionInfo(
        name=region.name,
        tables=region.tables,
        hemisphere=Hemisphere.SOUTH if game.seasons.is_south(region) else Hemisphere.NORTH,
        place=region.place,
        season=words.season(region.tables, game.seasons.on(region, game.clock.today).name),
        weather=words.name(weather.tables, weather),
        secret=region.secret,
        follows=game.regions.numbered(region.follows).name if region.follows else None,
        lag=region.lag,
        latitude=latitude_of(game, region),
        own_latitude=region.latitude is not None,
    )


def _check_room(game: Game, name: str) -> str:
    if len(game.regions) >= MOST_REGIONS:
        raise CompanionError(
            "A campaign can have {most_regions} regions; remove one first.",
            most_regions=MOST_REGIONS,
        )
    return _unused_name(game, name)


def _unused_name(game: Game, name: str, but: Region | None = None) -> str:
    name = valid_name(name)
    if any(fold(region.name) == fold(name) for region in game.regions if region != but):
        raise CompanionError(
            "There is already a region called {name}; choose another name.", name=name
        )
    return name
