"""The next post that a target is owed, and the marks that it leaves once it has arrived."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from companion.app import App
from companion.campaign.briefing import gm_briefing, players_briefing
from companion.campaign.catch_up import stock_up
from companion.campaign.game import Game, opened
from companion.delivery.address import Address
from companion.delivery.news import news
from companion.store import outbox, targets
from companion.store.campaigns import Region
from companion.store.outbox import Feed
from companion.store.targets import Alarm, Key, Target, Unfinished
from companion.views.briefing import gm_page, players_page
from companion.views.page import Page
from companion.views.posts import news_page

_DATE_SLIP = timedelta(days=2)  # the most by which a move to another zone can put the date back


class Letter(NamedTuple):
    """A post whose first message is to be sent now."""

    target: Target
    address: Address
    post: Unfinished
    feeds: list[Feed]
    briefed_on: date | None

    @property
    def more(self) -> bool:
        """Whether the target may be owed another message straight after this one."""
        target = self.target
        return bool(self.post.messages[1:] or target.unfinished or target.briefing)


def briefing_due(alarm: Alarm, now: datetime) -> datetime | None:
    """Today's hour, if it has come and today has had no briefing."""
    zone = ZoneInfo(alarm.zone)
    today = now.astimezone(zone).date()
    # A date further ahead came from a wrong clock, and must not silence the years until then.
    if alarm.briefed_on and today <= alarm.briefed_on <= today + _DATE_SLIP:
        return None
    hour = datetime.combine(today, alarm.hour, zone)
    return hour if hour.astimezone(UTC) <= now else None


def briefing_owed(game: Game, target: Target) -> datetime | None:
    if target.briefing is None:
        return None
    return briefing_due(Alarm(target.briefing, target.briefed_on, game.segment.zone), game.now)


def regions_of(game: Game, target: Target) -> list[Region]:
    return [region for region in game.regions if target.region in (None, region.number)]


def next_letter(app: App, key: Key) -> Letter | None:
    """The rest of a long post comes first, then the weather, then the briefing."""
    with opened(app, campaign=key.campaign) as game:
        target = targets.find(game.db, key)
        if target is None:
            return None
        if target.unfinished:
            return Letter(target, Address(target.url), target.unfinished, [], target.briefed_on)
        waiting = outbox.waiting(game.db, key)
        found = news(game, target, waiting)
        if found.reports:
            today = game.label(game.visible.day)
            page = news_page(game.campaign.name, today, found.reports, app.settings.units)
            return _letter(game, target, page, found.feeds, target.briefed_on)
        briefing = briefing_owed(game, target)
    if waiting:
        with app.db.write() as db:  # looked at, and not worth a post
            for feed in found.feeds:
                outbox.settle(db, key, feed)
    return _briefing(app, target, briefing.date()) if briefing else None


def mark_arrived(db: Connection, letter: Letter) -> None:
    key, (since, (_, *rest)) = letter.target.key, letter.post
    current = targets.find(db, key)
    if current is None or current.url != letter.target.url:
        return  # it was removed while the message was on its way
    for feed in letter.feeds:
        outbox.settle(db, key, feed)
    unfinished = Unfinished(since, rest) if rest else None
    targets.update(db, key, unfinished=unfinished, briefed_on=letter.briefed_on, **targets.SOUND)


def _briefing(app: App, target: Target, today: date) -> Letter:
    if target.gm:
        stock_up(app, sky=True, campaign=target.campaign)
    with opened(app, campaign=target.campaign) as game:
        regions, units = regions_of(game, target), app.settings.units
        if target.gm:
            page = gm_page(gm_briefing(game, regions), units)
        else:
            page = players_page(players_briefing(game, regions), units)
        return _letter(game, target, page, [], today)


def _letter(
    game: Game, target: Target, page: Page, feeds: list[Feed], briefed_on: date | None
) -> Letter:
    address = Address(target.url)
    return Letter(target, address, Unfinished(game.now, address.messages(page)), feeds, briefed_on)
