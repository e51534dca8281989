"""Opening the SQLite file, and transactions that lose nothing beside other processes."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from companion.errors import CompanionError, system_cause
from companion.home import Home
from companion.messages import Message
from companion.remedy import Remedy
from companion.store.backup import folder_of
from companion.store.engine import (
    LONGEST_LOG,
    engine_for,
    explained,
    has_content,
    revision_in,
    revisions,
)


class Database:
    def __init__(self, home: Home) -> None:
        path = home.database
        self.path, self.engine = path, engine_for(path)
        self._log = Path(f"{path.resolve()}-wal")
        self._file: int | None = None  # the one that the engine's connections have open
        revision = self.revision() if has_content(path) else None
        if revision is None:
            self._create()
        if revision != revisions()[-1]:
            from companion.store.migrate import migrate

            migrate(path, home=home)

    def read(self) -> AbstractContextManager[Connection]:
        """Opens one consistent view, whatever others write meanwhile."""
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """Takes the write lock before the first read, so never wait on the network inside."""
        if self._log_size() > LONGEST_LOG:
            self._checkpoint()
        return self._transaction("BEGIN IMMEDIATE")

    def _checkpoint(self) -> None:
        """Copies SQLite's log into the database while nobody can write.

        SQLite's own checkpoints run outside the write lock. Before 3.51.3, a commit that restarts
        the log as one of those begins can be lost: https://sqlite.org/wal.html#walresetbug
        """
        # A connection cannot make a checkpoint within its own transaction, so it takes two.
        with self._transaction("BEGIN IMMEDIATE"), self.engine.connect() as other:
            other.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()

    def _log_size(self) -> int:
        try:
            return self._log.stat().st_size
        except FileNotFoundError:  # the last connection to close removes it
            return 0

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        self._follow_file()
        with explained(self.path), self.engine.begin() as db:
            db.exec_driver_sql(begin)
            yield db

    def revision(self) -> str | None:
        with self.read() as db:
            return revision_in(db, self.path)

    def _create(self) -> None:
        self._refuse_if_backed_up()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it holds seeds and webhook URLs
        except OSError as error:
            raise CompanionError(
                "Cannot write to {parent} ({cause}); fix that, or set COMPANION_HOME to another "
                "folder.",
                parent=self.path.parent,
                cause=system_cause(error),
            ) from None

    def _follow_file(self) -> None:
        """Drops connections to a file that has been removed or replaced, or they would go on."""
        if not has_content(self.path):
            self.engine.dispose()
            self._refuse_if_backed_up()
            raise CompanionError(
                "{path} has gone while in use; put it back, or start again.", path=self.path
            )
        file = self.path.stat().st_ino
        if self._file not in (None, file):
            self.engine.dispose()
        self._file = file

    def _refuse_if_backed_up(self) -> None:
        """Refuses to start afresh beside backups, which show that a database has been lost."""
        if any(folder_of(self.path).glob("*.db")):
            if self.path.exists():
                fault = Message(
                    "{path} is empty, but it has backups; see them with {backups} and put one "
                    "back with {restore}, or begin with nothing: {afresh}."
                )
            else:
                fault = Message(
                    "{path} is missing, but it has backups; see them with {backups} and put one "
                    "back with {restore}, or begin with nothing: {afresh}."
                )
            remedies = {
                "backups": Remedy.LIST_BACKUPS,
                "restore": Remedy.RESTORE,
                "afresh": Remedy.START_AFRESH,
            }
            raise CompanionError(fault.given(path=self.path, **remedies))
