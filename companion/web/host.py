"""Serves the pages for `companion open`, and gives way to the daemon whenever that will."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace

from msgspec import structs

from companion import locks
from companion.app import App
from companion.errors import CompanionError
from companion.health.status import pulse
from companion.messages import Message
from companion.portability import daily_backups
from companion.service import zip_copy
from companion.settings import Settings
from companion.web.running import HOSTING, STOP, Server, running_server

LOOK = 0.2  # seconds between looks
STANDBY_LOOK = 1.0
DAEMON_PATIENCE = 40  # seconds for a daemon to serve, which it tries every 15
SPARE_PORTS = 10
HOUR = 3600


class Host:
    def __init__(self, app: App) -> None:
        self.app = app
        self.web = ExitStack()
        self.serving: Server | None = None  # as the settings asked, whichever port was free
        self.on_usual_port = False
        self.last_served = time.monotonic()

    def run(self, ready: Callable[[Server], None]) -> None:
        """Calls `ready` once some server is up.

        Returns when its pages say to stop, or when another unpacked zip has taken over.
        """
        STOP.clear()
        copy = zip_copy.in_use(self.app.home)
        try:
            while not (server := running_server(self.app)):
                self._follow(self.app.settings)
                STOP.wait(LOOK)
            ready(server)
            next_backup = time.monotonic()
            while not STOP.wait(LOOK if self.serving else STANDBY_LOOK):
                if zip_copy.in_use(self.app.home) not in (copy, None):
                    break
                with suppress(CompanionError):  # settings that are being edited, or no free port
                    self._follow(replace(self.app).settings)
                if time.monotonic() > next_backup:
                    self._back_up()
                    next_backup = time.monotonic() + HOUR
        finally:
            self._let_go()

    def _follow(self, settings: Settings) -> None:
        now = time.monotonic()
        # By its heartbeat, since a restore takes the daemon's lock too.
        daemon_will = settings.serve and pulse(self.app).pid is not None
        if not daemon_will:
            self.last_served = now
        leave_it = daemon_will and now - self.last_served < DAEMON_PATIENCE
        in_its_way = leave_it and self.on_usual_port
        if self.serving and (in_its_way or self.serving != Server.of(settings)):
            self._let_go()
        if not self.serving and running_server(self.app):
            self.last_served = now
        elif not self.serving and not leave_it:
            self._serve(settings)

    def _serve(self, settings: Settings) -> None:
        """Serves on the next free port, since someone with no terminal could not choose one."""
        from companion.web.server import serving

        ports = range(settings.serve_port, min(settings.serve_port + SPARE_PORTS, 65536))
        for port in ports:
            app = replace(self.app)
            app.settings = structs.replace(settings, serve_port=port)
            try:
                self.web.enter_context(serving(app))
            except locks.Busy:  # a second `open` got there first
                return
            except CompanionError:
                if running_server(self.app):
                    return
                if port == ports[-1]:
                    raise
            else:
                self.web.callback(app.close)
                self.serving = Server.of(settings)
                self.on_usual_port = port == settings.serve_port
                if not self.on_usual_port:
                    self.app.notice(
                        Message(
                            "Port {serve_port} is taken, so this is on {port} for now.",
                            serve_port=settings.serve_port,
                            port=port,
                        )
                    )
                HOSTING.set()
                return

    def _back_up(self) -> None:
        with suppress(CompanionError):  # the pages tell of a database that cannot be opened
            daily_backups.after_command(self.app.afresh())

    def _let_go(self) -> None:
        self.web.close()
        HOSTING.clear()
        self.serving = None
