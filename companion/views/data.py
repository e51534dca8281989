"""Backups, exports and imports."""

import shlex
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from companion.campaign.backups import Restored
from companion.text import counted, listed
from companion.views.page import Grid, Line, Page

if TYPE_CHECKING:
    from companion.campaign.transfer import Moved


def backup_json(path: Path) -> dict[str, object]:
    return {"file": str(path), "bytes": path.stat().st_size, "written": _written(path)}


def backup_page(path: Path) -> Page:
    yield Line(f"Backed up every campaign and race to {path} ({_size(path)}).")
    yield Line("Keep it private: it holds the dice seeds and any webhook URLs.")


def backups_page(paths: list[Path]) -> Page:
    if not paths:
        yield Line("There are no backups yet; make one with `companion backup`.")
        return
    yield Line(f"In {paths[0].parent}:")
    rows = [(path.name, f"{_written(path):%Y-%m-%d %H:%M}", _size(path)) for path in paths]
    yield Grid(("File", "Written", "Size"), rows)


def restored_json(restored: Restored) -> dict[str, object]:
    file, campaigns, replaced = restored
    return {"file": str(file), "campaigns": campaigns, "replaced": replaced and str(replaced)}


def restored_page(restored: Restored) -> Page:
    yield Line(f"Restored {restored.file}, with {some_of(restored.campaigns)}.")
    if restored.replaced:
        yield Line(f"The database that it replaced is kept as {restored.replaced}.")


def moved_json(moved: "Moved") -> dict[str, object]:
    return moved._asdict() | {"file": str(moved.file)}


def exported_page(moved: "Moved") -> Page:
    yield Line(f"Exported {moved.campaign}, with {counted(moved.checks, 'check')}, to {moved.file}")
    yield Line("Keep it from players: it holds the dice seed, pins and days played ahead.")


def imported_page(moved: "Moved") -> Page:
    yield Line(f"Imported {moved.campaign}, with {counted(moved.checks, 'check')}.")
    yield from map(Line, moved.notes)
    yield Line("Posts and web links do not travel; set them up with `notify` and `serve`.")
    if not moved.current:
        yield Line(f"Make it current with: companion campaign use {shlex.quote(moved.campaign)}")


def some_of(names: Iterable[str]) -> str:
    """'A, B, C and 997 more'."""
    every = list(names) or ["no campaigns"]
    return listed(every if len(every) <= 4 else [*every[:3], f"{len(every) - 3:,} more"])


def _written(path: Path) -> datetime:
    return datetime.fromtimestamp(int(path.stat().st_mtime), UTC).astimezone()


def _size(path: Path) -> str:
    return f"{max(path.stat().st_size / 1e6, 0.1):,.1f} MB"
