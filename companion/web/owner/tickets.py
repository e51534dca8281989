"""Links that lead once to the owner's.

A browser is started with one, since every user of the machine can read a program's arguments.
"""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from companion.home import Home
from companion.writing import write_text

LIFE = 300  # seconds, for a browser to start


def ticket_path(home: Home) -> str:
    """Makes a ticket, and gives the path of its link."""
    _clear_expired(home)
    ticket = secrets.token_urlsafe(16)
    write_text(_file(home, ticket), "")
    return f"/enter/{ticket}"


def redeem(home: Home, ticket: str) -> bool:
    _clear_expired(home)
    with suppress(FileNotFoundError):
        _file(home, ticket).unlink()
        return True
    return False


def _file(home: Home, ticket: str) -> Path:
    return home.data / f"{sha256(ticket.encode()).hexdigest()}.ticket"


def _clear_expired(home: Home) -> None:
    for file in home.data.glob("*.ticket"):
        with suppress(FileNotFoundError):  # it has just been used
            if abs(time.time() - file.stat().st_mtime) > LIFE:
                file.unlink()
