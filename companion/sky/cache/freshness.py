"""Whether a place's real weather is old or missing, and why."""

from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import Connection

from companion.app import App
from companion.messages import Message
from companion.sky.cache import stock
from companion.sky.place import Place

HOUR = timedelta(hours=1)
WORTH_TELLING = 6 * HOUR  # by then the forecast models have run again


class Shortfall(Struct, frozen=True):
    """What the GM should hear of a place's real weather."""

    place: str
    fetched: datetime | None  # the forecast; None while there is no real weather at all
    hours_old: int | None
    cause: Message  # a clause without a full stop


def shortfall(app: App, db: Connection, place: Place) -> Shortfall | None:
    state = stock.status(db, place)
    cause = state.cause(app) or Message("It is being fetched")
    if state.fetched is None or (state.failing_since and not state.years):
        return Shortfall(place.short_name, None, None, cause)
    age = app.now() - state.fetched
    if age < WORTH_TELLING:
        return None
    return Shortfall(place.short_name, state.fetched, age // HOUR, cause)
