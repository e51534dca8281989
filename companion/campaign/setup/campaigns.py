"""Starting a campaign, and changing what it was started with."""

import os
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import tzlocal
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from companion.app import App
from companion.calendars.dates import parse_date
from companion.calendars.model import Calendar
from companion.campaign.edits import clock
from companion.campaign.engine import Game, edit_game, find_campaign, stored_game
from companion.campaign.engine.calendar_edits import follow_calendar, place_pins
from companion.campaign.engine.catch_up import catch_up
from companion.campaign.engine.region_start import begin_region
from companion.campaign.engine.timetable import Timetable
from companion.campaign.safeguard import backup_before
from companion.errors import CompanionError, within
from companion.language import ENGLISH, speaking
from companion.messages import Message
from companion.model import Campaign, Clock, Hemisphere, Options, Region, Segment
from companion.model.campaign import Voice, Weirdness
from companion.model.pace import Pace
from companion.phrases import FIRST_REGION
from companion.remedy import Remedy
from companion.rules import Marker, start_of
from companion.sky.cache import stock
from companion.sky.place import Place
from companion.store import campaigns, revocations
from companion.text import fold, plain, valid_name
from companion.units import Units


class Plan(NamedTuple):
    """What a GM can choose for a new campaign."""

    name: str = "My Campaign"
    place: Place | None = None
    zone: str | None = None  # without a place; otherwise this machine's
    clock: Clock = Clock.LIVE
    seed: str | None = None
    region: str | None = None  # otherwise Home, in the campaign's language
    row: int | None = None
    tables: str = "temperate"
    hemisphere: Hemisphere = Hemisphere.AUTO
    calendar: str = "gregorian"
    date: str | None = None
    pace: Pace = Pace()
    units: Units | None = None  # otherwise those of settings.toml
    voice: Voice = Voice.TABLE
    weird: Weirdness = Weirdness.MAGICAL
    language: str = ENGLISH


class CampaignInfo(Struct, frozen=True):
    """A campaign as it is listed. The seed is left out, since it foretells every die."""

    name: str
    current: bool
    place: Place | None
    calendar: str
    clock: Clock
    on_hold: bool


def start(app: App, plan: Plan) -> Campaign:
    app.check_settings()
    with app.db.read() as db:
        _drafted(app, db, plan)  # refuse now, before a download that can take a minute
    if plan.place:
        stock.set_up(app, plan.place)
    with app.db.write() as db:
        campaign = _create(app, db, plan)
    catch_up(app, campaign=campaign.id)
    return campaign


def start_if_none(app: App) -> Campaign | None:
    """Starts a campaign if there is none, so that the very first command gives a briefing."""
    with app.db.write() as db:
        return None if campaigns.all_campaigns(db) else _create(app, db, Plan())


def _drafted(app: App, db: Connection, plan: Plan) -> tuple[Campaign, Segment, Region]:
    name = unused_name(db, plan.name)
    zone = plan.place.timezone if plan.place else plan.zone or _local_zone()
    today = app.now().astimezone(ZoneInfo(zone)).date().toordinal()
    app.copies.tables(db, plan.tables)
    epoch = _todays_ordinal(app.copies.calendar(db, plan.calendar), plan.date, today)
    seed = os.urandom(16).hex() if plan.seed is None else plain(plan.seed)
    with speaking(app.catalogue(plan.language)):
        home = str(FIRST_REGION)
    with within(Message("Region")):
        region = valid_name(home if plan.region is None else plan.region)
    if plan.clock is Clock.TABLE and plan.pace != Pace():
        raise CompanionError("Time that waits for you has no pace; follow real time, or give none.")
    segment = Segment(app.now(), start_of(0), plan.clock, False, zone, offset=0, pace=plan.pace)
    offset = Timetable(segment, None, None).offset_with(0, app.now())
    options = Options(
        units=plan.units or app.settings.units,
        voice=plan.voice,
        weird=plan.weird,
        language=plan.language,
    )
    return (
        Campaign(0, name, seed, plan.place, plan.calendar, epoch, options),
        replace(segment, offset=offset),
        Region(1, region, fold(region), plan.tables, plan.hemisphere),
    )


