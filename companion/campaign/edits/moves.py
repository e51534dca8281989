"""Moving game time by hand: the table clock's only way, and playing ahead on the live one."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.app import App
from companion.batches import batches
from companion.calendars.dates import parse_span
from companion.campaign.edits.spans import hours_later
from companion.campaign.engine import Game, Walk, edit_game, turns_until
from companion.campaign.engine.parties import change_party
from companion.errors import CompanionError
from companion.messages import Message, plural
from companion.model import Check, Clock
from companion.model.actions import TimeMoved
from companion.remedy import Remedy
from companion.rules import Period, Slot
from companion.rules.slots import end_of, period_of

MOST_DAYS = 400_000
MOST_CHECKS = 2_000_000
MOST_DAYS_AHEAD = 40_000  # of the live clock
_BATCH = 20_000  # turns in memory at once


class MadeChecks(NamedTuple):
    """The slots that one move went through."""

    campaign: int
    first: Slot
    last: Slot
    region: int | None = None  # or all of them


def next_check(app: App, throw: str | None = None, region: str | None = None) -> MadeChecks:
    """Moves on by one check. A `throw` of real dice is for one region; the others roll theirs."""
    thrown = dice_from(throw)
    with edit_game(app, sky=True) as game:
        thrown_for, until = game.regions.named(region), game.clock.next_here
        if thrown and until <= game.clock.cursor:
            raise CompanionError(
                "The weather for {when} is already rolled; go on without a die.",
                when=game.dates.when(until),
            )
        made = _move(game, None, until, thrown={thrown_for.number: thrown} if thrown else None)
        warn_of_unused(app, thrown, game.record.weather_in(thrown_for))
        return made


def advance(
    app: App, how_far: str, downtime: bool = False, period: str | None = None
) -> MadeChecks:
    """Moves time by a span such as '3d', or to a date. `period` is a check's key, or 'same'."""
    with edit_game(app, sky=True) as game:
        until = _destination(game, how_far, period)
        _refuse_too_far(game, until.day)
        return _move(game, how_far, until, downtime)


def dice_from(text: str | None) -> tuple[int, ...]:
    """Reads '6,12' or '6 12'. The table that they are for says whether they fit."""
    if text is None:
        return ()
    words = text.replace(",", " ").replace(";", " ").split()
    if not (words and all(re.fullmatch(r"-?[0-9]{1,6}", word) for word in words)):
        raise CompanionError(
            "'{text}' is not a throw; give what the dice show, as in 7, or 6,12 for two throws.",
            text=text,
        )
    return tuple(100 if word == "00" else int(word) for word in words)


def warn_of_unused(app: App, thrown: Sequence[int], check: Check) -> None:
    if thrown and not check.rolls:
        app.notice(Message("No die was needed: this weather was fixed in advance."))
    elif len(thrown) > len(check.rolls):
        said = Message("There was no sudden change, so the second die ({dice}) was not needed.")
        if check.marker.picks:
            said = Message("The tables needed no more throws, so {dice} went unused.")
        app.notice(said.given(dice=",".join(map(str, thrown[len(check.rolls) :]))))


def _move(
    game: Game,
    span: str | None,
    until: Slot,
    downtime: bool = False,
    thrown: Mapping[int, Sequence[int]] | None = None,
) -> MadeChecks:
    """Takes the party through what is already rolled, and rolls the rest."""
    before, here, party = game.clock.cursor, game.clock.here, game.party
    frozen = tuple(
        reading
        for batch in batches(turns_until(game, until, downtime=downtime), _BATCH)
        for reading in Walk(game, batch).record(thrown)
    )
    daily = game.record.latest(by=end_of(until.day))  # it falls at dawn, so any end that day has it
    met = daily if daily and daily.slot.period is Period.DAILY else game.record.latest(by=until)
    if met is None or met.slot <= here:
        raise CompanionError(
            "The record already reaches {when}; advance further, or go back with {undo}.",
            when=game.dates.when(here),
            undo=Remedy.UNDO,
        )
    if party and party.at:
        change_party(game, replace(party, at=met.slot))
        game.moved_to(game.clock.cursor)
    game.remember(
        TimeMoved(game.clock.cursor, before, span, party.number if party else None, here, frozen)
    )
    first = next(game.record.between(here.next_possible))
    return MadeChecks(game.id, first.slot, met.slot)


def _destination(game: Game, how_far: str, period: str | None) -> Slot:
    """Unless told otherwise, a span ends at the same time of day, and a date at its dawn."""
    slot, here = game.clock.here, game.clock.party_day
    if later := hours_later(game, slot, how_far):
        if later <= slot:
            raise CompanionError(
                "'{span}' does not reach the next check, at {when}; advance further.",
                span=how_far,
                when=game.dates.when(game.clock.next_here),
            )
        return Slot(later.day, period_of(None if period == "same" else period) or later.period)
    days = parse_span(game.dates.calendar, how_far, game.dates.ordinal(here))
    day = game.dates.coming(how_far, here) if days is None else slot.day + days
    if period == "same" or (period is None and days is not None):
        return slot.days_later(day - slot.day)
    return Slot(day, period_of(period) or Period.DAWN)


def _refuse_too_far(game: Game, day: int) -> None:
    most = min(MOST_DAYS, MOST_CHECKS // (3 * len(game.regions)))
    if day > game.clock.cursor.days_later(most).day:
        raise CompanionError(
            plural(
                "One advance can cover {count} day here; go in stages.",
                "One advance can cover {count} days here; go in stages.",
                most,
            )
        )
    if game.clock.segment.clock is not Clock.TABLE and day - game.clock.today > MOST_DAYS_AHEAD:
        raise CompanionError(
            "You can play {most_days_ahead:,} days ahead of real time; for more, switch with "
            "{table_clock}.",
            most_days_ahead=MOST_DAYS_AHEAD,
            table_clock=Remedy.TABLE_CLOCK,
        )
