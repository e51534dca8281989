"""Runs ticks, and keeps what lies between them: the log, the heartbeat and the daily backup."""

import os
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Event

from companion import __version__
from companion.app import App
from companion.campaign import backups
from companion.daemon import heartbeat, locks
from companion.daemon.heartbeat import Heartbeat
from companion.daemon.journal import Journal, sentence
from companion.daemon.tick import Stopped, Tick
from companion.errors import CompanionError
from companion.settings import Settings

BEAT_EVERY = timedelta(minutes=1)  # less often than a tick, to spare a small server's flash
BACKUP_RETRY = timedelta(hours=1)


class Keeper:
    def __init__(self, app: App, journal: Journal, *, resident: bool) -> None:
        """Without `resident`, the process makes one tick and ends."""
        app.db  # noqa: B018  # a database that cannot be opened is refused now, in one sentence
        self.app, self.journal = app, journal
        self.pid = os.getpid() if resident else None
        self.stop = Event()
        self.settings: Settings | None = None  # the last good ones
        self.web_fault = ""
        self._beat: Heartbeat | None = None
        before = None if resident else heartbeat.read(app.home)
        self._standing = before.faults if before else ()
        self._warned: set[str] = set()
        self._backup_failed: tuple[datetime, str] | None = None

    def tick(self) -> Tick:
        tick = Tick(self.app.afresh(), self.stop, self.journal)
        with suppress(Stopped):
            with tick.guarded(), locks.ticking(self.app.home):
                self._read_settings(tick)
                self.app.db.revision()  # a newer version may have upgraded it
                tick.run()
                self._back_up(tick)
            self._report(tick)
        return tick

    @property
    def wants_renewal(self) -> bool:
        """Fitting normals, once a year, leaves 40 MB that only a new process gives back.

        Not while something is at fault, which could make every new process fit them again.
        """
        return "companion.sky.fit" in sys.modules and not self._standing

    def sign(self, *, stopped: bool) -> None:
        """A heartbeat for the daemon's start or stop, outside any tick."""
        with suppress(OSError):
            heartbeat.write(
                self.app.home, Heartbeat(self.app.now(), __version__, self.pid, (), stopped)
            )

    def _read_settings(self, tick: Tick) -> None:
        try:
            self.settings = tick.app.settings
        except CompanionError as error:
            tick.app.settings = self.settings or Settings()
            # They may name a private server, so the public one is no stand-in.
            tick.app.offline |= self.settings is None
            meanwhile = "the last good settings serve" if self.settings else "nothing is fetched"
            tick.fault(f"{error} Until then, {meanwhile}.")

    def _back_up(self, tick: Tick) -> None:
        if tick.date_in_doubt or self.stop.is_set():
            return
        now, failed = self.app.now(), self._backup_failed
        if not failed or abs(now - failed[0]) >= BACKUP_RETRY:
            try:
                if path := backups.make_daily(tick.app):
                    self.journal.write(f"Backed up to {path}.")
                self._backup_failed = None
            except Exception as error:
                self._backup_failed = now, sentence(error)
        if self._backup_failed:
            tick.fault(self._backup_failed[1], "Daily backup")

    def _report(self, tick: Tick) -> None:
        if self.stop.is_set():
            return
        if self.web_fault:
            tick.fault(self.web_fault, "Web page")
        with tick.guarded("Heartbeat"):
            self._write_beat(tick.faults)
        self.journal.write(*sorted(tick.warnings - self._warned))
        self.journal.changes(self._standing, tick.faults)
        self._warned, self._standing = tick.warnings, tick.faults

    def _write_beat(self, faults: tuple[str, ...]) -> None:
        last, beat = self._beat, Heartbeat(self.app.now(), __version__, self.pid, faults)
        if last and last.faults == faults and abs(beat.at - last.at) < BEAT_EVERY:
            return
        if self.pid or not locks.is_running(self.app.home):  # a running daemon speaks for itself
            heartbeat.write(self.app.home, beat)
            self._beat = beat
