"""Brings an empty or older database up to this version's schema, whole or not at all."""

import sqlite3
import time
from contextlib import closing

from alembic import command
from alembic.config import Config

from companion.errors import CompanionError
from companion.home import bundled
from companion.store.backup import back_up
from companion.store.database import Database


def migrate(database: Database, to: str = "head") -> None:
    if old := database.revision():
        back_up(database, database.path.parent / "backups" / f"before-upgrade-from-{old}.db")
    with database.explained():
        _switch_to_wal(database)
        with database.engine.connect() as db:
            # With foreign keys on, rebuilding a table would delete its children.
            db.exec_driver_sql("PRAGMA foreign_keys = OFF")
            db.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": db})
            config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
            command.upgrade(config, to)
            if db.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise CompanionError(f"{database.path} has broken links; restore a backup.")
            db.commit()
    database.engine.dispose()  # the next connection has foreign keys on again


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
