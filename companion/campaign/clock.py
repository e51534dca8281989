"""Changing how game time runs. Each change starts a segment, so none reaches into the past."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.app import App
from companion.campaign.catch_up import make_due_checks, playing, stock_up, watching
from companion.campaign.game import Game, opened
from companion.errors import CompanionError
from companion.rules.slots import Period, Slot
from companion.store import campaigns
from companion.store.campaigns import Clock
from companion.store.record import NEVER


class ClockFace(NamedTuple):
    campaign: str
    clock: Clock
    downtime: bool
    zone: str
    day: int
    date: str
    next_period: Period
    next_at: datetime | None  # in the campaign's zone
    played_ahead_to: str | None


def face(game: Game) -> ClockFace:
    cursor, due = game.cursor, game.campaign.due
    ahead = game.when(cursor) if game.visible < cursor else None
    return ClockFace(
        campaign=game.campaign.name,
        clock=game.segment.clock,
        downtime=game.segment.downtime,
        zone=game.segment.zone,
        day=game.today,
        date=game.label(game.today),
        next_period=cursor.following(game.segment.downtime).period,
        next_at=due.astimezone(game.timetable.zone) if due else None,
        played_ahead_to=ahead,
    )


def show(app: App) -> ClockFace:
    with watching(app) as game:
        return face(game)


def pause(app: App) -> ClockFace:
    with playing(app) as game:
        if game.segment.clock is Clock.TABLE:
            raise CompanionError("The table clock needs no pause; it moves only when you move it.")
        if game.live:
            reset(game, clock=Clock.PAUSED)
        return face(game)


def resume(app: App) -> ClockFace:
    with playing(app, hold=True) as game:
        if game.segment.clock is Clock.TABLE:
            raise CompanionError("This is the table clock; switch with `companion clock live`.")
        if not game.live:
            _go_live(game)
        return face(game)


def switch(app: App, clock: Clock, reveal: bool = False) -> ClockFace:
    with playing(app) as game:
        if clock is Clock.LIVE and not game.live:
            _go_live(game)
        elif clock is Clock.TABLE and game.segment.clock is not Clock.TABLE:
            if (ahead := face(game).played_ahead_to) and not reveal:
                raise CompanionError(
                    f"Players would see the weather played ahead, up to {ahead}; "
                    "add --reveal to allow that, or take it back with `companion undo`."
                )
            reset(game, clock=Clock.TABLE)
        return face(game)


def set_downtime(app: App, downtime: bool) -> ClockFace:
    with playing(app) as game:
        if downtime != game.segment.downtime:
            reset(game, downtime=downtime)
        return face(game)


def roll_gap(app: App) -> ClockFace:
    """Catches up however long the gap is."""
    campaign = stock_up(app, any_gap=True).id
    with opened(app, write=True, campaign=campaign) as game:
        make_due_checks(game)
        return face(game)


def skip_gap(app: App) -> ClockFace:
    """Goes on from the last check, as if the clock had been paused since."""
    with opened(app, write=True) as game:
        if game.live:
            _go_live(game)
        return face(game)


def reset(game: Game, **changes: Any) -> None:
    """Starts a segment, and re-times the days played ahead to suit it."""
    hidden = _hidden(game)
    game.segment = replace(game.segment, since=game.now, after=game.cursor, **changes)
    campaigns.add_segment(game.db, game.id, game.segment)

    def visible_at(slot: Slot) -> int:
        if game.segment.clock is Clock.PAUSED:
            return NEVER
        return int((game.timetable.time_of(slot) if game.live else game.now).timestamp())

    game.record.reveal_at({slot: visible_at(slot) for slot in hidden})
    game.moved_to(game.cursor)


def _go_live(game: Game) -> None:
    """The next check falls on the next real dawn, midday or dusk of its kind."""
    day, period = next(iter(_hidden(game)), game.cursor.following(game.segment.downtime))
    real_date = game.real_today - timedelta(1)
    while game.timetable.time_on(real_date, period) <= game.now:
        real_date += timedelta(1)
    reset(game, clock=Clock.LIVE, offset=real_date.toordinal() - day)


def _hidden(game: Game) -> list[Slot]:
    checks = game.record.between(game.visible, region=game.regions[0].number)
    return [check.slot for check in checks if check.slot > game.visible]
