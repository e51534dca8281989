"""The next post that a target is owed, and the marks that it leaves once it has arrived."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from companion.app import App
from companion.campaign.engine import Game, stored_game
from companion.campaign.engine.catch_up import awaits_fetch
from companion.campaign.reports.briefing import gm_briefing, players_briefing
from companion.model import Region
from companion.model.posts import BriefingTime, RegionQueue, Target, TargetKey, Unfinished
from companion.notify.address import Address
from companion.notify.news import news
from companion.page import Page
from companion.store import outbox, targets
from companion.views.briefing import gm_page, players_page
from companion.views.posts import news_page

_DATE_SLIP = timedelta(days=2)  # the most by which a move to another zone can put the date back


class OutgoingPost(NamedTuple):
    """A post whose first message is to be sent now."""

    target: Target
    address: Address
    text: Unfinished
    queues: list[RegionQueue]
    briefed_on: date | None

    @property
    def more(self) -> bool:
        """Whether the target may be owed another message straight after this one."""
        target = self.target
        return len(self.text.messages) > 1 or bool(target.unfinished or target.briefing)


def briefing_due(schedule: BriefingTime, now: datetime) -> datetime | None:
    """Today's hour, if it has come and today has had no briefing."""
    zone = ZoneInfo(schedule.zone)
    today = now.astimezone(zone).date()
    # A date further ahead came from a wrong clock, and must not silence the years until then.
    if schedule.briefed_on and today <= schedule.briefed_on <= today + _DATE_SLIP:
        return None
    hour = datetime.combine(today, schedule.hour, zone)
    return hour if hour.astimezone(UTC) <= now else None


def briefing_owed(game: Game, target: Target) -> datetime | None:
    secret = not target.gm and all(region.secret for region in regions_of(game, target))
    if target.briefing is None or secret:
        return None
    return briefing_due(
        BriefingTime(target.briefing, target.briefed_on, game.clock.segment.zone), game.clock.now
    )


def regions_of(game: Game, target: Target) -> list[Region]:
    return [region for region in game.regions if target.region in (None, region.number)]


def next_post(app: App, key: TargetKey) -> OutgoingPost | None:
    """The rest of a long post comes first, then the weather, then the briefing."""
    with stored_game(app, campaign=key.campaign) as game:
        target = targets.find(game.db, key)
        if target is None:
            return None
        if target.unfinished:
            return OutgoingPost(
                target, Address(target.url), target.unfinished, [], target.briefed_on
            )
        waiting = outbox.waiting(game.db, key)
        found = news(game, target, waiting)
        if found.reports:
            today = game.dates.label(game.clock.visible.day)
            page = news_page(game.campaign.name, today, found.reports, game.units)
            return _outgoing(game, target, page, found.queues, target.briefed_on)
        briefing = briefing_owed(game, target)
    if waiting:
        with app.db.write() as db:  # looked at, and not worth a post
            for queue in found.queues:
                outbox.settle(db, key, queue)
    return _briefing(app, target, briefing.date()) if briefing else None


def mark_arrived(db: Connection, post: OutgoingPost) -> None:
    key, (since, (_, *rest)) = post.target.key, post.text
    current = targets.find(db, key)
    if current is None or current.url != post.target.url:
        return  # it was removed while the message was on its way
    for queue in post.queues:
        outbox.settle(db, key, queue)
    unfinished = Unfinished(since, rest) if rest else None
    targets.update(db, key, unfinished=unfinished, briefed_on=post.briefed_on, **targets.WORKING)


def skip_message(db: Connection, target: Target) -> None:
    """The rest of a long post is stored as words, so one that is never taken would block all."""
    if target.unfinished:
        since, (_, *rest) = target.unfinished
        targets.update(db, target.key, unfinished=Unfinished(since, rest) if rest else None)


def _briefing(app: App, target: Target, today: date) -> OutgoingPost | None:
    with stored_game(app, campaign=target.campaign) as game:
        if target.gm and awaits_fetch(game):
            return None  # fetching here would hold up every other post
        if not target.gm:
            game.keep_secrets()
        regions, units = regions_of(game, target), game.units
        if target.gm:
            page = gm_page(*gm_briefing(game, regions), units)
        else:
            page = players_page(players_briefing(game, regions), units)
        return _outgoing(game, target, page, [], today)


def _outgoing(
    game: Game, target: Target, page: Page, queues: list[RegionQueue], briefed_on: date | None
) -> OutgoingPost:
    address = Address(target.url)
    return OutgoingPost(
        target, address, Unfinished(game.clock.now, address.messages(page)), queues, briefed_on
    )
