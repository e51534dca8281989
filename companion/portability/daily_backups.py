"""The automatic backup: one on each day of use, thinned to weekly and monthly ones as they age."""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import date, timedelta
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct

from companion.app import App
from companion.errors import CompanionError, system_cause
from companion.home import Home
from companion.messages import Message
from companion.store import backup, time_check
from companion.writing import clear_drafts, unused_path

# Dates further apart than this belong to different runs: the clock jumped, or play stopped.
_LONGEST_STEP = timedelta(days=120)


class Generation(Struct, frozen=True):
    name: str
    kept: int
    period: Callable[[date], Hashable]  # it holds one backup for each


GENERATIONS = (
    Generation("daily", 7, lambda day: day),
    Generation("weekly", 4, lambda day: day - timedelta(day.weekday())),
    Generation("monthly", 12, lambda day: day.replace(day=1)),
)


def after_command(app: App) -> None:
    """Makes the day's backup for those who run no daemon. A failure is only a notice."""
    try:
        if "db" in vars(app):  # the command has opened it
            make_daily(app)
    except (CompanionError, OSError) as error:
        cause = error.message if isinstance(error, CompanionError) else system_cause(error)
        app.notice(Message("Today's backup could not be made: {cause}", cause=cause))


def make_daily(app: App) -> Path | None:
    """Makes today's backup, unless it is there already or there is nothing to lose."""
    folder = backup.folder_of(app.home.database)
    if (folder / f"daily-{app.now().date()}.db").exists():
        return None
    with app.db.read() as db:
        if backup.holds_nothing(db):
            return None
        heard, now = time_check.latest(db), app.now()
    if heard and heard.speaks_of(now) and not heard.agrees:
        now += heard.service - heard.machine
    path = folder / f"daily-{now.date()}.db"
    if path.exists():
        return None
    for each in (folder, app.home.data, app.home.config / "tables", app.home.config / "calendars"):
        clear_drafts(each, ".draft-*", now=time.time())
    backup.back_up(app.db.path, path, app.home.own_work())
    with suppress(FileNotFoundError):  # another process is doing the same
        _thin_out(folder, now.date())
    return path


def keep_for_good(home: Home, prefix: str) -> None:
    """Renames the automatic backups, so that no later one displaces them."""
    for generation in GENERATIONS:
        for path in _held(backup.folder_of(home.database), generation).values():
            path.rename(unused_path(path.with_name(f"{prefix}-{path.name}")))


def _thin_out(folder: Path, today: date) -> None:
    """Keeps fewer backups as they age.

    Only today's run of dates is counted, so a backup under a far-off date pushes out no other.
    """
    run = _run_around(today, {day for each in GENERATIONS for day in _held(folder, each)})
    for generation, older in zip_longest(GENERATIONS, GENERATIONS[1:]):
        held = _held(folder, generation)
        nearest = sorted(run & held.keys(), key=lambda day: abs(day - today))
        if len(nearest) < generation.kept:
            continue
        for day in sorted(held.keys() - nearest[: generation.kept]):
            if older and older.period(day) not in map(older.period, _held(folder, older)):
                held[day].replace(folder / f"{older.name}-{day}.db")
            else:
                held[day].unlink()


def _run_around(today: date, days: set[date]) -> set[date]:
    runs: list[list[date]] = []
    for day in sorted(days | {today}):
        if not runs or day - runs[-1][-1] > _LONGEST_STEP:
            runs.append([])
        runs[-1].append(day)
    return next(set(run) for run in runs if today in run)


def _held(folder: Path, generation: Generation) -> dict[date, Path]:
    held = {}
    for path in folder.glob(f"{generation.name}-????-??-??.db"):
        with suppress(ValueError):  # not a date, so the name is the user's own
            held[date.fromisoformat(path.stem.removeprefix(f"{generation.name}-"))] = path
    return held
