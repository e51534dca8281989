"""The routes that the Foundry module asks from Foundry's page. `guard.py` opens them to it."""

from typing import Annotated

from msgspec import Meta

from companion.app import App
from companion.campaign.edits import moves
from companion.campaign.engine import read_game, stored_game
from companion.campaign.engine.sharing_hold import refuse_if_on_hold
from companion.errors import CompanionError
from companion.markup.sentences import as_words
from companion.model import Clock
from companion.remedy import Remedy
from companion.web.almanac import read_for_players
from companion.web.fields import Fields, Word, about
from companion.web.foundry.news import FoundryNews, news, slot_at, standing
from companion.web.orders import Orders
from companion.web.replies import JsonResponse
from companion.web.routes import Routes

for_players, for_gm = Routes(), Orders()


class StepBody(Fields, forbid_unknown_fields=True):
    expected: Annotated[Word, about("The `position`. If the game has moved on, nothing happens.")]
    step: Annotated[
        Annotated[int, Meta(ge=0, le=10**9)] | None,
        about("How far, on the table clock. Default: one check."),
    ] = None


@for_players.get("foundry", FoundryNews)
def players_news(app: App) -> JsonResponse:
    """The weather in words, for the Foundry module."""
    with read_for_players(app) as (game, _):
        return JsonResponse(news(game))


@for_gm.get("foundry", FoundryNews)
def gms_news(app: App) -> JsonResponse:
    """The players' weather in words, and where the table is, for the Foundry module."""
    with read_game(app) as game:
        refuse_if_on_hold(game.campaign)
        return JsonResponse(news(game, standing(game)))


@for_gm.post("foundry/move", list[str])
def move(app: App, body: StepBody) -> JsonResponse:
    """Move game time on, for the Foundry module. The reply holds only notices."""
    if body.step is None:
        moves.next_check(app)
    else:
        with stored_game(app) as game:
            clock, here = game.clock.segment.clock, game.clock.here
        if clock is not Clock.TABLE:
            raise CompanionError(
                "Foundry can move time only while it waits for you; switch with {table_clock}.",
                table_clock=Remedy.TABLE_CLOCK,
            )
        if (until := slot_at(body.step)) > here:
            moves.advance(app, f"{until.day - here.day}d", period=until.period.key)
    return JsonResponse(list(map(as_words, app.notices)))
