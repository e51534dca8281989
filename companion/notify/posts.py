"""Writes the next message that a target is owed, and notes its arrival.

Each message of a long post is written from the game as it then stands. If the post no longer
begins with the messages that were sent, what is still untold becomes a post of its own.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from zlib import crc32
from zoneinfo import ZoneInfo

import msgspec
from sqlalchemy import Connection

from companion.app import App
from companion.campaign.engine import Game, stored_game
from companion.campaign.engine.catch_up import awaits_fetch
from companion.campaign.reports.briefing import gm_briefing, players_briefing
from companion.campaign.reports.rules_credit import rules_credit
from companion.language import speaking
from companion.model import Region
from companion.model.posts import (
    BriefingTime,
    ChatMessage,
    RegionQueue,
    Target,
    TargetKey,
    Unfinished,
)
from companion.notify.address import Address
from companion.notify.news import News, news, partly_told
from companion.notify.wording import Part, parts
from companion.page import GAP, Line
from companion.store import delivery, targets
from companion.views.briefing import gm_page, players_page
from companion.views.posts import news_sections

_DATE_SLIP = timedelta(days=2)  # the most by which a move to another zone can put the date back


class OutgoingPost(NamedTuple):
    """A message that is to be sent now, and how things stand once it has arrived."""

    target: Target
    address: Address
    message: ChatMessage
    unfinished: Unfinished | None  # or it is its post's last
    queues: list[RegionQueue]  # to be settled
    briefed_on: date | None
    credited: int | None

    @property
    def more(self) -> bool:
        """Whether the target may be owed another message straight after this one."""
        return bool(self.unfinished or self.target.unfinished or self.target.briefing)


def briefing_due(schedule: BriefingTime, now: datetime) -> datetime | None:
    """Gives the time of today's briefing, if it has come and none has gone today."""
    zone = ZoneInfo(schedule.zone)
    today = now.astimezone(zone).date()
    # A date further ahead came from a wrong clock, and must not silence the years until then.
    if schedule.briefed_on and today <= schedule.briefed_on <= today + _DATE_SLIP:
        return None
    hour = datetime.combine(today, schedule.hour, zone)
    return hour if hour.astimezone(UTC) <= now else None


def briefing_owed(game: Game, target: Target) -> datetime | None:
    if target.briefing is None or is_silent(game, target):
        return None
    return briefing_due(
        BriefingTime(target.briefing, target.briefed_on, game.clock.segment.zone), game.clock.now
    )


def is_silent(game: Game, target: Target) -> bool:
    """Says whether a players' target gets nothing, since its region has become a secret."""
    return not target.gm and all(region.secret for region in regions_of(game, target))


def regions_of(game: Game, target: Target) -> list[Region]:
    return [region for region in game.regions if target.region in (None, region.number)]


def still_owed(db: Connection, target: Target) -> list[RegionQueue]:
    """Gives a target's queues, less what it has heard of a post that is under way."""
    queues = delivery.waiting(db, target.key)
    heard = {q.region: q.posted for q in target.unfinished.heard} if target.unfinished else {}
    return [queue._replace(posted=heard.get(queue.region, queue.posted)) for queue in queues]


def next_post(app: App, key: TargetKey) -> OutgoingPost | None:
    """Writes the next message: the rest of a long post, or the weather, or else the briefing."""
    with _in_its_language(app, key.campaign) as game:
        target = targets.find(game.db, key)
        if target is None:
            return None
        begun = target.unfinished
        if begun and begun.briefing:
            if _must_wait(game, target):
                return None
            post, looked_at = _briefing(game, target, target.briefed_on), []
        else:
            waiting = delivery.waiting(game.db, key)
            found = news(game, target, waiting)
            post, looked_at = _news(game, target, waiting, found), found.queues
    if post:
        return post
    if begun:
        with app.db.write() as db:
            _break_off(db, key, begun)
        return next_post(app, key)
    if looked_at:
        with app.db.write() as db:  # and not worth a post
            _settle(db, key, looked_at)
    if target.briefing is None:
        return None
    with _in_its_language(app, key.campaign) as game:
        hour = briefing_owed(game, target)
        if hour is None or _must_wait(game, target):
            return None
        return _briefing(game, target, hour.date())


@contextmanager
def _in_its_language(app: App, campaign: int) -> Iterator[Game]:
    with (
        stored_game(app, campaign=campaign) as game,
        speaking(app.catalogue(game.campaign.options.language)),
    ):
        yield game


def mark_arrived(db: Connection, post: OutgoingPost) -> None:
    _move_on(db, post, credited=post.credited, **targets.WORKING)


