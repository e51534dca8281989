"""Brings an empty or older database up to this version's schema, whole or not at all."""

import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from companion.errors import CompanionError
from companion.home import Home, bundled
from companion.store import old_pins
from companion.store.backup import back_up, folder_of
from companion.store.checks import Record
from companion.store.engine import connected, explained, revision_in, revisions
from companion.writing import unused_path

_FIRST_WITH_NAMED_PINS, _FIRST_WITH_GROUND = "0009", "0014"


def migrate(path: Path, to: str = "head", *, home: Home | None = None) -> str | None:
    """Upgrades a database, and returns the revision that it had.

    The user's own is backed up first, with the files in its `home`. A scratch one has no home.
    """
    try:
        with explained(path):
            _switch_to_wal(path)
            with connected(path) as db:
                return _upgrade(path, db, to, home)
    except DBAPIError as error:
        raise CompanionError(
            "{path} could not be upgraded ({orig}) and is as it was; go back to the earlier "
            "version, and report this.",
            path=path,
            orig=getattr(error.orig, "sqlite_errorname", "SQLite"),
        ) from error


def _upgrade(path: Path, db: Connection, to: str, home: Home | None) -> str | None:
    # With foreign keys on, rebuilding a table would delete its children.
    db.exec_driver_sql("PRAGMA foreign_keys = OFF")
    db.exec_driver_sql("BEGIN IMMEDIATE")
    # Asked under the lock, since another process may have upgraded it while this one waited.
    old = revision_in(db, path)
    if old == revisions()[-1]:
        return old
    with ExitStack() as on_failure:
        if old and home:
            saved = unused_path(folder_of(path) / f"before-upgrade-from-{old}.db")
            back_up(path, saved, home.own_work())
            on_failure.callback(saved.unlink)  # nothing changed, and each try would add another
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
        command.upgrade(config, to)
        if db.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise CompanionError("{path} has broken links; restore a backup.", path=path)
        if to == "head" and old:
            _fill_in(path, db, old)
        on_failure.pop_all()
    db.commit()
    return old


def _fill_in(path: Path, db: Connection, old: str) -> None:
    """Works out what older rows lack. That takes the product's model, so no revision can do it."""
    try:
        if old < _FIRST_WITH_NAMED_PINS:
            old_pins.give_weather(db)
        if old < _FIRST_WITH_GROUND:
            for campaign, region in db.exec_driver_sql(
                "SELECT campaign, number FROM regions"
            ).all():
                Record(db, campaign).work_out_ground(region)
    except (ValueError, TypeError, LookupError):  # a row is lost or unreadable
        raise CompanionError("{path} has broken links; restore a backup.", path=path) from None


def _switch_to_wal(path: Path) -> None:
    """Turns the log on. That ignores the busy timeout, so two first runs at once must retry."""
    with closing(sqlite3.connect(path)) as connection:
        for tries_left in range(100, -1, -1):
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or not tries_left:
                    raise
                time.sleep(0.05)
