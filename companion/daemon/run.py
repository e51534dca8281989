"""The resident daemon: a short tick on APScheduler, the web page if wanted, and a clean stop."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Lock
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
    app.progress = lambda task: nullcontext()
    gc.set_threshold(5000)  # commands put off collecting, which suits only a short life
    with suppress(KeyboardInterrupt), locks.as_daemon(app.home, refusal):
        if Daemon(app, Journal(app, echo)).run():
            # The process keeps its id, so a service manager sees no change.
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


class Daemon:
    def __init__(self, app: App, journal: Journal) -> None:
        self.app, self.journal = app, journal
        self.keeper = Keeper(replace(app, sleep=self._sleep), journal, resident=True)
        self.busy = Lock()
        self.web = ExitStack()
        self.serving: tuple[int, bool] | None = None

    def run(self) -> bool:
        """Returns whether a new process is to take over."""
        # It would warn of each tick that it skips while a long one runs.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        scheduler = BackgroundScheduler(timezone=UTC, executors={"default": ThreadPoolExecutor(1)})
        job = scheduler.add_job(self._tick, EveryTick(), misfire_grace_time=None)
        try:
            self.keeper.sign(stopped=False)
            self.journal.write(f"Started version {__version__} on {self.app.home.database}.")
            scheduler.start()
            while not self._is_to_be_renewed():
                self.app.sleep(WATCH)
                keep_time(job)
                self._keep_web_page()
        except KeyboardInterrupt:
            self._stop(scheduler)
            return False
        with self.busy:
            self.keeper.stop.set()
        self.web.close()
        self.keeper.app.close()
        self.journal.write("Starting afresh, to give back the memory of fitting normals.")
        return True

    def _is_to_be_renewed(self) -> bool:
        return os.name == "posix" and not self.busy.locked() and self.keeper.wants_renewal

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
                app.settings = settings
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
        self.keeper.app.close()
        self.busy.release()
        self.journal.write("Stopped.")


def keep_time(job: Any) -> None:
    """The scheduler waits for a time of day, which a clock set back puts far off."""
    now = datetime.now(UTC)
    if not now - TICK <= job.next_run_time <= now + TICK:
        job.modify(next_run_time=now)
