"""Pinning a weather or a season, correcting the record, and rolling the latest check again."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.campaign.edits.amend import checks_meant
from companion.campaign.edits.moves import MadeChecks, dice_from, warn_of_unused
from companion.campaign.edits.pin_choice import season_meant, weather_meant
from companion.campaign.edits.pin_order import (
    PinOrder,
    own_weather,
    refuse_if_unclear,
    stretches_meant,
)
from companion.campaign.edits.undo import amend_check, replace_latest
from companion.campaign.engine import Game, Walk, edit_game, read_game, turns_until
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.parties import others_who_met, tell_of_others
from companion.campaign.engine.pinned import PinReader
from companion.campaign.engine.turns import at_the_table
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Check, Pin, Region
from companion.model.actions import (
    Amended,
    FrozenReadings,
    PinsBefore,
    PinsCleared,
    PinSet,
    Rerolled,
)
from companion.remedy import Remedy
from companion.rules import CHECK_TIMES, Marker, Period, Slot, end_of
from companion.store import edits
from companion.text import listed


class PinInfo(Struct, frozen=True):
    """A pin in the GM's words."""

    number: int | None  # a correction is not kept as a pin, and has none
    region: str
    day: int
    date: str
    period: str
    last_day: int
    until: str  # the date of its last check
    until_period: str
    row: int | None
    weird: bool
    weather: str  # empty if it holds a season
    season: str | None


def reroll(app: App, region_name: str | None = None, throw: str | None = None) -> MadeChecks:
    thrown = dice_from(throw)
    with edit_game(app, sky=True) as game:
        region, latest = game.regions.named(region_name), game.clock.cursor
        _refuse_if_rolled(game, game.clock.here)
        game.remember(Rerolled(latest, None, *_redo(game, region, rolled=True, thrown=thrown)))
        warn_of_unused(app, thrown, game.record.weather_in(region))
        held = (pin for pin in to_come(game) if pin.region == region.number and not pin.season)
        if any(pin.covers(latest) for pin in held):
            said = Message("The hold goes on at the next check; end it with {clear}.")
            app.notice(said.given(clear=Remedy.CLEAR_PINS))
        return MadeChecks(game.id, latest, latest, region.number)


def pin(app: App, order: PinOrder) -> list[PinInfo]:
    """Pins a weather or a season. With no date or period, it begins with the latest check."""
    refuse_if_unclear(order)
    with edit_game(app, sky=True) as game:
        region, cursor = game.regions.named(order.region), game.clock.cursor
        if order.amend:
            return _amend(game, region, order)
        stretches = stretches_meant(game, order)
        first, last = stretches[0]
        is_downtime = game.clock.here == end_of(first.day)  # that day's only check is meant
        _refuse_if_rolled(game, game.clock.here if is_downtime else first)
        before = edits.pins_of(game.db, game.id)
        number = max((each.number for each in before), default=0) + 1
        is_hold = bool(order.span) or first != last
        empty = Pin(number, region.number, first, last, Marker(6), is_hold=is_hold)
        made = _made(game, region, order, empty)
        new = [
            _placed(game, replace(made, number=number), *ends)
            for number, ends in enumerate(stretches, number)
        ]
        begins_now = new[0].covers(cursor) and not _changes_nothing(game, region, made)
        by_pins = not made.season or _is_as_pinned(game, region)
        kept = [old for old in before if not any(_replaces(each, old) for each in new)]
        was = _store(game, before, kept + new)
        _tell_of_pins_covered(game, new)
        replaced, frozen = _redo(game, region, by_pins=by_pins) if begins_now else (None, ())
        described = describe_pins(game, new)
        name = made.season or PinReader(game).read(region, new[0], first.day).entry.name
        game.remember(PinSet(cursor, was, replaced, frozen, name, bool(made.season)))
        if game.clock.segment.downtime and first.day > cursor.day:
            *__, turn = turns_until(game, end_of(first.day), after=end_of(first.day - 1))
            Walk(game, [turn]).tell_of_pins_passed_over()
        return described


