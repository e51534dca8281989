"""Takes back what a clock that ran ahead made or showed too early."""

from datetime import UTC, datetime
from itertools import takewhile

from msgspec import Struct

from companion.app import App
from companion.campaign.edits.clock import offset_from_now, start_segment
from companion.campaign.edits.undo import shorten_record
from companion.campaign.engine.catch_up import stock_up
from companion.campaign.engine.game import Game, stored_game
from companion.campaign.engine.trust import future_record, refuse_if_contradicted
from companion.campaign.safeguard import backup_before
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.campaign import FIRST_SLOT, Clock
from companion.rules.slots import Slot
from companion.store import edits, frozen_readings

EARLIEST_BELIEVABLE = datetime(2020, 1, 1, tzinfo=UTC)  # a flat battery gives 1970, 1980 or 2000


class Rewound(Struct, frozen=True):
    taken_back: int  # game days
    record_ends: Message
    backup: str


def days_too_early(app: App) -> int:
    """Counts the game days that `rewind` would take back from the players."""
    stock_up(app, sky=True)  # for Open-Meteo's word on the date
    with stored_game(app) as game:
        return game.clock.visible.day - _last_on_time(game).day


def rewind(app: App) -> Rewound:
    days_too_early(app)
    backup = backup_before(app, "rewind")
    with stored_game(app, write=True) as game:
        clock, seen = game.clock, _last_on_time(game)
        # Days that the GM played ahead stay, and are hidden again.
        later = game.record.between(seen.next_possible, region=game.regions.first.number)
        kept = [seen, *(check.slot for check in takewhile(lambda c: c.turn.ahead, later))]
        if kept[-1] < clock.cursor:
            edits.forget_actions(game.db, game.id)
        shorten_record(game, kept[-1], seen)
        last_date = game.record.weather_in(game.regions.first).turn.real_date
        frozen_readings.release_after(game.db, game.id, max(last_date, clock.real_today))
        game.record.stamp_no_later_than(int(clock.now.timestamp()))  # hidden ones are re-timed next
        set_too_early = clock.live and clock.segment.since > clock.now
        segment = clock.segment
        offset = offset_from_now(game, segment.pace) if set_too_early else segment.offset
        start_segment(game, offset=offset)
        return Rewound(clock.visible.day - seen.day, game.dates.when(seen), str(backup))


def _last_on_time(game: Game) -> Slot:
    refuse_if_contradicted(game)
    clock = game.clock
    if not future_record(game):
        raise CompanionError(
            "Nothing in {campaign} lies in the future to take back.", campaign=game.campaign.name
        )
    last = game.record.last_shown_by(int(clock.now.timestamp()))
    if last is None and clock.now < EARLIEST_BELIEVABLE:
        raise CompanionError(
            "This machine's date, {today}, is wrong; correct it.", today=clock.real_today
        )
    if clock.segment.clock is Clock.TABLE:
        return clock.visible  # the GM rolled those, so only their times are wrong
    return min(last or FIRST_SLOT, clock.visible)
