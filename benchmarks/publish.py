"""What publishing a century costs, at first and for one more day. It fails on a missed target.

    python -m benchmarks.publish

It takes about two minutes.
"""

import compileall
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import companion
from benchmarks.stopwatch import FLOOR, Job, command, medians
from benchmarks.targets import Row, report
from companion.daemon.tick_runner import TickRunner
from companion.health.daemon_log import DaemonLog
from tests.conftest import User

OTHER_LANDS = ("mountain", "arctic", "tropical", "coastal-desert")
KINDS = {"site": "", "notes": "--markdown"}
FIRST_TIME = {"site": 70, "notes": 90}  # the most floors for the whole century
RUNS = 11
TICKS_IN_AN_HOUR = 240


def campaign(folder: Path, year: int) -> User:
    """Five regions, from the first day of that year to 7 January 2100."""
    folder.mkdir()
    user = User(folder)
    user.time = datetime.now(UTC).replace(microsecond=0)
    user.run(f"init Bench --clock table --seed bench --date '1 January {year}'")
    for tables in OTHER_LANDS:
        user.run(f"region add {tables} --tables {tables}")
    user.run("advance '7 January 2100'")
    return user


def processor_time(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def daemon_job(user: User) -> Callable[[], None]:
    """One tick of the daemon's publishing alone."""
    app = user.app()
    runner = TickRunner(app, DaemonLog(app, lambda line: None), resident=True)

    def tick() -> None:
        faults = runner.tick(runner.publish).faults
        assert not faults, faults

    return tick


def commands(new: User, old: User) -> Iterator[Row]:
    for kind, option in KINDS.items():
        new.run(f"publish {new.folder / kind} {option} --keep")
        first = command(f"publish {kind} {option} --keep", old.folder).seconds()
        [floor] = medians([Job(FLOOR)], RUNS)
        yield f"The century's {kind} for the first time, in seconds", first, None
        yield f"The same {kind}, in import floors", first / floor, FIRST_TIME[kind]
    for kind, option in KINDS.items():
        for user in (new, old):
            user.run(f"publish {user.folder / kind} {option}")
        jobs = [command(f"publish {kind} {option}", u.folder, "advance 1d") for u in (new, old)]
        young, aged = medians(jobs, RUNS)
        yield f"A day's {kind} in the century, in ms", aged * 1000, None
        yield f"A day's {kind}, the century over the new campaign", aged / young, 1.2


def daemon(new: User, old: User) -> Iterator[Row]:
    ticks = {user: daemon_job(user) for user in (new, old)}

    def a_day(user: User) -> float:
        user.run("advance 1d")
        return processor_time(ticks[user])

    rounds = [[a_day(user) for user in ticks] for _ in range(RUNS)]
    young, aged = map(statistics.median, zip(*rounds, strict=True))
    yield "The daemon's day of both in the century, in processor ms", aged * 1000, None
    yield "The daemon's day of both, the century over the new campaign", aged / young, 1.2

    def idle_hour(user: User) -> None:
        for _ in range(TICKS_IN_AN_HOUR):
            user.wait(seconds=15)
            ticks[user]()

    idle = processor_time(partial(idle_hour, old)) / TICKS_IN_AN_HOUR
    yield "An idle tick in the century, the mean of an hour, in processor ms", idle * 1000, 5


def main() -> None:
    compileall.compile_dir(Path(companion.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        new, old = campaign(Path(scratch, "new"), 2100), campaign(Path(scratch, "old"), 2000)
        rows = [*commands(new, old), *daemon(new, old)]
    sys.exit(report(rows))


if __name__ == "__main__":
    main()
