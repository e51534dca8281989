"""The long soak: years of the real tick on a machine that misbehaves, and kills in mid-write.

    python -m benchmarks.soak [--years 10] [--kills 200]

It needs the test extra, and fork. tests/daemon/test_soak.py runs both parts briefly.
"""

import argparse
import gc
import multiprocessing
import random
import shutil
import tempfile
import time
from collections import Counter
from contextlib import closing
from ctypes import c_bool
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from sqlalchemy import event

from companion.campaign.engine.catch_up import catch_up
from companion.campaign.engine.game import stored_game
from companion.campaign.setup import campaigns
from companion.daemon.tick_runner import TickRunner
from companion.health.daemon_log import LARGEST_LOG, DaemonLog
from companion.rules.dice import roll
from companion.rules.slots import CHECK_TIMES, Slot
from companion.sky.cache import stock
from companion.sky.place import Place
from companion.sky.sun import sun_times
from companion.store import transfer
from tests.conftest import User
from tests.fake_meteo import NEW_YORK, REYKJAVIK, SYDNEY, TROMSO, FakeMeteo

# Each campaign starts at the first, and moves to the second half-way.
MOVES = {TROMSO: REYKJAVIK, REYKJAVIK: TROMSO, SYDNEY: NEW_YORK, NEW_YORK: SYDNEY}
START = datetime(2021, 6, 20, 1, tzinfo=UTC)
DAY = timedelta(days=1)
MISHAPS = (
    "suspends",
    "clocks set forward",
    "clocks set back",
    "ticks a second early",
    "restarts",
    "dates years ahead",
)


def machine(folder: Path, at: datetime = START) -> User:
    user = User(folder)
    user.time, user.network = at, FakeMeteo(user)
    user.network.records_from = date(2009, 1, 1)  # enough for normals, and quicker to fit
    return user


def runner_on(user: User, offline: bool = False) -> TickRunner:
    app = user.app(offline=offline)
    return TickRunner(app, DaemonLog(app, lambda line: None), resident=True)


class Almanac:
    """What one campaign's record must hold, worked out from the sun alone."""

    def __init__(self, place: Place, now: datetime) -> None:
        self.name, self.place, self.first_date = place.short_name, place, place.date_at(now)
        self.owed: list[tuple[Slot, date, int]] = []

    def upcoming(self) -> tuple[Slot, date, datetime]:
        day, hour = divmod(len(self.owed), 3)
        real_date = self.first_date + day * DAY
        return Slot(day, CHECK_TIMES[hour]), real_date, sun_times(self.place, real_date)[hour]

    def reach(self, now: datetime) -> int:
        """Returns how many checks fell due."""
        before = len(self.owed)
        while (upcoming := self.upcoming())[2] <= now:
            self.owed.append((*upcoming[:2], int(upcoming[2].timestamp())))
        return len(self.owed) - before

    def verify(self, user: User) -> None:
        with stored_game(user.app(campaign=self.name)) as game:
            _, *checks = game.record.between()
        made = [(c.slot, c.turn.real_date, c.turn.visible_at) for c in checks]
        assert made == self.owed, f"{self.name} is out of step"
        for check in checks:
            die = roll(12, self.name, "home", check.day, check.slot.period.key, 0, 0)
            assert check.rolls[0] == die, f"{self.name} has another die at {check.slot}"
            assert check.inputs.source == "sky", f"{self.name} had no weather at {check.slot}"


def years(folder: Path, days: int, start: datetime = START, mishaps: float = 0.04) -> Counter[str]:
    """After every tick, the checks made must be exactly those that fell due."""
    user, dice, seen = machine(folder, start), random.Random(days), Counter[str]()
    for place in MOVES:
        campaigns.start(user.app(), campaigns.Plan(place.short_name, place, seed=place.short_name))
    almanacs, runner = [Almanac(place, user.time) for place in MOVES], runner_on(user)

    def fell_due() -> int:
        return sum(almanac.reach(user.time) for almanac in almanacs)

    def tick() -> None:
        done, due = runner.tick(), fell_due()
        assert (done.checks, done.faults) == (due, ()), (user.time, due, done.checks, done.faults)
        seen.update(ticks=1, checks=due)
        user.network.requests.clear()

    seen["checks"] += fell_due()
    while user.time < start + days * DAY:
        if not seen["moves"] and user.time > start + days * DAY / 2:
            for almanac in almanacs:
                almanac.place = MOVES[almanac.place]
                campaigns.set_place(user.app(campaign=almanac.name), almanac.place)
                catch_up(user.app(campaign=almanac.name))
            seen.update(moves=len(almanacs), checks=fell_due())
        soonest = min(almanac.upcoming()[2] for almanac in almanacs)
        mishap = dice.random() < mishaps and dice.choice(MISHAPS)
        if mishap == "suspends":
            user.wait(days=dice.expovariate(1 / 4))
        elif mishap == "clocks set forward":
            user.wait(minutes=dice.randint(1, 600))
        elif mishap == "clocks set back":
            user.wait(minutes=-dice.randint(1, 3000))
        elif mishap == "ticks a second early":
            user.time = soonest - timedelta(seconds=1)
        elif mishap == "restarts":
            runner.app.db.engine.dispose()
            runner = runner_on(user)
        elif mishap == "dates years ahead":
            user.wait(days=2000)
            asked = runner.tick()
            assert (asked.checks, len(asked.faults)) == (0, len(almanacs))
            user.wait(days=-2000)
        else:
            user.time = soonest + timedelta(seconds=dice.randrange(15))
        seen.update([mishap] if mishap else [])
        tick()

    for almanac in almanacs:
        almanac.verify(user)
    assert len(list(folder.glob("backups/daily-*"))) <= 7
    assert len(list(folder.glob("backups/*.db"))) <= 7 + 4 + 12
    assert sum(log.stat().st_size for log in folder.glob("daemon.log*")) < 2.1 * LARGEST_LOG
    return seen


