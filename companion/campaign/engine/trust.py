"""Whether this machine's clock can be believed. Only a believed clock rolls or reveals weather."""

from companion.campaign.engine.game import Game
from companion.campaign.engine.sharing_hold import hold_notice
from companion.errors import CompanionError
from companion.model.campaign import Clock
from companion.model.record import instant_at
from companion.model.witness import CLOCK_SLACK, Witness
from companion.store import witness
from companion.text import counted

UNWITNESSED_GAP = 60  # days that are caught up on this machine's word alone
LONGEST_GAP = 400  # and with Open-Meteo's word too


def date_doubt(game: Game) -> str | None:
    """Why the live clock stands still, if it does."""
    if game.clock.segment.clock is Clock.TABLE:
        return None
    heard = _witness(game)
    if heard and not heard.agrees:
        return _contradicted(heard)
    days = days_behind(game)
    if days <= (LONGEST_GAP if heard else UNWITNESSED_GAP):
        return None
    return (
        f"{game.campaign.name} is {counted(days, 'day')} behind this machine's date, "
        f"{game.clock.real_today}; if that date is right, confirm with `companion clock catch-up` "
        "to roll those days or `companion clock skip` to go on without them."
    )


def clock_trouble(game: Game) -> str | None:
    """What the GM should hear of the clock."""
    if game.campaign.on_hold:
        return hold_notice(game.campaign)
    on_table = game.clock.segment.clock is Clock.TABLE
    return date_doubt(game) or (None if on_table else future_record(game))


def future_record(game: Game) -> str | None:
    """A clock that ran ahead has left its mark, or this one is behind."""
    shown = instant_at(
        game.record.weather_in(game.regions.first, game.clock.visible).turn.visible_at
    )
    latest = max(shown, game.clock.segment.since)
    if latest <= game.clock.now + CLOCK_SLACK:
        return None
    return (
        f"{game.campaign.name} has reached {game.clock.timetable.date_at(latest)}, but this "
        f"machine's date is {game.clock.real_today}; correct that date or, if it is right, take "
        "back what was made too early with `companion clock rewind`."
    )


def refuse_if_contradicted(game: Game) -> None:
    if (heard := _witness(game)) and not heard.agrees:
        raise CompanionError(_contradicted(heard))


def days_behind(game: Game) -> int:
    return (game.clock.real_today - game.clock.first_date_due).days


def _witness(game: Game) -> Witness | None:
    heard = witness.latest(game.db)
    return heard if heard and heard.speaks_of(game.clock.now) else None


def _contradicted(heard: Witness) -> str:
    return f"{heard}; no weather is made or shown until you correct this machine's date."
