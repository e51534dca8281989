"""Writing files without ever leaving half of one."""

import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count, cycle
from pathlib import Path
from typing import IO

from companion.batches import batches

_DRAFT = ".draft-companion-"
# The names come round again. Python 3.12 before 3.12.7 never frees the name in a Path, and the
# daemon makes a draft every minute: https://github.com/python/cpython/issues/121780
_DRAFT_NAMES = cycle([f"{_DRAFT}{os.urandom(6).hex()}" for _ in range(50)])
_SYNCS_AT_ONCE = 8
_ABANDONED = 3600  # seconds after which nobody is still writing a draft
# On Windows, Python gives a folder of mode 700, such as mkdtemp's, rights for its owner in place
# of the inherited ones, and a file takes them along when it is moved out. In an elevated run that
# owner is the administrators' group, so the GM could not read the file afterwards.
_DRAFT_MODE = 0o777 if os.name == "nt" else 0o700


def unused_path(path: Path) -> Path:
    """Gives the path itself or, if that is taken, the same with a number."""
    paths = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(each for each in paths if not each.exists())


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Makes a scratch folder. If a kill leaves it behind, a later one clears it away.

    It is private, except on Windows, where it has the rights of `parent`.
    """
    parent.mkdir(parents=True, exist_ok=True)
    folder = unused_path(parent.absolute() / next(_DRAFT_NAMES))
    folder.mkdir(_DRAFT_MODE)
    try:
        clear_drafts(parent, f"{_DRAFT}*", now=folder.stat().st_mtime)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_drafts(parent: Path, pattern: str, now: float) -> None:
    for draft in parent.glob(pattern):
        with suppress(OSError):  # another process has just cleared it, or it is another user's
            if abs(now - draft.stat().st_mtime) > _ABANDONED:
                shutil.rmtree(draft)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Opens a file, as private as its draft folder, that takes the place of `path` once whole."""
    with draft_folder(path.parent) as folder, replacing_from(folder / path.name, path) as file:
        yield file


@contextmanager
def replacing_from(
    draft: Path, path: Path, mode: int = 0o600, check: Callable[[], None] = lambda: None
) -> Iterator[IO[bytes]]:
    """Writes a new file at `draft`, and moves it to `path` once whole, unless `check` raises."""
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # some disks have no modes
                draft.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path), check)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_new(path: Path, content: bytes, mode: int) -> None:
    """Makes a file, or raises FileExistsError. Until `sync_files`, a power cut can blank it."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    with suppress(OSError):  # some disks have no modes
        path.chmod(mode)


def sync_files(paths: Sequence[Path]) -> None:
    """Waits until files are on the disk, which takes many at once far sooner than one by one."""
    from concurrent.futures import ThreadPoolExecutor

    def sync(some: Sequence[Path]) -> None:
        for path in some:
            # Its owner may have moved it already, or a virus scanner may be holding it.
            with suppress(FileNotFoundError, PermissionError), FileIO(path, "r+") as file:
                os.fsync(file.fileno())

    with ThreadPoolExecutor(_SYNCS_AT_ONCE) as pool:
        list(pool.map(sync, batches(paths, len(paths) // _SYNCS_AT_ONCE + 1)))


def patiently(change: Callable[[], object], check: Callable[[], None]) -> None:
    """Replaces or removes a file, with `check` called just before each try.

    Windows refuses while anyone has the file open, as a reader or a virus scanner may.
    """
    for pause in (0.01, 0.05, 0.2, 0.5, 1):
        with suppress(PermissionError):
            check()
            change()
            return
        time.sleep(pause)
    check()
    change()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
