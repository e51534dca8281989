"""What the GM's link may change. The screen's buttons post here too."""

from msgspec import Struct

from companion.app import App
from companion.campaign.edits import clock, moves, overrides, pins
from companion.campaign.edits.override_reach import real_dates
from companion.campaign.edits.overrides import OverrideInfo, OverrideSet
from companion.campaign.edits.pin_order import PinOrder, periods_named
from companion.campaign.edits.pins import PinInfo
from companion.campaign.edits.undo import undo_latest
from companion.campaign.reports.checks import GmCheck
from companion.campaign.reports.clock import ClockStatus
from companion.campaign.reports.move import checks_made
from companion.campaign.setup import options
from companion.messages import Message
from companion.model.campaign import Clock
from companion.model.pace import parse_pace
from companion.phrases import time_on_date
from companion.rules import start_of
from companion.views.edits import pinned_what, pinned_when
from companion.views.undo import UndoneData, took_back, undone_data
from companion.web import request_bodies as bodies
from companion.web.orders import Orders, done
from companion.web.queries import MOST_DAYS
from companion.web.replies import JsonResponse

routes = Orders()


class PlayersSkill(Struct, frozen=True):
    players_skill: str


def _checks(app: App, made: moves.MadeChecks) -> list[GmCheck]:
    first = max(made.first, start_of(made.last.day - MOST_DAYS + 1))
    return list(checks_made(app, made._replace(first=first)))


@routes.post("next", list[GmCheck])
def next_check(app: App, body: bodies.ThrowBody) -> JsonResponse:
    """Make the next check in every region. On the live clock this plays ahead."""
    return done(app, _checks(app, moves.next_check(app, body.roll, body.region)))


@routes.post("advance", list[GmCheck])
def advance(app: App, body: bodies.AdvanceBody) -> JsonResponse:
    """Move game time by a span, or to a date. The reply holds at most the last 366 days."""
    made = _checks(app, moves.advance(app, body.how_far, body.downtime, body.period))
    when = time_on_date(made[-1].period, made[-1].date)
    return done(app, made, Message("It is now {when}.", when=when))


@routes.post("reroll", list[GmCheck])
def reroll(app: App, body: bodies.ThrowBody) -> JsonResponse:
    """Redo the latest check with a new die."""
    return done(app, _checks(app, pins.reroll(app, body.region, body.roll)))


@routes.post("held", ClockStatus)
def roll_held(app: App, body: bodies.GmBody) -> JsonResponse:
    """Roll the checks that are waiting for real weather now, without it."""
    return done(app, clock.roll_held(app))


@routes.post("undo", UndoneData)
def undo(app: App, body: bodies.UndoBody) -> JsonResponse:
    """Take back the latest next, advance, reroll, pin, override, journey or new party."""
    undone = undo_latest(app, body.sure)
    return done(app, undone_data(undone), took_back(undone))


@routes.post("pins", list[PinInfo])
def pin(app: App, body: bodies.PinBody) -> JsonResponse:
    """Fix the weather or the season, for one check or for longer, or correct the record."""
    given = body.values("expected", "period")
    order = PinOrder(periods=periods_named(body.period), **given)
    said = Message("Pinned: {what}, {when}. To players it looks like any roll.")
    if body.amend:
        said = Message("Corrected: {what}, {when}.")
    made = pins.pin(app, order)
    return done(app, made, said.given(what=pinned_what(made[0]), when=pinned_when(made[0])))


@routes.post("pins/clear", list[PinInfo])
def clear_pins(app: App, body: bodies.ClearPinsBody) -> JsonResponse:
    """End pins, now or from a date, and list what was taken away."""
    which = body.date, body.region, periods_named(body.period), body.number
    return done(app, pins.clear(app, *which))


@routes.post("overrides", OverrideSet)
def override(app: App, body: bodies.OverrideBody) -> JsonResponse:
    """Replace the modifier, the weird-day flag or both, on real dates or for game days."""
    real_dates(app, *(day.isoformat() for day in (body.first, body.last) if day))
    made = overrides.set_override(app, **body.values("expected"))
    return done(app, made, made.reach)


@routes.post("overrides/clear", list[OverrideInfo])
def clear_overrides(app: App, body: bodies.ClearOverridesBody) -> JsonResponse:
    """Give dates back to the real sky: those named, or all from today on."""
    which = body.first, body.last, body.region, body.number
    return done(app, overrides.clear(app, *which))


@routes.post("players-skill", PlayersSkill)
def players_skill(app: App, body: bodies.SkillBody) -> JsonResponse:
    """Set the highest skill that the players' forecast offers."""
    return done(app, PlayersSkill(str(options.put(app, "players_skill", body.skill).value)))


@routes.post("pause", ClockStatus)
def pause(app: App, body: bodies.GmBody) -> JsonResponse:
    """Stop the live clock. The days of a pause are never rolled."""
    return done(app, clock.pause(app))


@routes.post("resume", ClockStatus)
def resume(app: App, body: bodies.GmBody) -> JsonResponse:
    """Start the live clock again."""
    return done(app, clock.resume(app))


@routes.post("live", ClockStatus)
def live(app: App, body: bodies.PaceBody) -> JsonResponse:
    """Let game time follow real time from here on, or change its pace."""
    pace = None if body.pace is None else parse_pace(body.pace)
    return done(app, clock.switch(app, Clock.LIVE, pace=pace))


@routes.post("table", ClockStatus)
def table(app: App, body: bodies.TableClockBody) -> JsonResponse:
    """Let game time wait for you from here on, as the table clock does."""
    return done(app, clock.switch(app, Clock.TABLE, body.reveal))
