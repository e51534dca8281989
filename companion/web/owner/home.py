"""The home page, and the set-up that leads to a campaign's first weather."""

from contextlib import nullcontext
from typing import Literal

from starlette.responses import RedirectResponse, Response

from companion.campaign.engine import read_game
from companion.campaign.engine.trust import clock_trouble
from companion.campaign.reports.day import calendar_day
from companion.campaign.reports.scene import party_scenes
from companion.campaign.setup import campaigns, options, sharing_review
from companion.campaign.setup.chosen_land import made_like
from companion.campaign.setup.game_kinds import GAME_KINDS, USUAL_KIND
from companion.campaign.setup.links import link_keys
from companion.errors import CompanionError
from companion.home import file_name
from companion.language import ENGLISH
from companion.languages.names import language_named
from companion.messages import _
from companion.model import Clock, Role
from companion.model.pace import Pace, parse_pace
from companion.systems.file import find_system, read_system
from companion.systems.model import NO_SYSTEM
from companion.views.data import review_facts
from companion.web.fields import AnyWord, Word
from companion.web.owner.choices import lands_on_offer, on_offer
from companion.web.owner.door import NoCampaign, Visit
from companion.web.owner.lands import LandFields
from companion.web.routes import Routes
from companion.web.visitor import browsers_language

routes = Routes()


class NewCampaign(LandFields):
    name: AnyWord = None
    clock: Literal["live", "table"] = "live"
    pace: Word = "1"
    date: AnyWord = None
    system: Word = NO_SYSTEM
    language: Word = ENGLISH


@routes.page("")
def home(owner: Visit) -> Response:
    app = owner.app
    try:
        everyone = campaigns.all_campaigns(app)
    except CompanionError:
        return RedirectResponse("backups", 303)
    if not everyone:
        return new(owner)
    if app.campaign not in (None, *(each.name for each in everyone)):
        raise NoCampaign
    app.campaign = app.campaign or everyone[0].name
    scene = today = trouble = None
    try:
        with read_game(app) as game:
            [scene] = party_scenes(game, [game.regions.lead])
            today = calendar_day(game, game.regions.lead, scene.day)
            trouble = None if game.campaign.on_hold else clock_trouble(game)  # a hold has its panel
    except CompanionError as error:  # the other campaigns must stay within reach
        trouble = error.message
    review = sharing_review.review(app) if scene else None
    return owner.page(
        "home",
        review=review,
        shared=list(review_facts(review)) if review else [],
        everyone=everyone,
        scene=scene,
        today=today,
        trouble=trouble,
        units=app.units,
        screen=_screen(owner),
    )


@routes.page("screen")
def screen(owner: Visit) -> Response:
    """Leads on to the GM screen, for a remedy that is there."""
    owner.need_campaign()
    return RedirectResponse(_screen(owner), 303)


def _screen(owner: Visit) -> str:
    return f"/gm/{link_keys(owner.app)[1][Role.GM]}/"


@routes.page("new")
def new(owner: Visit) -> Response:
    app = owner.app
    return owner.page(
        "new",
        **on_offer(app),
        lands=lands_on_offer(app),
        kinds=GAME_KINDS,
        suggested_language=browsers_language(),
        units=app.units,
    )


@routes.post("campaigns")
def start(owner: Visit, body: NewCampaign) -> Response:
    app, live = owner.app, body.clock == "live"
    name = _("My Campaign") if body.name is None else body.name  # as the empty box shows
    campaigns.check_name(app, name)
    if body.system != NO_SYSTEM:
        read_system(find_system(app.home, body.system))  # refused before anything is made
    kind, like = GAME_KINDS[body.kind or USUAL_KIND], body.like_town(app)
    plan = campaigns.Plan(
        name=name,
        place=body.found(app),
        zone=body.zone,
        clock=Clock(body.clock),
        pace=parse_pace(body.pace) if live else Pace(),
        calendar=file_name(body.calendar),
        date=body.date,
        units=body.units,
        voice=kind.voice,
        weird=kind.weird,
        language=language_named(body.language, app.home.languages),
    )
    with made_like(app, like) if like else nullcontext(file_name(body.tables)) as tables:
        app.campaign = campaigns.start(app, plan._replace(tables=tables)).name
    if body.system != NO_SYSTEM:
        options.put(app, "system", body.system)
    return owner.done(go=owner.at("./"))


@routes.post("campaigns/use")
def use(owner: Visit, name: Word) -> Response:
    owner.app.campaign = campaigns.use(owner.app, name).name
    return owner.done(go=owner.at("./"))
