"""Which pin each check goes by, where pins overlap or a day has only one check."""

from collections.abc import Iterable, Mapping

from companion.model.edits import Pin
from companion.model.record import Check
from companion.rules.check import Why
from companion.rules.slots import CHECK_TIMES, Period, Slot, end_of

_PERIODS = (Period.START, *CHECK_TIMES)


def pins_by_slot(pins: Iterable[Pin], region: int, days: range) -> dict[Slot, Pin]:
    """Lays a region's pins of weather over some days. They come oldest first, so the newer wins."""
    found = {
        slot: pin
        for pin in pins
        if pin.region == region and not pin.season
        for day in range(max(days.start, pin.first.day), min(days.stop, pin.last.day + 1))
        for period in _PERIODS
        if pin.covers(slot := Slot(day, period))
    }
    for day in {slot.day for slot in found if slot.period is not Period.START}:
        # In downtime the earliest takes the only check, but a longer hold has other days.
        found[end_of(day)] = min(_on(found, day), key=lambda pin: pin.first.day < pin.last.day)
    return found


def follows_a_hold(by_slot: Mapping[Slot, Pin], slot: Slot, latest: Check) -> bool:
    """Says whether a hold ends just before a midday or a dusk.

    A table that is rolled once a day must then be rolled, or the hold would last until dawn.
    """
    before = Slot(slot.day, Period(slot.period - 1))
    was_rerolled = latest.slot == before and latest.why is not Why.PIN
    return before in by_slot and by_slot[before].is_hold and not was_rerolled


def passed_over(by_slot: Mapping[Slot, Pin], day: int) -> list[Pin]:
    """Lists the short pins for which a day of downtime has no check."""
    others = (pin for pin in _on(by_slot, day) if pin != by_slot[end_of(day)])
    return [pin for pin in others if pin.last.day - pin.first.day <= 1]


def _on(by_slot: Mapping[Slot, Pin], day: int) -> list[Pin]:
    pins = (by_slot.get(Slot(day, period)) for period in CHECK_TIMES)
    return list(dict.fromkeys(filter(None, pins)))
