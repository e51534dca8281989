"""Connections to the SQLite file: its schema's version, and its failures in words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from companion.errors import CompanionError
from companion.home import bundled
from companion.messages import Message
from companion.remedy import Remedy

_FAULTS = {
    "SQLITE_BUSY": Message("{path} is kept busy by another program; try again in a moment."),
    "SQLITE_CANTOPEN": Message(
        "{path} cannot be opened; check its folder, or set COMPANION_HOME to another."
    ),
    "SQLITE_CORRUPT": Message(
        "{path} is damaged; see {backups}, then use {restore}.",
        backups=Remedy.LIST_BACKUPS,
        restore=Remedy.RESTORE,
    ),
    "SQLITE_FULL": Message("{path} is on a full disk; free some space and try again."),
    "SQLITE_IOERR": Message(
        "{path} cannot be read or written; check that the disk has room and works."
    ),
    "SQLITE_NOTADB": Message(
        "{path} is not a database; move it away, or use {restore}.", restore=Remedy.RESTORE
    ),
    "SQLITE_READONLY": Message("{path} cannot be written; check its permissions and its folder's."),
}

BUSY_SECONDS = 60  # to wait for another writer
LONGEST_LOG = 4_000_000  # bytes, about where SQLite would make a checkpoint by itself


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def engine_for(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        pool_size=2,  # that stay open, each with a cache of up to 2 MB
        max_overflow=-1,
    )
    event.listen(engine, "connect", _configure)
    return engine


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the failures that a user can mend into a sentence."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        code = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
        for kind, fault in _FAULTS.items():
            if code.startswith(kind):
                raise CompanionError(fault.given(path=path)) from error
        raise


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # see Database._checkpoint
    connection.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG}")


@contextmanager
def connected(path: Path) -> Iterator[Connection]:
    """Opens one connection, which is closed afterwards with whatever was set on it."""
    with engine_for(path).connect() as db:
        db.detach()
        yield db


def revisions() -> list[str]:
    """Lists the schema's versions, oldest first, without the cost of importing Alembic."""
    return sorted(path.name[:4] for path in (bundled("migrations") / "versions").glob("0*.py"))


def revision_in(db: Connection, path: Path) -> str | None:
    """Reads the schema's version, which is None for an empty file."""
    tables = db.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
    if not tables:
        return None
    if "alembic_version" not in tables:
        raise CompanionError("{path} is another program's database; move it away.", path=path)
    found = str(db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if found not in revisions():
        raise CompanionError(
            "{path} was written by a newer Weather Companion; upgrade to open it.", path=path
        )
    return found


def driver_of(db: Connection) -> sqlite3.Connection:
    driver = db.connection.dbapi_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver
