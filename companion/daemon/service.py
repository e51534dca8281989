"""Has the system start the daemon: a systemd user unit, or a launchd agent."""

import os
import plistlib
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError
from companion.files import read_text, write_text
from companion.home import Home

UNIT = "weather-companion.service"
LABEL = "weather-companion.daemon"
_OTHERWISE = "have cron or Task Scheduler run `companion daemon once` every five minutes"

Command = tuple[str, ...]


class Service(NamedTuple):
    file: Path
    text: str
    start: tuple[Command, ...]
    stop: Command
    advice: str

    def replaces_another(self) -> bool:
        return self.file.exists() and read_text(self.file) != self.text


def service_for(home: Home, platform: str = sys.platform, python: str = sys.executable) -> Service:
    # With -P, a folder called companion in the working directory is not taken for the package.
    program = (python, "-P", "-m", "companion", "daemon", "run")
    if platform == "linux":
        return _systemd(program, _environment(home))
    if platform == "darwin":
        return _launchd(program, _environment(home))
    raise CompanionError(f"This system has neither systemd nor launchd; {_OTHERWISE}.")


def install(service: Service) -> None:
    """Also restarts it. If it cannot be started, the file that was there is put back."""
    before = read_text(service.file) if service.file.exists() else None
    if before is not None:
        _try(service.stop)
    write_text(service.file, service.text)
    try:
        for command in service.start:
            _run(command)
    except CompanionError:
        if before is None:
            _remove(service)
        else:
            write_text(service.file, before)
        raise


def uninstall(service: Service) -> None:
    if not service.file.exists():
        raise CompanionError(f"There is no {service.file}, so there is nothing to uninstall.")
    _remove(service)


def _remove(service: Service) -> None:
    _try(service.stop)
    service.file.unlink()


def _environment(home: Home) -> dict[str, str]:
    """What tells this shell where its campaigns are, which a service would not inherit."""
    own = {"COMPANION_HOME": str(home.data)} if os.environ.get("COMPANION_HOME") else {}
    names = ("COMPANION_OPEN_METEO_URL", *(() if own else ("XDG_DATA_HOME", "XDG_CONFIG_HOME")))
    return own | {name: os.environ[name] for name in names if os.environ.get(name)}


def _systemd(program: Command, environment: dict[str, str]) -> Service:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd/user"
    lines = (
        "[Unit]",
        "Description=Weather Companion",
        "",
        "[Service]",
        f"ExecStart={_quoted(program[0])} {' '.join(program[1:])}",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in environment.items()),
        "Restart=on-failure",
        "RestartSec=30",
        "",
        "[Install]",
        "WantedBy=default.target",
    )
    systemctl = ("systemctl", "--user")
    return Service(
        file=folder / UNIT,
        text="\n".join(lines) + "\n",
        start=((*systemctl, "daemon-reload"), (*systemctl, "enable", "--now", UNIT)),
        stop=(*systemctl, "disable", "--now", UNIT),
        advice="It runs while you are logged in. To run it from boot: loginctl enable-linger",
    )


def _quoted(word: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n", "\r": "\\r"}
    return f'"{word.translate(str.maketrans(escapes))}"'


def _launchd(program: Command, environment: dict[str, str]) -> Service:
    file, domain = Path.home() / "Library/LaunchAgents" / f"{LABEL}.plist", f"gui/{os.getuid()}"
    agent = {
        "Label": LABEL,
        "ProgramArguments": program,
        "EnvironmentVariables": environment,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": 30,
    }
    return Service(
        file=file,
        text=plistlib.dumps(agent).decode(),
        start=(("launchctl", "bootstrap", domain, str(file)),),
        stop=("launchctl", "bootout", domain, str(file)),
        advice="It runs while you are logged in, and catches up when the Mac wakes.",
    )


def _try(command: Command) -> None:
    with suppress(CompanionError):  # such as stopping what was not running
        _run(command)


def _run(command: Command) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise CompanionError(f"This system has no {command[0]}; {_OTHERWISE}.") from None
    if done.returncode:
        cause = " ".join(done.stderr.split())[:200].rstrip(".") or f"status {done.returncode}"
        raise CompanionError(f"`{' '.join(command)}` failed ({cause}); fix that, or {_OTHERWISE}.")
