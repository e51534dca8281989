"""The last good copy of each table set and calendar in use.

A file that breaks or vanishes then never stops the record, and an unchanged one is parsed once.
A copy of the user's own file may be all that is left of it, so no bundled file takes its place,
and the version that it replaces is kept too.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, cast

import msgspec
from sqlalchemy import Connection, select

from companion import __version__
from companion.calendars.model import Calendar
from companion.errors import CompanionError
from companion.files import read_bytes
from companion.home import FileKind, Home, has_bundled, is_bundled
from companion.messages import Message
from companion.remedy import Remedy
from companion.store.schema import copies
from companion.tables.model import TableSet

_GONE = {  # by kind, and by whether a bundled file has the name
    ("tables", True): Message(
        "The file of your table set {name} is gone; write it back with {recover}, or go back to "
        "the bundled one with {forget}."
    ),
    ("tables", False): Message(
        "The file of your table set {name} is gone; write it back with {recover}, or let it go "
        "with {forget}."
    ),
    ("calendars", True): Message(
        "The file of your calendar {name} is gone; write it back with {recover}, or go back to "
        "the bundled one with {forget}."
    ),
    ("calendars", False): Message(
        "The file of your calendar {name} is gone; write it back with {recover}, or let it go "
        "with {forget}."
    ),
}

_BUNDLED = "bundled:"  # begins the fingerprint of a bundled file
# Release 0.1.0 marked none, so its bundled files are known by their fingerprints.
_BUNDLED_IN_0_1_0 = (
    "09ab8e655d10",  # gregorian
    "13a2bcb10924",  # tidewheel
    "c6d8be75839a",  # arctic
    "4c52d9a0008d",  # coastal-desert
    "1cfcbca5f10a",  # mountain
    "e1967295f7a1",  # temperate
    "9af07bd3d6c1",  # tropical
    "d19f8113a3cf",  # wax-marches
)
_CHOSEN = "chosen:"  # begins that of a sheet which holds the GM's choices
_EARLIER = ".earlier"  # ends the name of a replaced copy; no file's name has a dot


class StoredCopy(NamedTuple):
    fingerprint: str
    json: str

    @property
    def is_own(self) -> bool:
        return not self.fingerprint.startswith((_BUNDLED, *_BUNDLED_IN_0_1_0))

    def content(self, kind: FileKind) -> TableSet | Calendar:
        return _decoded(kind, self.json)


class LastGoodCopies:
    def __init__(self, home: Home, notice: Callable[[Message], None]) -> None:
        self.home, self._notice = home, notice
        self.troubles: dict[tuple[FileKind, str], Message] = {}
        self.versions: dict[tuple[FileKind, str], str] = {}  # of those that have been taken
        self._taken: dict[tuple[FileKind, str], TableSet | Calendar] = {}
        self._unsaved: dict[tuple[FileKind, str], StoredCopy] = {}

    def tables(self, db: Connection, name: str) -> TableSet:
        return cast(TableSet, self._take(db, "tables", name))

    def calendar(self, db: Connection, name: str) -> Calendar:
        return cast(Calendar, self._take(db, "calendars", name))

    def save(self, write: Callable[[], AbstractContextManager[Connection]]) -> None:
        """Stores the new copies. They may have been taken in a transaction that only reads."""
        if self._unsaved:
            with write() as db:
                for (kind, name), copy in self._unsaved.items():
                    _store(db, kind, name, copy)
            self._unsaved = {}

    def _take(self, db: Connection, kind: FileKind, name: str) -> TableSet | Calendar:
        if (kind, name) not in self._taken:
            self._taken[kind, name] = _decoded(kind, self._json(db, kind, name))
        return self._taken[kind, name]

    def _json(self, db: Connection, kind: FileKind, name: str) -> str:
        copy = stored(db, kind, name)
        try:
            if copy and copy.is_own and not self.home.own_files(kind, name):
                raise file_is_gone(kind, name)
            path = self.home.find(kind, name)
            if not copy or copy.fingerprint.removeprefix(_CHOSEN) != _fingerprint(path):
                refuse_if_choices_lost(copy, path)
                copy = _copy_of(kind, path)
                self._unsaved[kind, name] = copy
        except CompanionError as error:
            if not copy:
                raise
            self.troubles[kind, name] = Message(
                "{fault} Until then, the last good copy of {name} serves.",
                fault=error.message,
                name=name,
            )
            self._notice(self.troubles[kind, name])
        self.versions[kind, name] = copy.fingerprint
        return copy.json


@lru_cache(16)
def _decoded(kind: FileKind, json: str) -> TableSet | Calendar:
    """Decodes a copy once for all of a daemon's requests.

    A request's own would linger until a full collection, which cost a busy bot over 30 MB.
    """
    if kind == "tables":
        return msgspec.json.decode(json, type=TableSet)
    return msgspec.json.decode(json, type=Calendar)


def stored(db: Connection, kind: FileKind, name: str) -> StoredCopy | None:
    query = "SELECT fingerprint, json FROM copies WHERE kind = ? AND name = ?"
    row = db.exec_driver_sql(query, (kind, name)).first()
    return StoredCopy(*row) if row else None


def own_versions(db: Connection, kind: FileKind, name: str) -> list[StoredCopy]:
    """Lists what is stored of the user's file of that name, latest first."""
    found = stored(db, kind, name), stored(db, kind, name + _EARLIER)
    return [copy for copy in found if copy and copy.is_own]


