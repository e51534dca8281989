"""Which months get which weather table: showing that, and correcting it."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from companion.app import App
from companion.calendars.file import read_calendar, with_seasons
from companion.calendars.model import Calendar
from companion.calendars.season_changes import SeasonChange, typed_change
from companion.calendars.season_edits import SeasonView, corrected
from companion.calendars.season_tables import key_of
from companion.calendars.seasons import goes_by_length, is_assumed, seasons_of_year, tables_of_year
from companion.calendars.wording import DateWording
from companion.campaign.engine import Game, find_campaign, read_game, stored_game
from companion.campaign.engine.catch_up import catch_up
from companion.campaign.engine.dates import GameDates
from companion.campaign.engine.regions import Seasons
from companion.campaign.setup.file_edits import other_users, save_edit
from companion.files import read_text
from companion.home import bundled, file_name, is_bundled
from companion.messages import Message
from companion.remedy import Remedy
from companion.store import campaigns
from companion.tables.model import TableSet
from companion.tables.translation import land_title, season_title

_TITLES = {  # by whether they are assumed, and whether the land is southern
    (False, False): Message("Seasons of {calendar}, with the {tables} tables"),
    (False, True): Message("Seasons of {calendar}, with the {tables} tables, in the south"),
    (True, False): Message("Assumed seasons of {calendar}, with the {tables} tables"),
    (True, True): Message("Assumed seasons of {calendar}, with the {tables} tables, in the south"),
}


class SeasonSpan(Struct, frozen=True):
    """A season of one year, in the reader's words."""

    name: str
    table: str
    first: str  # dates less their years
    last: str


class SeasonsReport(Struct, frozen=True):
    """One year's seasons, for one set of tables."""

    calendar: str
    tables: str
    south: bool
    assumed: bool  # some date or table is a guess
    seasons: list[SeasonSpan]
    unused: list[str]  # tables that no season has
    in_use: bool  # by the campaign

    @property
    def title(self) -> Message:
        title = _TITLES[self.assumed, self.south]
        return title.given(calendar=self.calendar, tables=land_title(self.tables))

    @property
    def advice(self) -> Message:
        correct = Remedy.CORRECT_SEASONS if self.in_use else Remedy.CORRECT_OTHER_SEASONS
        return Message(
            "Correct a season's date or table with {correct}.",
            correct=correct,
            calendar=self.calendar,
            season=self.seasons[0].name,
        )


class SeasonShift(Struct, frozen=True):
    """A season that changed with an edit, though the GM did not name it."""

    campaign: str | None  # if it is another than the one that she is in
    region: str
    was: SeasonSpan | None  # None if it is new
    now: SeasonSpan | None  # None if it is gone


class SeasonsEdit(SeasonsReport, frozen=True):
    """The seasons after an edit, and all else that the edit did."""

    shifts: list[SeasonShift]
    now_dated: bool  # the seasons went by length until now
    copy_of: str | None  # the calendar that stays as it was
    changed_campaigns: list[str]  # the others that use the calendar
    unchanged_campaigns: list[str]


class _Viewpoint(NamedTuple):
    """A calendar as one region has it."""

    name: str
    region: str
    sees: SeasonView
    in_use: bool


def seasons_report(app: App, name: str | None = None, region: str | None = None) -> SeasonsReport:
    """Reports a calendar's seasons: by default, the campaign's in its first region."""
    return _report(_viewpoint(app, name, region))


def correct_seasons(
    app: App,
    changes: Sequence[str | SeasonChange],
    name: str | None = None,
    region: str | None = None,
    *,
    for_all: bool = False,
) -> SeasonsEdit:
    """Changes a region's seasons. Typed changes are 'SEASON=DATE', 'SEASON=TABLE' or 'SEASON=none'.

    The record stays as it is, and so do other campaigns, unless `for_all`.
    """
    view = _viewpoint(app, name, region)
    path = app.home.find("calendars", view.name)
    old = view.sees._replace(calendar=read_calendar(path))  # a broken file is not written over
    wanted = [
        typed_change(each, old.calendar, old.tables) if isinstance(each, str) else each
        for each in changes
    ]
    new = old._replace(calendar=corrected(old, wanted))
    text = with_seasons(read_text(path), new.calendar)
    others = other_users(app, "calendars", view.name)
    changed = others if for_all else []

    named = {key_of(old.title(change.name)) for change in wanted}
    shifts = [
        SeasonShift(None, view.region, was, now)
        for was, now in _differences(old, new.calendar)
        if named.isdisjoint(key_of(span.name) for span in (was, now) if span)
    ]
    if view.in_use:
        shifts += [each for each in _shifts(app, None, new.calendar) if each.region != view.region]
    for campaign in changed:
        shifts += _shifts(app, campaign, new.calendar)

    saved = file_name(save_edit(app, "calendars", view.name, text, for_all=bool(changed)).stem)
    by_length = [goes_by_length(each.calendar, each.tables, each.south) for each in (old, new)]
    return SeasonsEdit(
        **asdict(_report(view._replace(name=saved, sees=new))),
        shifts=shifts,
        now_dated=by_length == [True, False],
        copy_of=None if saved == view.name else view.name,
        changed_campaigns=changed,
        unchanged_campaigns=[] if for_all else others,
    )


