"""Other programs, and parts of this one that run apart from it."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parents[1]  # a module run from here is of this copy of the package


def run_unseen(command: Sequence[str], **options: Any) -> subprocess.CompletedProcess[Any]:
    """Runs a program and captures its output. Windows opens no console for it."""
    return subprocess.run(command, capture_output=True, creationflags=_no_window(), **options)


def run_module(name: str, data: bytes, **options: Any) -> subprocess.CompletedProcess[bytes]:
    return run_unseen([sys.executable, "-m", name], cwd=_FOLDER, input=data, **options)


def start_module(name: str, *arguments: str) -> None:
    """Starts a module that outlives this process, and holds on to no terminal or pipe."""
    subprocess.Popen(
        [sys.executable, "-m", name, *arguments],
        cwd=_FOLDER,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=_no_window(),
    )


def _no_window() -> int:
    return getattr(subprocess, "CREATE_NO_WINDOW", 0)
