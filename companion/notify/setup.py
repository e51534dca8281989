"""Adding, listing, trying and removing a campaign's targets."""

from datetime import time

from msgspec.structs import replace

from companion.app import App
from companion.campaign.engine import Game, read_game, stored_game
from companion.campaign.engine.sharing_hold import refuse_if_on_hold
from companion.campaign.reports.rules_credit import rules_credit
from companion.campaign.reports.scene import player_scenes
from companion.errors import CompanionError
from companion.language import speaking
from companion.messages import Text
from companion.model.posts import Every, Target
from companion.notify import sender
from companion.notify.address import Address
from companion.notify.pasted import cleaned
from companion.notify.posts import is_silent, regions_of
from companion.notify.send_attempt import SendAttempt
from companion.page import Line
from companion.remedy import Remedy
from companion.store import outbox, revocations, targets
from companion.text import one_of, valid_name
from companion.views.notify import TargetInfo, TrialPost
from companion.views.posts import trial_page

MOST_TARGETS = 60  # of a campaign: one for each of its regions, and some over


def add(
    app: App,
    pasted: str,
    *,
    region: str | None,
    gm: bool,
    every: Every,
    briefing: time | None,
    name: str | None = None,
) -> TargetInfo:
    """Adds a target, which is told of the checks that players come to see from now on."""
    if every is Every.NEVER and briefing is None:
        raise CompanionError(
            "Nothing would be posted; choose some weather checks, or add {briefing}.",
            briefing=Remedy.BRIEFING_TIME,
        )
    url = cleaned(pasted)
    masked = _shown_as(Address(url), name)
    with read_game(app) as game:  # or the checks since the last command would count as news
        campaign = game.id
    with stored_game(app, write=True, campaign=campaign) as game:
        number = targets.free_number(game.db, campaign)
        only = game.regions.number_of(region)
        target = Target(campaign, number, url, masked, only, gm, every, briefing)
        if only and not gm and game.regions.numbered(only).secret:
            raise CompanionError("That region is a secret; make it public, or post it to the GM.")
        _check_room(game, target)
        with revocations.recorded(game.db, app.db.path):
            targets.add(game.db, target)
        if game.clock.visible < game.clock.cursor:
            outbox.add(game.db, campaign, game.clock.visible.next_possible)
        return _info(game, target)


def _shown_as(address: Address, name: str | None) -> str:
    if not (name and name.strip()):
        return address.masked
    if "://" in name:
        raise CompanionError("A webhook's name is shown, so keep its secret address out of it.")
    return f"{valid_name(name)} · {address.masked}"


def all_targets(app: App) -> list[TargetInfo]:
    with read_game(app) as game:
        found = [_info(game, target) for target in targets.of(game.db, game.id)]
    waiting = {each.target: each.count for each in sender.backlog(app, game.id)}
    return [replace(info, waiting=waiting.get(info.number, 0)) for info in found]


def remove(app: App, which: str | None) -> TargetInfo:
    with stored_game(app, write=True) as game:
        chosen = _chosen(game, which)
        if len(chosen) > 1:
            raise CompanionError(
                "Say which webhook to remove: {numbers}.", numbers=_numbers(chosen)
            )
        with revocations.recorded(game.db, app.db.path):
            targets.delete(game.db, chosen[0].key)
        return _info(game, chosen[0])


def try_out(app: App, which: str | None) -> list[TrialPost]:
    """Posts the weather now, as players see it, to one target or to all."""
    with read_game(app) as game, speaking(app.catalogue(game.campaign.options.language)):
        refuse_if_on_hold(game.campaign)
        name, units = game.campaign.name, game.units
        attempts = []
        for target in _chosen(game, which):
            address = Address(target.url)
            public = [region for region in regions_of(game, target) if not region.secret]
            scenes = player_scenes(game, public[:1]) if public else []
            page = [*trial_page(name, scenes, units), *map(Line, rules_credit(game))]
            attempts.append((target, SendAttempt(address, *address.messages(page))))
    trials = []
    for target, attempt in attempts:
        failure = attempt.failure()
        if not failure and (target.error or target.gave_up_at):
            with app.db.write() as db:
                targets.update(db, target.key, gave_up_at=None, **targets.WORKING)
        trials.append(TrialPost(target.number, target.masked, failure.cause if failure else None))
    return trials


def send_now(app: App) -> sender.SendResult:
    with read_game(app, sky=True) as game:
        _chosen(game, None)
    return sender.flush(app, game.id)


def _chosen(game: Game, which: str | None) -> list[Target]:
    """Finds a target by number, or all. What was typed is never repeated, since it may be a URL."""
    found = targets.of(game.db, game.id)
    if not found:
        raise CompanionError(
            "{campaign} posts nowhere yet; add a webhook with {add_posts}.",
            campaign=game.campaign.name,
            add_posts=Remedy.ADD_POSTS,
        )
    chosen = [each for each in found if which is None or which.strip(" #") == str(each.number)]
    if not chosen:
        raise CompanionError(
            "There is no such webhook; give its number from {list_posts}: {numbers}.",
            numbers=_numbers(found),
            list_posts=Remedy.LIST_POSTS,
        )
    return chosen


def _numbers(found: list[Target]) -> Text:
    return one_of(str(target.number) for target in found)


def _check_room(game: Game, new: Target) -> None:
    others = targets.of(game.db, game.id)
    if len(others) >= MOST_TARGETS:
        raise CompanionError(
            "A campaign can post to {most_targets} webhooks; remove one first.",
            most_targets=MOST_TARGETS,
        )
    for other in others:
        overlap = other.region == new.region or None in (other.region, new.region)
        checks = Every.NEVER not in (other.every, new.every)
        if other.url == new.url and overlap and (checks or (other.briefing and new.briefing)):
            raise CompanionError(
                "That address is already webhook {number}, and would get posts twice; to change "
                "it, first use {remove}.",
                number=other.number,
                remove=Remedy.REMOVE_POSTS,
            )


def _info(game: Game, target: Target) -> TargetInfo:
    return TargetInfo(
        number=target.number,
        url=target.masked,
        audience="gm" if target.gm else "players",
        region=None if target.region is None else regions_of(game, target)[0].name,
        every=target.every,
        briefing=None if target.briefing is None else f"{target.briefing:%H:%M}",
        zone=game.clock.segment.zone,
        error=target.error,
        gave_up_at=target.gave_up_at,
        silent=is_silent(game, target),
    )
