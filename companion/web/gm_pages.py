"""The GM's pages: the screen, the calendar and the prep sheet."""

from typing import Annotated

from starlette.responses import Response

from companion.app import App
from companion.campaign.engine import read_game, stored_game
from companion.campaign.reports.day import calendar_day
from companion.campaign.reports.explain import explain
from companion.campaign.reports.gm_screen import Detour, gm_screen
from companion.campaign.reports.prep import prep
from companion.campaign.reports.rules_credit import rules_credit
from companion.campaign.reports.scene import party_scenes
from companion.markup import charts
from companion.markup.rendering import query
from companion.web.fields import AnyWord, about
from companion.web.gm_api import GameNight
from companion.web.month_view import Day, lasting_address, month_view
from companion.web.queries import AnyRegion, DaysAhead, Hour, Month, OneRegion
from companion.web.replies import html
from companion.web.routes import Routes

routes = Routes()

AwayFrom = Annotated[
    AnyWord, about("Set by the screen, which leaves `region` when the party moves.")
]


@routes.page("")
def screen(
    app: App, region: OneRegion = None, away_from: AwayFrom = None, at: Hour = None
) -> Response:
    """The GM screen."""
    detour = Detour(region, away_from) if region else None
    shown, units = gm_screen(app, detour, charts.PAST_DAYS, at), app.units
    return html(
        "gm.html",
        **shown._asdict(),
        campaign=shown.briefing.campaign,
        units=units,
        walk=charts.past(shown.past),
        odds=charts.odds(shown.forecast),
        highs=charts.highs(shown.sky, units) if shown.sky else None,
        told=explain(app, region=shown.scene.region),
        address=query(**(shown.detour._asdict() if shown.detour else {}), at=at),
        at=at,
    )


@routes.page("calendar")
def calendar(app: App, month: Month = None, day: Day = None, region: OneRegion = None) -> Response:
    """A month of the campaign, with pins and days played ahead."""
    with read_game(app) as game:
        return html(
            "calendar.html",
            campaign=game.campaign.name,
            today=calendar_day(game, game.regions.followed(region), game.clock.party_day),
            party=game.party_name,
            secret_regions=game.regions.secret_names,
            lands=party_scenes(game, game.regions.all),
            units=app.units,
            **month_view(game, region, month, day),
        )


@routes.page("prep")
def prep_sheet(
    app: App, days: DaysAhead = 3, region: AnyRegion = None, on: GameNight = None
) -> Response:
    """The sheet for game night, laid out for print."""
    with stored_game(app) as game:
        region = region and game.regions.followed(region).name
    sheet = prep(app, days, region, on)
    with stored_game(app) as game:
        return html(
            "prep.html",
            campaign=sheet.campaign,
            sheet=sheet,
            units=app.units,
            rules_credit=rules_credit(game),
            days=days,
            on=on,
            live=game.clock.live,
            regions=[each.name for each in game.regions],
            region=region or None,
            address=lasting_address(game, region, days=days, on=on),
        )
