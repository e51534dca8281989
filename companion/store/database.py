"""Opening the SQLite file, and transactions that lose nothing beside other processes."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from companion.errors import CompanionError
from companion.home import bundled

PATIENCE = 60  # seconds to wait for another writer

_REMEDIES = {
    "SQLITE_BUSY": "is kept busy by another program; try again in a moment",
    "SQLITE_CANTOPEN": "cannot be opened; check its folder, or set COMPANION_HOME to another",
    "SQLITE_CORRUPT": "is damaged; see `companion backup --list`, then use `--restore`",
    "SQLITE_FULL": "is on a full disk; free some space and try again",
    "SQLITE_IOERR": "cannot be read or written; check that the disk has room and works",
    "SQLITE_NOTADB": "is not a database; move it away, or use `companion backup --restore FILE`",
    "SQLITE_READONLY": "cannot be written; check its permissions and its folder's",
}


def revisions() -> list[str]:
    """The schema's versions, oldest first, read without the cost of importing Alembic."""
    return sorted(path.name[:4] for path in (bundled("migrations") / "versions").glob("0*.py"))


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)  # it holds seeds and webhook URLs
        except OSError as error:
            raise CompanionError(
                f"Cannot write to {path.parent} ({error.strerror}); "
                "fix that, or set COMPANION_HOME to another folder."
            ) from None
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": PATIENCE, "isolation_level": None},
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _configure)
        if self.revision() != revisions()[-1]:
            from companion.store.migrate import migrate

            migrate(self)

    def read(self) -> AbstractContextManager[Connection]:
        """One consistent view, whatever others write meanwhile."""
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """Takes the write lock before the first read, so never wait on the network inside."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self.explained(), self.engine.begin() as db:
            db.exec_driver_sql(begin)
            yield db

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the failures that a user can mend into a sentence."""
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            code = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
            if remedy := _REMEDIES.get("_".join(code.split("_")[:2])):
                raise CompanionError(f"{self.path} {remedy}.") from error
            raise

    def revision(self) -> str | None:
        """The schema's version, or None for an empty file."""
        with self.read() as db:
            tables = db.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
            if not tables:
                return None
            if "alembic_version" not in tables:
                raise CompanionError(f"{self.path} is another program's database; move it away.")
            found = str(db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
        if found not in revisions():
            raise CompanionError(
                f"{self.path} was written by a newer Weather Companion; upgrade to open it."
            )
        return found


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