def _made(game: Game, region: Region, order: PinOrder, pin: Pin) -> Pin:
    """Gives an empty pin its season or its weather."""
    if order.holds_season:
        table = season_meant(game, region, game.seasons.tables(region), order.season or "")
        return replace(pin, season=table.season)
    marker, named = weather_meant(game, region, pin.first.day, order)
    pin, reader = replace(pin, marker=marker, weather=named), PinReader(game)
    base = reader.read(region, pin, pin.first.day).entry
    pin = replace(pin, own=own_weather(order, base.name, game.units))
    entry = reader.read(region, pin, pin.first.day).entry
    if entry.temperature and entry.temperature != base.temperature and not order.temperature:
        low, high = map(game.units.temperature, entry.temperature)
        name = words_for(game).name(region.tables, entry)
        said = Message("{weather} is taken to be {low} to {high}, since you gave no temperature.")
        game.app.notice(said.given(weather=name, low=low, high=high))
    return pin


def _placed(game: Game, pin: Pin, first: Slot, last: Slot) -> Pin:
    anchors = game.dates.anchor(first.day), game.dates.anchor(last.day)
    return replace(pin, first=first, last=last, anchors=anchors)


def _replaces(new: Pin, old: Pin) -> bool:
    """Says whether a pin is a second try at an older one, which then leaves the list."""
    return _covers(new, old) and (new.first, new.last.day) == (old.first, old.last.day)


def _covers(new: Pin, old: Pin) -> bool:
    is_alike = (new.region, bool(new.season)) == (old.region, bool(old.season))
    return is_alike and new.first <= old.first and old.last <= new.last


def _tell_of_pins_covered(game: Game, new: list[Pin]) -> None:
    """Tells the GM of each older pin that now has no check left."""
    upcoming = game.clock.cursor.following(downtime=False)
    for old in to_come(game):
        left = replace(old, first=max(old.first, upcoming))
        if old.number < new[0].number and any(_covers(each, left) for each in new):
            [info] = describe_pins(game, [old])
            said = Message(
                "This covers your pin of {weather} for {when}, which will not happen unless you "
                "clear the new one."
            )
            when = game.dates.when(left.first)
            game.app.notice(said.given(weather=info.season or info.weather, when=when))


def _changes_nothing(game: Game, region: Region, pin: Pin) -> bool:
    """Says whether a pin holds the season that the latest check was rolled in."""
    return pin.season == game.record.weather_in(region).weather.season


def _is_as_pinned(game: Game, region: Region) -> bool:
    """Says whether a pin gave the latest check, and no reroll or correction has overruled it."""
    latest = game.record.weather_in(region)
    pinned = Walk(game, [latest.turn]).pin(region, latest.slot)
    return pinned is not None and not latest.rolls and pinned.entry.name == latest.weather.name


def _amend(game: Game, region: Region, order: PinOrder) -> list[PinInfo]:
    old = checks_meant(game, region, order)
    made = _made(game, region, order, Pin(0, region.number, old[0].slot, old[-1].slot, Marker(6)))
    for check in old:
        amend_check(game, Walk(game, [check.turn]).pinned_afresh(region, check, made))
    tell_of_others(game, old[-1].slot)
    [described] = describe_pins(game, [made])
    game.remember(Amended(game.clock.cursor, tuple(old), game.dates.stored_label(old[0].day)))
    return [described]


def _refuse_if_rolled(game: Game, slot: Slot) -> None:
    """Refuses to change the weather that a party which is behind has still to walk through."""
    if game.clock.here <= slot < game.clock.cursor:
        others = others_who_met(game, slot)
        fault = Message(
            "The weather for {when} is already rolled. The earliest that you can change is "
            "{latest}."
        )
        if others:
            fault = Message(
                "The weather for {when} is already rolled, and {parties} met it. The earliest "
                "that you can change is {latest}."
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
    number: int | None = None,
) -> list[PinInfo]:
    """Ends pins: all, or those of a number, region, date or time. Returns what was taken away.

    A date ends a hold from there on. A time frees only that check.
    """
    with edit_game(app, hold=True) as game:
        regions = {region.number for region in game.regions.chosen(region_name)}
        day = None if date is None else game.dates.coming(date, game.clock.party_day)
        before = edits.pins_of(game.db, game.id)
        gone: list[Pin] = []
        kept: list[Pin] = []
        for pin in before:
            chosen = pin.region in regions and number in (None, pin.number)
            cuts = _cuts(pin, game.clock.cursor, day, periods) if chosen else []
            gone += [replace(pin, first=first, last=last) for first, last in cuts]
            for part in _left_of(game, pin, cuts):
                # The parts of a pin keep its rank among the others.
                free = kept[-1].number + 1 if kept else 1
                kept.append(replace(part, number=max(pin.number, free)))
        if not gone:
            raise CompanionError(
                "There is no such pin still to come; see {list_pins}.", list_pins=Remedy.LIST_PINS
            )
        described = describe_pins(game, gone)
        game.remember(PinsCleared(game.clock.cursor, _store(game, before, kept)))
        return described


