"""Fetches what one place lacks, and decides how long each request may take."""

import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial
from typing import TypeVar

from filelock import FileLock, Timeout

from companion.app import App
from companion.messages import Message, plural
from companion.model.sky import FeedFailure
from companion.real_calendar import full_date
from companion.sky.cache import back_off, intake
from companion.sky.cache.back_off import GRACE, MINUTE
from companion.sky.cache.needs import Feed, Needs, holds
from companion.sky.cache.service import DOWNLOAD, open_meteo, visibly
from companion.sky.openmeteo.errors import FetchError, NoAnswer
from companion.sky.place import Place
from companion.store import sky as store

T = TypeVar("T")


class Fetch:
    def __init__(
        self, app: App, place: Place, first: date, last: date, setting_up: bool = False
    ) -> None:
        self.app, self.place, self.span, self.setting_up = app, place, (first, last), setting_up
        self.service = open_meteo(app)
        self.forecast_took = 0.0  # seconds

    def run(self) -> None:
        """Fetches, one process at a time as the service asks. One that waited may find it done."""
        self.app.readings.clear()
        lock = FileLock(self.app.db.path.with_name("open-meteo.lock"), thread_local=False)
        take_turn = partial(lock.acquire, timeout=self.app.patience)
        try:
            with visibly(self.app, Message("Waiting for another command's fetch"), take_turn):
                for feed in self._needs().feeds():
                    if not self._attempt(feed) and feed is Feed.FORECAST:
                        break
        except Timeout:
            for feed in self._needs().feeds()[:1]:
                busy = FetchError(Message("Another command is busy with Open-Meteo"))
                self._failed(feed, busy, self.app.now())

    def _needs(self) -> Needs:
        with self.app.db.read() as db:
            needs = Needs.of(db, self.place, *self.span, self.app.now())
        return needs._replace(failures={}) if self.setting_up else needs

    def _attempt(self, feed: Feed) -> bool:
        with self.app.db.read() as db:
            failures = store.failures_everywhere(db, feed)
        known = next((failure for failure in failures if holds(failure, self.app.now())), None)
        if known and not self.setting_up:
            self._failed(feed, FetchError(known.cause), known.retry)
            return False
        try:
            if feed is Feed.FORECAST:
                self._fetch_forecast()
            elif feed is Feed.DUST:
                self._fetch_dust()
            else:
                self._fetch_archive()
        except FetchError as error:
            limited = error.window >= MINUTE
            retry = back_off.end_of_limit(error.window, self.app.now()) if limited else None
            self._failed(feed, error, retry)
            return False
        return True

    def _fetch_forecast(self) -> None:
        app, place, began = self.app, self.place, time.monotonic()
        ask = partial(self.service.forecast, place, app.patience)
        task = Message("Fetching the forecast for {place}", place=place.short_name)
        try:
            days = self._outlasting_limit(task, ask) if self.setting_up else visibly(app, task, ask)
        except NoAnswer:
            with app.db.write() as db:
                store.change_state(db, place, silent_at=app.now())
            raise
        self.forecast_took = time.monotonic() - began
        intake.take_forecast(app, place, days)

    def _fetch_dust(self) -> None:
        """Fetches the dust.

        It matters least, so it gets little more time than the forecast took.
        """
        app, place = self.app, self.place
        seconds = min(app.brief_wait + 2 * self.forecast_took, app.patience)
        ask = partial(self.service.dust, place, seconds)
        task = Message("Fetching the dust in {place}", place=place.short_name)
        intake.take_dust(app, place, visibly(app, task, ask))

    def _fetch_archive(self) -> None:
        app, place, needs = self.app, self.place, self._needs()
        if not needs.archive_feed():
            return  # the forecast has just covered the dates that were missing
        first, last = needs.archive_span()
        ask = partial(self.service.archive, place, first, last)
        task = Message(
            "Fetching the weather in {place} since {date}",
            place=place.short_name,
            date=full_date(first),
        )
        if needs.is_long():
            days = self._outlasting_limit(task, partial(ask, DOWNLOAD))
        else:
            days = visibly(app, task, partial(ask, app.patience))
        intake.take_archive(app, place, days, first, last)

    def _outlasting_limit(self, task: Message, ask: Callable[[], T]) -> T:
        """Waits for a short limit to end, then for the rest of it in case our clock is off."""
        waited = timedelta()
        while True:
            try:
                with self.app.progress(task):
                    return ask()
            except FetchError as error:
                if not error.window or error.window > MINUTE or waited > error.window:
                    raise
                now = self.app.now()
                rest = error.window + GRACE - waited
                pause = rest if waited else back_off.end_of_limit(error.window, now) - now
                waiting = plural(
                    "{cause}; waiting {count} second",
                    "{cause}; waiting {count} seconds",
                    pause.seconds,
                )
                with self.app.progress(waiting.given(cause=error.message)):
                    self.app.sleep(pause.total_seconds())
                waited += pause

    def _failed(self, feed: Feed, error: FetchError, retry: datetime | None) -> None:
        place, now, access = self.place, self.app.now(), self.app.access
        with self.app.db.write() as db:
            since = back_off.outage_start(store.failures_at(db, place).get(feed), now)
            retry = retry or back_off.next_try(feed, since, now)
            store.save_failure(
                db, FeedFailure(place.key, feed, since, now, retry, error.message, error.everywhere)
            )
            store.change_state(db, place, failed_with=access)
