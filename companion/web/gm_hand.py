"""What the GM's link may change. The screen's buttons post here too."""

# ruff: noqa: B008 (orders are frozen, and a default makes the body optional)

from collections import defaultdict
from collections.abc import Callable
from threading import Lock
from urllib.parse import quote

from companion.app import App
from companion.campaign import actions, clock, moves, overrides, pins
from companion.campaign.game import Game, opened
from companion.campaign.shapes import Rolled, Shaper
from companion.race.moves import Overtaken
from companion.rules.slots import CHECK_TIMES, Period, start_of
from companion.store import campaigns, hand
from companion.views.clock import clock_json, pin_json
from companion.views.inputs import override_json
from companion.web import orders, replies
from companion.web.doors import AsGm, Json, gm
from companion.web.orders import Order
from companion.web.queries import MOST_DAYS

_ONE_AT_A_TIME: defaultdict[str | None, Lock] = defaultdict(Lock)  # by campaign


def position(game: Game) -> str:
    """Changes with every check, and with everything that can be undone."""
    day, period = game.cursor
    return f"{day}.{period:d}.{campaigns.next_number(game.db, hand.actions, game.id)}"


def _done(app: App, order: Order, deed: Callable[[], object]) -> Json:
    """Of two orders that quote the same position, only the first is carried out."""
    warnings: list[str] = []
    app.warn = warnings.append
    with _ONE_AT_A_TIME[app.campaign]:
        with opened(app) as game:
            if order.expected not in (None, position(game)):
                raise Overtaken("The game has just moved on; look at it again before you do.")
        result = deed()
    return Json(result, headers={"Companion-Note": quote(" ".join(warnings))} if warnings else None)


def _checks(app: App, stretch: moves.Stretch) -> list[Rolled]:
    first = max(stretch.first, start_of(stretch.last.day - MOST_DAYS + 1))
    with opened(app, campaign=stretch.campaign) as game:
        made = game.record.between(first, stretch.last, stretch.region)
        return list(map(Shaper(game).for_gm, made))


def _dice(order: orders.Throw) -> tuple[int, ...]:
    return () if order.roll is None else moves.dice_from(order.roll)


@gm.post("next", list[Rolled])
def next_check(app: AsGm, order: orders.Throw = orders.Throw()) -> Json:
    """Make the next check in every region. On the live clock this plays ahead."""
    return _done(
        app, order, lambda: _checks(app, moves.next_check(app, _dice(order), order.region))
    )


@gm.post("advance", list[Rolled])
def advance(app: AsGm, order: orders.Advance = orders.Advance()) -> Json:
    """Move game time by a span, or to a date. The reply holds at most the last 366 days."""
    to = Period[order.period.upper()] if order.period else None
    return _done(
        app, order, lambda: _checks(app, moves.advance(app, order.how_far, order.downtime, to))
    )


@gm.post("reroll", list[Rolled])
def reroll(app: AsGm, order: orders.Throw = orders.Throw()) -> Json:
    """Redo the latest check with a new die."""
    return _done(app, order, lambda: _checks(app, pins.reroll(app, order.region, _dice(order))))


@gm.post("undo", replies.Undone)
def undo(app: AsGm, order: Order = Order()) -> Json:
    """Take back the latest next, advance, reroll, pin or override."""
    return _done(app, order, lambda: replies.Undone(actions.undo(app).words))


@gm.post("pins", list[replies.Pin])
def pin(app: AsGm, order: orders.SetPin) -> Json:
    """Fix the weather, now or on a later date, without moving the clock."""

    def pinned() -> object:
        periods = [period for period in CHECK_TIMES if order.period in (period.word, "all-day")]
        notes = pins.pin(
            app,
            order.weather,
            weird=order.weird,
            date=order.date,
            periods=periods,
            region_name=order.region,
        )
        return list(map(pin_json, notes))

    return _done(app, order, pinned)


@gm.post("pins/clear", list[replies.Pin])
def clear_pins(app: AsGm, order: orders.ClearPins = orders.ClearPins()) -> Json:
    """Remove pins still to come, and list them."""
    return _done(app, order, lambda: list(map(pin_json, pins.clear(app, order.date, order.region))))


@gm.post("overrides", replies.OverrideSet)
def override(app: AsGm, order: orders.SetOverride) -> Json:
    """Replace the modifier, the weird-day flag or both, on real dates."""

    def overridden() -> object:
        made = overrides.set_override(
            app,
            modifier=order.modifier,
            weird=order.weird,
            first=order.first,
            last=order.last,
            note=order.note,
            region_name=order.region,
        )
        if made.already_made:
            app.warn("Checks already made stay as they are; a reroll redoes the latest.")
        return override_json(made) | {"already_made": made.already_made}

    return _done(app, order, overridden)


@gm.post("overrides/clear", list[replies.OverrideNote])
def clear_overrides(app: AsGm, order: orders.RealDates = orders.RealDates()) -> Json:
    """Give dates back to the real sky: those named, or all from today on."""
    which = order.first, order.last, order.region
    return _done(app, order, lambda: list(map(override_json, overrides.clear(app, *which))))


@gm.post("pause", replies.ClockFace)
def pause(app: AsGm, order: Order = Order()) -> Json:
    """Stop the live clock. The days of a pause are never rolled."""
    return _done(app, order, lambda: clock_json(clock.pause(app)))


@gm.post("resume", replies.ClockFace)
def resume(app: AsGm, order: Order = Order()) -> Json:
    """Start the live clock again."""
    return _done(app, order, lambda: clock_json(clock.resume(app)))
