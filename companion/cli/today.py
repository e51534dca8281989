import click

from companion.app import App
from companion.campaign.reports import briefing as briefings
from companion.campaign.reports import scene
from companion.cli import options, output
from companion.cli.base import command
from companion.messages import Message
from companion.page import Drawing
from companion.rules import period_of
from companion.views import briefing as briefing_view
from companion.views import weather


@command("briefing", example="briefing --players --markdown", markdown=True)
@options.players
@options.any_region
def briefing(app: App, players: bool, region: str | None) -> None:
    """The GM's morning page: the weather now and later, and the real sky behind it.

    With no campaign at all, it starts one.
    """
    units = app.units
    if not app.has_campaign:
        _start_first_campaign(app)
    if players:
        theirs = briefings.for_players(app, region)
        output.show(theirs, briefing_view.players_page(theirs, units))
    else:
        gms, outside = briefings.for_gm(app, region)
        output.show(
            briefing_view.briefing_data(gms, outside, units),
            briefing_view.gm_page(gms, outside, units),
        )


def _start_first_campaign(app: App) -> None:
    from companion.campaign.setup import campaigns

    if campaign := campaigns.start_if_none(app):
        said = Message("Started {campaign}. Rename it with `companion campaign rename NAME`.")
        output.warn(said.given(campaign=campaign.name))


@command("now", example="now --at 02:00", markdown=True)
@click.option("--oneline", is_flag=True, help="One line, for a status bar or a bot.")
@click.option("--at", metavar="TIME", help="Any hour up to the next check, such as 02:00 or 2am.")
@options.recorded_date
@options.recorded_period
@options.players
@options.any_region
def now(
    app: App,
    oneline: bool,
    at: str | None,
    date: str | None,
    period: str | None,
    players: bool,
    region: str | None,
) -> None:
    """The current weather, with words to read aloud."""
    units = app.units
    scenes = scene.now(app, region, date, period_of(period), players=players, at=at)
    page = (
        [Drawing([weather.one_line(scenes, units)])] if oneline else weather.now_page(scenes, units)
    )
    output.show(scenes, page)


@command("explain", example="explain --date today", markdown=True)
@options.recorded_date
@options.recorded_period
@options.one_region
def explain(app: App, date: str | None, period: str | None, region: str | None) -> None:
    """Why a check came out as it did, from the real figures to the die."""
    from companion.campaign.reports import explain as explanations
    from companion.views.explain import explain_data, explain_page

    told = explanations.explain(app, date, period_of(period), region)
    output.show(explain_data(told, app.units), explain_page(told, app.units))
