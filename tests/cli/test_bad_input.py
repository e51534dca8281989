import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.campaign.edits.moves import dice_from
from companion.campaign.setup.options import time_of_day
from companion.errors import CompanionError
from companion.home import Home
from tests.fake_meteo import FakeMeteo
from tests.platforms import is_private
from tests.sqlite import dump, sql

REFUSALS = {
    "init New --place Nowhereville": "Nowhereville",
    "init New --lat 123 --lon 0 --timezone UTC": "Latitude 123",
    "init New --lat nan --lon 0 --timezone UTC": "Latitude nan",
    "init New --lat 1 --lon 2 --timezone Mars/Olympus": "Mars/Olympus",
    "init New --lat 1": "--lon",
    "init New --row 11": "3<=x<=10",
    "init New --tables nope": "temperate",
    "init New --calendar nope": "gregorian",
    "init New --date '31 February'": "February",
    "init 'first '": "already a campaign",
    "init ' '": "name is empty",
    f"init {'x' * 81}": "80 characters",
    "init": "NAME",
    "--campaign Nope now": "no campaign 'Nope'",
    "--campaign Nope briefing": "no campaign 'Nope'",
    "campaign delete First": "--yes",
    "override set --modifier 5": "-2<=x<=2",
    "override set": "needs a modifier",
    "override set --weird --from 2021-07-02 --until 2021-07-01": "before the start",
    "override set --weird --from 01/02/2024": "01/02/2024",
    "log --from '28 June 2021' --to '27 June 2021'": "before the start",
    "log --region Nope": "no region 'Nope'",
    "log --csv --json": "one of",
    "next --roll 13": "1 to 12",
    "advance soon": "soon",
    "advance to '25 June'": "25 June 2021 has passed",
    "advance to '1 June 2021'": "already reaches",
    "advance 400001d": "400,000 days",
    "simulate 99999999d": "at most",
    "forecast --days 400": "1<=x<=366",
    "pin Sharknado": "Sharknado",
    "pin 2": "3 to 10",
    "pause": "needs no pause",
    "sky": "no real place",
    "region add home": "already a region",
    "region remove Home --yes": "only region",
    "config set units furlongs": "metric, imperial or both",
    "config set colour on": "no setting",
    "config set times 18,12,6": "order",
    "config set reading_days -- -1": "reading_days",
    "briefin": "briefin",
}


def test_bad_input_gets_one_line_with_its_cause_and_changes_nothing(user):
    user.network = FakeMeteo(user)
    user.run("init First --clock table")
    before = dump(user.home.database)
    for line, cause in REFUSALS.items():
        assert cause in user.refused(line), line
        assert dump(user.home.database) == before, line


def test_a_home_that_cannot_be_written_is_named(user):
    (user.folder / "file").touch()
    user.home = Home(user.folder / "file" / "home", user.folder)
    assert "COMPANION_HOME" in user.refused("briefing")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Session notes\n" * 100, "utf-8"), "not a database"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
        (lambda path: sql(path, "DROP TABLE alembic_version"), "another program"),
    ],
)
def test_a_database_that_is_not_ours_to_open_is_left_as_it_is(user, spoil, cause):
    spoil(user.home.database)
    before = user.home.database.read_bytes()
    assert cause in user.refused("briefing")
    assert user.home.database.read_bytes() == before


@pytest.mark.parametrize(
    "text",
    ['\ufeffunits = "imperial"\r\n', 'Units = " IMPERIAL "', '\n\n# mine\nunits="imperial"\r\r'],
)
def test_settings_are_read_as_people_save_them(user, text):
    user.home.settings.write_bytes(text.encode())
    assert user.json("config get units") == {"units": "imperial"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("units = imperial", "line 1"),
        ("unit = 'imperial'", "no setting 'unit'"),
        ("serve_port = 0", "serve_port"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ("#" * 2_000_001, "2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_settings_name_the_file_and_the_cause(user, text, cause):
    user.home.settings.write_text(text, "utf-8")
    error = user.refused("briefing")
    assert "settings.toml" in error
    assert cause in error


@pytest.mark.parametrize("line", ["init Second", "next", "advance 3d", "reroll"])
def test_broken_settings_stop_a_change_before_it_is_made(user, line):
    user.run("init First --clock table")
    before = dump(user.home.database)
    user.home.settings.write_text("units = imperial", "utf-8")
    assert "settings.toml" in user.refused(line)
    assert dump(user.home.database) == before


def test_changing_a_setting_keeps_the_rest_of_the_file(user):
    user.home.settings.write_text('# Mine\nUnits = "metric"  # for now\nserve = true\n', "utf-8")
    user.run("config set units IMPERIAL")
    user.run("config unset serve")
    assert user.home.settings.read_text("utf-8") == '# Mine\nUnits = "imperial"  # for now\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_settings_open_as_notepad_and_powershell_save_them(user, encoding):
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    user.home.settings.write_bytes(f'{mark}# Für uns\r\nunits = "both"\r\n'.encode(encoding))
    user.run("config set serve_port 8800")
    assert user.json("config").items() >= {"units": "both", "serve_port": 8800}.items()


def test_the_api_key_is_never_shown(user):
    assert "s3cret" not in user.run("config set api_key s3cret") + user.run("config --json")
    assert is_private(user.home.settings)


@given(st.text("0123456789,;: .-+apm²٣", max_size=8))
def test_typed_dice_and_times_are_right_or_refused(text):
    with contextlib.suppress(CompanionError):
        assert all(str(abs(die)) in text.replace("00", "100") for die in dice_from(text))
    with contextlib.suppress(CompanionError):
        time = time_of_day(text)
        assert time_of_day(f"{time:%H:%M}") == time
