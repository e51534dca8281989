"""Keeps a restore from showing players more than they could see before it.

What the GM has withdrawn since the backup is withdrawn from it too. Where that cannot be known, or
is not enough, the campaign is put on hold until she has seen what players will get.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from companion.app import App
from companion.campaign.edits.clock import start_segment
from companion.campaign.engine import Game
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Campaign, Clock, Region, Segment
from companion.model.campaign import Skill
from companion.model.sharing import Publication
from companion.store import bindings, campaigns, edits, links, publications, revocations
from companion.store.engine import has_content

_OLD_LINKS = {
    "gm": Message("{campaign}'s old GM link"),
    "players": Message("{campaign}'s old players' link"),
    "race": Message("the old race link"),
}

Owner = tuple[int, str]  # a campaign's id and seed, since another database may reuse the id


class Shown(NamedTuple):
    """What players may see of one campaign."""

    campaign: Campaign
    segment: Segment
    public_regions: set[str]  # by their dice, which a new name does not change
    own_words: set[object]


class Sharing(NamedTuple):
    """What is shared just before the restore. A lost database leaves only what was revoked."""

    database: Path
    revoked: set[str]
    shown: dict[Owner, Shown]
    grants: set[str]
    keys: list[links.HeldKey]
    bindings: list[bindings.HeldBinding]
    publications: list[tuple[str, Publication]]


class Withdrawn(NamedTuple):
    revoked: list[Message]
    hidden: list[Message]


def sharing_now(app: App, backup: Path) -> Sharing:
    database = app.home.database
    revoked = revocations.read(database, backup.parent)
    if has_content(database):
        with suppress(CompanionError, DBAPIError, ValueError), app.db.read() as db:
            return Sharing(
                database,
                revoked,
                {
                    (each.id, each.seed): _shown(app, db, each)
                    for each in campaigns.all_campaigns(db)
                },
                set(revocations.grants(db)),
                links.all_keys(db),
                bindings.held(db),
                publications.held(db),
            )
    return Sharing(database, revoked, {}, set(), [], [], [])


def _shown(app: App, db: Connection, campaign: Campaign) -> Shown:
    public = [each for each in campaigns.regions_of(db, campaign.id) if not each.secret]
    segment, words = campaigns.segment_of(db, campaign.id), _own_words(app, db, campaign, public)
    return Shown(campaign, segment, {region.dice for region in public}, set(words))


def _own_words(
    app: App, db: Connection, campaign: Campaign, public: list[Region]
) -> Iterator[object]:
    """Yields all that brings the GM's own words to players. She may have taken any of it back."""
    yield from (region.name for region in public)
    yield from (pin.own for pin in edits.pins_of(db, campaign.id) if pin.own)
    yield edits.amendments(db, campaign.id)
    lands = (path for region in public for path in app.home.own_files("tables", region.tables))
    for path in (*lands, *app.home.own_files("calendars", campaign.calendar)):
        with suppress(OSError):  # what cannot be read counts as taken back
            yield path.read_bytes()


def keep_withdrawn(app: App, db: Connection, now: Sharing, *, unrecorded: bool) -> Withdrawn:
    """Changes the scratch copy of a backup, and says what of it does not come back."""
    revoked = [*_revoke_again(db, now, unrecorded), *_old_links(db, now)]
    links.take_over(db, now.keys)
    bindings.take_over(db, now.bindings)
    revoked += [
        Message("publishing to {folder}", folder=each)
        for each in publications.take_over(db, now.publications)
    ]
    new_readers = {g.campaign for key, g in revocations.grants(db).items() if key not in now.grants}
    hidden: list[Message] = []
    for campaign in campaigns.all_campaigns(db):
        owner, game = (campaign.id, campaign.seed), Game(app, db, campaign)
        before = now.shown.get(owner)
        with closing(game.record):
            if before:
                hidden += _hide_regions(game, before) + _limit_skill(game, before)
                hidden += _hold_back_time(game, before)
            on_hold = before is None or owner in new_readers or _shows_more(game, before)
            game.update(on_hold=on_hold)
    return Withdrawn(revoked, hidden)


def _revoke_again(db: Connection, now: Sharing, unrecorded: bool) -> list[Message]:
    left_out = {}
    for digest, grant in revocations.grants(db).items():
        dropped_since = unrecorded and grant.campaign in now.shown and digest not in now.grants
        if digest in now.revoked or dropped_since:
            db.execute(grant.removal)
            left_out[digest] = grant.words
    if revoked := now.revoked | left_out.keys():
        revocations.write(now.database, revoked)
    return list(left_out.values())


def _old_links(db: Connection, now: Sharing) -> list[Message]:
    """Names the backup's links that are not today's. None comes back: it may have leaked."""
    names = campaigns.names(db)
    old = [held for held in links.all_keys(db) if held not in now.keys]
    return [
        _OLD_LINKS[held.role].given(campaign=held.owner and names[held.owner[0]]) for held in old
    ]


def _hide_regions(game: Game, before: Shown) -> list[Message]:
    """Makes secret each region that players could not see. One must stay public."""
    public = [region for region in game.regions if not region.secret]
    withdrawn = [region for region in public if region.dice not in before.public_regions]
    if withdrawn == public:
        withdrawn = withdrawn[1:]
    for region in withdrawn:
        campaigns.update_region(game.db, game.id, replace(region, secret=True))
    return [
        Message(
            "{campaign}'s region {region} is secret.",
            campaign=game.campaign.name,
            region=region.name,
        )
        for region in withdrawn
    ]


def _limit_skill(game: Game, before: Shown) -> list[Message]:
    options, skill = game.campaign.options, before.campaign.options.players_skill
    if list(Skill).index(options.players_skill) <= list(Skill).index(skill):
        return []
    game.update(options=replace(options, players_skill=skill))
    return [
        Message(
            "{campaign}'s players get no better forecast than they did just now.",
            campaign=game.campaign.name,
        )
    ]


def _hold_back_time(game: Game, before: Shown) -> list[Message]:
    """Stops the backup's live clock from running past the day that players have reached."""
    clock, segment = game.clock, before.segment
    if not clock.live:
        return []
    if segment.clock is not Clock.LIVE:
        start_segment(game, clock=Clock.PAUSED)
        return [
            Message(
                "{campaign} is paused, since it was not following real time just now.",
                campaign=game.campaign.name,
            )
        ]
    differs = (segment.offset, segment.pace) != (clock.segment.offset, clock.segment.pace)
    players_day = clock.timetable._replace(segment=segment).day_at(clock.now)
    if differs and players_day <= clock.timetable.day_at(clock.now):
        start_segment(game, offset=segment.offset, pace=segment.pace)
    return []


def _shows_more(game: Game, before: Shown) -> bool:
    shown = _shown(game.app, game.db, game.campaign)
    return (
        before.campaign.on_hold
        or game.campaign.seen > before.campaign.seen
        or not shown.public_regions <= before.public_regions
        or not shown.own_words <= before.own_words
    )
