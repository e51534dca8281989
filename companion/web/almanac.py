"""All that the players' link opens. It is built only from what the use cases make for players."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

from fastapi import HTTPException, Query, Response

from companion.app import App
from companion.campaign.briefing import players_briefing
from companion.campaign.calendar_month import Almanac, almanac_of
from companion.campaign.catch_up import watching
from companion.campaign.game import Game
from companion.campaign.log import Search, found
from companion.campaign.scene import scenes
from companion.campaign.shapes import Seen
from companion.campaign.weather_lore import Skill, lore
from companion.errors import CompanionError
from companion.units import Units
from companion.views.ahead import lore_json
from companion.views.briefing import players_json
from companion.views.weather import scene_json
from companion.web import charts, replies
from companion.web.doors import UNAVAILABLE, AsPlayer, Json, players
from companion.web.html import html
from companion.web.queries import AnyRegion, LogSearch, Month, OneRegion, logged

Skilled = Annotated[Skill, Query(description="The character's. More skill sees further.")]


@contextmanager
def _watching(app: App, sky: bool = False) -> Iterator[tuple[Game, Units]]:
    """Players hear what is wrong with their question, but nothing of the GM's files."""
    with ExitStack() as stack:
        try:
            opened = stack.enter_context(watching(app, sky=sky)), app.settings.units
        except CompanionError:
            raise HTTPException(503, UNAVAILABLE) from None
        yield opened


@players.page("")
def almanac(
    app: AsPlayer, region: OneRegion = None, month: Month = None, skill: Skilled = Skill.TRAINED
) -> Response:
    """The players' almanac."""
    with _watching(app, sky=True) as (game, units):
        here = game.region(region)
        briefing = players_briefing(game, [here])
        recent = Search(days=charts.PAST_DAYS, region=here.name, players=True)
        return html(
            "players.html",
            campaign=briefing.campaign,
            today=briefing.today,
            scene=briefing.scenes[0],
            lands=scenes(game, game.regions, players=True),
            lore=lore(game, [here], skill)[0],
            skills=list(Skill),
            past=charts.past(found(game, recent)),
            almanac=almanac_of(game, month, region, players=True),
            month=month,
            units=units,
        )


@players.get("briefing", replies.PlayersBriefing)
def briefing(app: AsPlayer, region: AnyRegion = None) -> Json:
    """Today's date, moons and festivals, and the weather."""
    with _watching(app) as (game, _):
        return Json(players_json(players_briefing(game, game.regions_named(region))))


@players.get("now", list[replies.SeenNow])
def now(app: AsPlayer, region: AnyRegion = None) -> Json:
    """The current weather."""
    with _watching(app) as (game, _):
        return Json(list(map(scene_json, scenes(game, game.regions_named(region), players=True))))


@players.get("log", list[Seen])
def log(app: AsPlayer, search: LogSearch) -> Json:
    """The weather so far, oldest first: the last week, unless you ask for up to 366 days."""
    with _watching(app) as (game, _):
        return Json(logged(game, search._replace(players=True)))


@players.get("forecast", list[replies.LoreDay])
def forecast(app: AsPlayer, skill: Skilled = Skill.TRAINED, region: AnyRegion = None) -> Json:
    """What a character can tell from the sky."""
    with _watching(app, sky=True) as (game, _):
        return Json(lore_json(lore(game, game.regions_named(region), skill)))


@players.get("calendar", Almanac)
def month(app: AsPlayer, month: Month = None, region: OneRegion = None) -> Json:
    """A month's weather, moons and festivals."""
    with _watching(app) as (game, _):
        return Json(almanac_of(game, month, region, players=True))
