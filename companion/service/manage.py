"""Installing and removing the service. Each user has one, which serves one data folder."""

import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from threading import Timer

from msgspec.structs import replace

from companion import locks
from companion.errors import CompanionError
from companion.health import heartbeat
from companion.home import Home
from companion.messages import Message
from companion.processes import run_unseen
from companion.service import launchd, systemd, task_scheduler
from companion.service.model import Command, Service
from companion.text import sentences
from companion.writing import replacing

_SYSTEMS = {"linux": systemd.unit, "darwin": launchd.agent, "win32": task_scheduler.task}
_OTHERWISE = Message(
    "Have cron or Task Scheduler run `companion daemon once` every five minutes instead."
)
LAST_WORDS = 1.0  # seconds for the daemon's own web page to answer before the daemon is stopped


def service_for(home: Home, platform: str = sys.platform, python: str = sys.executable) -> Service:
    """What `install` would write and run. It changes nothing."""
    if platform not in _SYSTEMS:
        raise CompanionError(
            sentences(Message("This system has neither systemd nor launchd."), _OTHERWISE)
        )
    return _SYSTEMS[platform](python, _environment(home))


def installed(home: Home, platform: str = sys.platform) -> bool:
    """Whether there is a service for this data folder, whichever Python it names."""
    if platform not in _SYSTEMS:
        return False
    service = service_for(home, platform)
    text = service.present_text()
    if text is None:
        return False
    return service.home_text in text if service.home_text else "COMPANION_HOME" not in text


def install(home: Home, platform: str = sys.platform) -> Service:
    """Starts or restarts it. If it cannot be started, the service that was there is put back."""
    service = service_for(home, platform)
    if installed(home, platform) and _is_the_daemon(home):
        return service  # it would not live to start itself again
    before = service.present_text()
    if before is not None:
        _try(service.disable + service.stop)
    _write(service, service.text)
    try:
        for command in service.start:
            _run(command)
    except CompanionError:
        _try(service.disable + service.stop)
        if before is None:
            service.file.unlink()
        else:
            _write(service, before)
            _try(service.start)
        raise
    return service


def uninstall(home: Home, platform: str = sys.platform) -> Service:
    """The stop comes last, since the daemon's own web page may be the one that asks."""
    service = service_for(home, platform)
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
    else:
        _try(service.stop)
    return service


def _stop(service: Service, home: Home) -> None:
    # Windows ends a task without warning, which the daemon's status would take for a crash.
    if (beat := heartbeat.read(home)) and beat.pid:
        heartbeat.write(home, replace(beat, stopped=True))
    _try(service.stop)


def _is_the_daemon(home: Home) -> bool:
    beat = heartbeat.read(home)
    return beat is not None and beat.pid == os.getpid() and locks.is_running(home)


def _environment(home: Home) -> dict[str, str]:
    """What tells this shell where its campaigns are, which a service would not inherit."""
    own = {"COMPANION_HOME": str(home.data)} if os.environ.get("COMPANION_HOME") else {}
    names = ("COMPANION_OPEN_METEO_URL", *(() if own else ("XDG_DATA_HOME", "XDG_CONFIG_HOME")))
    return own | {name: os.environ[name] for name in names if os.environ.get(name)}


def _write(service: Service, text: str) -> None:
    with replacing(service.file) as file:
        file.write(text.encode(service.encoding))


def _try(commands: Iterable[Command]) -> None:
    for command in commands:
        with suppress(CompanionError):  # such as stopping what was not running
            _run(command)


def _run(command: Command) -> None:
    try:
        done = run_unseen(
            command,
            stdin=subprocess.DEVNULL,
            encoding="oem" if os.name == "nt" else None,  # the console's code page
            errors="replace",
        )
    except FileNotFoundError:
        raise CompanionError(
            sentences(Message("This system has no {program}.", program=command[0]), _OTHERWISE)
        ) from None
    if done.returncode:
        cause = " ".join(done.stderr.split())[:200].rstrip(".") or Message(
            "status {status}", status=done.returncode
        )
        raise CompanionError(
            "`{command}` failed ({cause}); fix that, or have cron or Task Scheduler run "
            "`companion daemon once` every five minutes.",
            command=" ".join(command),
            cause=cause,
        )
