"""Installing and removing the service. Each user has one, which serves one data folder."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Timer

from msgspec.structs import replace

from companion import locks
from companion.app import App
from companion.errors import CompanionError
from companion.health import heartbeat
from companion.health.daemon_log import last_line, log_file
from companion.home import Home
from companion.messages import Message
from companion.processes import run_unseen
from companion.remedy import Remedy
from companion.service import launchd, systemd, task_scheduler
from companion.service.model import Command, Service
from companion.text import sentences
from companion.writing import replacing

_SYSTEMS = {"linux": systemd.unit, "darwin": launchd.agent, "win32": task_scheduler.task}
_OTHERWISE = Message(
    "Have cron or Task Scheduler run `companion daemon once` every five minutes instead."
)
LAST_WORDS = 1.0  # seconds for the daemon's own web page to answer before the daemon is stopped
STOPPING = 25  # seconds for a daemon to end. launchd kills it after 20.
STARTING = 60  # seconds for its first heartbeat, which comes after any upgrade of the database
_LOOK = 0.25  # seconds between looks


def service_for(home: Home, platform: str = sys.platform, python: str = "") -> Service:
    """Gives what `install` would write and run, and changes nothing."""
    if platform not in _SYSTEMS:
        raise CompanionError(
            sentences(Message("This system has neither systemd nor launchd."), _OTHERWISE)
        )
    return _SYSTEMS[platform](python or sys.executable, _environment(home))


def installed(home: Home, platform: str = sys.platform) -> bool:
    """Tells whether there is a service for this data folder, whichever Python it names."""
    if platform not in _SYSTEMS:
        return False
    service = service_for(home, platform)
    text = service.present_text()
    if text is None:
        return False
    return service.home_text in text if service.home_text else "COMPANION_HOME" not in text


def install(app: App, platform: str = sys.platform) -> Service:
    """Starts or restarts the service, and returns once the new daemon's heartbeat is seen.

    If the system refuses, the service that was there is put back. If it agrees and no heartbeat
    comes, the new one stays, since the system goes on trying.
    """
    home, service = app.home, service_for(app.home, platform)
    ours = installed(home, platform)
    if ours and _is_the_daemon(home):
        return service  # it would not live to start itself again
    if not ours:
        _await_end(app)
    before = service.present_text()
    if before is not None:
        _try(service.disable + service.stop)
    try:
        _await_end(app)
        old_beat, old_line = heartbeat.read(home), last_line(home)
        _start(app, service, service.text)
    except CompanionError as error:
        _try(service.disable + service.stop)
        if before is None:
            service.file.unlink(missing_ok=True)
            raise
        try:
            _start(app, service, before)
        except CompanionError:
            lost = Message("The service that was there could not be started again either.")
            raise CompanionError(sentences(error.message, lost)) from None
        raise
    if not wait_for(app, lambda: heartbeat.live(home) not in (None, old_beat), STARTING):
        raise CompanionError(_not_started(home, service, old_line))
    return service


def uninstall(app: App, platform: str = sys.platform) -> Service:
    """Removes the service. It is stopped last, since its own web page may be the one that asks."""
    home, service = app.home, service_for(app.home, platform)
    if not service.file.exists():
        raise CompanionError(
            "There is no {file}, so there is nothing to uninstall.", file=service.file
        )
    ours = installed(home, platform)
    _try(service.disable)
    service.file.unlink()
    if ours and _is_the_daemon(home):
        Timer(LAST_WORDS, _stop, [service, home]).start()
    elif ours:
        _stop(service, home)
        if not _has_ended(app):
            raise CompanionError(
                "The service is removed, but the background program is still running; stop it "
                "where it was started, or restart the computer."
            )
    else:
        _try(service.stop)
    return service


def wait_for(app: App, seen: Callable[[], bool], seconds: float) -> bool:
    """Waits until `seen` is true, and returns whether that came in time."""
    for __ in range(round(seconds / _LOOK)):
        if seen():
            return True
        app.sleep(_LOOK)
    return seen()


def _start(app: App, service: Service, text: str) -> None:
    with replacing(service.file) as file:
        file.write(text.encode(service.encoding))
    for command in service.start:
        done = _run(command)
        for __ in range(STOPPING):
            if done.returncode in service.busy:
                app.sleep(1)
                done = _run(command)
        if done.returncode:
            raise CompanionError(
                "`{command}` failed ({cause}); fix that, or have cron or Task Scheduler run "
                "`companion daemon once` every five minutes.",
                command=" ".join(command),
                cause=" ".join(done.stderr.split())[:200].rstrip(".")
                or Message("status {status}", status=done.returncode),
            )


def _not_started(home: Home, service: Service, old_line: str) -> Message:
    silent = Message(
        "The service is installed, but the background program has given no sign of life in "
        "{seconds} seconds.",
        seconds=STARTING,
    )
    line = last_line(home)
    clue = Message("Its log, {log}, ends: {line}", log=log_file(home), line=line)
    later = Message(
        "The system goes on trying; see {status} to learn whether it has started.",
        status=Remedy.DAEMON_STATUS,
    )
    return sentences(silent, later, service.where_to_look if line == old_line else clue)


def _has_ended(app: App) -> bool:
    return wait_for(app, lambda: not locks.is_running(app.home), STOPPING)


def _await_end(app: App) -> None:
    """Refuses while a daemon lives on, since the service's own could not start beside it."""
    if _is_the_daemon(app.home) or not _has_ended(app):
        raise CompanionError(
            "The background program is already running, started in some other way, such as in a "
            "terminal; stop it there, and try again."
        )


def _stop(service: Service, home: Home) -> None:
    # Windows ends a task without warning, which the daemon's status would take for a crash.
    if (beat := heartbeat.read(home)) and beat.pid:
        heartbeat.write(home, replace(beat, stopped=True))
    _try(service.stop)


def _is_the_daemon(home: Home) -> bool:
    beat = heartbeat.read(home)
    return beat is not None and beat.pid == os.getpid() and locks.is_running(home)


def _environment(home: Home) -> dict[str, str]:
    """Gives this shell's variables that say where the campaigns are. A service inherits none."""
    own = {"COMPANION_HOME": str(home.data)} if os.environ.get("COMPANION_HOME") else {}
    names = ("COMPANION_OPEN_METEO_URL", *(() if own else ("XDG_DATA_HOME", "XDG_CONFIG_HOME")))
    return own | {name: os.environ[name] for name in names if os.environ.get(name)}


def _try(commands: Iterable[Command]) -> None:
    """Runs commands that may fail, such as one that stops what was not running."""
    for command in commands:
        with suppress(CompanionError):
            _run(command)


def _run(command: Command) -> subprocess.CompletedProcess[str]:
    try:
        return run_unseen(
            command,
            stdin=subprocess.DEVNULL,
            encoding="oem" if os.name == "nt" else None,  # the console's code page
            errors="replace",
        )
    except FileNotFoundError:
        raise CompanionError(
            sentences(Message("This system has no {program}.", program=command[0]), _OTHERWISE)
        ) from None
