"""Random orders, pauses, wrong clocks, file edits and restores, through the real commands.

The GM has secrets: days played ahead, pins and overrides. Her twin does all else that she does.
"""

import shutil
from datetime import date, timedelta

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.campaign.record import weather
from tests.fake_meteo import FakeMeteo

CALENDAR = """
week = ["Work", "Rest"]
months = [{{name = "{name}", days = {days}}}, {{name = "Rime", days = 300}}]
"""
TABLES = 'rows = ["Flood", "Rain", "Mizzle", "Reek", "Cloud", "{}", "Breeze", "Clear"]'
FOR_PLAYERS = "briefing", "log", "calendar", "forecast --skill master"
PERIODS = "start", "dawn", "midday", "dusk", "daily"


def slot(check):
    return check["day"], PERIODS.index(check["period"])


def places_and_times(checks):
    """Each region, and each day: downtime may give a day one check or three."""
    return {check["region"] for check in checks} | {check["day"] for check in checks}


@pytest.fixture(scope="module")
def started(new_user):
    user = new_user()
    user.network = FakeMeteo(user)
    user.network.records_from = date(2012, 1, 1)
    user.write("calendars/marsh.toml", CALENDAR.format(name="Thaw", days=30))
    user.write("tables/fen.toml", TABLES.format("Sun"))
    user.run("init March --place Sydney --seed s --calendar marsh --date '20 Thaw 9' --tables fen")
    return user


class Campaign(RuleBasedStateMachine):
    def __init__(self, started, new_user):
        super().__init__()
        self.gm, self.twin = self.both = new_user(), new_user()
        self.meteo = FakeMeteo(self.gm)
        for user in self.both:
            shutil.copytree(started.folder, user.folder, dirs_exist_ok=True)
            user.network = self.meteo
        self.secret = None  # the first slot at which the two may differ
        self.past = []
        self.backups = None

    def keep_secret(self, first):
        self.secret = min(first, self.secret or first)

    def seen(self):
        return self.gm.json("log --players")

    def upcoming(self):
        day, period = slot(self.gm.json("log")[-1])
        return day, period + 1

    @rule(hours=st.sampled_from([2, 7, 20, 75]), drift=st.sampled_from([-6, 0, 6]))
    def wait(self, hours, drift):
        self.meteo.warm_bias = drift
        for user in self.both:
            user.wait(hours=hours)

    @rule(line=st.sampled_from(["pause", "resume", "downtime on", "downtime off"]))
    def set_the_clock(self, line):
        for user in self.both:
            user.run(line)
        if line in ("pause", "resume"):
            assert (self.gm.json("clock")["next_at"] is None) == (line == "pause")

    @rule(
        days=st.sampled_from([-20_000, -3, 2, 45, 365, 5000]),
        line=st.sampled_from(["daemon once", "now --players", "clock skip"]),
    )
    def run_under_a_wrong_date(self, days, line):
        record, self.meteo.clock_error = self.gm.json("log"), timedelta(days)
        for user in self.both:
            user.wait(days=days)
        for user in self.both:
            user.attempt("briefing")
            user.attempt(line)
        self.meteo.clock_error = timedelta()
        for user in self.both:
            user.wait(days=-days)
        assert self.gm.json("log") == record

    @rule(line=st.sampled_from(["next", "advance 2d", "advance 3d --downtime"]))
    def play_ahead(self, line):
        made = self.gm.json(line)
        assert all(check["hidden"] for check in made)
        self.keep_secret(slot(made[0]))

    @rule(row=st.integers(3, 10), days=st.integers(1, 3))
    def pin_and_meet_it(self, row, days):
        [pin] = self.gm.json(f"pin {row} --date {days}d")
        self.keep_secret((pin["day"], 1))
        made = self.gm.json(f"advance {days + 1}d")
        assert next(check for check in made if check["day"] == pin["day"])["row"] == row
        self.gm.run("undo")

    @rule(modifier=st.integers(-2, 2))
    def override_and_meet_it(self, modifier):
        self.keep_secret(self.upcoming())
        self.gm.run(f"override set --modifier {modifier}")
        assert self.gm.json("next")[0]["modifier"] == modifier
        self.gm.run("undo")

    @rule()
    def undo(self):
        record = self.gm.json("log")
        if self.gm.attempt("undo").exit_code:
            assert self.gm.json("log") == record

    @rule()
    def pin_what_players_see(self):
        if not self.gm.json("clock")["played_ahead_to"]:
            self.gm.run("pin 4")
            assert self.seen()[-1]["row"] == 4
            self.gm.run("undo")

    @rule(name=st.sampled_from(["Thaw", "Thawe"]), days=st.sampled_from([30, 35]))
    def edit_the_calendar(self, name, days):
        def dates():
            found = [self.seen()[-1], *self.gm.json("pin --list")]
            return [each["date"].replace("Thawe", "Thaw") for each in found]

        before = dates()
        for user in self.both:
            user.write("calendars/marsh.toml", CALENDAR.format(name=name, days=days))
        after = dates()
        if all(int(date.split()[0]) <= 30 for date in before):
            assert after[0] == before[0] and set(after) <= set(before)
        if self.secret:  # a pin may have come nearer
            self.keep_secret(self.upcoming())

    @rule(text=st.sampled_from([TABLES.format("Sun"), TABLES.format("Glare"), "rows = ["]))
    def edit_the_tables(self, text):
        for user in self.both:
            user.write("tables/fen.toml", text)

    @rule()
    def back_up(self):
        files = [user.json("backup")["file"] for user in self.both]
        self.backups = files, self.past, self.secret, self.own_files()

    def own_files(self):
        return {name: path.read_bytes() for name, path in self.gm.home.own_work().items()}

    @precondition(lambda self: self.backups)
    @rule()
    def restore(self):
        files, self.past, self.secret, own_files = self.backups
        before = self.seen()
        for user, file in zip(self.both, files, strict=True):
            user.run(f"backup --restore {file} --yes")
        assert self.own_files() == own_files
        if not self.gm.json("campaign list")[0]["on_hold"]:
            assert places_and_times(self.seen()) <= places_and_times(before)
        for user in self.both:
            user.run("share --yes")

    @invariant()
    def the_past_stays_and_secrets_leave_no_trace(self):
        seen = self.seen()
        rolled = weather(self.gm.json("log")[: len(seen)])
        assert rolled[: len(self.past)] == self.past
        self.past = rolled
        if self.secret and slot(seen[-1]) >= self.secret:
            # Its time has come, so the twin starts again from the GM's campaign.
            self.twin.run(f"backup --restore {self.gm.json('backup')['file']} --yes")
            self.twin.run("share --yes")
            self.secret = self.upcoming()
        for line in FOR_PLAYERS:
            assert self.gm.run(f"{line} --players --json") == self.twin.run(
                f"{line} --players --json"
            )


def test_nothing_is_lost_or_leaked_and_every_accepted_order_has_its_effect(started, new_user):
    quick = settings(max_examples=6, stateful_step_count=14)
    run_state_machine_as_test(lambda: Campaign(started, new_user), settings=quick)
