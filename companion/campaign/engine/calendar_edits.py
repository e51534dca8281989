"""When the calendar's file is edited, today and the pins to come keep their dates."""

from contextlib import suppress

from msgspec.structs import replace

from companion.campaign.engine.game import Game
from companion.errors import CompanionError
from companion.messages import Message
from companion.rules.slots import Slot
from companion.store import edits


def calendar_was_edited(game: Game) -> bool:
    with suppress(CompanionError):  # it cannot be read, which whoever needs it will say
        return _version(game) != game.campaign.calendar_version
    return False


def follow_calendar(game: Game) -> None:
    if not calendar_was_edited(game):
        return
    anchor = game.campaign.anchor
    if anchor and game.dates.label(anchor.day) != anchor.date:
        now = game.dates.label(anchor.day)
        game.app.notice(
            Message(
                "The calendar has been edited, and {date} is now {now}.", date=anchor.date, now=now
            )
        )
    place_pins(game, by_date=True)


def place_pins(game: Game, *, by_date: bool) -> None:
    """Ties the pins to come to today's calendar. They keep their dates, or else their game days."""
    dates, cursor, placed = game.dates, game.clock.cursor, {}
    pins = edits.pins_of(game.db, game.id)
    for pin in pins:
        slot = pin.slot
        if slot > cursor and by_date and pin.anchor:
            slot = Slot(dates.day_of(pin.anchor), slot.period)
            if slot <= cursor:
                game.app.notice(
                    Message(
                        "The pin on {date} is dropped: that day is now played.",
                        date=pin.anchor.date,
                    )
                )
                continue
        placed[pin.region, slot] = replace(pin, slot=slot, anchor=dates.anchor(slot.day))
    edits.set_pins(game.db, game.id, placed.values(), days=None)
    if placed.keys() != {(pin.region, pin.slot) for pin in pins}:
        edits.forget_actions(game.db, game.id)  # they would put pins back on the old days
    game.update(calendar_version=_version(game))
    game.moved_to(cursor)


def _version(game: Game) -> str:
    game.app.copies.calendar(game.db, game.campaign.calendar)
    return game.app.copies.versions["calendars", game.campaign.calendar]
