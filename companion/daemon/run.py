"""The resident daemon: its jobs on APScheduler, the web page, the bot, and a clean stop."""

import ctypes
import gc
import logging
import os
import platform
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Thread
from typing import Any

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.jobstores.memory import MemoryJobStore
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from companion import __version__, locks
from companion.app import App
from companion.daemon.bot_job import BotJob
from companion.daemon.tick import Job, Stopped, Tick, send_posts
from companion.daemon.tick_runner import TickRunner
from companion.health.daemon_log import DaemonLog
from companion.messages import Message
from companion.remedy import Remedy
from companion.web.running import Server

TICK = timedelta(seconds=15)
GRACE = 5.0  # seconds for the jobs to reach a place where they can stop
HANDOVER = 10  # seconds
_M_ARENA_MAX = -8  # an option of glibc's mallopt


class EveryTick(BaseTrigger):  # type: ignore[misc]
    """Fires a tick from now. APScheduler's own interval lists every run that a suspend missed."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + TICK if previous_fire_time else now


class SteadyJobs(MemoryJobStore):  # type: ignore[misc]
    """Makes a job due at once if the clock has been set back, which would put it far off."""

    def get_due_jobs(self, now: datetime) -> Any:
        for job in self.get_all_jobs():
            if job.next_run_time > now + TICK:
                job.modify(next_run_time=now)
        return super().get_due_jobs(now)


def run(app: App, echo: Callable[[str], None]) -> None:
    """Runs the daemon until Ctrl-C or SIGTERM."""
    refusal = Message(
        "A daemon is already running here; see {daemon_status}.", daemon_status=Remedy.DAEMON_STATUS
    )
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    app.progress = nullcontext
    gc.set_threshold(5000)  # commands put off collecting, which suits only a short life
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        # Each thread would keep a heap of its own. Sharing one saves a tenth of the memory.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    # APScheduler would warn of each run that it skips while a long one goes on.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    with suppress(KeyboardInterrupt), locks.as_daemon(app.home, refusal):
        Daemon(app, DaemonLog(app, echo)).run()


class Daemon:
    """Runs each job on a thread of its own, so that a slow fetch delays no check and no post."""

    def __init__(self, app: App, log: DaemonLog) -> None:
        self.app, self.log = app, log
        self.runner = TickRunner(replace(app, sleep=self._sleep), log, resident=True)
        self.bot = BotJob(app, log)
        self.jobs = (*self.runner.jobs, self._serve, self.bot.follow_token)
        self.threads = ThreadPoolExecutor(len(self.jobs))
        self.scheduler = BackgroundScheduler(
            timezone=UTC, executors={"default": self.threads}, jobstores={"default": SteadyJobs()}
        )
        self.web = ExitStack()
        self.serving: Server | None = None

    def run(self) -> None:
        for job in self.jobs:
            self.scheduler.add_job(
                self._tick, EveryTick(), [job], id=job.__name__, misfire_grace_time=None
            )
        try:
            self.runner.write_start_or_stop(stopped=False)
            self.log.write(
                Message(
                    "Started version {version} on {database}.",
                    version=__version__,
                    database=self.app.home.database,
                )
            )
            self.scheduler.start()
            while True:
                self.app.sleep(2)  # on Windows, Ctrl-C is noticed only between waits
        except KeyboardInterrupt:
            self._stop()

    def _tick(self, job: Job) -> None:
        if self.runner.tick(job).checks:
            self.scheduler.modify_job(send_posts.__name__, next_run_time=datetime.now(UTC))

    def _sleep(self, seconds: float) -> None:
        if self.runner.stop.wait(seconds):
            raise Stopped

    def _serve(self, tick: Tick) -> None:
        """Starts or stops the web page as the settings change, so that no restart is needed."""
        settings = tick.app.settings
        wanted = Server.of(settings) if settings.serve else None
        with tick.guarded(Message("Web page")):
            if wanted != self.serving:
                self.web.close()
                self.serving = None
            if wanted and not self.serving and self._is_given_up(wanted.port):
                from companion.web.server import serving

                app = self.app.afresh()
                app.settings = settings
                self.web.enter_context(serving(app))
                self.serving = wanted
                self.log.write(
                    Message(
                        "Serving the web page on port {serve_port}.", serve_port=settings.serve_port
                    )
                )

    def _is_given_up(self, port: int) -> bool:
        """Waits a little for a port, since `open` lets go of it only when it sees the daemon.

        While `serve` keeps it, the page is up, and a later tick takes over.
        """
        for _ in range(HANDOVER):
            if not locks.is_serving(self.app.home, port):
                return True
            self._sleep(1)
        return False

    def _stop(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once
        self.runner.stop.set()
        if self.scheduler.running:
            self.scheduler.pause()
        ending = Thread(target=self.threads.shutdown, daemon=True)
        ending.start()
        ending.join(GRACE)
        self.web.close()
        bot_ended = self.bot.stop()
        self.runner.write_start_or_stop(stopped=True)
        if ending.is_alive() or not bot_ended:
            self.log.write(Message("Stopped in the middle of a tick; the next start carries on."))
            os._exit(0)  # or Python would wait for the job's thread, and that for the network
        self.runner.app.close()
        self.log.write(Message("Stopped."))
