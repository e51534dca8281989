"""The GM's pages: the screen, the calendar and the prep sheet."""

from datetime import timedelta

from fastapi import Response

from companion.campaign import overrides, pins
from companion.campaign.almanac import day_page
from companion.campaign.briefing import gm_briefing
from companion.campaign.calendar_month import almanac_of
from companion.campaign.catch_up import watching
from companion.campaign.explain import explain
from companion.campaign.forecast import forecasts
from companion.campaign.game import Game, opened
from companion.campaign.log import Search, found
from companion.campaign.outside import real_sky
from companion.campaign.prep import prep
from companion.campaign.scene import Scene, lingering, scenes
from companion.campaign.shapes import Shaper
from companion.web import charts
from companion.web.doors import AsGm, gm
from companion.web.gm_api import GameNight
from companion.web.gm_hand import position
from companion.web.html import html
from companion.web.queries import AnyRegion, DaysAhead, Month, OneRegion

SKY_BEHIND, SKY_AHEAD = timedelta(13), timedelta(7)


@gm.page("")
def screen(app: AsGm, region: OneRegion = None) -> Response:
    """The GM screen."""
    units = app.settings.units
    with watching(app, sky=True) as game:
        here = game.region(region)
        lands = _where_the_party_is(game)
        scene = lands[game.regions.index(here)]
        briefing = gm_briefing(game, [here])
        [forecast] = forecasts(game, [here], 7)
        shown = {
            "campaign": game.campaign.name,
            "today": day_page(game, here, max(scene.now.day, briefing.today.day)),
            "briefing": briefing,
            "lands": lands,
            "scene": scene,
            "table": game.season(here, scene.now.day).table,
            "past": charts.past(found(game, Search(days=charts.PAST_DAYS, region=here.name))),
            "forecast": forecast.days,
            "odds": charts.odds(forecast.days),
            "pins": pins.notes(game, pins.to_come(game)),
            "position": position(game),
            "real_today": game.real_today,
        }
    sky = None
    if game.place_of(here):
        sky = real_sky(app, game.real_today - SKY_BEHIND, game.real_today + SKY_AHEAD, here.name)
    return html(
        "gm.html",
        **shown,
        units=units,
        readings=list(sky.readings.values()) if sky else [],
        highs=charts.highs(sky, units) if sky else None,
        overrides=overrides.in_force(app),
        told=explain(app, region=here.name),
    )


def _where_the_party_is(game: Game) -> list[Scene]:
    """Once the table has played ahead of the live clock, the GM narrates from there."""
    if game.cursor <= game.visible:
        return scenes(game, game.regions, players=False)
    shape = Shaper(game).for_gm
    return [Scene(shape(check), lingering(game, check)) for check in map(game.latest, game.regions)]


@gm.page("calendar")
def calendar(app: AsGm, month: Month = None, region: OneRegion = None) -> Response:
    """A month of the campaign, with pins and days played ahead."""
    with watching(app) as game:
        return html(
            "calendar.html",
            campaign=game.campaign.name,
            today=day_page(game, game.region(region), game.today),
            lands=_where_the_party_is(game),
            almanac=almanac_of(game, month, region, players=False),
            month=month,
        )


@gm.page("prep")
def prep_sheet(
    app: AsGm, days: DaysAhead = 3, region: AnyRegion = None, on: GameNight = None
) -> Response:
    """The sheet for game night, laid out for print."""
    sheet = prep(app, days, region, on)
    with opened(app) as game:
        return html(
            "prep.html",
            campaign=sheet.campaign,
            sheet=sheet,
            units=app.settings.units,
            days=days,
            on=on,
            live=game.live,
            regions=[each.name for each in game.regions],
            region=game.region(region).name if region else None,
        )
