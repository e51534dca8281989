"""The last good copy of each table set and calendar in use.

A file that breaks or vanishes then never stops the record, and an unchanged one is parsed once.
"""

from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Column, Connection, Table, Text, bindparam, select

from companion import __version__
from companion.errors import CompanionError
from companion.files import read_text
from companion.home import Home, Kind
from companion.store.columns import metadata
from companion.store.database import Database
from companion.world.calendar.model import Calendar
from companion.world.tables import TableSet

T = TypeVar("T")

copies = Table(
    "copies",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("json", Text, nullable=False),
)

_COPY = select(copies.c.fingerprint, copies.c.json).where(
    copies.c.kind == bindparam("kind"), copies.c.name == bindparam("name")
)


class Shelf:
    def __init__(self, home: Home, warn: Callable[[str], None]) -> None:
        self.home, self.warn = home, warn
        self.troubles: dict[tuple[Kind, str], str] = {}
        self._taken: dict[tuple[Kind, str], Any] = {}
        self._unsaved: list[dict[str, str]] = []

    def tables(self, db: Connection, name: str) -> TableSet:
        return self._take(db, "tables", name, TableSet, _read_tables)

    def calendar(self, db: Connection, name: str) -> Calendar:
        return self._take(db, "calendars", name, Calendar, _read_calendar)

    def save(self, database: Database) -> None:
        """Separate from taking, which may happen in a transaction that only reads."""
        if self._unsaved:
            with database.write() as db:
                db.execute(copies.insert().prefix_with("OR REPLACE"), self._unsaved)
            self._unsaved = []

    def _take(
        self, db: Connection, kind: Kind, name: str, shape: type[T], read: Callable[[Path], T]
    ) -> T:
        if (kind, name) not in self._taken:
            self._taken[kind, name] = self._load(db, kind, name, shape, read)
        value: T = self._taken[kind, name]
        return value

    def _load(
        self, db: Connection, kind: Kind, name: str, shape: type[T], read: Callable[[Path], T]
    ) -> T:
        copy = db.execute(_COPY, {"kind": kind, "name": name}).first()
        try:
            path = self.home.find(kind, name)
            fingerprint = blake2b(f"{__version__}{read_text(path)}".encode()).hexdigest()
            if not copy or copy.fingerprint != fingerprint:
                value = read(path)
                json = msgspec.json.encode(value).decode()
                self._unsaved.append(
                    {"kind": kind, "name": name, "fingerprint": fingerprint, "json": json}
                )
                return value
        except CompanionError as error:
            if not copy:
                raise
            self.troubles[kind, name] = f"{error} Until then, the last good copy of {name} serves."
            self.warn(self.troubles[kind, name])
        return msgspec.json.decode(copy.json, type=shape)


def _read_tables(path: Path) -> TableSet:
    from companion.world.table_file import read_tables

    return read_tables(path)


def _read_calendar(path: Path) -> Calendar:
    from companion.world.calendar.file import read_calendar

    return read_calendar(path)
