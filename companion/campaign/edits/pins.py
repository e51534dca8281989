"""Pinning the weather, and rolling the latest check again."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.campaign.edits.moves import MadeChecks, dice_from, warn_of_unused
from companion.campaign.edits.pin_choice import slots_meant, weather_meant
from companion.campaign.edits.undo import remember, replace_latest
from companion.campaign.engine import Game, Walk, edit_game, read_game
from companion.campaign.engine.parties import others_who_met, tell_of_others
from companion.campaign.engine.pinned import PinReader
from companion.campaign.engine.turns import at_the_table
from companion.campaign.engine.walk import with_own_weather
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Check, Pin, Region
from companion.model.actions import FrozenReadings, PinsBefore, PinsCleared, PinSet, Rerolled
from companion.model.edits import OwnWeather
from companion.remedy import Remedy
from companion.rules import Period, Slot
from companion.store import edits
from companion.text import listed


class PinInfo(Struct, frozen=True):
    """A pin in the GM's words."""

    region: str
    day: int
    date: str
    period: str
    row: int
    weird: bool
    weather: str


def reroll(app: App, region_name: str | None = None, throw: str | None = None) -> MadeChecks:
    thrown = dice_from(throw)
    with edit_game(app, sky=True) as game:
        region, latest = game.regions.named(region_name), game.clock.cursor
        _refuse_if_rolled(game, game.clock.here)
        was = _replace_pins(game, region, [latest], [])
        remember(game, Rerolled(latest, was, *_redo(game, region, None, thrown)))
        warn_of_unused(app, thrown, game.record.weather_in(region))
        return MadeChecks(game.id, latest, latest, region.number)


def pin(
    app: App,
    weather: str | None,
    weird: bool = False,
    date: str | None = None,
    periods: Sequence[Period] = (),
    region_name: str | None = None,
    own: OwnWeather | None = None,
) -> list[PinInfo]:
    """Pins a weather, by name or row. With no date or period, it replaces the latest check."""
    if not (weather or own):
        raise CompanionError("Name the weather to pin, or its row, or a weather of your own.")
    with edit_game(app, sky=True) as game:
        region, slots = game.regions.named(region_name), slots_meant(game, date, periods)
        _refuse_if_rolled(game, slots[0])
        marker, named = weather_meant(game, region, slots[0].day, weather, weird)
        anchor = game.dates.anchor(slots[0].day)
        new = [Pin(region.number, slot, marker, anchor, own, named) for slot in slots]
        was = _replace_pins(game, region, slots, new)
        described = describe_pins(game, new)
        replaced, frozen = _redo(game, region, new[0]) if game.clock.cursor in slots else (None, ())
        remember(game, PinSet(game.clock.cursor, was, replaced, frozen, described[0].weather))
        return described


def _refuse_if_rolled(game: Game, slot: Slot) -> None:
    """A party that is behind walks through weather that stays as it is."""
    if game.clock.here <= slot < game.clock.cursor:
        others = others_who_met(game, slot)
        fault = Message(
            "The weather for {when} is already rolled; only that from {latest} on can change."
        )
        if others:
            fault = Message(
                "The weather for {when} is already rolled, and {parties} met it; only that from "
                "{latest} on can change."
            )
        when, latest = game.dates.when(slot), game.dates.when(game.clock.cursor)
        raise CompanionError(fault.given(when=when, parties=listed(others), latest=latest))


def upcoming(app: App) -> list[PinInfo]:
    with read_game(app) as game:
        return describe_pins(game, to_come(game))


def clear(
    app: App,
    date: str | None = None,
    region_name: str | None = None,
    periods: Sequence[Period] = (),
) -> list[PinInfo]:
    """Removes the pins still to come: all of them, or those of one date, region or time."""
    with edit_game(app, hold=True) as game:
        numbers = {region.number for region in game.regions.chosen(region_name)}
        day = None if date is None else game.dates.coming(date, game.clock.party_day)
        gone = [
            pin
            for pin in to_come(game)
            if pin.region in numbers
            and day in (None, pin.slot.day)
            and (not periods or pin.slot.period in periods)
        ]
        if not gone:
            raise CompanionError(
                "There is no such pin still to come; see {list_pins}.", list_pins=Remedy.LIST_PINS
            )
        days = tuple({pin.slot.day for pin in gone})
        before = edits.pins_on(game.db, game.id, days)
        edits.set_pins(game.db, game.id, set(before) - set(gone), days)
        remember(game, PinsCleared(game.clock.cursor, PinsBefore(tuple(before), days)))
        return describe_pins(game, gone)


def _replace_pins(
    game: Game, region: Region, slots: list[Slot], new: list[Pin]
) -> PinsBefore | None:
    """Puts `new` in place of the pins that take these slots of one day. Returns what undo needs."""
    days = (slots[0].day,)
    before = edits.pins_on(game.db, game.id, days)
    kept = [pin for pin in before if not any(_takes(pin, region, slot) for slot in slots)]
    new = [pin for pin in new if pin.slot.period is not Period.START]
    edits.set_pins(game.db, game.id, kept + new, days)
    return PinsBefore(tuple(before), days) if new or kept != before else None


def to_come(game: Game) -> list[Pin]:
    pins = edits.pins_of(game.db, game.id, game.clock.cursor.day)
    return [pin for pin in pins if pin.slot > game.clock.cursor]


def describe_pins(game: Game, pins: list[Pin]) -> list[PinInfo]:
    reader = PinReader(game)

    def described(pin: Pin) -> PinInfo:
        region, (day, period) = game.regions.numbered(pin.region), pin.slot
        pinned, date = reader.read(region, pin), game.dates.label(day)
        row, weird = pinned.marker.row, pinned.marker.weird
        return PinInfo(region.name, day, date, period.key, row, weird, pinned.name)

    return list(map(described, pins))


def _redo(
    game: Game, region: Region, pinned: Pin | None, thrown: Sequence[int] = ()
) -> tuple[Check, FrozenReadings]:
    """Makes the latest check again. Returns the one that it replaced, and the readings it froze."""
    old = game.record.weather_in(region)
    turn = old.turn
    if not game.clock.live and turn.real_date != game.clock.real_today:
        [today] = at_the_table(game, [old.slot])  # it is rolled today, so today's inputs apply
        turn = replace(turn, real_date=today.real_date, covered=today.covered)
    attempt = old.attempt if pinned else old.attempt + 1
    walk = Walk(game, [turn])
    if before := game.record.before(old):
        [new] = walk.checks(
            region, before, thrown={region.number: thrown} if thrown else None, attempt=attempt
        )
    else:
        new = walk.start(region, turn, pinned.marker if pinned else None, attempt)
        new = with_own_weather(new, pinned.own) if pinned and pinned.own else new
    tell_of_others(game, old.slot)
    replace_latest(game, new)
    return old, walk.source.freeze_readings()


def _takes(pin: Pin, region: Region, slot: Slot) -> bool:
    """A daily check stands for all of its day."""
    same_day = pin.region == region.number and pin.slot.day == slot.day
    return same_day and slot.period in (pin.slot.period, Period.DAILY)