def without_a_file(db: Connection, home: Home, kind: FileKind) -> dict[str, StoredCopy]:
    """Gives the copies of the user's own files that are gone, by name."""
    query = select(*copies.c["name", "fingerprint", "json"]).where(copies.c.kind == kind)
    found = {name: StoredCopy(*rest) for name, *rest in db.execute(query)}
    return {
        name: copy
        for name, copy in found.items()
        if copy.is_own and not name.endswith(_EARLIER) and not home.own_files(kind, name)
    }


def set_aside(db: Connection, kind: FileKind, name: str) -> None:
    """Frees the name, and keeps its copy as the earlier version."""
    which = copies.c.kind == kind, copies.c.name == name
    db.execute(copies.update().prefix_with("OR REPLACE").where(*which), {"name": name + _EARLIER})


def file_is_gone(kind: FileKind, name: str) -> CompanionError:
    recover = Remedy.RECOVER_TABLES if kind == "tables" else Remedy.RECOVER_CALENDAR
    forget = Remedy.FORGET_TABLES if kind == "tables" else Remedy.FORGET_CALENDAR
    return CompanionError(
        _GONE[kind, has_bundled(kind, name)].given(name=name, recover=recover, forget=forget)
    )


def refuse_if_choices_lost(copy: StoredCopy | None, path: Path) -> None:
    """Refuses a sheet without its line of choices, which would show players the GM's secrets."""
    from companion.tables.reading.file import holds_choices, is_sheet

    if copy and copy.fingerprint.startswith(_CHOSEN) and is_sheet(path) and not holds_choices(path):
        raise CompanionError(
            "{path} has lost the line that holds your choices and corrections; put it back, or "
            "add the sheet with {replace} and make your corrections again.",
            path=path,
            replace=Remedy.REPLACE_TABLES,
        )


def renew(db: Connection, kind: FileKind, name: str, path: Path) -> None:
    """Takes a file that was written on the GM's order in place of its copy, if it has one.

    A sheet with choices always gets a copy, by which the loss of their line is noticed.
    """
    from companion.tables.reading.file import holds_choices

    if stored(db, kind, name) or holds_choices(path):
        _store(db, kind, name, _copy_of(kind, path))


def _fingerprint(path: Path) -> str:
    digest = blake2b(__version__.encode() + read_bytes(path)).hexdigest()
    return _BUNDLED + digest if is_bundled(path) else digest


def _copy_of(kind: FileKind, path: Path) -> StoredCopy:
    from companion.tables.reading.file import holds_choices

    fingerprint = (_CHOSEN if holds_choices(path) else "") + _fingerprint(path)
    return StoredCopy(fingerprint, msgspec.json.encode(read_file(kind, path)).decode())


def _store(db: Connection, kind: FileKind, name: str, copy: StoredCopy) -> None:
    old = stored(db, kind, name)
    if old and old.is_own and old.json != copy.json:
        set_aside(db, kind, name)
    row = {"kind": kind, "name": name, **copy._asdict()}
    db.execute(copies.insert().prefix_with("OR REPLACE"), row)


def read_file(kind: FileKind, path: Path) -> TableSet | Calendar:
    from companion.calendars.file import read_calendar
    from companion.tables.reading.file import read_tables

    return read_tables(path) if kind == "tables" else read_calendar(path)
