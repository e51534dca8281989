"""Whether this machine's clock can be believed. Only a believed clock rolls or reveals weather."""

from companion.campaign.engine.game import Game
from companion.campaign.engine.sharing_hold import hold_notice
from companion.errors import CompanionError
from companion.messages import Message, plural
from companion.model.campaign import Clock
from companion.model.record import instant_at
from companion.model.time_check import CLOCK_SLACK, TimeCheck
from companion.remedy import Remedy
from companion.store import time_check

UNCONFIRMED_GAP = 60  # days that are caught up on this machine's word alone
LONGEST_GAP = 400  # and with Open-Meteo's word too


def date_doubt(game: Game) -> Message | None:
    """Says why the live clock stands still, if it does."""
    if game.clock.segment.clock is Clock.TABLE:
        return None
    heard = _time_check(game)
    if heard and not heard.agrees:
        return _contradicted(heard)
    days = days_behind(game)
    if days <= (LONGEST_GAP if heard else UNCONFIRMED_GAP):
        return None
    return plural(
        "{campaign} is {count} day behind this machine's date, {today}. If that date is right, "
        "choose {catch_up} or {skip_days}.",
        "{campaign} is {count} days behind this machine's date, {today}. If that date is right, "
        "choose {catch_up} or {skip_days}.",
        days,
        campaign=game.campaign.name,
        today=game.clock.real_today,
        catch_up=Remedy.CATCH_UP,
        skip_days=Remedy.SKIP_DAYS,
    )


def clock_trouble(game: Game) -> Message | None:
    """Says what the GM should hear of the clock."""
    if game.campaign.on_hold:
        return hold_notice(game.campaign)
    on_table = game.clock.segment.clock is Clock.TABLE
    return date_doubt(game) or (None if on_table else future_record(game))


def future_record(game: Game) -> Message | None:
    """Says so if the record lies in the future: a clock ran ahead, or this one is behind."""
    shown = instant_at(
        game.record.weather_in(game.regions.first, game.clock.visible).turn.visible_at
    )
    latest = max(shown, game.clock.segment.since)
    if latest <= game.clock.now + CLOCK_SLACK:
        return None
    return Message(
        "{campaign} has reached {date}, but this machine's date is {today}; correct that date or, "
        "if it is right, take back what was made too early with {rewind}.",
        campaign=game.campaign.name,
        date=game.clock.timetable.date_at(latest),
        today=game.clock.real_today,
        rewind=Remedy.REWIND,
    )


def refuse_if_contradicted(game: Game) -> None:
    if (heard := _time_check(game)) and not heard.agrees:
        raise CompanionError(_contradicted(heard))


def days_behind(game: Game) -> int:
    return (game.clock.real_today - game.clock.first_date_due).days


def _time_check(game: Game) -> TimeCheck | None:
    heard = time_check.latest(game.db)
    return heard if heard and heard.speaks_of(game.clock.now) else None


def _contradicted(heard: TimeCheck) -> Message:
    return Message(
        "{heard}; no weather is made or shown until you correct this machine's date.",
        heard=heard.disagreement(),
    )
