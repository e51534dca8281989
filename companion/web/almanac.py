"""All that the players' link opens. It is built only from what the use cases make for players."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

from starlette.responses import Response

from companion.app import App
from companion.campaign.engine import Game, read_game
from companion.campaign.reports.briefing import PlayersBriefing, players_briefing
from companion.campaign.reports.checks import PlayerCheck
from companion.campaign.reports.day import calendar_day
from companion.campaign.reports.log import Search, found
from companion.campaign.reports.month import MonthReport, month_asked
from companion.campaign.reports.player_forecast import Guess, guesses, offered, skills_offered
from companion.campaign.reports.rules_credit import rules_credit
from companion.campaign.reports.scene import PlayerScene, player_scenes
from companion.errors import CompanionError
from companion.markup import charts
from companion.model.campaign import Skill
from companion.units import Units
from companion.web.fields import about
from companion.web.month_view import Day, lasting_address, month_view
from companion.web.queries import AnyRegion, Hour, LogQuery, Month, OneRegion
from companion.web.replies import JsonResponse, Refused, html
from companion.web.roles import UNAVAILABLE
from companion.web.routes import Routes

routes = Routes()

Skilled = Annotated[Skill | None, about("The character's. Default: trained.")]


@contextmanager
def read_for_players(app: App, sky: bool = False) -> Iterator[tuple[Game, Units]]:
    """Opens the game. Players hear what is wrong with their question, but not with a file."""
    with ExitStack() as stack:
        try:
            game = stack.enter_context(read_game(app, sky=sky, players=True))
            opened = game, game.units
        except CompanionError:
            raise Refused(503, UNAVAILABLE) from None
        yield opened


@routes.page("")
def almanac(
    app: App,
    region: OneRegion = None,
    month: Month = None,
    day: Day = None,
    skill: Skilled = None,
) -> Response:
    """The players' almanac."""
    with read_for_players(app, sky=True) as (game, units):
        here, skills = game.regions.followed(region), skills_offered(game)
        skill = skill if skill is None or skill in skills else skills[-1]
        chosen = offered(game, skill)
        briefing = players_briefing(game, [here])
        recent = Search(days=charts.PAST_DAYS, region=here.name)
        return html(
            "players.html",
            campaign=briefing.campaign,
            today=briefing.today,
            scene=briefing.regions[0],
            held=briefing.held,
            lands=player_scenes(game, game.regions.all),
            guesses=guesses(game, [here], chosen),
            skill=skill,
            chosen_skill=chosen,
            skills=skills,
            moved_on=game.regions.find(region) is None,
            past=charts.past(found(game, recent)),
            units=units,
            rules_credit=rules_credit(game),
            **month_view(game, region, month, day, skill=skill),
        )


@routes.page("panel")
def panel(app: App, region: OneRegion = None, transparent: bool = False) -> Response:
    """The current weather alone, for a frame in another site or a stream's overlay."""
    with read_for_players(app) as (game, units):
        here = game.regions.followed(region)
        return html(
            "panel.html",
            campaign=game.campaign.name,
            today=calendar_day(game, here, game.clock.today),
            scene=player_scenes(game, [here])[0],
            transparent=transparent,
            rules_credit=rules_credit(game),
            units=units,
            address=lasting_address(game, region, transparent=transparent or None),
        )


@routes.get("briefing", PlayersBriefing)
def briefing(app: App, region: AnyRegion = None) -> JsonResponse:
    """Today's date, moons and festivals, and the weather."""
    with read_for_players(app) as (game, _):
        return JsonResponse(players_briefing(game, game.regions.chosen(region)))


@routes.get("now", list[PlayerScene])
def now(app: App, region: AnyRegion = None, at: Hour = None) -> JsonResponse:
    """The current weather."""
    with read_for_players(app) as (game, _):
        return JsonResponse(player_scenes(game, game.regions.chosen(region), at))


@routes.get("log", list[PlayerCheck])
def log(app: App, query: LogQuery) -> JsonResponse:
    """The weather so far, oldest first: the last week, unless you ask for up to 366 days."""
    with read_for_players(app) as (game, _):
        return JsonResponse(query.checks(game))


@routes.get("forecast", list[Guess])
def forecast(app: App, skill: Skilled = None, region: AnyRegion = None) -> JsonResponse:
    """What a character can tell from the sky."""
    with read_for_players(app, sky=True) as (game, _):
        return JsonResponse(guesses(game, game.regions.chosen(region), offered(game, skill)))


@routes.get("calendar", MonthReport)
def month(app: App, month: Month = None, region: OneRegion = None) -> JsonResponse:
    """A month's weather, moons and festivals."""
    with read_for_players(app) as (game, _):
        return JsonResponse(month_asked(game, month, region))
