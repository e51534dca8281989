"""Work that one process does at a time. The system frees a lock when its process dies."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from companion.errors import CompanionError
from companion.home import Home
from companion.messages import Message
from companion.remedy import Remedy

TICK_PATIENCE = 120  # seconds


class Busy(CompanionError):
    """Another process holds the lock."""


def as_daemon(home: Home, refusal: Message) -> AbstractContextManager[None]:
    # Long enough to outwait `is_running`, which takes the lock for a moment.
    return _held(home.data / "daemon.lock", 0.5, refusal)


def ticking(home: Home) -> AbstractContextManager[None]:
    refusal = Message(
        "The background program has been busy for minutes; see {status}.",
        status=Remedy.DAEMON_STATUS,
    )
    return _held(home.data / "tick.lock", TICK_PATIENCE, refusal)


def sending(home: Home, seconds: float) -> AbstractContextManager[None]:
    refusal = Message("Weather Companion is busy sending; try again in a minute.")
    return _held(home.data / "delivery.lock", seconds, refusal)


def is_running(home: Home) -> bool:
    return _is_held(home.data / "daemon.lock")


def as_server(home: Home, port: int, refusal: Message) -> AbstractContextManager[None]:
    return _held(home.data / f"server-{port}.lock", 0.5, refusal)


def is_serving(home: Home, port: int) -> bool:
    return _is_held(home.data / f"server-{port}.lock")


def _is_held(path: Path) -> bool:
    """Finds out by taking it. Two that asked at once would each take the other for its holder."""
    with FileLock(path.with_name("asking.lock")):
        try:
            with FileLock(path, blocking=False):
                return False
        except Timeout:
            return True


@contextmanager
def _held(path: Path, seconds: float, refusal: Message) -> Iterator[None]:
    lock = FileLock(path, timeout=seconds, thread_local=False)  # another thread may release it
    try:
        lock.acquire()
    except Timeout:
        raise Busy(refusal) from None
    try:
        yield
    finally:
        lock.release()
