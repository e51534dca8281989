"""What the GM's link may read as JSON."""

from datetime import date
from typing import Annotated, Literal

from fastapi import Query

from companion.campaign import aids, calendar_month, clock, overrides, pins, scene
from companion.campaign.briefing import gm_briefing
from companion.campaign.catch_up import watching
from companion.campaign.explain import explain
from companion.campaign.forecast import forecast
from companion.campaign.game import opened
from companion.campaign.outside import dates_asked, real_sky
from companion.campaign.prep import prep
from companion.campaign.shapes import Rolled
from companion.rules.slots import Period
from companion.views import ahead, sky, weather
from companion.views.briefing import gm_json
from companion.views.clock import clock_json, pin_json
from companion.views.explain import explain_json
from companion.views.inputs import override_json
from companion.web import replies
from companion.web.doors import AsGm, Json, gm
from companion.web.gm_hand import position
from companion.web.orders import CheckTime
from companion.web.queries import (
    AnyRegion,
    DaysAhead,
    GameDate,
    LogSearch,
    Month,
    OneRegion,
    logged,
    refuse_too_many,
)

GameNight = Annotated[date | None, Query(description="Its real date, on the table clock.")]


@gm.get("briefing", replies.Briefing)
def briefing(app: AsGm, region: AnyRegion = None) -> Json:
    """The weather now and later, and the real sky behind it."""
    with watching(app, sky=True) as game:
        found = gm_briefing(game, game.regions_named(region))
        return Json(gm_json(found, app.settings.units) | {"position": position(game)})


@gm.get("now", list[replies.RolledNow])
def now(app: AsGm, region: AnyRegion = None) -> Json:
    """The current weather, with words to read aloud."""
    return Json(list(map(weather.scene_json, scene.now(app, region))))


@gm.get("log", list[Rolled])
def log(app: AsGm, search: LogSearch) -> Json:
    """The record, oldest first: the last week, unless you ask for up to 366 days."""
    with watching(app) as game:
        return Json(logged(game, search))


@gm.get("explain", replies.Explained)
def explanation(
    app: AsGm,
    date: GameDate = None,
    period: Literal["start", CheckTime, "daily"] | None = None,
    region: OneRegion = None,
) -> Json:
    """Why a check came out as it did. Default: the latest."""
    told = explain(app, date, Period[period.upper()] if period else None, region)
    return Json(explain_json(told, app.settings.units))


@gm.get("sky", list[replies.SkyDay])
def real_weather(
    app: AsGm,
    first: Annotated[date | None, Query(alias="from", description="Default: today.")] = None,
    last: Annotated[date | None, Query(alias="to", description="Default: today.")] = None,
    region: OneRegion = None,
) -> Json:
    """Real weather against normal. Dates without data are left out. Data by Open-Meteo.com."""
    with opened(app) as game:
        today = game.real_today
    first, last = dates_asked(today, first, last)
    refuse_too_many((last - first).days + 1)
    readings = real_sky(app, first, last, region).readings.values()
    return Json([sky.reading_json(reading, app.settings.units) for reading in readings])


@gm.get("forecast", list[replies.ForecastDay])
def odds(app: AsGm, days: DaysAhead = 7, region: AnyRegion = None) -> Json:
    """Exact odds for the coming days, using the real forecast, your overrides and your pins."""
    return Json(ahead.forecast_json(forecast(app, days, region)))


@gm.get("prep", replies.Prep)
def sheet(app: AsGm, days: DaysAhead = 3, region: AnyRegion = None, on: GameNight = None) -> Json:
    """The next days' provisional weather, for game night."""
    return Json(ahead.prep_json(prep(app, days, region, on)))


@gm.get("calendar", calendar_month.Almanac)
def month(app: AsGm, month: Month = None, region: OneRegion = None) -> Json:
    """A month's weather, moons, festivals and pins."""
    return Json(calendar_month.almanac(app, month, region, players=False))


@gm.get("clock", replies.ClockFace)
def clock_face(app: AsGm) -> Json:
    """The game date, the clock, and when the next check falls."""
    return Json(clock_json(clock.show(app)))


@gm.get("pins", list[replies.Pin])
def pins_to_come(app: AsGm) -> Json:
    """The pins still to come."""
    return Json(list(map(pin_json, pins.upcoming(app))))


@gm.get("overrides", list[replies.OverrideNote])
def overrides_in_force(app: AsGm) -> Json:
    """Today's overrides and those to come."""
    return Json(list(map(override_json, overrides.in_force(app))))


@gm.get("phase", aids.Phase)
def phase(
    app: AsGm,
    round: Annotated[int | None, Query(ge=1, le=10_000, description="Default: at random.")] = None,
    region: OneRegion = None,
) -> Json:
    """What the weather does on its turn in a combat round."""
    return Json(aids.phase(app, round, region))


@gm.get("rumour", aids.Talk)
def rumour(
    app: AsGm, count: Annotated[int, Query(ge=1, le=16)] = 3, region: OneRegion = None
) -> Json:
    """Weather talk and spell ideas from this season's table."""
    return Json(aids.rumours(app, count, region))
