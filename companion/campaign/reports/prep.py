"""The sheet for game night: the coming days as the dice will have them, if the sky holds."""

from datetime import date
from itertools import groupby

from msgspec import Struct
from msgspec.structs import asdict

from companion.app import App
from companion.campaign.edits.pins import PinInfo, describe_pins, to_come
from companion.campaign.engine import Game, Walk, read_game, turns_until
from companion.campaign.reports.day import FESTIVAL_NOTICE, CalendarDay, calendar_day
from companion.campaign.reports.forecast import last_slot
from companion.campaign.reports.scene import GmScene, SceneShaper
from companion.errors import CompanionError
from companion.model import Region
from companion.remedy import Remedy
from companion.sky.cache.freshness import Shortfall, shortfall


class PrepDay(CalendarDay, frozen=True):
    checks: list[GmScene]  # region by region, each in the order of the day


class Prep(Struct, frozen=True):
    campaign: str
    days: list[PrepDay]
    later_pins: list[PinInfo]  # beyond the sheet's last day
    night: date | None  # None on the live clock, where each day has its own real date
    shortfalls: list[Shortfall]
    party: str | None  # whose days they are, if it has a name
    secret_regions: list[str]
    rules: list[str]  # of the game system: each that any check has, once


def prep(app: App, days: int = 3, region: str | None = None, on: date | None = None) -> Prep:
    """Makes the sheet. On the table clock, `on` is the real date of game night."""
    with read_game(app, sky=True) as game:
        if on and game.clock.live:
            raise CompanionError(
                "While time follows real time, each day has its own real date; leave out {night}.",
                night=Remedy.GAME_NIGHT,
            )
        return _sheet(game, game.regions.chosen(region), days, on)


def _sheet(game: Game, regions: list[Region], days: int, on: date | None = None) -> Prep:
    until = last_slot(game, game.clock.here, days)
    walk = Walk(game, list(turns_until(game, until, on=on)))
    shaper, scenes = SceneShaper(game), []
    for region in regions:
        played = game.record.between(game.clock.here.next_possible, until, region.number)
        checks = [*played, *walk.checks(region)]
        scenes += [shaper.for_gm(check, unstored=checks) for check in checks]
    scenes.sort(key=lambda scene: scene.day)

    def page(day: int) -> CalendarDay:
        return calendar_day(game, regions[0], day, FESTIVAL_NOTICE if day == until.day else 0)

    numbers = {region.number for region in regions}
    later = [pin for pin in to_come(game) if pin.last > until and pin.region in numbers]
    places = dict.fromkeys(filter(None, map(game.regions.place_of, regions)))
    return Prep(
        game.campaign.name,
        [
            PrepDay(**asdict(page(day)), checks=list(its))
            for day, its in groupby(scenes, lambda s: s.day)
        ],
        describe_pins(game, later),
        night=None if game.clock.live else on or game.clock.real_today,
        shortfalls=[short for place in places if (short := shortfall(game.app, game.db, place))],
        party=game.party_name,
        secret_regions=[region.name for region in regions if region.secret],
        rules=list(dict.fromkeys(rule for scene in scenes for rule in scene.rules)),
    )
