"""The GM's hand on the weather itself: pinning it, and rolling the latest check again."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.app import App
from companion.campaign.actions import remember, replace_latest
from companion.campaign.catch_up import playing, watching
from companion.campaign.game import Game
from companion.campaign.moves import Stretch, warn_of_unused
from companion.campaign.turns import at_the_table
from companion.campaign.walk import Walk
from companion.errors import CompanionError
from companion.rules.check import MARKERS, ROWS, Marker
from companion.rules.slots import CHECK_TIMES, Period, Slot
from companion.store import hand
from companion.store.campaigns import Region
from companion.store.hand import Pin
from companion.text import fold, listed
from companion.world.tables import Table


class PinNote(NamedTuple):
    """A pin in the GM's words."""

    region: str
    day: int
    date: str
    period: Period
    marker: Marker
    weather: str


def reroll(app: App, region_name: str | None = None, thrown: Sequence[int] = ()) -> Stretch:
    with playing(app, sky=True) as game:
        region = game.region(region_name)
        pins = hand.pins_of(game.db, game.id)
        kept = [pin for pin in pins if not _takes(pin, region, game.cursor)]
        hand.set_pins(game.db, game.id, kept)
        _redo(game, region, "reroll", None, tuple(pins) if kept != pins else None, thrown)
        warn_of_unused(app, thrown, game.latest(region))
        return Stretch(game.id, game.cursor, game.cursor, region.number)


def pin(
    app: App,
    weather: str,
    *,
    weird: bool = False,
    date: str | None = None,
    periods: Sequence[Period] = (),
    region_name: str | None = None,
) -> list[PinNote]:
    """`weather` is a name or a row. With no date or period, it replaces the latest check."""
    with playing(app, sky=True) as game:
        region = game.region(region_name)
        slots = _slots(game, date, periods)
        day = slots[0].day
        marker = _marker(game.season(region, day).table, weather, weird)
        pins = hand.pins_of(game.db, game.id)
        kept = [pin for pin in pins if not any(_takes(pin, region, slot) for slot in slots)]
        new = [Pin(region.number, slot, marker) for slot in slots]
        hand.set_pins(game.db, game.id, kept + [pin for pin in new if pin.slot.period])
        words = f"pin {game.season(region, day).table.entry(marker).name}"
        if game.cursor in slots:
            _redo(game, region, words, marker, tuple(pins))
        else:
            remember(game, words, pins=tuple(pins))
        return notes(game, new)


def upcoming(app: App) -> list[PinNote]:
    with watching(app) as game:
        return notes(game, to_come(game))


def clear(app: App, date: str | None = None, region_name: str | None = None) -> list[PinNote]:
    """Removes the pins still to come: all of them, or those of one date or region."""
    with playing(app, hold=True) as game:
        numbers = {region.number for region in game.regions_named(region_name)}
        day = None if date is None else game.day_of(date, "future")
        gone = [p for p in to_come(game) if p.region in numbers and day in (None, p.slot.day)]
        if not gone:
            raise CompanionError("There is no such pin still to come; see `companion pin --list`.")
        pins = hand.pins_of(game.db, game.id)
        hand.set_pins(game.db, game.id, [pin for pin in pins if pin not in gone])
        remember(game, "pin --clear", pins=tuple(pins))
        return notes(game, gone)


def to_come(game: Game) -> list[Pin]:
    pins = hand.pins_of(game.db, game.id, game.cursor.day)
    return [pin for pin in pins if pin.slot > game.cursor]


def notes(game: Game, pins: list[Pin]) -> list[PinNote]:
    regions = {region.number: region for region in game.regions}

    def note(region: Region, slot: Slot, marker: Marker) -> PinNote:
        weather = game.season(region, slot.day).table.entry(marker).name
        return PinNote(region.name, slot.day, game.label(slot.day), slot.period, marker, weather)

    return [note(regions[pin.region], pin.slot, pin.marker) for pin in pins]


def _redo(
    game: Game,
    region: Region,
    words: str,
    pinned: Marker | None,
    pins_before: tuple[Pin, ...] | None,
    thrown: Sequence[int] = (),
) -> None:
    old = game.latest(region)
    turn = old.turn
    if not game.live and not turn.ahead and turn.real_date != game.real_today:
        [turn] = at_the_table(game, [old.slot])  # it is rolled today, so today's inputs apply
    attempt = old.attempt + (pinned is None)
    walk = Walk(game, [turn])
    if before := game.record.before(old):
        [new] = walk.checks(region, before, thrown=thrown, attempt=attempt)
    else:
        new = walk.start(region, turn, pinned, attempt)
    replace_latest(game, new)
    remember(game, words, replaced=old, pins=pins_before, fixed=walk.outside.fix_readings())


def _takes(pin: Pin, region: Region, slot: Slot) -> bool:
    """A daily check stands for all of its day."""
    same_day = pin.region == region.number and pin.slot.day == slot.day
    return same_day and slot.period in (pin.slot.period, Period.DAILY)


def _slots(game: Game, date: str | None, periods: Sequence[Period]) -> list[Slot]:
    cursor = game.cursor
    if date is None and not periods:
        return [cursor]
    day = max(cursor.day, game.today) if date is None else game.day_of(date, "future")
    begun = day == cursor.day and cursor.period is not Period.START
    if begun and (not periods or cursor.period is Period.DAILY):
        return [cursor]
    slots = [Slot(day, period) for period in sorted(set(periods)) or [Period.DAWN]]
    if set(periods) == set(CHECK_TIMES):  # all day, or what is left of it
        slots = [slot for slot in slots if slot >= cursor] or slots
    if slots[0] < cursor:
        raise CompanionError(
            f"The record has passed {game.when(slots[0])}, and the past "
            "does not change; pin the latest check or a later one."
        )
    return slots


def _marker(table: Table, weather: str, weird: bool) -> Marker:
    wanted = fold(weather).removeprefix("row ")
    if wanted.isdecimal():
        if wanted not in map(str, ROWS):
            raise CompanionError(f"There is no row {wanted}; choose one from 3 to 10.")
        return Marker(int(wanted), weird)
    names = {marker: table.entry(marker).name for marker in MARKERS}
    exact = [marker for marker in MARKERS if fold(names[marker]) == wanted]
    found = exact[:1] or [marker for marker in MARKERS if wanted and wanted in fold(names[marker])]
    if len(found) == 1:
        return Marker(found[0].row, found[0].weird or weird)
    problem = "fits several weathers" if found else "is not a weather"
    choices = listed((names[marker] for marker in found or MARKERS), "or")
    raise CompanionError(f"'{weather}' {problem} of {table.season}; choose a row, {choices}.")
