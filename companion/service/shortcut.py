"""A desktop shortcut that does what `companion open` does, with no console."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import platformdirs

from companion.errors import CompanionError, system_cause
from companion.home import Home
from companion.writing import write_text

TITLE = "Weather Companion"
_ICON = Path(__file__).parents[1] / "markup" / "static" / "icon.svg"


def location(platform: str = sys.platform) -> Path:
    """Gives the shortcut's place: the desktop or, on a Linux that has none, the menu."""
    desktop = platformdirs.user_desktop_path()
    if platform == "win32":
        return desktop / f"{TITLE}.lnk"
    if platform == "darwin":
        return desktop / f"{TITLE}.app"
    return desktop / _menu_entry().name if desktop.is_dir() else _menu_entry()


def make(home: Home, platform: str = sys.platform, python: str = "") -> Path:
    """Makes or updates the shortcut, and returns its path once it is seen to be there."""
    file = location(platform)
    words = ["-P", "-m", "companion", "open", "--no-console"]
    words += ["--home", str(home.data)] if os.environ.get("COMPANION_HOME") else []
    try:
        _MAKERS.get(platform, _desktop_entry)(file, python or sys.executable, words)
        file.stat()
    except OSError as error:
        raise CompanionError(
            "The shortcut {file} could not be made ({cause}); see that its folder can be "
            "written, and that no virus scanner guards it.",
            file=file,
            cause=system_cause(error),
        ) from None
    return file


def _windows_link(file: Path, python: str, words: list[str]) -> None:
    if sys.platform == "win32":
        from companion.service import windows_link

        program = Path(python).with_name("pythonw.exe")
        icon = next(program.parent.glob("companion.ico"), program)  # the zip has one
        windows_link.write(file, program, subprocess.list2cmdline(words), icon)


def _mac_application(application: Path, python: str, words: list[str]) -> None:
    """Makes an application that ends at once, since macOS will not start one that still runs."""
    script = application / "Contents" / "MacOS" / "open"
    write_text(script, f"#!/bin/sh\nnohup {shlex.join([python, *words])} >/dev/null 2>&1 &\n")
    script.chmod(0o755)
    about = {
        "CFBundleExecutable": script.name,
        "CFBundleName": TITLE,
        "CFBundlePackageType": "APPL",
        # Without this, Apple silicon takes a script for an Intel program, and asks for Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    write_text(application / "Contents" / "Info.plist", plistlib.dumps(about).decode())
    os.utime(application)  # macOS keeps what it knows of an application until its date changes


def _desktop_entry(file: Path, python: str, words: list[str]) -> None:
    """Writes the entry, and the same in the menu of applications."""
    line = " ".join(map(_entry_word, [python, *words]))
    text = f"[Desktop Entry]\nType=Application\nName={TITLE}\nExec={line}\nIcon={_ICON}\n"
    for each in {file, _menu_entry()}:
        write_text(each, f"{text}Terminal=false\nCategories=Game;RolePlaying;\n")
        each.chmod(0o755)


_MAKERS = {"win32": _windows_link, "darwin": _mac_application}


def _menu_entry() -> Path:
    return platformdirs.user_data_path() / "applications" / "weather-companion.desktop"


def _entry_word(word: str) -> str:
    """Quotes a word for Exec, and then escapes it once more, as for any value in the file."""
    quoted = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
