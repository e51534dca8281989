"""The owner's key. It is a file beside the database, so no backup, restore or export has it."""

import re
import secrets
from contextlib import suppress

from filelock import FileLock

from companion.home import Home
from companion.writing import write_text

_WHOLE = re.compile(rb"[\w-]{22}")


def owner_path(home: Home, renew: bool = False) -> str:
    """Gives the path of the owner's link, and makes its key if there is none."""
    home.data.mkdir(parents=True, exist_ok=True)
    with FileLock(home.data / "owner.lock"):  # a double click may start two at once
        key = None if renew else _stored(home)
        if key is None:
            key = secrets.token_urlsafe(16)
            write_text(home.data / "owner.key", key)
    return f"/owner/{key}/"


def opens(home: Home, key: str) -> bool:
    stored = _stored(home)
    return stored is not None and secrets.compare_digest(stored.encode(), key.encode())


def _stored(home: Home) -> str | None:
    with suppress(FileNotFoundError):
        if key := _WHOLE.fullmatch((home.data / "owner.key").read_bytes().strip()):
            return key[0].decode()
    return None
