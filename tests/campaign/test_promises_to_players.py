"""Random secrets, edits, restores and orders in two campaigns that share their files.

Whatever the GM does in March, its players learn no secret, and the campaign Other stays as it is.
"""

import shutil
from datetime import date

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.fake_meteo import FakeMeteo
from tests.publish.conftest import Shelf
from tests.web.conftest import Visitor

NAMES = "Flood", "Rain", "Mizzle", "Reek", "Cloud", "Glare", "Breeze", "Clear"
SECRET = "the hag waits"
CALENDAR = """
week = ["Work", "Rest"]
months = [{name = "Thaw", days = 120}, {name = "Blaze", days = 120}, {name = "Rime", days = 120}]
"""


def sheet(*secret_columns):
    lines = [["Row", "Name", *secret_columns]]
    lines += [
        [str(row), name, *[SECRET] * len(secret_columns)] for row, name in enumerate(NAMES, 3)
    ]
    return "\n".join(map(",".join, lines))


@pytest.fixture(scope="module")
def started(new_user):
    user = new_user()
    user.network = FakeMeteo(user)
    user.network.records_from = date(2012, 1, 1)
    user.write("tables/fen.csv", sheet("Spoilers"))
    user.write("calendars/marsh.toml", CALENDAR)
    user.run("init Other --clock table --tables fen --calendar marsh")
    user.run("init March --place Sydney --seed s --tables fen --calendar marsh")
    user.run("region add Crypt --tables tropical")
    user.run("race new --start 4 --forecast 8 --seed lap")
    return user


class TwoCampaigns(RuleBasedStateMachine):
    def __init__(self, started, new_user):
        super().__init__()
        self.gm = new_user()
        shutil.copytree(started.folder, self.gm.folder, dirs_exist_ok=True)
        self.meteo = self.gm.network = FakeMeteo(self.gm)
        self.notes = Shelf(self.gm, self.gm.folder / "vault", "--markdown")
        self.backup, self.other = self.gm.json("backup")["file"], self.other_campaign()
        self.crypt_is_secret = False

    def other_campaign(self):
        lines = "now", "calendar seasons", "config get units"
        return [self.gm.run(f"--campaign Other {line}") for line in lines]

    @rule(hours=st.sampled_from([7, 75]))
    def wait(self, hours):
        self.gm.wait(hours=hours)

    @rule(title=st.sampled_from(["Game Master only", "SL-Geheimnis", "Zzz"]))
    def add_a_column(self, title):
        self.gm.write("new/fen.csv", sheet("Spoilers", title))
        self.gm.run(f"tables add {self.gm.folder}/new/fen.csv --replace")
        assert f"{title}: {SECRET}" in self.gm.json("reroll")[0]["gm_notes"]

    @rule(secret=st.booleans())
    def hide_or_show_a_region(self, secret):
        self.gm.run(f"region set Crypt {'--secret' if secret else '--public'}")
        self.crypt_is_secret = secret

    @rule()
    def back_up(self):
        self.backup = self.gm.json("backup")["file"]

    @rule()
    def restore(self):
        self.gm.run(f"backup --restore {self.backup} --yes")
        self.gm.run("share --yes")

    @rule(units=st.sampled_from(["imperial", "both"]))
    def choose_units(self, units):
        self.gm.run(f"config set units {units}")

    @rule(day=st.sampled_from(["5 Blaze", "30 Blaze"]))
    def move_a_season(self, day):
        before = self.gm.json("calendar seasons --region Crypt")["seasons"]
        edit = self.gm.attempt(f"calendar seasons --region Crypt '{before[1]['name']}={day}'")
        after = self.gm.json("calendar seasons --region Crypt")["seasons"]
        wanted = {span["name"]: span["first"] for span in before}
        wanted |= {} if edit.exit_code else {before[1]["name"]: day}
        assert {span["name"]: span["first"] for span in after} == wanted

    @rule(today=st.sampled_from(["3 Thaw 9", "80 Rime 9"]))
    def pin_a_weather_and_change_the_date(self, today):
        [row] = self.gm.json("pin 4 --date 2d --region Crypt")
        self.gm.run(["pin", row["weather"], "--date", "2d", "--region", "Crypt"])
        self.gm.run(f"calendar date {today}")
        assert self.gm.json("pin --list")[-1]["weather"] == row["weather"]
        self.gm.run("pin --clear")

    @rule()
    def publish_an_imported_copy_into_the_folder(self):
        before, export = self.notes.files(), self.gm.folder / "march.jsonl"
        self.gm.run(f"export {export} --replace")
        self.gm.run(f"import {export} --name Copy")
        line = f"--campaign Copy publish {self.notes.path} --markdown"
        assert "left alone" in self.gm.refused(line)
        self.gm.run("campaign delete Copy --yes")
        assert self.notes.files() == before

    @rule()
    def link_a_property_and_push_it_down(self):
        note = max(self.notes.path.glob("*/* weather.md"))
        text = note.read_text("utf-8").replace('region: "Home"', 'region: "[[Home]]"')
        note.write_text(f"\n{text}", "utf-8")
        self.gm.run("reroll")
        self.notes.publish()
        text = note.read_text("utf-8")
        assert (text.count('region: "[[Home]]"'), text.count("game_date:")) == (1, 1)

    @rule()
    def play_on_the_screen_in_an_outage(self):
        self.meteo.fault = "500"
        self.gm.wait(days=7)
        screen = Visitor(self.gm)
        for order in "held", "next", "undo":
            position = screen.json("gm", "briefing")["position"]
            assert screen.post("gm", order, expected=position).status_code == 200
        self.meteo.fault = None
        self.gm.wait(days=1)

    @rule(token=st.sampled_from(["sun", "rain"]))
    def undo_a_round_with_a_real_token(self, token):
        self.gm.run(f"race token {token}")
        logs = []
        for _ in range(2):
            for line in "round", "round":
                self.gm.run(f"race {line}")
            logs.append(self.gm.json("race log")["moves"])
            for line in "undo", "undo":
                self.gm.run(f"race {line}")
        assert logs[0] == logs[1]

    @invariant()
    def players_learn_no_secret_and_the_other_campaign_stays(self):
        self.notes.publish()
        theirs = self.gm.run("log --players --json") + self.notes.text()
        assert SECRET not in theirs
        assert not (self.crypt_is_secret and "crypt" in theirs.lower())
        assert self.other_campaign() == self.other


def test_secrets_stay_secret_and_one_campaign_never_changes_another(started, new_user):
    quick = settings(max_examples=6, stateful_step_count=12)
    run_state_machine_as_test(lambda: TwoCampaigns(started, new_user), settings=quick)