def kills(folder: Path, wanted: int) -> Counter[str]:
    """Counts only a kill that finds the daemon inside a write transaction."""
    dice, seen, rounds = random.Random(wanted), Counter[str](), 3 * wanted + 10
    user, calm = machine(folder / "killed"), machine(folder / "calm")
    names = _prepare(user, START + rounds * 3 * DAY)
    shutil.copytree(user.folder, calm.folder)
    processes = multiprocessing.get_context("fork")

    while seen["kills in a write"] < wanted:
        seen["rounds"] += 1
        assert seen["rounds"] <= rounds, "too few kills found the daemon writing"
        user.wait(hours=dice.randint(24, 72))
        writing = processes.RawValue(c_bool)
        daemon = processes.Process(target=_doomed, args=(user, writing))
        rivals = [
            processes.Process(target=user.run, args=(f"--offline --campaign {line}",))
            for line in (f"'{dice.choice(names)}' now", "Table next")
        ]
        for process in (daemon, *rivals):
            process.start()
        while daemon.is_alive() and not writing.value:
            time.sleep(0.001)
        time.sleep(dice.uniform(0, 0.06))
        daemon.kill()
        for process in (daemon, *rivals):
            process.join()
        assert daemon.exitcode in (0, -9) and [rival.exitcode for rival in rivals] == [0, 0]
        seen["kills in a write"] += writing.value and daemon.exitcode == -9

    assert not runner_on(user, offline=True).tick().faults
    calm.time = user.time
    for name in names:
        calm.run(f"--offline --campaign '{name}' clock catch-up")  # all of it in one go
    assert _record(user) == _record(calm), "the record differs from an undisturbed one"
    assert len(user.json("--offline --campaign Table log")) == 1 + seen["rounds"]
    seen["checks compared"] = len(_record(user)["checks"])
    return seen


def _prepare(user: User, until: datetime) -> list[str]:
    """Stocks all the weather beforehand, so that both runs have the same readings."""
    user.run("init Table --clock table")
    for place in MOVES:
        campaigns.start(user.app(), campaigns.Plan(place.short_name, place))
        user.run("region add Peaks --tables mountain")
    user.time = until
    for place in MOVES:
        stock.refresh(user.app(), [place], START.date(), until.date())
    user.time = START
    # SQLite's locks do not survive a fork, so no connection may be open at one.
    gc.collect()
    return [place.short_name for place in MOVES]


def _doomed(user: User, writing: c_bool) -> None:
    runner = runner_on(user, offline=True)

    def executed(db: object, cursor: object, statement: str, *rest: object) -> None:
        writing.value |= statement == "BEGIN IMMEDIATE"

    event.listen(runner.app.db.engine, "after_cursor_execute", executed)
    event.listen(runner.app.db.engine, "checkin", lambda *_: setattr(writing, "value", False))
    assert not runner.tick().faults


def _record(user: User) -> dict[str, list[object]]:
    """Every row of the live campaigns."""
    with closing(user.app()) as app, app.db.read() as db:
        assert db.exec_driver_sql("PRAGMA integrity_check").all() == [("ok",)]
        live = range(2, len(MOVES) + 2)
        return {
            table.name: [
                row for n in live for rows in transfer.batches(db, table, n) for row in rows
            ]
            for table in transfer.TABLES
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--years", type=float, default=10)
    parser.add_argument("--kills", type=int, default=200)
    asked = parser.parse_args()
    for part, size in ((kills, asked.kills), (years, round(asked.years * 365.25))):
        if size:
            with tempfile.TemporaryDirectory() as folder:
                began, seen = time.monotonic(), part(Path(folder), size)
            figures = ", ".join(f"{number:,} {what}" for what, number in seen.items())
            print(
                f"{part.__name__}: passed in {time.monotonic() - began:.0f} s; {figures}",
                flush=True,
            )


if __name__ == "__main__":
    main()
