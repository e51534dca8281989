"""Overrides: the GM's own modifier or weird-day flag, on real dates or on game days."""

from datetime import date, timedelta
from itertools import takewhile
from operator import eq

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from companion.app import App
from companion.campaign.edits.override_reach import from_here, game_slots, reach_in_words, reach_of
from companion.campaign.engine.catch_up import edit_game, read_game
from companion.campaign.engine.game import Game
from companion.campaign.engine.weirdness import refuse_if_off
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.actions import OverrideAdded, OverridesCleared
from companion.model.record import Override
from companion.remedy import Remedy
from companion.rules.check import MODIFIERS
from companion.store import edits
from companion.text import plain

LONGEST_NOTE = 500


class GameDays(Struct, frozen=True):
    day: int
    date: str
    last_day: int
    until: str


class OverrideInfo(Struct, frozen=True):
    first: date | None = field(name="from")  # real dates, unless it has game days
    last: date | None = field(name="until")
    game_days: GameDays | None
    modifier: int | None
    add: int | None
    weird: bool | None
    note: str
    region: str | None
    number: int  # its place among the campaign's overrides, from 1


class OverrideSet(OverrideInfo, frozen=True):
    already_made: int  # checks on its dates, which stay as they are
    reach: Message  # a sentence that says which checks it bears on


def set_override(
    app: App,
    *,
    modifier: int | None = None,
    add: int | None = None,
    weird: bool | None = None,
    first: date | None = None,
    last: date | None = None,
    note: str = "",
    region: str | None = None,
    span: str | None = None,
    game_date: str | None = None,
) -> OverrideSet:
    """Sets an override on real dates, or else for a `span` of game time from a game date."""
    in_game_time = bool(span or game_date)
    if in_game_time and (first or last):
        raise CompanionError("An override goes by real dates or by game time; give only one.")
    nudges = [each for each in (modifier, add) if each is not None]
    if not nudges and weird is None:
        raise CompanionError("An override needs a modifier, a weird-day flag or both; give one.")
    if len(nudges) > 1:
        raise CompanionError("An override can replace the modifier or add to it; give only one.")
    if nudges and nudges[0] not in MODIFIERS:
        raise CompanionError(
            "A modifier of {nudges} is out of range; give one from -2 to +2.", nudges=nudges[0]
        )
    if len(note) > LONGEST_NOTE:
        raise CompanionError(
            "A note can have {longest_note} characters; shorten it.", longest_note=LONGEST_NOTE
        )
    with edit_game(app, hold=True) as game:
        if weird:
            refuse_if_off(game.campaign.options)
        undated, number = not (first or last), game.regions.number_of(region)
        first, last = from_here(game) if undated else real_range(game, first, last)
        override = Override(first, last, modifier, weird, plain(note).strip(), number, add=add)
        if in_game_time:
            override = replace(override, slots=game_slots(game, game_date, span or "1d"))
        else:
            override = replace(override, reach=reach_of(game, first, last, undated))
        before = edits.overrides_of(game.db, game.id)
        said = reach_in_words(game, override, before)
        _store(game, OverrideAdded, before, [*before, override])
        info = asdict(_info(game, override, len(before) + 1))
        made = 0 if in_game_time else game.record.count_on(first, last, number)
        return OverrideSet(**info, already_made=made, reach=said)


def in_force(app: App, past: bool = False) -> list[OverrideInfo]:
    """Lists today's overrides and those to come."""
    with read_game(app) as game:
        return from_date(game, date.min if past else game.clock.real_today)


def from_date(game: Game, since: date) -> list[OverrideInfo]:
    numbered = enumerate(edits.overrides_of(game.db, game.id), 1)
    return [_info(game, each, number) for number, each in numbered if _lasts(game, each, since)]


def _lasts(game: Game, override: Override, since: date) -> bool:
    if override.slots:
        return since == date.min or override.slots[1] > game.clock.cursor
    return override.last >= since


def clear(
    app: App,
    first: date | None = None,
    last: date | None = None,
    region_name: str | None = None,
    only: int | None = None,
) -> list[OverrideInfo]:
    """Frees dates, from today and for ever unless told otherwise. Returns what was taken away.

    One in game time goes whole, unless real dates are given.
    """
    undated = not (first or last)
    with edit_game(app, hold=True) as game:
        first, last = real_range(game, first, last or date.max)
        region, before = game.regions.number_of(region_name), edits.overrides_of(game.db, game.id)
        kept, gone = [], []
        for number, each in enumerate(before, 1):
            chosen = region in (None, each.region) and only in (None, number)
            if each.slots and chosen and undated and _lasts(game, each, first):
                gone.append(_info(game, each, number))
                continue
            if each.slots or not chosen or each.last < first or each.first > last:
                kept.append(each)
                continue
            gone.append(_info(game, _part(each, first, last), number))
            if each.first < first:
                kept.append(_part(each, each.first, first - timedelta(1)))
            if each.last > last:
                kept.append(_part(each, last + timedelta(1), each.last))
        if gone:
            _store(game, OverridesCleared, before, kept)
        elif only is not None:
            raise CompanionError(
                "No override {only} is to come; see {list_overrides}.",
                only=only,
                list_overrides=Remedy.LIST_OVERRIDES,
            )
        return gone


def real_range(game: Game, first: date | None, last: date | None) -> tuple[date, date]:
    """Gives the real dates meant: from today, and for one day, unless told otherwise."""
    first = first or game.clock.real_today
    if last and last < first:
        raise CompanionError(
            "The end, {last}, is before the start, {first}; give a later end.",
            last=last,
            first=first,
        )
    return first, last or first


def _part(override: Override, first: date, last: date) -> Override:
    first, last, reach = max(first, override.first), min(last, override.last), override.reach
    kept = reach if reach and first <= reach.set_on <= last else None
    return replace(override, first=first, last=last, reach=kept)


def _store(
    game: Game,
    action: type[OverrideAdded | OverridesCleared],
    before: list[Override],
    after: list[Override],
) -> None:
    edits.set_overrides(game.db, game.id, after)
    unchanged = len(list(takewhile(bool, map(eq, before, after))))
    game.remember(action(game.clock.cursor, unchanged, tuple(before[unchanged:])))


def _info(game: Game, each: Override, number: int) -> OverrideInfo:
    region = game.regions.numbered(each.region).name if each.region else None
    sets = each.modifier, each.add, each.weird, each.note, region, number
    if not each.slots:
        return OverrideInfo(each.first, each.last, None, *sets)
    first, last = each.slots[0].day, each.slots[1].day
    days = GameDays(first, game.dates.label(first), last, game.dates.label(last))
    return OverrideInfo(None, None, days, *sets)
