import os
import shutil
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.model.time_check import TimeCheck
from companion.portability.daily_backups import make_daily
from companion.store import backup, time_check
from tests.portability.test_backup import spoil


@pytest.fixture
def playing(user):
    user.run("init March --clock table")
    return user


@pytest.fixture(scope="module")
def days_pass():
    """Makes each day's backup as an empty file, since only the names matter."""

    def wait(user, steps):
        app = user.app()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(backup, "back_up", lambda database, path, files: path.touch())
            for days in steps:
                user.wait(days=days)
                make_daily(app)
        app.close()

    return wait


def held(user, pattern="*"):
    return sorted(path.name for path in user.folder.glob(f"backups/{pattern}"))


def test_ordinary_commands_make_one_backup_a_day(playing):
    playing.run("advance 2d")
    log = playing.json("log")
    playing.wait(days=1)
    playing.run("briefing")
    playing.run("advance 1d")
    assert held(playing) == ["daily-2021-06-26.db", "daily-2021-06-27.db"]
    playing.run("backup --restore daily-2021-06-27.db --yes")
    assert playing.json("log") == log


def test_races_are_backed_up_and_an_empty_database_is_not(user):
    user.run("campaign list")
    assert held(user) == []
    user.run("race new")
    assert held(user) == ["daily-2021-06-26.db"]


def test_a_failed_backup_is_a_warning_and_the_command_succeeds(playing):
    shutil.rmtree(playing.folder / "backups")
    (playing.folder / "backups").touch()
    result = playing.attempt("now")
    assert result.exit_code == 0 and result.stdout
    assert "backup could not be made" in result.stderr


def test_older_backups_thin_out_to_weeks_and_months(playing, days_pass):
    days_pass(playing, [1] * 500)
    assert [len(held(playing, f"{name}-*")) for name in ("daily", "weekly", "monthly")] == [
        7,
        4,
        12,
    ]
    days = sorted(date.fromisoformat(name[-13:-3]) for name in held(playing))
    assert playing.time.date() - days[0] > timedelta(days=365)
    assert len({(day.year, day.month) for day in days}) >= 13


def test_a_week_of_daily_backups_is_kept_even_after_a_wrong_date(playing):
    saved = playing.json("backup")["file"]
    playing.wait(days=1)
    for days in (3000, -3000, *[1] * 8):
        playing.wait(days=days)
        assert make_daily(playing.app())
        assert make_daily(playing.app()) is None
    dailies = held(playing, "daily-*")
    assert (len(dailies), dailies[0]) == (7, "daily-2021-06-29.db")
    assert (playing.folder / saved).exists()


@settings(max_examples=10)
@given(st.lists(st.integers(-18_000, -400) | st.integers(400, 18_000), min_size=1, max_size=6))
def test_backups_under_wrong_dates_displace_no_good_one(new_user, days_pass, errors):
    user = new_user()
    user.run("init March --clock table")
    days_pass(user, [1] * 45)
    good = set(held(user))
    for error in errors:
        days_pass(user, [error, -error])
    assert good <= set(held(user))


def test_a_date_that_open_meteo_contradicts_does_not_name_a_backup(playing):
    true_time = playing.time + timedelta(days=1)
    playing.wait(days=30)
    with playing.app().db.write() as db:
        time_check.save(db, TimeCheck(playing.time, true_time))
    assert make_daily(playing.app()).name == "daily-2021-06-27.db"
    assert make_daily(playing.app()) is None


def test_a_damaged_database_never_displaces_a_daily_backup(playing):
    spoil(playing, at=playing.home.database.stat().st_size - 8000)
    playing.wait(days=1)
    with pytest.raises(CompanionError, match="damaged"):
        make_daily(playing.app())
    assert held(playing) == ["daily-2021-06-26.db"]


@pytest.mark.parametrize("folder", ["backups", ".", "tables"])
def test_the_draft_of_a_killed_write_is_cleared_away(playing, folder):
    killed, under_way = (playing.folder / folder / f".draft-{name}" for name in ("old", "new"))
    killed.mkdir(parents=True)
    under_way.mkdir()
    os.utime(killed, (0, 0))
    playing.wait(days=1)
    playing.run("now")
    assert (killed.exists(), under_way.exists()) == (False, True)


def test_in_the_users_own_folder_only_this_programs_drafts_are_cleared(playing, tmp_path):
    for name in (".draft-companion-killed", ".draft-chapter1"):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, 0))
    playing.run(f"export {tmp_path}")
    assert [path.name for path in tmp_path.glob(".*")] == [".draft-chapter1"]
