"""Checks what the service sent, and stores it whole together with all that follows from it."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta

from sqlalchemy import Connection

from companion.app import App
from companion.messages import Message
from companion.sky.cache.fit_process import fit_apart
from companion.sky.cache.needs import ARCHIVE_OVERLAP, Feed, reach
from companion.sky.climate.days import Days, dates, measure_gap
from companion.sky.climate.normals import YEARS
from companion.sky.openmeteo.client import PAST_DAYS
from companion.sky.openmeteo.errors import FetchError
from companion.sky.place import Place
from companion.store import sky as store

LEAST_FILLED = 0.1  # of the days asked for; a short series is fine, an empty reply is not
MOST_HOLE_WEEKS = 8  # between two requests for a hole, each of which may be a long download


def take_forecast(app: App, place: Place, days: Days) -> None:
    now = app.now()
    if place.date_at(now) not in days:
        raise FetchError(Message("Open-Meteo has no forecast for {date}", date=place.date_at(now)))
    with app.db.write() as db:
        store.forecast.add(db, place, days)
        store.change_state(db, place, forecast_at=now, forecast_from=min(days), silent_at=None)
        _measure_gap(db, place)
        store.end_failure(db, place, Feed.FORECAST)


def take_dust(app: App, place: Place, peaks: Mapping[date, float]) -> None:
    if not peaks:
        raise FetchError(Message("Open-Meteo sent no figures"))
    with app.db.write() as db:
        store.dust.add(db, place, peaks)
        store.end_failure(db, place, Feed.DUST)


def take_archive(app: App, place: Place, days: Days, first: date, last: date) -> None:
    asked, year = dates(first, last), place.date_at(app.now()).year
    days = {day: days[day] for day in asked if day in days}
    if len(days) < LEAST_FILLED * len(asked):
        raise FetchError(Message("Open-Meteo's archive sent almost no figures"))
    fitted = None
    if first.year < year:
        with app.db.read() as db:
            stored = store.archive.years.packed(db, place, range(year - YEARS, year))
        fitted = fit_apart(stored.values(), days, year)
    with app.db.write() as db:
        store.archive.add(db, place, days)
        if fitted:
            normals, pools = fitted
            store.normals.put(db, place, {0: normals})
            store.pools.put_packed(db, place, dict(enumerate(pools)))
            store.change_state(db, place, years=normals.years)
        _note_hole(db, place, days, first, last, app.now())
        store.change_state(db, place, archive_at=app.now(), archive_through=last)
        _measure_gap(db, place)
        for feed in (Feed.HISTORY, Feed.TOP_UP):
            store.end_failure(db, place, feed)


def _first_hole(days: Days, first: date, last: date) -> date | None:
    """Finds the first missing day, but not among the newest, which the next request covers."""
    settled = dates(first, last - ARCHIVE_OVERLAP)
    return next((day for day in settled if day not in days or not days[day].is_whole), None)


def _note_hole(
    db: Connection, place: Place, days: Days, first: date, last: date, now: datetime
) -> None:
    """Notes when to ask for a hole again, less and less often, since the archive gets mended."""
    cached, (earliest, _) = store.cache_state(db, place), reach(place.date_at(now))
    if cached.hole_from and max(cached.hole_from, earliest) < first:
        return  # an earlier hole is still open, and its request will take in this one
    hole = _first_hole(days, first, last)
    if hole is None:
        weeks = 0
    elif hole == earliest and not _first_hole(days, min(days), last):  # a record that starts late
        weeks = MOST_HOLE_WEEKS
    else:
        weeks = min(2 * cached.hole_weeks or 1, MOST_HOLE_WEEKS)
    retry = now + timedelta(weeks=weeks)
    store.change_state(db, place, hole_from=hole, hole_weeks=weeks, hole_retry=retry)


def _measure_gap(db: Connection, place: Place) -> None:
    """Measures the models' gap on past days only, since later ones are only guesses."""
    cached = store.cache_state(db, place)
    if cached.forecast_at:
        today = place.date_at(cached.forecast_at)
        span = db, place, today - timedelta(PAST_DAYS), today
        gap = measure_gap(store.forecast.get(*span), store.archive.get(*span), cached.gap)
        store.change_state(db, place, gap=gap)
