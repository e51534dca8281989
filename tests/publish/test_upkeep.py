import shutil

import pytest

from companion.publish import publisher


def test_the_daemon_keeps_a_folder_until_it_is_stopped(either, runner):
    user = either.user
    assert either.publish("--keep")["kept"]
    assert user.json("publish --list") == [
        {"campaign": "Vale", "folder": str(either.path), "markdown": bool(either.option)}
    ]
    for edit in ("advance 2d", "region set Fells --secret", "undo"):
        user.run(edit)
        assert not runner.tick().faults
        assert either.is_as_if_new()
    before = either.files()
    assert "no longer kept" in " ".join(user.run(f"publish {either.path} --stop").split())
    user.run("next")
    runner.tick()
    assert either.files() == before
    assert "not kept" in user.refused(f"publish {either.path} --stop")


def test_it_follows_the_live_clock_of_a_campaign_that_is_not_current(user, shelf_of):
    site = shelf_of(user)
    user.run("init Vale")
    site.publish("--keep")
    user.run("init Other --clock table")
    user.wait(days=6, hours=12)
    user.run("daemon once")
    assert "Friday 2 July" in (site.path / "index.html").read_text("utf-8")


def test_idle_ticks_open_no_campaign_but_a_new_setting_shows_at_once(site, runner, monkeypatch):
    site.publish("--keep")
    runner.tick()
    with monkeypatch.context() as patch:
        patch.setattr(publisher, "read_game", None)
        site.user.wait(minutes=4)
        assert not runner.tick().faults
    site.user.run("config set units imperial")
    runner.tick()
    assert "°F" in site.text()
    assert "°C" not in site.text()


def test_the_date_turns_before_the_days_first_check(user, shelf_of, runner):
    site = shelf_of(user)
    user.run("init Vale")
    site.publish("--keep")
    user.wait(hours=21)
    runner.tick()
    assert "Sunday 27 June" not in site.text()
    user.wait(hours=5)
    assert runner.tick().checks == 0
    assert "Sunday 27 June" in site.text()
    assert site.is_as_if_new()


def test_a_missing_folder_is_a_standing_fault_that_stops_no_other(site, notes, runner):
    site.publish("--keep")
    notes.publish("--keep")
    shutil.rmtree(site.path)
    site.user.run("advance 1d")
    for _ in range(2):
        [fault] = map(str, runner.tick().faults)
        assert fault.startswith(f"Vale: {site.path} is gone")
    assert notes.is_as_if_new()
    site.path.mkdir()
    site.user.wait(minutes=1)
    assert not runner.tick().faults
    assert site.is_as_if_new()


def test_a_kept_folder_has_one_use(site):
    site.publish("--keep")
    assert site.publish()["kept"]
    assert "Vale's site is kept up to date" in site.user.refused(
        f"publish {site.path} --markdown --keep"
    )


def test_it_stays_out_of_exports_and_ends_with_its_campaign(site, new_user, tmp_path):
    site.publish("--keep")
    site.user.run(f"export {tmp_path / 'vale.companion'}")
    other = new_user()
    other.run(f"import {tmp_path / 'vale.companion'}")
    site.user.run("campaign delete Vale --yes")
    assert other.json("publish --list") == site.user.json("publish --list") == []


@pytest.mark.parametrize("words", ["", "--stop", "x --list", "x --stop --keep"])
def test_options_that_make_no_sense_are_refused(vale, words):
    vale.refused(f"publish {words}")


def test_a_restore_keeps_todays_folders_and_no_others(user, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    user.run("init Vale --clock table")
    user.run(f"publish {old} --keep")
    saved = user.json("backup")["file"]
    user.run(f"publish {old} --stop")
    user.run(f"publish {new} --keep")
    assert user.json(f"backup --restore {saved} --yes")["still_revoked"] == [f"publishing to {old}"]
    assert [kept["folder"] for kept in user.json("publish --list")] == [str(new)]
