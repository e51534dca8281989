"""A desktop shortcut that does what `companion open` does, with no console."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import platformdirs

from companion.errors import CompanionError, system_cause
from companion.home import Home
from companion.processes import run_unseen
from companion.writing import write_text

TITLE = "Weather Companion"
_ICON = Path(__file__).parents[1] / "markup" / "static" / "icon.svg"
# The values come in variables, so that no folder's name is ever read as PowerShell.
_MAKE_LINK = (
    "$ErrorActionPreference = 'Stop'; "
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_FILE); "
    "$link.TargetPath = $env:LINK_PROGRAM; $link.Arguments = $env:LINK_ARGUMENTS; $link.Save()"
)


def make(home: Home, platform: str = sys.platform, python: str = sys.executable) -> Path:
    """Returns the shortcut. One that is there already is brought up to date."""
    desktop = platformdirs.user_desktop_path()
    words = ["-P", "-m", "companion", "open", "--no-console"]
    words += ["--home", str(home.data)] if os.environ.get("COMPANION_HOME") else []
    try:
        if platform == "win32":
            return _windows_link(desktop, PureWindowsPath(python).with_name("pythonw.exe"), words)
        if platform == "darwin":
            return _mac_application(desktop, [python, *words])
        return _desktop_entry(desktop, [python, *words])
    except OSError as error:
        raise CompanionError(
            "The shortcut could not be made ({cause}).", cause=system_cause(error)
        ) from None


def _windows_link(desktop: Path, program: PureWindowsPath, words: list[str]) -> Path:
    file = desktop / f"{TITLE}.lnk"
    values = {
        "LINK_FILE": str(file),
        "LINK_PROGRAM": str(program),
        "LINK_ARGUMENTS": subprocess.list2cmdline(words),
    }
    done = run_unseen(
        ["powershell", "-NoProfile", "-NonInteractive", "-Command", _MAKE_LINK],
        env=os.environ | values,
        stdin=subprocess.DEVNULL,
    )
    if done.returncode:
        raise CompanionError(
            "Windows would not make {file}; see that the folder can be written.", file=file
        )
    return file


def _mac_application(desktop: Path, command: list[str]) -> Path:
    """Makes an application whose script ends at once, since macOS will not start one that still
    runs.
    """
    application = desktop / f"{TITLE}.app"
    script = application / "Contents" / "MacOS" / "open"
    write_text(script, f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n")
    script.chmod(0o755)
    about = {
        "CFBundleExecutable": script.name,
        "CFBundleName": TITLE,
        "CFBundlePackageType": "APPL",
    }
    write_text(application / "Contents" / "Info.plist", plistlib.dumps(about).decode())
    return application


def _desktop_entry(desktop: Path, command: list[str]) -> Path:
    """Puts an entry in the menu of applications, and on the desktop where there is one."""
    line = " ".join(map(_entry_word, command))
    text = f"[Desktop Entry]\nType=Application\nName={TITLE}\nExec={line}\nIcon={_ICON}\n"
    folders = [platformdirs.user_data_path() / "applications"]
    folders += [desktop] if desktop.is_dir() else []
    for folder in folders:
        file = folder / "weather-companion.desktop"
        write_text(file, f"{text}Terminal=false\nCategories=Game;RolePlaying;\n")
        file.chmod(0o755)
    return file


def _entry_word(word: str) -> str:
    """Quoted for Exec, and then escaped once more as any value of the file is."""
    quoted = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
