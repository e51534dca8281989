"""The resident daemon: a short tick on APScheduler, the web page if wanted, and a clean stop."""

import gc
import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from threading import Event, Lock
from typing import Any

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from companion import __version__
from companion.app import App
from companion.daemon import locks
from companion.daemon.journal import Journal, sentence
from companion.daemon.keeper import Keeper
from companion.daemon.tick import Stopped

TICK = timedelta(seconds=15)
WATCH = 2.0  # seconds between looks at the scheduler and the web page's settings
GRACE = 5.0  # seconds for a tick to reach a place where it can stop


class EveryTick(BaseTrigger):  # type: ignore[misc]
    """Counts from now. APScheduler's own interval would list every run that a suspend missed."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + TICK if previous_fire_time else now


def run(app: App, echo: Callable[[str], None]) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    refusal = "A daemon is already running here; see `companion daemon status`."
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    gc.set_threshold(5000)  # commands put off collecting, which suits only a short life
    with suppress(KeyboardInterrupt), locks.as_daemon(app.home, refusal):
        Daemon(app, Journal(app, echo)).run()


class Daemon:
    def __init__(self, app: App, journal: Journal) -> None:
        self.app, self.journal = app, journal
        self.keeper = Keeper(app, journal, resident=True)
        self.busy = Lock()
        self.web = ExitStack()
        self.serving: tuple[int, bool] | None = None
        app.sleep, app.progress = self._sleep, App.progress

    def run(self) -> None:
        # It would warn of each tick that it skips while a long one runs.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        scheduler = BackgroundScheduler(timezone=UTC, executors={"default": ThreadPoolExecutor(1)})
        job = scheduler.add_job(self._tick, EveryTick(), misfire_grace_time=None)
        self.journal.write(f"Started Weather Companion {__version__} on {self.app.home.database}.")
        try:
            self.keeper.sign(stopped=False)
            scheduler.start()
            while True:
                Event().wait(WATCH)  # time.sleep fails under some builds of libfaketime
                keep_time(job)
                self._keep_web_page()
        except KeyboardInterrupt:
            self._stop(scheduler)

    def _tick(self) -> None:
        with self.busy:
            self.keeper.tick()

    def _sleep(self, seconds: float) -> None:
        if self.keeper.stop.wait(seconds):
            raise Stopped

    def _keep_web_page(self) -> None:
        """Follows the settings, so that a change needs no restart."""
        settings = self.keeper.settings
        wanted = (settings.serve_port, settings.serve_lan) if settings and settings.serve else None
        try:
            if wanted != self.serving:
                self.web.close()
                self.serving = None
            if settings and wanted and not self.serving:
                from companion.web.server import serving

                app = self.app.afresh()
                app.settings, app.sleep = settings, time.sleep
                self.web.enter_context(serving(app))
                self.serving = wanted
                self.journal.write(f"Serving the web page on port {settings.serve_port}.")
            self.keeper.web_fault = ""
        except Exception as error:
            self.keeper.web_fault = sentence(error)

    def _stop(self, scheduler: BackgroundScheduler) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once
        self.keeper.stop.set()
        if scheduler.running:
            scheduler.shutdown(wait=False)
        self.web.close()
        idle = self.busy.acquire(timeout=GRACE)
        self.keeper.sign(stopped=True)
        if not idle:
            self.journal.write("Stopped in the middle of a tick; the next start carries on.")
            os._exit(0)  # or Python would wait for the tick's thread, and that for the network
        self.busy.release()
        self.journal.write("Stopped.")


def keep_time(job: Any) -> None:
    """The scheduler waits for a time of day, which a clock set back puts far off."""
    now = datetime.now(UTC)
    if not now - TICK <= job.next_run_time <= now + TICK:
        job.modify(next_run_time=now)
