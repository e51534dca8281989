"""How a campaign's clock stands."""

from datetime import datetime

from msgspec import Struct

from companion.app import App
from companion.campaign.engine import Game, read_game
from companion.messages import Message
from companion.model import Clock
from companion.rules.slots import start_of


class ClockStatus(Struct, frozen=True):
    campaign: str
    clock: Clock
    downtime: bool
    zone: str
    day: int
    date: str
    next_period: str
    next_at: datetime | None  # in the campaign's zone
    played_ahead_to: Message | None
    pace: str  # game days in a real day, such as 2 or 1/7
    times: list[str]  # of today's checks, at a pace above 1


def clock_status(game: Game) -> ClockStatus:
    cursor = game.clock.cursor
    ahead = game.dates.when(cursor) if game.clock.visible < cursor else None
    return ClockStatus(
        campaign=game.campaign.name,
        clock=game.clock.segment.clock,
        downtime=game.clock.segment.downtime,
        zone=game.clock.segment.zone,
        day=game.clock.today,
        date=game.dates.label(game.clock.today),
        next_period=game.clock.upcoming.period.key,
        next_at=game.clock.next_check_at,
        played_ahead_to=ahead,
        pace=str(game.clock.segment.pace),
        times=_times_today(game),
    )


def read_clock(app: App) -> ClockStatus:
    with read_game(app) as game:
        return clock_status(game)


def _times_today(game: Game) -> list[str]:
    clock, timetable = game.clock, game.clock.timetable
    if not clock.live or clock.segment.pace.game_days == 1:
        return []
    first, last = timetable.slots_on(clock.real_today, clock.real_today)
    slots = start_of(first.day).onwards(clock.segment.downtime, last)
    return [f"{timetable.time_of(slot).astimezone(timetable.zone):%H:%M}" for slot in slots]
