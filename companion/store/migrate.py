"""Brings an empty or older database up to this version's schema, whole or not at all."""

import sqlite3
import time
from contextlib import closing

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from companion.errors import CompanionError
from companion.home import bundled
from companion.store.backup import back_up, folder_of
from companion.store.database import Database, revisions


def migrate(database: Database) -> None:
    try:
        with database.explained():
            _switch_to_wal(database)
            with database.engine.connect() as db:
                _upgrade(database, db)
    except DBAPIError as error:
        raise CompanionError(
            f"{database.path} could not be upgraded ({error.orig}) and is as it was; "
            "go back to the earlier version, and report this."
        ) from error
    finally:
        database.engine.dispose()  # the next connection has foreign keys on again


def _upgrade(database: Database, db: Connection) -> None:
    # With foreign keys on, rebuilding a table would delete its children.
    db.exec_driver_sql("PRAGMA foreign_keys = OFF")
    db.exec_driver_sql("BEGIN IMMEDIATE")
    # Asked under the lock, since another process may have upgraded it while this one waited.
    old = database.revision()
    if old == revisions()[-1]:
        return
    if old:
        back_up(database.path, folder_of(database.path) / f"before-upgrade-from-{old}.db")
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
    if db.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise CompanionError(f"{database.path} has broken links; restore a backup.")
    db.commit()


def _switch_to_wal(database: Database) -> None:
    """The switch ignores the busy timeout, so two first runs at once need to retry."""
    with closing(sqlite3.connect(database.path)) as connection:
        for tries_left in range(100, -1, -1):
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or not tries_left:
                    raise
                time.sleep(0.05)
