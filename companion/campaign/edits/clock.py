"""Changing how game time runs. Each change starts a segment, so none reaches into the past."""

from typing import Any

from msgspec.structs import replace

from companion.app import App
from companion.campaign.engine import Game, edit_game, stored_game
from companion.campaign.engine.catch_up import make_due_checks, stock_up
from companion.campaign.engine.trust import future_record, refuse_if_contradicted
from companion.campaign.reports.clock import ClockStatus, clock_status
from companion.errors import CompanionError
from companion.model import Clock
from companion.model.pace import Pace
from companion.model.record import NEVER
from companion.remedy import Remedy
from companion.rules import Slot


def pause(app: App) -> ClockStatus:
    with edit_game(app) as game:
        if game.clock.segment.clock is Clock.TABLE:
            raise CompanionError("Time waits for you, so it needs no pause.")
        if game.clock.live:
            start_segment(game, clock=Clock.PAUSED)
        return clock_status(game)


def resume(app: App) -> ClockStatus:
    with edit_game(app, sky=True, hold=True) as game:
        if game.clock.segment.clock is Clock.TABLE:
            raise CompanionError(
                "Time waits for you in this campaign; switch with {go_live}.",
                go_live=Remedy.GO_LIVE,
            )
        if not game.clock.live:
            _go_live(game)
        return clock_status(game)


def switch(app: App, clock: Clock, reveal: bool = False, pace: Pace | None = None) -> ClockStatus:
    """Changes to the live clock or the table clock. A pace is kept until another is given."""
    with edit_game(app, sky=clock is Clock.LIVE) as game:
        segment = game.clock.segment
        if clock is Clock.LIVE and (segment.clock, segment.pace) != (clock, pace or segment.pace):
            _go_live(game, pace)
        elif clock is Clock.TABLE and segment.clock is not Clock.TABLE:
            _go_to_the_table(game, reveal)
        return clock_status(game)


def set_downtime(app: App, downtime: bool) -> ClockStatus:
    with edit_game(app) as game:
        if downtime != game.clock.segment.downtime:
            start_segment(game, downtime=downtime)
        return clock_status(game)


def roll_held(app: App) -> ClockStatus:
    """Gives up waiting for real weather."""
    app.offline = True
    with edit_game(app, hold=True) as game:
        return clock_status(game)


def roll_gap(app: App) -> ClockStatus:
    """Catches up however long the gap is."""
    campaign, _ = stock_up(app, any_gap=True)
    with stored_game(app, write=True, campaign=campaign) as game:
        refuse_if_contradicted(game)
        make_due_checks(game)
        return clock_status(game)


def skip_gap(app: App) -> ClockStatus:
    """Goes on from the last check, as if the clock had been paused since."""
    with stored_game(app, write=True) as game:
        if game.clock.live:
            _go_live(game)
        return clock_status(game)


def start_segment(game: Game, **changes: Any) -> None:
    """Starts a segment, and re-times the days played ahead to suit it."""
    hidden, was = _hidden(game), game.clock
    game.add_segment(replace(was.segment, since=was.now, after=was.cursor, **changes))
    clock = game.clock
    on_table = clock.segment.clock is Clock.TABLE

    def visible_at(slot: Slot) -> int:
        if clock.live:
            return int(clock.timetable.time_of(slot).timestamp())
        return int(clock.now.timestamp()) if on_table else NEVER

    game.record.reveal_at({slot: visible_at(slot) for slot in hidden})
    game.moved_to(clock.cursor)


def _go_live(game: Game, pace: Pace | None = None) -> None:
    """Ties game days to real dates, which a wrong clock would spoil for good."""
    refuse_if_contradicted(game)
    if trouble := future_record(game):
        raise CompanionError(trouble)
    pace = pace or game.clock.segment.pace
    start_segment(game, clock=Clock.LIVE, pace=pace, offset=offset_from_now(game, pace))


def offset_from_now(game: Game, pace: Pace) -> int:
    """Finds the offset that gives players their next check at the next real time of its kind."""
    clock = game.clock
    timetable = clock.timetable._replace(segment=replace(clock.segment, pace=pace))
    return timetable.offset_for(next(iter(_hidden(game)), clock.upcoming), clock.now)


def _go_to_the_table(game: Game, reveal: bool) -> None:
    clock = game.clock
    shown = min(map(clock.place_of, game.campaign.parties), default=clock.cursor)
    if shown > clock.visible and not reveal:
        raise CompanionError(
            "Players would see the weather played ahead, up to {when}; allow that with {reveal}, "
            "or take it back with {undo}.",
            when=game.dates.when(shown),
            reveal=Remedy.REVEAL,
            undo=Remedy.UNDO,
        )
    parties = game.campaign.parties
    game.update(
        parties=tuple(replace(each, at=each.at and clock.place_of(each)) for each in parties)
    )
    start_segment(game, clock=Clock.TABLE)


def _hidden(game: Game) -> list[Slot]:
    checks = game.record.between(game.clock.visible, region=game.regions.first.number)
    return [check.slot for check in checks if check.slot > game.clock.visible]