def give_up(db: Connection, post: OutgoingPost, now: datetime) -> None:
    """Leaves out one message of a long post, since one that is never taken would block all."""
    _move_on(db, post, failures=0, gave_up_at=now)


def _move_on(db: Connection, post: OutgoingPost, **values: object) -> None:
    key = post.target.key
    current = targets.find(db, key)
    if current is None or current.url != post.target.url:
        return  # it was removed while the message was on its way
    _settle(db, key, post.queues)
    targets.update(db, key, unfinished=post.unfinished, briefed_on=post.briefed_on, **values)


def _break_off(db: Connection, key: TargetKey, begun: Unfinished) -> None:
    """Notes what was heard of a post that has changed, so that the rest can be written anew."""
    _settle(db, key, begun.heard)
    rest = Unfinished(begun.briefing) if begun.sent else None
    targets.update(db, key, unfinished=rest)


def _settle(db: Connection, key: TargetKey, queues: Iterable[RegionQueue]) -> None:
    for queue in queues:
        delivery.settle(db, key, queue)


def _news(
    game: Game, target: Target, waiting: list[RegionQueue], found: News
) -> OutgoingPost | None:
    if not found.reports:
        return None
    address, today = Address(target.url), game.dates.label(game.clock.visible.day)
    sections = news_sections(game.campaign.name, today, list(found.reports.values()), game.units)
    notice, credited = _licence_notice(game, target)
    every = parts([*sections, notice], address.style)
    begun = target.unfinished or Unfinished(briefing=False)
    messages = [part.message for part in every]
    if not _goes_on(messages, begun):
        return None
    queues = found.queues
    if rest := _after_next(messages, begun):
        rest = rest._replace(heard=_heard(every[: rest.sent], every[rest.sent :], waiting, found))
        queues, credited = [], target.credited
    message = messages[begun.sent]
    return OutgoingPost(target, address, message, rest, queues, target.briefed_on, credited)


def _heard(
    sent: list[Part], unsent: list[Part], waiting: list[RegionQueue], found: News
) -> list[RegionQueue]:
    """Gives the queues of the regions that have words in the messages sent."""
    regions = dict(enumerate(found.reports))  # by section; the licence notice's has none
    begun = {regions.get(section) for part in sent for section in part.sections}
    to_come = {regions.get(section) for part in unsent for section in part.sections}
    before = {queue.region: queue for queue in waiting}
    return [
        partly_told(before[queue.region], queue) if queue.region in to_come else queue
        for queue in found.queues
        if queue.region in begun
    ]


def _licence_notice(game: Game, target: Target) -> tuple[list[Line], int | None]:
    """Gives the lines that end a post, and the target's `credited` once they have arrived.

    CC BY and ORC want their whole notice with the rules, in a way that suits the medium. It is
    too long for every post, so it goes when it is new to the target, and then once a month.
    """
    paragraphs = rules_credit(game)
    credited = crc32(f"{game.clock.now:%Y-%m} {paragraphs}".encode())
    is_owed = paragraphs and credited != target.credited
    return [GAP, *map(Line, paragraphs)] if is_owed else [], credited


def _must_wait(game: Game, target: Target) -> bool:
    """Tells whether the briefing needs a fetch, which would hold up every other post."""
    return target.gm and awaits_fetch(game)


def _briefing(game: Game, target: Target, day: date | None) -> OutgoingPost | None:
    if not target.gm:
        game.keep_secrets()
    regions, units = regions_of(game, target), game.units
    if not regions:
        return None
    if target.gm:
        page = gm_page(*gm_briefing(game, regions), units)
    else:
        page = players_page(players_briefing(game, regions), units)
    address = Address(target.url)
    notice, credited = _licence_notice(game, target)
    messages = address.messages([*page, *notice])
    begun = target.unfinished or Unfinished(briefing=True)
    if not _goes_on(messages, begun):
        return None
    if rest := _after_next(messages, begun):
        credited = target.credited
    return OutgoingPost(target, address, messages[begun.sent], rest, [], day, credited)


def _goes_on(messages: list[ChatMessage], begun: Unfinished) -> bool:
    """Tells whether a post begins with the messages that were sent, and has more."""
    return len(messages) > begun.sent and _fingerprint(messages[: begun.sent]) == begun.fingerprint


def _after_next(messages: list[ChatMessage], begun: Unfinished) -> Unfinished | None:
    sent = begun.sent + 1
    if sent == len(messages):
        return None
    return begun._replace(sent=sent, fingerprint=_fingerprint(messages[:sent]))


def _fingerprint(messages: Sequence[ChatMessage]) -> int:
    return crc32(b"".join(map(msgspec.json.encode, messages)))
