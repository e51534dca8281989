"""Keeps each place's real weather in stock, and reads dates from it."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from companion.app import App, Waiting
from companion.messages import Message
from companion.sky.cache.back_off import worth_a_full_wait
from companion.sky.cache.needs import VITAL, Feed, Needs
from companion.sky.climate.normals import FEWEST_YEARS, pool_number
from companion.sky.climate.reading import Reading, Tuning
from companion.sky.openmeteo.errors import blames_the_key
from companion.sky.place import Place
from companion.store import sky as store

_FOR_FEED: dict[str, Message] = {
    Feed.TOP_UP: Message("{cause}, for the top-up"),
    Feed.DUST: Message("{cause}, for the dust"),
}

EARLIEST = date(1940, 1, 1)  # the archive's first day
WATCHED = 1.5  # times a page's brief wait, since what a command or an order rolls stays so
QUICK_YEARS = 10  # of eclipses, which take about half a second


class CacheStatus(Struct, frozen=True):
    fetched: datetime | None  # the forecast
    years: int  # of normals; 0 before they arrive
    error: Message | None  # a clause without a full stop
    failing_since: datetime | None  # of the feeds that a reading cannot do without
    retry: datetime | None
    lasting: bool  # whether only the user can end the error, which then says how

    def cause(self, app: App) -> Message | None:
        """Says why real weather is missing, if anything has stopped it."""
        return Message("Nothing is fetched offline") if app.offline else self.error


def set_up(app: App, place: Place) -> None:
    """Fetches all that a new place needs. What fails now comes later, through `refresh`."""
    today = place.date_at(app.now())
    with app.db.read() as db:
        known = Needs.of(db, place, today, today, app.now()).stock_will_do()
    if known:
        refresh(app, [place], today, today)
    elif not app.offline:
        from companion.sky.cache.fetch import Fetch

        Fetch(app, place, today, today, setting_up=True).run()
    with app.db.read() as db:
        needs, state = Needs.of(db, place, today, today, app.now()), status(db, place)
    _add_eclipses(app, place, needs.eclipse_years())
    if state.lasting and not app.offline:
        app.notice(Message("{cause}.", cause=state.error))
    elif needs.cached.archive_at is None:
        app.notice(
            Message(
                "{cause}; real weather for {place} will follow by itself.",
                cause=state.cause(app),
                place=place.short_name,
            )
        )
    elif state.years < FEWEST_YEARS:
        app.notice(
            Message(
                "{place} has too few years on record to tell what is normal there.",
                place=place.short_name,
            )
        )


def refresh(app: App, places: Sequence[Place], first: date, last: date) -> None:
    """Makes sure that these dates can be read, as far as the service and the wait allow."""
    every = [_needs(app, place, first, last) for place in places]
    if not app.offline and (lacking := [needs for needs in every if needs.feeds()]):
        _fetch(app, lacking, first, last)
    for needs in every:
        _add_eclipses(app, needs.place, needs.eclipse_years())


def _needs(app: App, place: Place, first: date, last: date) -> Needs:
    with app.db.read() as db:
        needs = Needs.of(db, place, first, last, app.now())
    if app.offline or not needs.failures or needs.cached.failed_with == app.access:
        return needs
    with app.db.write() as db:  # a corrected key or address need not wait out the back-off
        store.forget_failures(db)
    return needs._replace(failures={})


def _fetch(app: App, lacking: list[Needs], first: date, last: date) -> None:
    """Decides how long the caller waits. The fetch itself always gets its full time."""
    from companion.sky.cache.unhurried import Request, fetch_until, fetch_within

    request = Request([needs.place for needs in lacking], first, last)
    if app.waiting is Waiting.UNSEEN:
        request.fetch(app)
    elif app.waiting is Waiting.BRIEFLY:
        fetch_within(app, request, app.brief_wait)
    elif not any(map(worth_a_full_wait, lacking)):
        fetch_within(app, request, WATCHED * app.brief_wait)
    elif app.deadline is not None:
        fetch_until(app, request, app.deadline)
    else:
        request.fetch(app)


def _add_eclipses(app: App, place: Place, years: set[int]) -> None:
    if not years:
        return
    from companion.sky.eclipses import eclipses

    is_slow = len(years) > QUICK_YEARS
    with app.progress(Message("Working out eclipses")) if is_slow else nullcontext():
        found = {day: reason for year in years for day, reason in eclipses(place, year).items()}
    with app.db.write() as db:
        store.eclipses.add(db, place, found)
        years |= store.cache_state(db, place).eclipse_years
        store.change_state(db, place, eclipse_years=frozenset(years))


def readings(
    db: Connection, place: Place, first: date, last: date, tuning: Tuning
) -> dict[date, Reading]:
    """Gives the readings that are in stock, oldest first. Dates without data are absent."""
    from companion.sky.climate.reader import LOOK_BACK, Observed, SkyReader

    normals = store.normals.get(db, place, [0]).get(0)
    if normals is None:
        return {}
    span = db, place, max(first, EARLIEST) - LOOK_BACK, last
    cached = store.cache_state(db, place)
    seen = Observed(
        archive=store.archive.get(*span),
        forecast=store.forecast.get(*span),
        gap=cached.gap,
        dust=store.dust.get(*span),
        eclipses=store.eclipses.get(*span),
    )
    wanted = sorted(day for day in {*seen.archive, *seen.forecast} if day >= first)
    pools = store.pools.get(db, place, map(pool_number, wanted))
    found = SkyReader(normals, pools, seen, tuning).read(wanted)
    fetched = place.date_at(cached.forecast_at) if cached.forecast_at else last
    for day, reading in found.items():
        if day > fetched and day not in seen.archive:
            found[day] = replace(reading, days_ahead=(day - fetched).days)
    return found


def shared_readings(
    app: App, db: Connection, place: Place, first: date, last: date, tuning: Tuning
) -> dict[date, Reading]:
    """Gives the readings, worked out once for all campaigns unless a date is missing."""
    key = place.key, first, last, tuning
    found = app.readings.get(key) or readings(db, place, first, last, tuning)
    if len(found) > (last - first).days:
        app.readings[key] = found
    return found


def status(db: Connection, place: Place) -> CacheStatus:
    cached, failures = store.cache_state(db, place), store.failures_at(db, place)
    vital = [failures[feed] for feed in VITAL if feed in failures]
    latest = max(vital or failures.values(), key=lambda failure: failure.latest, default=None)
    error = latest.cause if latest else None
    lasting = error is not None and blames_the_key(error)
    if latest and not (vital or lasting):
        error = _FOR_FEED[latest.feed].given(cause=error)
    return CacheStatus(
        fetched=cached.forecast_at,
        years=cached.years,
        error=error,
        failing_since=min((failure.since for failure in vital), default=None),
        retry=latest and latest.retry,
        lasting=lasting,
    )
