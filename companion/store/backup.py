"""A consistent copy of the database, taken while others use it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.files import replacing
from companion.store.database import Database


def back_up(database: Database, path: Path) -> None:
    with (
        database.explained(),
        replacing(path) as draft,
        closing(sqlite3.connect(database.path)) as source,
        closing(sqlite3.connect(draft.name)) as copy,
    ):
        source.backup(copy)
