"""Table and calendar files: which one a word means, and where a new one goes.

A name stays taken while the database has the only copy of the user's file of that name.
"""

import re
import sys
import tempfile
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError
from companion.files import read_text, read_toml, toml_data, typed_path
from companion.home import FileKind, Home, file_name, is_bundled
from companion.store import last_good_copies
from companion.store.engine import connected, explained, has_content, revision_in
from companion.store.last_good_copies import StoredCopy, file_is_gone, read_file
from companion.writing import write_text

_FILE_SUFFIXES = (".toml", ".csv", ".tsv", ".json")


class Placement(NamedTuple):
    name: str
    path: Path
    is_new: bool  # or a file with the same content is there already


def is_file(home: Home, kind: FileKind, text: str) -> bool:
    """Says whether a word is a path, rather than the name of something installed."""
    path = Path(text)
    if path.suffix.lower() in _FILE_SUFFIXES:
        return True
    return (bool(path.suffix) or path.name != text) and file_name(text) not in home.files(kind)


def locate(home: Home, kind: FileKind, text: str) -> Path:
    if is_file(home, kind, text):
        return typed_path(text)
    _refuse_if_lost(home, kind, file_name(text))
    return home.find(kind, text)


def lost_files(home: Home, kind: FileKind) -> dict[str, StoredCopy]:
    """Finds the user's files that only the database still has. There may be no database yet."""
    if has_content(home.database):
        with suppress(CompanionError), explained(home.database), connected(home.database) as db:
            if revision_in(db, home.database):
                return last_good_copies.without_a_file(db, home, kind)
    return {}


def own_path(home: Home, kind: FileKind, name: str, suffix: str) -> Path:
    """Gives the path at which to start a new file."""
    path = path_for(home, kind, name, suffix)
    _refuse_if_lost(home, kind, path.stem)
    return path


def path_for(home: Home, kind: FileKind, name: str, suffix: str) -> Path:
    if not file_name(name):
        raise CompanionError("'{name}' cannot name a file; use some letters or digits.", name=name)
    if sys.platform == "win32" and re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", file_name(name)):
        raise CompanionError(
            "Windows keeps the name '{name}' for a device; choose another.", name=name
        )
    return home.config / kind / (file_name(name) + suffix)


def placement(
    home: Home,
    kind: FileKind,
    name: str,
    suffix: str,
    text: str,
    reserved: Collection[str] = (),
) -> Placement:
    """Finds a file's place. If a different file is there, the name gets a number."""
    lost, wanted = lost_files(home, kind), path_for(home, kind, name, suffix).stem
    files = {name: path for name, path in home.files(kind).items() if name not in lost}

    def is_free(name: str) -> bool:
        if name in lost:
            return _reads_as(lost[name], kind, name + suffix, text)
        return name not in files or _holds(files[name], text)

    names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    free = next(each for each in names if each not in reserved and is_free(each))
    return Placement(free, files.get(free, path_for(home, kind, free, suffix)), free not in files)


def add_file(home: Home, kind: FileKind, name: str, text: str) -> Placement:
    """Writes a TOML file beside the others, unless the same one is there already."""
    placed = placement(home, kind, name, ".toml", text)
    if placed.is_new:
        write_text(placed.path, text)
    return placed


def _refuse_if_lost(home: Home, kind: FileKind, name: str) -> None:
    if not home.own_files(kind, name) and name in lost_files(home, kind):
        raise file_is_gone(kind, name)


def _holds(path: Path, text: str) -> bool:
    """Says whether a file has this text. The user's own TOML may be laid out in any way."""
    with suppress(CompanionError, ValueError):
        return read_text(path) == text or (
            not is_bundled(path) and read_toml(path) == toml_data(text)
        )
    return False


def _reads_as(copy: StoredCopy, kind: FileKind, file: str, text: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / file
        write_text(path, text)
        return read_file(kind, path) == copy.content(kind)