def _create(app: App, db: Connection, plan: Plan) -> Campaign:
    draft, segment, region = _drafted(app, db, plan)
    campaign = campaigns.add(db, draft)
    campaigns.make_current(db, campaign)
    campaigns.add_segment(db, campaign, segment)
    campaigns.add_region(db, campaign, region)
    game = Game(app, db, find_campaign(db, campaign))
    game.moved_to(begin_region(game, region, 0, Marker(plan.row) if plan.row else None).slot)
    follow_calendar(game)
    return game.campaign


def set_place(app: App, place: Place | None, zone: str | None = None) -> Campaign:
    """Changes the real place, after making the checks that were due at the old one."""
    catch_up(app)
    if place:
        stock.set_up(app, place)
    with edit_game(app) as game:
        game.update(place=place)
        clock.start_segment(game, zone=place.timezone if place else zone or game.clock.segment.zone)
        return game.campaign


def set_calendar(app: App, name: str | None, date: str | None) -> str:
    """Gives the days new names and leaves the record as it is. Returns today's new date."""
    with edit_game(app, hold=True) as game:
        name = name or game.campaign.calendar
        calendar = app.copies.calendar(game.db, name)
        if name == game.campaign.calendar:
            today = game.dates.ordinal(game.clock.today)
            today = parse_date(calendar, date, today) if date else today
        else:
            today = _todays_ordinal(calendar, date, game.clock.real_today.toordinal())
            # Switching back does not restore the date, so she needs to have it.
            was = Message("Until now, today was {date} in the {calendar} calendar.")
            app.notice(
                was.given(date=game.dates.label(game.clock.today), calendar=game.campaign.calendar)
            )
        game.update(calendar=name, epoch=today - game.clock.today, anchor=None)
        place_pins(game, by_date=False)
        return game.dates.label(game.clock.today)


def all_campaigns(app: App) -> list[CampaignInfo]:
    with app.db.read() as db:
        return [_info(db, each) for each in campaigns.all_campaigns(db)]


def use(app: App, name: str) -> CampaignInfo:
    with app.db.write() as db:
        campaign = find_campaign(db, name)
        campaigns.make_current(db, campaign.id)
        return _info(db, find_campaign(db, campaign.id))


def rename(app: App, name: str) -> CampaignInfo:
    with stored_game(app, write=True) as game:
        game.update(name=unused_name(game.db, name, but=game.id))
        return _info(game.db, game.campaign)


def delete(app: App, campaign: Campaign) -> Path:
    """Deletes a campaign, and returns the backup that still has it."""
    backup = backup_before(app, "delete")
    with app.db.write() as db, revocations.recorded(db, app.db.path):
        campaigns.delete(db, campaign.id)
        if len(left := campaigns.all_campaigns(db)) == 1:
            campaigns.make_current(db, left[0].id)
    return backup


def check_name(app: App, name: str) -> None:
    """Refuses a bad name before a place is sought or a file installed."""
    valid_name(name)
    if app.home.database.exists():
        with app.db.read() as db:
            unused_name(db, name)


def unused_name(db: Connection, name: str, but: int | None = None) -> str:
    name = valid_name(name)
    if (taken := campaigns.named(db, name)) and taken.id != but:
        raise CompanionError(
            "There is already a campaign called {name}; use another name.", name=taken.name
        )
    return name


def _info(db: Connection, campaign: Campaign) -> CampaignInfo:
    running = campaigns.segment_of(db, campaign.id).clock
    return CampaignInfo(
        campaign.name,
        campaign.current,
        campaign.place,
        campaign.calendar,
        running,
        campaign.on_hold,
    )


def _todays_ordinal(calendar: Calendar, date: str | None, real_today: int) -> int:
    usual = real_today if calendar.earth else calendar.start_day
    return parse_date(calendar, date, usual) if date else usual


def _local_zone() -> str:
    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (KeyError, ValueError):
        raise CompanionError(
            "This machine's time zone has no name; use {name_zone}.", name_zone=Remedy.NAME_ZONE
        ) from None


def require_campaign(app: App) -> None:
    """Refuses early, so that nothing is done for a campaign that is not there."""
    with app.db.read() as db:
        find_campaign(db, app.campaign)
