"""Starting a campaign, and changing what it was started with."""

import os
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from companion.app import App
from companion.campaign import clock, regions
from companion.campaign.catch_up import catch_up, playing
from companion.campaign.game import Game, find, opened
from companion.errors import CompanionError
from companion.rules.check import Marker
from companion.rules.slots import start_of
from companion.sky.place import Place
from companion.station import stock
from companion.store import campaigns
from companion.store.campaigns import Campaign, Clock, Hemisphere, Options, Region, Segment
from companion.text import fold, plain, valid_name
from companion.world.calendar.model import Calendar


class Plan(NamedTuple):
    """What a GM can choose for a new campaign."""

    name: str = "My Campaign"
    place: Place | None = None
    zone: str | None = None  # without a place; otherwise this machine's
    clock: Clock = Clock.LIVE
    seed: str | None = None
    region: str = "Home"
    row: int | None = None
    tables: str = "temperate"
    hemisphere: Hemisphere = Hemisphere.AUTO
    calendar: str = "gregorian"
    date: str | None = None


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
    """So that the very first command gives a briefing."""
    with app.db.read() as db:
        if app.campaign is not None or campaigns.named(db, None):
            return None
    with app.db.write() as db:
        return None if campaigns.everyone(db) else _create(app, db, Plan())


def _drafted(app: App, db: Connection, plan: Plan) -> tuple[Campaign, Segment, Region]:
    name = unused_name(db, plan.name)
    zone = plan.place.timezone if plan.place else plan.zone or _local_zone()
    today = app.now().astimezone(ZoneInfo(zone)).date().toordinal()
    app.shelf.tables(db, plan.tables)
    epoch = _todays_ordinal(app.shelf.calendar(db, plan.calendar), plan.date, today)
    seed = os.urandom(16).hex() if plan.seed is None else plain(plan.seed)
    region = valid_name(plan.region, "region")
    return (
        Campaign(0, name, seed, plan.place, plan.calendar, epoch, Options()),
        Segment(app.now(), start_of(0), plan.clock, downtime=False, zone=zone, offset=today),
        Region(1, region, fold(region), plan.tables, plan.hemisphere),
    )


def _create(app: App, db: Connection, plan: Plan) -> Campaign:
    draft, segment, region = _drafted(app, db, plan)
    campaign = campaigns.add(db, draft)
    campaigns.make_current(db, campaign)
    campaigns.add_segment(db, campaign, segment)
    campaigns.add_region(db, campaign, region)
    game = Game(app, db, find(db, campaign))
    game.moved_to(regions.begin(game, region, 0, Marker(plan.row) if plan.row else None).slot)
    return game.campaign


def set_place(app: App, place: Place | None, zone: str | None = None) -> Campaign:
    """Checks that were due at the old place are made first. The game date runs on unbroken."""
    catch_up(app)
    if place:
        stock.set_up(app, place)
    with playing(app) as game:
        game.update(place=place)
        clock.reset(game, zone=place.timezone if place else zone or game.segment.zone)
        return game.campaign


def set_calendar(app: App, name: str | None, date: str | None) -> str:
    """Gives the days new names and leaves the record as it is. Returns today's new date."""
    with playing(app, hold=True) as game:
        name = name or game.campaign.calendar
        calendar = app.shelf.calendar(game.db, name)
        if name == game.campaign.calendar:
            today = game.campaign.epoch + game.today
            today = _typed(calendar, date, today) if date else today
        else:
            today = _todays_ordinal(calendar, date, game.real_today.toordinal())
        game.update(calendar=name, epoch=today - game.today)
        game.moved_to(game.cursor)
        return game.label(game.today)


def everyone(app: App) -> list[tuple[Campaign, Segment]]:
    with app.db.read() as db:
        return [(each, campaigns.segment_of(db, each.id)) for each in campaigns.everyone(db)]


def use(app: App, name: str) -> Campaign:
    with app.db.write() as db:
        campaign = find(db, name)
        campaigns.make_current(db, campaign.id)
        return find(db, campaign.id)


def rename(app: App, name: str) -> Campaign:
    with opened(app, write=True) as game:
        game.update(name=unused_name(game.db, name, but=game.id))
        return game.campaign


def delete(app: App, campaign: Campaign) -> None:
    with app.db.write() as db:
        campaigns.delete(db, campaign.id)
        if len(left := campaigns.everyone(db)) == 1:
            campaigns.make_current(db, left[0].id)


def check_name(app: App, name: str) -> None:
    """So that a name is refused before a place is sought or a file installed."""
    valid_name(name, "campaign")
    if app.home.database.exists():
        with app.db.read() as db:
            unused_name(db, name)


def unused_name(db: Connection, name: str, but: int | None = None) -> str:
    name = valid_name(name, "campaign")
    if (taken := campaigns.named(db, name)) and taken.id != but:
        raise CompanionError(f"There is already a campaign called {taken.name}; use another name.")
    return name


def _todays_ordinal(calendar: Calendar, date: str | None, real_today: int) -> int:
    usual = real_today if calendar.earth else calendar.today or 1
    return _typed(calendar, date, usual) if date else usual


def _typed(calendar: Calendar, date: str, near: int) -> int:
    from companion.world.calendar.dates import parse_date

    return parse_date(calendar, date, near)


def _local_zone() -> str:
    import tzlocal

    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (KeyError, ValueError):
        raise CompanionError(
            "This machine's time zone has no name; use `companion init NAME --timezone ZONE`."
        ) from None
