import json
import os
import subprocess
import sys

import pytest

from tests.calendars.samples import calendarium, fantasy_calendar


@pytest.fixture
def gm(user):
    user.run("init Fens --clock table --seed fens --timezone UTC --calendar tidewheel")
    return user


def saved(user, export, name="Fen Land.json"):
    path = user.folder / name
    path.write_text(json.dumps(export), "utf-8")
    return f"'{path}'"


def test_init_takes_an_export_and_starts_on_its_date(user):
    result = user.attempt(f"init Fens --clock table --calendar {saved(user, fantasy_calendar())}")
    assert "Dropped 1 event" in result.stderr
    assert user.json("calendar date") == {"calendar": "fen-land", "date": "2 Sedge 10"}


def test_a_change_of_calendar_or_date_strands_no_history(gm):
    def record():
        return [(check["day"], check["weather"], check["rolls"]) for check in gm.json("log")]

    gm.run("advance 2d --period dusk")
    before = record()
    gm.run(f"calendar import {saved(gm, fantasy_calendar())} --use")
    assert gm.json("log")[-1]["date"] == "2 Sedge 10"
    gm.run("calendar date 4 reed 11")
    assert gm.json("log")[-1]["date"] == "4 Reed 11"
    assert record() == before
    assert [day["number"] for day in gm.json("calendar")["days"] if day["checks"]] == [2, 3, 4]


def test_an_import_overwrites_nothing(user):
    def name(export, file="Fen Land.json"):
        return user.json(f"calendar import {saved(user, export, file)}")["name"]

    assert name(fantasy_calendar()) == name(fantasy_calendar()) == "fen-land"
    assert name(calendarium()) == "fen-land-2"
    assert name(calendarium(), "gregorian.json") == "gregorian-2"


def test_one_of_several_calendars_must_be_picked(user):
    file = saved(user, {"calendars": [calendarium(), calendarium() | {"name": "Moor"}]})
    assert "1 (Fenland) or 2 (Moor)" in user.refused(f"calendar import {file}")
    assert user.json(f"calendar import {file} --pick moor")["name"] == "moor"


def test_a_month_shows_its_weather_festivals_and_moons_in_80_columns(gm):
    weather = gm.json("advance 2d")[-1]["weather"]
    page = gm.run("calendar")
    assert page.startswith("Thawmere 412 · Home · Greening")
    assert all(words in " ".join(page.split()) for words in (weather, "First Nets", "Pearl full"))
    assert max(map(len, page.splitlines())) <= 80
    assert gm.run("calendar show lantern night").startswith("Lantern Night 412")


def test_pins_are_for_the_gm_only(gm):
    gm.run("pin 10 --date '20 Thawmere'")
    assert "pinned at dawn" in gm.run("calendar show")
    assert "pin" not in gm.run("calendar show --players").lower()
    assert all("pins" not in day for day in gm.json("calendar show --players")["days"])


def test_players_do_not_see_days_played_ahead(user):
    user.run("init Fens --timezone UTC --date '1 June 2021'")
    user.run("advance 5d")

    def last(flags):
        return max(day["day"] for day in user.json(f"calendar {flags}")["days"] if day["checks"])

    assert last("--players") == 0 < last("")


def test_a_new_calendar_is_a_commented_copy_that_check_watches(user):
    user.run("calendar new 'High Moor'")
    path = user.folder / "calendars" / "high-moor.toml"
    assert "# The months in order" in path.read_text("utf-8")
    assert "already" in user.refused("calendar new high_moor")
    path.write_text(path.read_text("utf-8").replace("days = 30", "dais = 30", 1), "utf-8")
    result = user.attempt("calendar check")
    assert result.exit_code == 1
    assert "dais" in result.stdout
    assert "Cannot be read" in user.run("calendar list")


def test_a_refused_change_leaves_the_calendar_as_it_was(gm):
    assert "no date" in gm.refused("calendar use gregorian --date '9 Thawmere'")
    assert "choose gregorian or tidewheel" in gm.refused("calendar use julian")
    assert gm.json("calendar date") == {"calendar": "tidewheel", "date": "1 Thawmere 412"}


def test_an_ordinary_briefing_loads_no_importer_and_no_other_language(gm):
    code = (
        "import sys; from companion.cli.root import companion; "
        "companion(['now'], standalone_mode=False); print(*sys.modules)"
    )
    environment = os.environ | {"COMPANION_HOME": str(gm.folder)}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert "companion.calendars.seasons" in loaded
    assert "calendars.season_names" not in loaded
    assert "importers" not in loaded


def test_a_switch_of_calendar_says_the_date_that_it_leaves(user):
    user.run("init Arkham --clock table --date '20 October 1925'")
    assert "today was 20 October 1925" in user.attempt("calendar use tidewheel").stderr


def test_the_months_within_an_invented_season_count_as_used(user):
    user.run("init Vale --clock table --calendar tidewheel --tables continental")
    assert user.json("calendar seasons")["unused"] == []
