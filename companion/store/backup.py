"""Makes a backup, which is a copy of the database with the user's files inside, and opens one."""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from companion.errors import CompanionError, system_cause
from companion.home import is_own_work
from companion.remedy import Remedy
from companion.store.engine import BUSY_SECONDS, has_content, revisions
from companion.writing import draft_folder, replacing

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class Damaged(CompanionError):
    """SQLite cannot read all of a file."""


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def holds_nothing(db: Connection) -> bool:
    return not db.exec_driver_sql("SELECT 1 FROM campaigns UNION ALL SELECT 1 FROM races").first()


def back_up(database: Path, path: Path, files: Mapping[str, Path]) -> None:
    """Copies the database while others use it, and adds the files under their names.

    A damaged database is never copied, so it cannot take the place of a sound backup.
    """
    contents = [(name, _content(file)) for name, file in files.items()]
    with _explained(database, path), replacing(path) as draft:
        # A copy that fills the disk would stop the checks too.
        if shutil.disk_usage(path.parent).free < database.stat().st_size:
            raise CompanionError("The disk has no room for {path}; free some space.", path=path)
        _copy(database, Path(draft.name))
        with closing(sqlite3.connect(draft.name)) as db, db:
            db.execute("DROP TABLE IF EXISTS own_files")  # left by a backup put in place by hand
            db.execute("CREATE TABLE own_files (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
            db.executemany("INSERT INTO own_files VALUES (?, ?)", contents)
        _verify(Path(draft.name))


def take_files(copy: Path) -> dict[str, bytes] | None:
    """Takes the user's files out of a vetted copy. Backups from before 0.3.0 hold none."""
    with closing(sqlite3.connect(copy)) as db, db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'own_files'").fetchone():
            return None
        rows = db.execute("SELECT name, content FROM own_files").fetchall()
        db.execute("DROP TABLE own_files")
    return {name: content for name, content in rows if is_own_work(name)}


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise CompanionError(
            "Cannot read {file} for the backup ({cause}); mend that, or move the file.",
            file=file,
            cause=system_cause(error),
        ) from None


@contextmanager
def vetted(backup: Path, database: Path) -> Iterator[Path]:
    """Makes a scratch copy of a sound backup. Opening the backup itself would write beside it."""
    with draft_folder(database.parent) as folder:
        copy = folder / database.name
        shutil.copyfile(backup, copy)
        if _beside(backup, "-wal").exists():  # a database copied by hand, with its latest writes
            shutil.copyfile(_beside(backup, "-wal"), _beside(copy, "-wal"))
        try:
            _verify(copy)
            with closing(sqlite3.connect(copy)) as db:
                db.execute("SELECT folded_name FROM campaigns")
                found = db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
        except sqlite3.DatabaseError:
            raise CompanionError(
                "{backup} is not a whole Weather Companion backup; choose another, or use "
                "{import_campaign} if it is an export.",
                backup=backup,
                import_campaign=Remedy.IMPORT,
            ) from None
        if found not in revisions():
            raise CompanionError(
                "{backup} is from a newer Weather Companion; upgrade to use it.", backup=backup
            )
        yield copy


def keep_aside(database: Path, aside: Path, files: Mapping[str, Path]) -> None:
    """Keeps what a restore is about to replace. A damaged database is moved, not copied."""
    if has_content(database):
        try:
            back_up(database, aside, files)
        except Damaged:
            _move(database, aside)


def put_back(copy: Path, database: Path) -> None:
    """Replaces the database with a vetted copy."""
    if has_content(database):
        # Through SQLite, as one transaction that any open connection will see.
        with _explained(copy, database):
            _copy(copy, database)
        return
    for suffix in ("-wal", "-shm"):  # SQLite would apply a stale log to the restored file
        _beside(database, suffix).unlink(missing_ok=True)
    copy.chmod(0o600)
    copy.replace(database)


def _copy(source: Path, target: Path) -> None:
    def give_up_if_busy(status: int, left: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try again for ever
            raise CompanionError("Another program keeps the database busy; try again in a moment.")

    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as original,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as copy,
    ):
        original.backup(copy, progress=give_up_if_busy)


def is_sound(database: Path) -> bool:
    try:
        _verify(database)
    except sqlite3.DatabaseError:
        return False
    return True


def _verify(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            error = sqlite3.DatabaseError("failed its integrity check")
            error.sqlite_errorname = _DAMAGE[0]
            raise error


def _move(database: Path, to: Path) -> None:
    database.replace(to)
    if _beside(database, "-wal").exists():
        _beside(database, "-wal").replace(_beside(to, "-wal"))


def _beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


@contextmanager
def _explained(source: Path, target: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
            raise Damaged(
                "{source} is damaged; restore it with {restore}.",
                source=source,
                restore=Remedy.RESTORE,
            ) from None
        cause = (
            system_cause(error)
            if isinstance(error, OSError)
            else getattr(error, "sqlite_errorname", "SQLite")
        )
        raise CompanionError(
            "Cannot write {target} ({cause}); check its folder, and that the disk has room.",
            target=target,
            cause=cause,
        ) from None
