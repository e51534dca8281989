"""The GM's actions are remembered as they are made, so that `undo` can take each back whole."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.app import App
from companion.campaign.engine import Game, edit_game
from companion.campaign.engine.catch_up import make_due_checks
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.parties import change_party, tell_of_others
from companion.campaign.engine.region_start import join_region
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Action, Check
from companion.model.actions import (
    Amended,
    Journey,
    OverrideAdded,
    OverrideEdit,
    OverridesCleared,
    PartyAdded,
    PinsCleared,
    PinSet,
    Rerolled,
    TimeMoved,
    WeatherEdit,
)
from companion.model.campaign import Clock
from companion.model.party import Party
from companion.model.posts import PostedCheck
from companion.remedy import Remedy
from companion.rules import Slot
from companion.store import delivery, edits, frozen_readings, outbox
from companion.text import sentences


class Undone(NamedTuple):
    action: Action
    party: str  # whose move or journey it was, if it has a name
    record_ends: Message
    name: Message


class Undoable(NamedTuple):
    """What `undo` would take back."""

    name: Message
    in_doubt: bool  # she has done something else since, or it is another party's


def replace_latest(game: Game, check: Check) -> None:
    outbox.retract(game.db, game.id, check.slot, check.region)
    game.record.replace(check)


def amend_check(game: Game, check: Check) -> None:
    """Replaces a check anywhere in the record, and has it corrected wherever it was shown."""
    old = game.record.weather_in(game.regions.numbered(check.region), check.slot)
    game.record.replace(replace(check, turn=old.turn))  # the clock may have re-timed the slot
    if check.slot <= game.clock.visible:
        was = PostedCheck(old.slot, old.weather.name, 0, weird=old.marker.weird)
        delivery.amend(game.db, game.id, check.region, was, game.clock.visible)
        edits.count_amendment(game.db, game.id)


def undoable(game: Game) -> Undoable | None:
    action = edits.latest_action(game.db, game.id)
    if action is None or _obstacle(game, action):
        return None
    return Undoable(_described(game, action), _in_doubt(game, action))


def undo_latest(app: App, sure: bool = True) -> Undone:
    """Takes back the latest action. Unless she is `sure`, one that is in doubt stays."""
    with edit_game(app, hold=True) as game:
        action = edits.pop_action(game.db, game.id)
        if action is None:
            raise CompanionError(
                "There is nothing to undo; {reroll} or {pin} changes the weather.",
                reroll=Remedy.REROLL,
                pin=Remedy.PIN,
            )
        name, party = _described(game, action), _party_of(game, action)
        if obstacle := _obstacle(game, action):
            raise CompanionError(
                sentences(obstacle.given(action=name), _instead_of_undoing(action))
            )
        if not sure and _in_doubt(game, action):
            raise CompanionError(
                "This would take back {action}; press {undo} again if you mean that.",
                action=name,
                undo=Remedy.UNDO,
            )
        game.known_to_undo = True
        match action:
            case TimeMoved():
                frozen_readings.release(game.db, game.id, action.readings)
                _take_party_back(game, action)
                if action.before < action.after:
                    shorten_record(game, action.before)
                    make_due_checks(game)
            case Journey():
                _take_party_back(game, action)
            case PartyAdded():
                _take_party_away(game, action)
            case WeatherEdit():
                _put_weather_back(game, action)
            case Amended():
                for check in action.checks:
                    amend_check(game, check)
            case OverrideEdit():
                unchanged = edits.overrides_of(game.db, game.id)[: action.unchanged]
                edits.set_overrides(game.db, game.id, [*unchanged, *action.were])
        return Undone(action, party.name if party else "", game.dates.when(game.clock.cursor), name)


def _party_of(game: Game, action: Action) -> Party | None:
    number = action.party if isinstance(action, TimeMoved | Journey | PartyAdded) else None
    return next((each for each in game.campaign.parties if each.number == number), None)


def _in_doubt(game: Game, action: Action) -> bool:
    return action.followed or _party_of(game, action) not in (None, game.party)


def _described(game: Game, action: Action) -> Message:
    """Names the latest action for someone who may have pressed a button, and typed no command."""
    party = _party_of(game, action)
    named = party and party.name
    when = game.dates.when(party.at if party and party.at else action.after)
    # Translators: each of these is the {action} of "Undo {action}" and "Took back {action}."
    match action:
        case TimeMoved() if named:
            said = Message("the move of {party} to {when}")
        case TimeMoved():
            said = Message("the move to {when}")
        case Journey() if named:
            said = Message("the journey of {party} to {region}", region=action.region)
        case Journey():
            said = Message("the journey to {region}", region=action.region)
        case PartyAdded():
            said = Message("the new party {party}")
        case Rerolled():
            said = Message("the reroll of {when}")
        case PinSet():
            said = Message("the pin of {weather}", weather=words_for(game).named(action.weather))
        case PinsCleared():
            said = Message("the clearing of pins")
        case Amended():
            said = Message("the correction of {date}", date=game.dates.label(action.checks[0].day))
        case OverrideAdded():
            said = Message("the override")
        case OverridesCleared():
            said = Message("the clearing of overrides")
    return said.given(party=named or "", when=when)


def _put_weather_back(game: Game, edit: WeatherEdit) -> None:
    frozen_readings.release(game.db, game.id, edit.readings)
    if edit.was:
        edits.set_pins(game.db, game.id, edit.was.pins, edit.was.days)
    if check := edit.replaced:
        tell_of_others(game, check.slot)
        # The clock may have re-timed the slot since.
        now = game.record.latest(check.region) or check
        turn = replace(check.turn, visible_at=now.turn.visible_at)
        replace_latest(game, replace(check, turn=turn))


def _take_party_back(game: Game, action: TimeMoved | Journey) -> None:
    party = _party_of(game, action)
    if party is None:
        return
    if isinstance(action, Journey) and len(party.journey) > 1:
        party = replace(party, journey=party.journey[:-1])
    elif isinstance(action, TimeMoved) and party.at and action.party_was_at:
        party = party.no_later_than(action.party_was_at)
    change_party(game, party)
    game.moved_to(game.clock.cursor)


def _take_party_away(game: Game, action: PartyAdded) -> None:
    others = tuple(each for each in game.campaign.parties if each.number != action.party)
    game.update(parties=(action.nameless,) if action.nameless else others)
    game.moved_to(game.clock.cursor)


def _obstacle(game: Game, action: Action) -> Message | None:
    """Says why an action can no longer be taken back."""
    clock = game.clock
    on_table = clock.segment.clock is Clock.TABLE
    if isinstance(action, Amended) and action.after <= clock.cursor:
        return None  # no later check depends on it
    if clock.cursor != action.after:
        return Message(
            "It is too late to take back {action}: there has been a weather check since."
        )
    shown = isinstance(action, TimeMoved) and action.before < min(action.after, clock.visible)
    if shown and not on_table:
        return Message("It is too late to take back {action}: real time has reached those days.")
    if isinstance(action, PartyAdded) and on_table:
        others = (each for each in game.campaign.parties if each.number != action.party)
        if min(map(clock.place_of, others), default=clock.cursor) > clock.visible:
            return Message("Taking back {action} would show players weather that is still hidden.")
    return None


def _instead_of_undoing(action: Action) -> Message:
    match action:
        case PartyAdded():
            advice = Message("Remove the party instead.")
        case OverrideEdit():
            advice = Message(
                "Use {override} or {clear} for what is to come, and {reroll} or {pin} to change "
                "the latest check.",
                override=Remedy.OVERRIDE,
                clear=Remedy.CLEAR_OVERRIDES,
            )
        case WeatherEdit(replaced=None):
            advice = Message(
                "Use {clear} for a pin still to come, or {reroll} or {pin} to change the latest "
                "check.",
                clear=Remedy.CLEAR_PINS,
            )
        case _:
            advice = Message("Use {reroll} or {pin} to change the latest check.")
    return advice.given(reroll=Remedy.REROLL, pin=Remedy.PIN)


def shorten_record(game: Game, to: Slot, seen: Slot | None = None) -> None:
    starts = {region: next(game.record.between(region=region.number)) for region in game.regions}
    younger = [region for region, start in starts.items() if start.slot > to]
    outbox.retract(game.db, game.id, to.next_possible)
    game.record.remove(to.next_possible)
    game.moved_to(to, seen)
    for region in younger:  # added since, so it starts again from here
        join_region(game, region, starts[region].marker)
