"""Overrides: the GM's own modifier or weird-day flag, on real dates."""

from datetime import date, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from companion.app import App
from companion.campaign.actions import remember
from companion.campaign.catch_up import playing, watching
from companion.campaign.game import Game
from companion.errors import CompanionError
from companion.rules.check import MODIFIERS
from companion.store import hand
from companion.store.record import Override
from companion.text import plain

LONGEST_NOTE = 500


class OverrideNote(NamedTuple):
    override: Override
    region: str | None
    already_made: int = 0  # checks on its dates, which stay as they are


def set_override(
    app: App,
    *,
    modifier: int | None = None,
    weird: bool | None = None,
    first: date | None = None,
    last: date | None = None,
    note: str = "",
    region_name: str | None = None,
) -> OverrideNote:
    if modifier is None and weird is None:
        raise CompanionError("An override needs a modifier, a weird-day flag or both; give one.")
    if modifier is not None and modifier not in MODIFIERS:
        raise CompanionError(f"A modifier of {modifier} is out of range; give one from -2 to +2.")
    if len(note) > LONGEST_NOTE:
        raise CompanionError(f"A note can have {LONGEST_NOTE} characters; shorten it.")
    with playing(app, hold=True) as game:
        first, last = real_range(game, first, last)
        region = None if region_name is None else game.region(region_name).number
        override = Override(first, last, modifier, weird, plain(note).strip(), region)
        before = hand.overrides_of(game.db, game.id)
        _store(game, "override set", before, [*before, override])
        made = game.record.count_on(first, last, region)
        return _note(game, override)._replace(already_made=made)


def in_force(app: App, past: bool = False) -> list[OverrideNote]:
    """Today's and those to come."""
    with watching(app) as game:
        since = date.min if past else game.real_today
        return [_note(game, each) for each in hand.overrides_of(game.db, game.id, since)]


def clear(
    app: App, first: date | None = None, last: date | None = None, region_name: str | None = None
) -> list[OverrideNote]:
    """Frees dates, from today and for ever unless told otherwise. Returns what was taken away."""
    with playing(app, hold=True) as game:
        first, last = real_range(game, first, last or date.max)
        region = None if region_name is None else game.region(region_name).number
        before = hand.overrides_of(game.db, game.id)
        kept, gone = [], []
        for each in before:
            if each.last < first or each.first > last or region not in (None, each.region):
                kept.append(each)
                continue
            gone.append(replace(each, first=max(first, each.first), last=min(last, each.last)))
            if each.first < first:
                kept.append(replace(each, last=first - timedelta(1)))
            if each.last > last:
                kept.append(replace(each, first=last + timedelta(1)))
        if gone:
            _store(game, "override clear", before, kept)
        return [_note(game, each) for each in gone]


def real_range(game: Game, first: date | None, last: date | None) -> tuple[date, date]:
    """From today, and for one day, unless told otherwise."""
    first = first or game.real_today
    if last and last < first:
        raise CompanionError(f"The end, {last}, is before the start, {first}; give a later end.")
    return first, last or first


def _store(game: Game, words: str, before: list[Override], after: list[Override]) -> None:
    hand.set_overrides(game.db, game.id, after)
    remember(game, words, overrides=tuple(before))


def _note(game: Game, override: Override) -> OverrideNote:
    names = {region.number: region.name for region in game.regions}
    return OverrideNote(override, names[override.region] if override.region else None)
