"""Puts a backup's tables, calendars, game systems and board back, and keeps those it displaces."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple, get_args

from sqlalchemy import Connection

from companion.campaign.setup.own_files import place_aside
from companion.campaign.setup.stored_copies import toml_of, users_of
from companion.home import FileKind, Home, bundled, file_name, has_bundled
from companion.store import last_good_copies
from companion.writing import replacing, write_text


class MovedFiles(NamedTuple):
    put_back: list[str]  # by their paths within the config folder
    set_aside: list[str]  # where each is now


def unpack(files: Mapping[str, bytes], scratch: Home) -> None:
    for name, content in files.items():
        (scratch.config / name).parent.mkdir(exist_ok=True)
        (scratch.config / name).write_bytes(content)


def add_lost(db: Connection, scratch: Home, home: Home, *, holds_files: bool) -> None:
    """Writes out the last good copy of each file that a campaign uses and the backup lacks.

    An older backup lacks them all, and its copy may be stale, so a file that is at home stays.
    """
    for kind in get_args(FileKind):
        for name, copy in last_good_copies.without_a_file(db, scratch, kind).items():
            if users_of(db, kind, name) and (holds_files or not home.own_files(kind, name)):
                write_text(scratch.config / kind / f"{name}.toml", toml_of(copy.content(kind)))


def put_back(scratch: Home, home: Home, *, holds_files: bool) -> MovedFiles:
    """Makes the files at home those of the backup. A newer one stays, unless it is in the way."""
    wanted = {name: path.read_bytes() for name, path in scratch.own_work().items()}
    taken = set(map(_role, wanted))
    moved = MovedFiles([], [])
    for name, path in home.own_work().items():
        if wanted.get(name) == path.read_bytes():
            del wanted[name]
        elif _role(name) in taken or (holds_files and _replaces_bundled(name)):
            moved.set_aside.append(str(path.rename(place_aside(path))))
    for name, content in wanted.items():
        with replacing(home.config / name) as file:
            file.write(content)
        moved.put_back.append(name)
    return moved


def _role(name: str) -> Path:
    """Gives one name to files that stand for the same, as tables/Fen.csv and tables/fen.toml do."""
    path = PurePosixPath(name)
    return Path(path.parent, f"{file_name(path.stem)}.toml")


def _replaces_bundled(name: str) -> bool:
    role = _role(name)
    if role.parent.name == "tables":
        return has_bundled("tables", role.stem)
    return (bundled("config") / role).exists()
