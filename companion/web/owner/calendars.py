"""The campaign's calendar and its seasons, and the calendars to choose from."""

from starlette.responses import Response

from companion.calendars.season_changes import SeasonChange
from companion.campaign.engine import stored_game
from companion.campaign.setup import calendar_seasons, calendars, campaigns
from companion.campaign.setup.file_edits import other_users
from companion.campaign.setup.user_files import lost_files
from companion.errors import CompanionError
from companion.home import file_name
from companion.markup.sentences import as_html
from companion.messages import Message, Text
from companion.tables.translation import season_title
from companion.text import listed
from companion.views.calendar import side_effects
from companion.web.fields import Word
from companion.web.owner.choices import on_offer
from companion.web.owner.door import Visit
from companion.web.owner.uploads import download, received
from companion.web.replies import JsonResponse
from companion.web.routes import Routes

routes = Routes()


@routes.page("calendars")
def all_calendars(owner: Visit, region: str | None = None) -> Response:
    owner.need_campaign()
    app = owner.app
    with stored_game(app) as game:
        date, regions = game.dates.label(game.clock.today), game.regions.all
        viewed = game.regions.named(region)
        land = game.seasons.tables(viewed)
    others = other_users(app, "calendars", game.campaign.calendar)
    return owner.page(
        "calendars",
        **on_offer(app),
        date=date,
        regions=[each.name for each in regions],
        region=viewed.name,
        tables=[season_title(land, table.season) for table in land.tables],
        others=listed(others) if others else "",
        seasons=calendar_seasons.seasons_report(app, None, viewed.name),
        reports=sorted(calendars.report_all(app), key=lambda report: not report.own),
        lost=lost_files(app.home, "calendars"),
    )


@routes.post("upload/calendar")
def upload(owner: Visit, pick: str | None = None, use: bool = False) -> Response:
    report = calendars.install(owner.app, received(owner, "calendar"), pick)
    said = [Message("Read {about}", about=report.about), *report.notes]
    if use:
        said.append(
            Message("Today is {date}.", date=campaigns.set_calendar(owner.app, report.name, None))
        )
    return owner.done(*said, go=owner.at("calendars"))


@routes.post("upload/first-calendar")
def upload_for_new_campaign(owner: Visit, pick: str | None = None) -> Response:
    report = calendars.install(owner.app, received(owner, "calendar"), pick)
    said = [report.about, *report.notes]
    return JsonResponse({"name": report.name, "html": [str(as_html(line)) for line in said]})


@routes.post("calendars/use")
def use(owner: Visit, name: Word) -> Response:
    date = campaigns.set_calendar(owner.app, file_name(name), None)
    return owner.done(Message("Today is {date}.", date=date), go=owner.at("calendars"))


@routes.post("calendars/date")
def set_date(owner: Visit, value: Word) -> Response:
    return owner.done(Message("Today is {date}.", date=calendars.set_date(owner.app, value).date))


@routes.post("calendars/season")
def correct(
    owner: Visit,
    name: Word,
    region: Word,
    was: Word,
    begins: Word,
    table: Word,
    all_campaigns: bool = False,
) -> Response:
    """Changes the season that began on `was`. A date that the page already showed is no change."""
    shown = calendar_seasons.seasons_report(owner.app, None, region).seasons
    span = next((span for span in shown if (span.name, span.first) == (name, was)), None)
    if span is None:
        raise CompanionError("The seasons have just changed; load the page again.")
    if (begins, table) == (span.first, span.table):
        raise CompanionError("That changes nothing; give another date or another table.")
    change = SeasonChange(name, "" if begins == was else begins, table, was)
    return _change_seasons(owner, change, region, all_campaigns)


@routes.post("calendars/new-season")
def add_season(
    owner: Visit, name: Word, region: Word, begins: Word, table: Word, all_campaigns: bool = False
) -> Response:
    change = SeasonChange(name, begins, table, is_new=True)
    return _change_seasons(owner, change, region, all_campaigns)


def _change_seasons(owner: Visit, change: SeasonChange, region: str, for_all: bool) -> Response:
    edit = calendar_seasons.correct_seasons(owner.app, [change], None, region, for_all=for_all)
    said: list[Text] = [Message("The seasons are changed."), *side_effects(edit)]
    return owner.done(*said, go=owner.at("calendars", region=region))


@routes.page("download/calendar")
def save_as(owner: Visit, name: str) -> Response:
    return download(owner.app.home.find("calendars", name))
