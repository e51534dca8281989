"""One daemon, and one tick, at a time. The system frees a lock when its process dies."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from companion.errors import CompanionError
from companion.home import Home

TICK_PATIENCE = 120  # seconds


def as_daemon(home: Home, refusal: str) -> AbstractContextManager[None]:
    # Long enough to outwait `is_running`, which takes the lock for a moment.
    return _held(home.data / "daemon.lock", 0.5, refusal)


def ticking(home: Home) -> AbstractContextManager[None]:
    refusal = "Another `companion daemon` has been busy for minutes; see `companion daemon status`."
    return _held(home.data / "tick.lock", TICK_PATIENCE, refusal)


def is_running(home: Home) -> bool:
    try:
        with FileLock(home.data / "daemon.lock", blocking=False):
            return False
    except Timeout:
        return True


@contextmanager
def _held(path: Path, seconds: float, refusal: str) -> Iterator[None]:
    lock = FileLock(path, timeout=seconds)
    try:
        lock.acquire()
    except Timeout:
        raise CompanionError(refusal) from None
    try:
        yield
    finally:
        lock.release()
