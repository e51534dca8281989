"""What the GM's link may read as JSON."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from companion.app import App
from companion.campaign.edits import overrides, pins
from companion.campaign.edits.overrides import OverrideInfo
from companion.campaign.edits.pins import PinInfo
from companion.campaign.engine import read_game, stored_game
from companion.campaign.reports import combat, scene
from companion.campaign.reports.briefing import gm_briefing
from companion.campaign.reports.checks import GmCheck
from companion.campaign.reports.clock import ClockStatus, read_clock
from companion.campaign.reports.explain import explain
from companion.campaign.reports.forecast import ForecastDay, forecast
from companion.campaign.reports.month import MonthReport, month_report
from companion.campaign.reports.prep import Prep, prep
from companion.campaign.reports.rumours import Rumours, rumours
from companion.campaign.reports.scene import GmScene
from companion.campaign.reports.sky import dates_asked, sky_report
from companion.rules import period_of
from companion.views import sky
from companion.views.briefing import BriefingData, briefing_data
from companion.views.explain import ExplainedCheck, explain_data
from companion.views.sky import SkyDay
from companion.web import queries
from companion.web.fields import AnyWord, Fields, about
from companion.web.queries import AnyRegion, DaysAhead, GameDate, Hour, LogQuery, Month, OneRegion
from companion.web.replies import JsonResponse
from companion.web.request_bodies import CheckTime
from companion.web.routes import Routes

routes = Routes()

RecordedPeriod = Literal["start", CheckTime, "daily"] | None
GameNight = Annotated[date | None, about("Its real date, on the table clock.")]
Round = Annotated[Annotated[int, Meta(ge=1, le=10_000)] | None, about("Default: at random.")]


class GmLogQuery(LogQuery):
    journey: Annotated[bool, about("Only what the party met along its way.")] = False
    party: Annotated[AnyWord, about("The same, for this party.")] = None


class SkyQuery(Fields, rename={"first": "from", "last": "to"}):
    first: Annotated[date | None, about("Default: today.")] = None
    last: Annotated[date | None, about("Default: today.")] = None
    region: OneRegion = None


class PositionedBriefing(BriefingData, frozen=True):
    position: str  # quote it with an edit, and the edit is made only if nothing has changed


@routes.get("briefing", PositionedBriefing)
def briefing(app: App, region: AnyRegion = None) -> JsonResponse:
    """The weather now and later, and the real sky behind it."""
    with read_game(app, sky=True) as game:
        data = briefing_data(*gm_briefing(game, game.regions.chosen(region)), app.units)
        return JsonResponse(PositionedBriefing(**asdict(data), position=game.campaign.position))


@routes.get("now", list[GmScene])
def now(
    app: App,
    region: AnyRegion = None,
    date: GameDate = None,
    period: RecordedPeriod = None,
    at: Hour = None,
) -> JsonResponse:
    """The current weather, with words to read aloud."""
    return JsonResponse(scene.now(app, region, date, period_of(period), at=at))


@routes.get("log", list[GmCheck])
def log(app: App, query: GmLogQuery) -> JsonResponse:
    """The record, oldest first: the last week, unless you ask for up to 366 days."""
    with read_game(app) as game:
        return JsonResponse(query.checks(game))


@routes.get("explain", ExplainedCheck)
def explanation(
    app: App,
    date: GameDate = None,
    period: RecordedPeriod = None,
    region: OneRegion = None,
) -> JsonResponse:
    """Why a check came out as it did. Default: the latest."""
    told = explain(app, date, period_of(period), region)
    return JsonResponse(explain_data(told, app.units))


@routes.get("sky", list[SkyDay])
def real_weather(app: App, query: SkyQuery) -> JsonResponse:
    """Real weather against normal. Dates without data are left out. Data by Open-Meteo.com."""
    with stored_game(app) as game:
        today = game.clock.real_today
    first, last = dates_asked(today, query.first, query.last)
    queries.refuse_too_many((last - first).days + 1)
    readings = sky_report(app, first, last, query.region).readings.values()
    return JsonResponse([sky.sky_day(reading, app.units) for reading in readings])


@routes.get("forecast", list[ForecastDay])
def odds(app: App, days: DaysAhead = 7, region: AnyRegion = None) -> JsonResponse:
    """Exact odds for the coming days, using the real forecast, your overrides and your pins."""
    return JsonResponse(forecast(app, days, region))


@routes.get("prep", Prep)
def sheet(
    app: App, days: DaysAhead = 3, region: AnyRegion = None, on: GameNight = None
) -> JsonResponse:
    """The next days' provisional weather, for game night."""
    return JsonResponse(prep(app, days, region, on))


@routes.get("calendar", MonthReport)
def month(app: App, month: Month = None, region: OneRegion = None) -> JsonResponse:
    """A month's weather, moons, festivals and pins."""
    return JsonResponse(month_report(app, month, region, players=False))


@routes.get("clock", ClockStatus)
def clock_face(app: App) -> JsonResponse:
    """The game date, the clock, and when the next check falls."""
    return JsonResponse(read_clock(app))


@routes.get("pins", list[PinInfo])
def pins_to_come(app: App) -> JsonResponse:
    """The pins still to come."""
    return JsonResponse(pins.upcoming(app))


@routes.get("overrides", list[OverrideInfo])
def overrides_in_force(app: App) -> JsonResponse:
    """Today's overrides and those to come."""
    return JsonResponse(overrides.in_force(app))


@routes.get("phase", combat.Phase)
def phase(
    app: App,
    round: Round = None,
    region: OneRegion = None,
    date: GameDate = None,
    period: RecordedPeriod = None,
) -> JsonResponse:
    """What the weather does on its turn in a combat round."""
    return JsonResponse(combat.phase(app, round, region, date, period_of(period)))


@routes.get("rumour", Rumours)
def rumour(
    app: App, count: Annotated[int, Meta(ge=1, le=16)] = 3, region: OneRegion = None
) -> JsonResponse:
    """Weather talk and spell ideas from this season's table."""
    return JsonResponse(rumours(app, count, region))
