"""A place's thirty years, day by day."""

from datetime import date

from companion.app import App
from companion.errors import CompanionError
from companion.messages import Message
from companion.sky.cache import stock
from companion.sky.climate.days import Days
from companion.sky.climate.normals import YEARS
from companion.sky.place import Place
from companion.store import sky as store


def past_years(app: App, place: Place) -> Days:
    """Gives the days that the place's normals come from. They are fetched only the first time."""
    today = place.date_at(app.now())
    span = date(today.year - YEARS, 1, 1), date(today.year - 1, 12, 31)
    with app.db.read() as db:
        is_stored = store.cache_state(db, place).archive_at is not None
    if not is_stored and not app.offline:
        from companion.sky.cache.fetch import Fetch

        Fetch(app, place, today, today, setting_up=True).run()
    with app.db.read() as db:
        if days := store.archive.get(db, place, *span):
            return days
        cause = stock.status(db, place).cause(app)
    raise CompanionError(
        "{cause}, so there is no climate for {place}; try again later, or choose a bundled land.",
        cause=cause or Message("Open-Meteo's archive sent almost no figures"),
        place=place.short_name,
    )
