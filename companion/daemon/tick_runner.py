"""Runs ticks, and keeps what lies between them: the log, the heartbeat and the daily backup."""

import os
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from threading import Event, Lock

from companion import __version__, locks
from companion.app import App
from companion.campaign.engine.unattended import date_in_doubt
from companion.daemon.tick import Job, Stopped, Tick, fetch_weather, make_checks, send_posts
from companion.errors import CompanionError
from companion.health import heartbeat
from companion.health.daemon_log import DaemonLog, sentence
from companion.health.heartbeat import Heartbeat
from companion.messages import Message
from companion.portability import daily_backups
from companion.publish.upkeep import Upkeep
from companion.settings import Settings
from companion.text import sentences

BEAT_EVERY = timedelta(minutes=1)  # less often than a tick, to spare a small server's flash
BACKUP_RETRY = timedelta(hours=1)


class TickRunner:
    def __init__(self, app: App, log: DaemonLog, *, resident: bool) -> None:
        """Sets up the ticks. Without `resident`, the process makes one tick and ends."""
        app.db  # noqa: B018  # a database that cannot be opened is refused now, in one sentence
        self.app, self.log = app, log
        self.pid = os.getpid() if resident else None
        self.stop = Event()
        self._settings: Settings | None = None  # the last good ones
        self._upkeep = Upkeep(log.write)
        self.jobs: tuple[Job, ...] = (
            fetch_weather,
            make_checks,
            send_posts,
            self.publish,
            self._back_up,
        )
        self._latest: dict[tuple[Job, ...], Tick] = {}
        self._reporting = Lock()
        self._beat: Heartbeat | None = None
        before = None if resident else heartbeat.read(app.home)
        self._standing = before.faults if before else ()
        self._warned: set[Message] = set()
        self._backup_failed: tuple[datetime, Message] | None = None

    def tick(self, *jobs: Job) -> Tick:
        """Runs these jobs, or all of them, in turn. Ticks of different jobs may run at once."""
        tick = Tick(self.app.afresh(), self.stop, self.log)
        with suppress(Stopped):
            with tick.guarded(), nullcontext() if self.pid else locks.ticking(self.app.home):
                self._read_settings(tick)
                self.app.db.revision()  # a newer version may have upgraded it
                for job in jobs or self.jobs:
                    job(tick)
            with self._reporting:
                self._latest[jobs] = tick
                self._report(tick)
        return tick

    def write_start_or_stop(self, *, stopped: bool) -> None:
        """Writes the heartbeat for the daemon's start or stop, which is outside any tick."""
        with suppress(OSError):
            heartbeat.write(
                self.app.home, Heartbeat(self.app.now(), __version__, self.pid, (), stopped)
            )

    def _read_settings(self, tick: Tick) -> None:
        try:
            self._settings = tick.app.settings
        except CompanionError as error:
            tick.app.settings = self._settings or Settings()
            # They may name a private server, so the public one is no stand-in.
            tick.app.offline |= self._settings is None
            meanwhile = Message("Until then, nothing is fetched.")
            if self._settings:
                meanwhile = Message("Until then, the last good settings serve.")
            tick.fault(sentences(error.message, meanwhile))

    def publish(self, tick: Tick) -> None:
        tick.end_if_stopped()
        with tick.guarded(Message("Publishing")):
            for words, campaign in self._upkeep.run(tick.app, tick.end_if_stopped):
                tick.fault(words, campaign)

    def _back_up(self, tick: Tick) -> None:
        if self.stop.is_set() or date_in_doubt(tick.app):
            return
        now, failed = self.app.now(), self._backup_failed
        if not failed or abs(now - failed[0]) >= BACKUP_RETRY:
            try:
                if path := daily_backups.make_daily(tick.app):
                    self.log.write(Message("Backed up to {path}.", path=path))
                self._backup_failed = None
            except Exception as error:
                self._backup_failed = now, sentence(error)
        if self._backup_failed:
            tick.fault(self._backup_failed[1], Message("Daily backup"))

    def _report(self, tick: Tick) -> None:
        if self.stop.is_set():
            return
        with tick.guarded(Message("Heartbeat")):
            self._write_beat(self._faults())
        warnings = {warning for latest in self._latest.values() for warning in latest.app.notices}
        self.log.write(*sorted(warnings - self._warned, key=str))
        self.log.changes(self._standing, self._faults())
        self._warned, self._standing = warnings, self._faults()

    def _faults(self) -> tuple[Message, ...]:
        """Gathers the faults of each job's latest tick."""
        return tuple(dict.fromkeys(each for tick in self._latest.values() for each in tick.faults))

    def _write_beat(self, faults: tuple[Message, ...]) -> None:
        last, beat = self._beat, Heartbeat(self.app.now(), __version__, self.pid, faults)
        if last and last.faults == faults and abs(beat.at - last.at) < BEAT_EVERY:
            return
        if self.pid or not locks.is_running(self.app.home):  # a running daemon speaks for itself
            heartbeat.write(self.app.home, beat)
            self._beat = beat