def _shifts(app: App, campaign: str | None, calendar: Calendar) -> list[SeasonShift]:
    """Lists what this calendar would change in each region of a campaign, or of the current one.

    The campaign is caught up, so that what is due is rolled in the seasons that held until now.
    """
    with app.db.read() as db:
        number = find_campaign(db, campaign or app.campaign).id
    with stored_game(app, campaign=catch_up(app, campaign=number)) as game:
        return [
            SeasonShift(campaign, region.name, was, now)
            for region in game.regions
            for was, now in _differences(_in_campaign(game, region.name).sees, calendar)
        ]


def _differences(
    view: SeasonView, calendar: Calendar
) -> Iterator[tuple[SeasonSpan | None, SeasonSpan | None]]:
    """Yields each season whose start or table this calendar changes, before and after."""
    old, new = (
        {(span.name, span.first, span.table): span for span in season_spans(*each)}
        for each in (view, view._replace(calendar=calendar))
    )
    gone = [span for key, span in old.items() if key not in new]
    for span in (span for key, span in new.items() if key not in old):
        was = next((each for each in gone if each.name == span.name), None)
        gone = [each for each in gone if each is not was]
        yield was, span
    yield from ((span, None) for span in gone)


def warn_of_seasons(app: App) -> None:
    """Says which months get which table, unless the calendar is a bundled one that fits."""
    with stored_game(app) as game:
        reports = list(map(_report, _all_viewpoints(game)))
        path = app.home.files("calendars").get(game.campaign.calendar)
    is_own = path is not None and not is_bundled(path)
    reports = [report for report in reports if is_own or report.assumed]
    for report in reports:
        spans = tuple(map(_span_in_words, report.seasons))
        app.notice(Message("{title}: {seasons}.", title=report.title, seasons=spans))
    if reports:
        app.notice(reports[0].advice)


def _span_in_words(span: SeasonSpan) -> Message:
    said = Message("{season} from {first} to {last}")
    if span.name != span.table:
        said = Message("{season} from {first} to {last} (on the {table} table)")
    return said.given(season=span.name, first=span.first, last=span.last, table=span.table)


def _all_viewpoints(game: Game) -> list[_Viewpoint]:
    """Gives a viewpoint for each set of tables, as the first region that has it."""
    firsts: dict[str, str] = {}
    for region in game.regions:
        firsts.setdefault(region.tables, region.name)
    return [_in_campaign(game, region) for region in firsts.values()]


def report_for_file(app: App, path: Path, calendar: Calendar) -> SeasonsReport:
    """Reports the seasons of a calendar that need not be installed."""
    return _report(_beside_campaign(app, file_name(path.stem), calendar, None))


def _viewpoint(app: App, name: str | None, region: str | None) -> _Viewpoint:
    if name is None:
        with read_game(app) as game:
            return _in_campaign(game, region)
    path = app.home.find("calendars", name)
    return _beside_campaign(app, file_name(path.stem), read_calendar(path), region)


def _in_campaign(game: Game, region_name: str | None) -> _Viewpoint:
    region, dates = game.regions.named(region_name), game.dates
    tables, south = game.seasons.tables(region), game.seasons.is_south(region)
    sees = SeasonView(dates.calendar, tables, dates.ordinal(game.clock.today), south)
    return _Viewpoint(game.campaign.calendar, region.name, sees, in_use=True)


def _beside_campaign(app: App, name: str, calendar: Calendar, region: str | None) -> _Viewpoint:
    """Views a calendar from the campaign's region, or with the usual tables if there is none."""
    with app.db.read() as db:
        if campaign := campaigns.named(db, app.campaign):
            game = Game(app, db, campaign)
            view = _in_campaign(game, region)
            if view.name == name and view.sees.calendar == calendar:
                return view
            seasons = Seasons(game.regions, GameDates(calendar, 0), partial(app.copies.tables, db))
            south = seasons.is_south(game.regions.named(region))
            sees = SeasonView(calendar, view.sees.tables, calendar.start_day, south)
            return _Viewpoint(name, view.region, sees, in_use=False)
    from companion.tables.reading.file import read_tables

    tables = read_tables(bundled("config") / "tables" / "temperate.toml")
    sees = SeasonView(calendar, tables, calendar.start_day, south=False)
    return _Viewpoint(name, tables.name, sees, in_use=False)


def season_spans(calendar: Calendar, tables: TableSet, day: int, south: bool) -> list[SeasonSpan]:
    """Lists the seasons of that day's year."""
    wording, view = DateWording(calendar), SeasonView(calendar, tables, day, south)
    return [
        SeasonSpan(
            name=view.title(season.name),
            table=season_title(tables, season.table.season),
            first=wording.short(season.first),
            last=wording.short(season.last),
        )
        for season in seasons_of_year(calendar, tables, day, south)
    ]


def _report(view: _Viewpoint) -> SeasonsReport:
    sees = view.sees
    seasons = season_spans(*sees)
    used = {table.season for table in tables_of_year(*sees)}
    unused = (table.season for table in sees.tables.tables if table.season not in used)
    return SeasonsReport(
        calendar=view.name,
        tables=sees.tables.name,
        south=sees.south,
        assumed=not sees.land and is_assumed(sees.calendar, sees.tables),
        seasons=seasons,
        unused=[season_title(sees.tables, name) for name in unused],
        in_use=view.in_use,
    )
