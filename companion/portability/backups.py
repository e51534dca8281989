"""Backups of the whole database: making one on request, and finding those on hand."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from companion.app import App
from companion.errors import CompanionError
from companion.home import Home
from companion.remedy import Remedy
from companion.store import backup
from companion.writing import unused_path


class BackupFile(Struct, frozen=True):
    file: str
    bytes: int
    written: datetime


def describe(path: Path) -> BackupFile:
    written = datetime.fromtimestamp(int(path.stat().st_mtime), UTC).astimezone()
    return BackupFile(str(path), path.stat().st_size, written)


def folder(home: Home) -> Path:
    return backup.folder_of(home.database)


def make(app: App, file: Path | None = None, replace: bool = False) -> Path:
    name = f"companion-{app.now():%Y-%m-%d-%H%M%S}.db"
    path = target(app.home, file, name, replace) if file else unused_path(folder(app.home) / name)
    backup.back_up(app.db.path, path, app.home.own_work())
    return path


def target(home: Home, file: Path, usual_name: str, replace: bool) -> Path:
    """Gives the path for a backup or an export. A folder gets a file of the usual name."""
    path = file / usual_name if file.is_dir() else file
    own = {f"{home.database.resolve()}{suffix}" for suffix in ("", "-wal", "-shm")}
    if str(path.resolve()) in own:
        raise CompanionError("{path} belongs to the database in use; give another name.", path=path)
    if path.exists() and not path.is_file():
        raise CompanionError("{path} is not an ordinary file; give another name.", path=path)
    if path.exists() and not replace:
        raise CompanionError(
            "{path} already exists; give another name, or add --replace.", path=path
        )
    if not path.parent.is_dir():
        raise CompanionError(
            "There is no folder {parent}; make it, or choose another.", parent=path.parent
        )
    return path


def on_hand(home: Home) -> list[Path]:
    """Lists the files in the backups folder, newest first."""
    return sorted(folder(home).glob("*.db"), key=lambda path: path.stat().st_mtime, reverse=True)


def locate(home: Home, file: Path) -> Path:
    """Finds a backup by its path, or by its name in the backups folder."""
    found = next((path for path in (file, folder(home) / file) if path.is_file()), None)
    if found is None:
        raise CompanionError(
            "There is no file {file}; {list_backups} shows your own.",
            file=file,
            list_backups=Remedy.LIST_BACKUPS,
        )
    if home.database.exists() and found.samefile(home.database):
        raise CompanionError("{file} is the database in use; name a backup of it.", file=file)
    return found
