"""A backup before anything that cannot be undone."""

from pathlib import Path

from companion.app import App
from companion.store import backup
from companion.writing import unused_path


def backup_before(app: App, what: str) -> Path:
    """Call it outside any write, so that the copy is of the database as it stands."""
    name = f"before-{what}-{app.now():%Y-%m-%d-%H%M%S}.db"
    path = unused_path(backup.folder_of(app.db.path) / name)
    backup.back_up(app.db.path, path, app.home.own_work())
    return path