def _cuts(
    pin: Pin, cursor: Slot, day: int | None, periods: Sequence[Period]
) -> list[tuple[Slot, Slot]]:
    """Finds the stretches of a pin, still to come, that a day and some times stand for."""
    first = max(pin.first, cursor.following(downtime=False))
    times = sorted(set(periods)) or CHECK_TIMES
    slots = (Slot(first.day if day is None else day, period) for period in times)
    found = [slot for slot in slots if first <= slot <= pin.last]
    if pin.season or len(times) == len(CHECK_TIMES):
        return [(slot, pin.last) for slot in found[:1]]
    return [(slot, slot) for slot in found]


def _left_of(game: Game, pin: Pin, cuts: list[tuple[Slot, Slot]]) -> list[Pin]:
    if not cuts:
        return [pin]
    firsts = [pin.first, *(last.following(downtime=False) for __, last in cuts)]
    lasts = [*(_before(first) for first, __ in cuts), pin.last]
    ends = zip(firsts, lasts, strict=True)
    return [_placed(game, pin, first, last) for first, last in ends if first <= last]


def _before(slot: Slot) -> Slot:
    if slot.period is Period.DAWN and slot.day > 0:
        return Slot(slot.day - 1, Period.DUSK)
    return Slot(slot.day, Period(slot.period - 1))


def _store(game: Game, before: list[Pin], after: list[Pin]) -> PinsBefore:
    """Writes the pins of the days that have changed. Returns what undo needs."""
    days = tuple(sorted({pin.first.day for pin in set(before) ^ set(after)}))
    edits.set_pins(game.db, game.id, (pin for pin in after if pin.first.day in days), days)
    game.update()
    return PinsBefore(tuple(pin for pin in before if pin.first.day in days), days)


def to_come(game: Game) -> list[Pin]:
    """Lists the pins that have a check still to come, in the order in which they begin."""
    upcoming = game.clock.cursor.following(downtime=False)
    pins = (pin for pin in game.pins if pin.last >= upcoming)
    return sorted(pins, key=lambda pin: (pin.first, pin.region))


def describe_pins(game: Game, pins: list[Pin]) -> list[PinInfo]:
    reader, label, words = PinReader(game), game.dates.label, words_for(game)

    def described(pin: Pin) -> PinInfo:
        region, first, last = game.regions.numbered(pin.region), pin.first, pin.last
        day = min(max(first.day, game.clock.cursor.day), last.day)
        pinned = None if pin.season else reader.read(region, pin, day)
        return PinInfo(
            number=pin.number or None,
            region=region.name,
            day=first.day,
            date=label(first.day),
            period=first.period.key,
            last_day=last.day,
            until=label(last.day),
            until_period=last.period.key,
            row=pinned.marker.row if pinned else None,
            weird=bool(pinned and pinned.marker.weird),
            weather=words.name(region.tables, pinned.entry) if pinned else "",
            season=words.season(region.tables, pin.season) or None,
        )

    return list(map(described, pins))


def _redo(
    game: Game,
    region: Region,
    *,
    by_pins: bool = False,
    rolled: bool = False,
    thrown: Sequence[int] = (),
) -> tuple[Check, FrozenReadings]:
    """Makes the latest check again, `by_pins` or by its dice, or `rolled` with a new die.

    Returns the check that it replaced, and the readings that it froze.
    """
    old = game.record.weather_in(region)
    turn = old.turn
    if not game.clock.live and turn.real_date != game.clock.real_today:
        [today] = at_the_table(game, [old.slot])  # it is rolled today, so today's inputs apply
        turn = replace(turn, real_date=today.real_date, covered=today.covered)
    attempt = old.attempt + rolled
    walk = Walk(game, [turn], weather_pins=by_pins)
    if before := game.record.before(old):
        [new] = walk.checks(
            region, before, thrown={region.number: thrown} if thrown else None, attempt=attempt
        )
    else:
        new = walk.start(region, turn, None if rolled or old.marker.picks else old.marker, attempt)
    tell_of_others(game, old.slot)
    replace_latest(game, new)
    return old, walk.source.freeze_readings()
