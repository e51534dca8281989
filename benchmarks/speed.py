"""Speed and memory through every interface, as ratios from one run. It fails on a missed target.

    python -m benchmarks.speed

It needs the dev extra and a quiet machine, and takes about seventeen minutes.
"""

import compileall
import random
import shutil
import sqlite3
import sys
import tempfile
import timeit
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import companion
from benchmarks import daemon_load, interfaces, whole_check
from benchmarks.stopwatch import FLOOR, Job, command, medians
from benchmarks.targets import Row, report, show
from companion.campaign.reports.prep import prep
from companion.campaign.reports.what_if import Conditions, simulate
from tests.conftest import User
from tests.fake_meteo import FakeMeteo

EVERYDAY = ("briefing", "now", "next", "race round")
# It would import our numpy, which a plain install of it lacks, and so flatter us.
_PEER = "import sys; sys.modules['numpy'] = None; from sqlite_utils.cli import cli; cli()"
SQLITE_UTILS = [sys.executable, "-c", _PEER, "--help"]
OTHER_LANDS = ("mountain", "arctic", "tropical", "coastal-desert")


def campaign(folder: Path, century: bool) -> Path:
    """A home whose real weather is fresh, so that no command has anything to fetch."""
    folder.mkdir()
    user = User(folder)
    user.time, user.network = datetime.now(UTC).replace(microsecond=0), FakeMeteo(user)
    user.wait(days=-1)
    user.run("init Bench --clock table --place Sydney")
    if century:
        for tables in OTHER_LANDS:
            user.run(f"region add {tables} --tables {tables}")
        user.run("advance 36500d")
    user.wait(days=1)  # so that the checks to be timed have a real reading to use
    user.run("next")
    user.run("race new")
    return folder


def everyday(new: Path, old: Path) -> Iterator[Row]:
    ours, theirs = medians([command("--help"), Job(SQLITE_UTILS)], 21)
    yield "--help, over sqlite-utils --help", ours / theirs, 0.5
    for line in EVERYDAY:
        floor, young, aged = medians([Job(FLOOR), command(line, new), command(line, old)], 61)
        yield f"{line}, in import floors", young / floor, 1.15
        yield f"{line}, a century in five regions over new", aged / young, 1.1


def another_language(folder: Path) -> Iterator[Row]:
    jobs = []
    for language in ("en", "de", "ru"):
        user = started(
            folder / language, f"--clock table --seed 1 --place Sydney --language {language}"
        )
        user.run("advance 7d")
        jobs.append(command("briefing", user.folder))
    english, *others = medians(jobs, 61)
    yield (
        "briefing, ms more in German or Russian than in English",
        (max(others) - english) * 1e3,
        10,
    )


def simulation(folder: Path) -> Iterator[Row]:
    app, checks = User(folder).app(), 3 * 365_000
    ours = min(timeit.repeat(lambda: simulate(app, Conditions("365000d"), {}), number=1, repeat=3))
    bare = min(timeit.repeat("randint(1, 12)", number=checks, repeat=3, globals=vars(random)))
    yield "simulate, one check over one bare randint", ours / bare, 7


def started(folder: Path, options: str) -> User:
    """Today, with all the real weather that it needs in stock."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    user = User(folder)
    user.time, user.network = datetime.now(UTC).replace(microsecond=0), FakeMeteo(user)
    user.run(f"init Bench {options}")
    return user


def whole_log(old: Path) -> Iterator[Row]:
    targets = {"log --weird": 2.5, "log --journey": 4, "log --json": 15}
    floor, *times = medians([Job(FLOOR), *(command(line, old) for line in targets)], 5)
    for (line, target), seconds in zip(targets.items(), times, strict=True):
        yield f"{line} of a century in five regions, in import floors", seconds / floor, target


def century_as_json(folder: Path) -> Iterator[Row]:
    started(folder, "--clock table").run("advance 36500d")
    floor, log = medians([Job(FLOOR), command("log --json", folder)], 21)
    yield "log --json of 109,500 checks, in import floors", log / floor, 4


def playing_ahead(folder: Path) -> Iterator[Row]:
    job = command("advance 3650d", folder)._replace(
        before=lambda: started(folder, "--place Sydney")
    )
    floor, ahead = medians([Job(FLOOR), job], 3)
    yield "advance 3650d on the live clock at a real place, in import floors", ahead / floor, 5


def many_regions(folder: Path) -> Iterator[Row]:
    jobs, in_process = [], []
    for count in 5, 50:
        user = started(folder / str(count), "--clock table")
        for number in range(1, count):
            user.run(f"region add Land{number} --tables {OTHER_LANDS[number % len(OTHER_LANDS)]}")
        user.run("advance 100d")
        jobs.append(command("prep --days 60", user.folder))
        in_process.append(min(timeit.repeat(partial(prep, user.app(), 60), number=1, repeat=3)))
    few, many = medians(jobs, 5)
    yield "prep --days 60, 50 regions over 5", many / few, 4
    yield "The same in process, where 10 is linear", in_process[1] / in_process[0], 11


def many_pins(folder: Path) -> Iterator[Row]:
    user = started(folder, "--clock table")
    for days in range(1, 1001):
        user.run(f"pin 5 --date {days}d --all-day")
    with closing(sqlite3.connect(user.home.database)) as db:
        db.execute("PRAGMA wal_checkpoint")
    yield "The database after 1,000 all-day pins, in MB", user.home.database.stat().st_size / 1e6, 2


def long_record(folder: Path) -> Iterator[Row]:
    def afresh() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        command("init Long --clock table", folder).seconds()

    jobs = [command(f"advance {days}d", folder)._replace(before=afresh) for days in (36500, 365000)]
    floor, century, millennium = medians([Job(FLOOR), *jobs], 3)
    yield "advance 36500d, in import floors", century / floor, 7
    yield "advance 365000d, over that", millennium / century, 11
    for line in ("export all.jsonl", "log --json", "log --csv", "import all.jsonl --name Again"):
        yield f"{line}, MB for 1,095,000 checks", command(line, folder).megabytes(), 150


def main() -> None:
    compileall.compile_dir(Path(companion.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        new, old = campaign(scratch / "new", False), campaign(scratch / "old", True)
        rows = [
            *everyday(new, old),
            *whole_log(old),
            *whole_check.rows(scratch / "walk"),
            *another_language(scratch / "languages"),
            *simulation(scratch / "none"),
            *century_as_json(scratch / "json"),
            *playing_ahead(scratch / "ahead"),
            *many_regions(scratch / "regions"),
            *many_pins(scratch / "pins"),
            *long_record(scratch / "long"),
            *((f"Daemon: {what}", *rest) for what, *rest in daemon_load.measure().rows()),
        ]
        [floor] = medians([Job(FLOOR)], 21)
        print(f"The import floor is {floor * 1000:.0f} ms.\n")
        missed = report(rows)
        show(interfaces.routes(new, old, floor))
        show(interfaces.commands(new, old, floor))
    sys.exit(missed)


if __name__ == "__main__":
    main()
