"""The sheet for game night: the coming days as the dice will have them, if the sky holds."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from companion.app import App
from companion.campaign.almanac import FESTIVAL_NOTICE, DayPage, day_page
from companion.campaign.catch_up import watching
from companion.campaign.forecast import last_slot
from companion.campaign.game import Game
from companion.campaign.pins import PinNote, notes, to_come
from companion.campaign.scene import Scene, lingering
from companion.campaign.shapes import Shaper
from companion.campaign.turns import turns_until
from companion.campaign.walk import Walk
from companion.errors import CompanionError
from companion.store.campaigns import Region


class PrepDay(NamedTuple):
    page: DayPage
    scenes: list[Scene]  # region by region, each in the order of the day


class Prep(NamedTuple):
    campaign: str
    days: list[PrepDay]
    later_pins: list[PinNote]  # beyond the sheet's last day


def prep(app: App, days: int = 3, region: str | None = None, on: date | None = None) -> Prep:
    """On the table clock, `on` is the real date of game night."""
    with watching(app, sky=True) as game:
        if on and game.live:
            raise CompanionError("On the live clock each day has its own real date; drop --on.")
        return sheet(game, game.regions_named(region), days, on)


def sheet(game: Game, regions: list[Region], days: int, on: date | None = None) -> Prep:
    until = last_slot(game, game.visible, days)
    walk, shaper = Walk(game, list(turns_until(game, until, on=on))), Shaper(game)
    scenes = []
    for region in regions:
        played = game.record.between(game.visible.next_possible, until, region.number)
        checks = [*played, *walk.checks(region)]
        causes = [check for check in checks if check.weather.after]
        scenes += [Scene(shaper.for_gm(check), lingering(game, check, causes)) for check in checks]
    scenes.sort(key=lambda scene: scene.now.day)

    def page(day: int) -> DayPage:
        return day_page(game, regions[0], day, FESTIVAL_NOTICE if day == until.day else 0)

    numbers = {region.number for region in regions}
    later = [pin for pin in to_come(game) if pin.slot > until and pin.region in numbers]
    return Prep(
        game.campaign.name,
        [PrepDay(page(day), list(its)) for day, its in groupby(scenes, lambda s: s.now.day)],
        notes(game, later),
    )
