"""A restore never shows players more than they could see before it."""

from pathlib import Path

import pytest

from companion.campaign.setup.links import admit, link_keys
from companion.model import Role
from companion.notify import sender
from companion.portability import backups


@pytest.fixture
def gm(user):
    user.run("init March --seed s")
    user.run("region add Crypt")
    user.wait(days=1)
    return user


def back_up(user):
    return user.json("backup")["file"]


def seen(user):
    return [
        (check["region"], check["day"], check["period"]) for check in user.json("log --players")
    ]


@pytest.mark.parametrize(
    "withdrawal",
    [
        ["region set Crypt --secret"],
        ["region set Crypt --name Tomb --secret"],
        ["region set Crypt --secret", "region remove Crypt --yes"],
    ],
)
def test_a_region_that_players_lost_sight_of_comes_back_secret(gm, tmp_path, withdrawal):
    gm.run(f"publish {tmp_path} --keep")
    saved = back_up(gm)
    for line in withdrawal:
        gm.run(line)
    restored = gm.restore(saved)
    assert (restored["on_hold"], len(restored["still_hidden"])) == ([], 1)
    assert [region["secret"] for region in gm.json("region list")] == [False, True]
    gm.run("daemon once")
    assert not [path for path in tmp_path.rglob("*.*") if b"crypt" in path.read_bytes().lower()]


def test_if_no_public_region_would_be_left_the_campaign_is_on_hold(gm):
    saved = back_up(gm)
    gm.run("region add Coast")
    gm.run("region set Home --secret")
    gm.run("region set Crypt --secret")
    assert gm.restore(saved)["on_hold"] == ["March"]


def test_a_forecast_skill_stays_withdrawn(gm):
    saved = back_up(gm)
    gm.run("config set players_skill trained")
    gm.restore(saved)
    assert gm.json("config get players_skill") == {"players_skill": "trained"}


@pytest.mark.parametrize("stop", ["pause", "clock table"])
def test_days_on_which_the_clock_stood_still_are_not_rolled(gm, stop):
    gm.run("pin 3 --date 2d")
    saved = back_up(gm)
    gm.run(stop)
    gm.wait(days=9)
    before = seen(gm)
    gm.restore(saved)
    assert seen(gm) == before
    assert gm.json("clock")["clock"] == "paused"
    assert len(gm.json("pin --list")) == 1


@pytest.mark.parametrize("since", [["pause", "resume"], ["clock live --pace 1/7", "now"]])
def test_a_clock_that_has_lost_time_since_is_no_further_on_afterwards(gm, since):
    saved = back_up(gm)
    for line in since:
        gm.run(line)
        gm.wait(days=4)
    before = seen(gm)
    assert gm.restore(saved)["on_hold"] == []
    assert seen(gm) == before


def test_days_that_were_taken_back_from_players_wait_for_the_gm(user):
    user.run("init March --clock table")
    user.run("advance 3d")
    saved = back_up(user)
    user.run("undo")
    assert user.restore(saved)["on_hold"] == ["March"]


@pytest.fixture
def moved(gm, new_user):
    """The backup on a new computer, nine days later, and the keys that it held."""
    gm.run("notify add json://127.0.0.1:9/hook")
    keys, elsewhere = link_keys(gm.app())[1], new_user()
    gm.run("now")
    elsewhere.time = gm.time
    elsewhere.wait(days=9)
    assert elsewhere.restore(back_up(gm))["on_hold"] == ["March"]
    return elsewhere, keys


def test_on_a_new_computer_every_link_is_new_however_often_it_is_restored(gm, moved):
    elsewhere, keys = moved
    elsewhere.restore(backups.on_hand(gm.home)[0])
    assert not any(admit(elsewhere.app(), role, keys[role]) for role in Role)
    assert elsewhere.json("share --yes")["on_hold"] is False
    assert not set(link_keys(elsewhere.app())[1].values()) & set(keys.values())


def test_on_hold_nothing_is_rolled_posted_or_published(gm, moved, tmp_path):
    elsewhere, _ = moved
    assert elsewhere.json("log") == gm.json("log")
    elsewhere.run("reroll")
    assert sender.backlog(elsewhere.app()) == []
    assert "on hold" in elsewhere.refused(f"publish {tmp_path}/site")
    assert not Path(tmp_path, "site").exists()
    assert "companion share" in elsewhere.attempt("now").stderr
    assert "on hold" in elsewhere.attempt("doctor").stdout


def test_the_gm_sees_what_players_will_get_before_she_agrees(moved):
    elsewhere, _ = moved
    asked = elsewhere.attempt("share")
    assert asked.exit_code == 1 and "--yes" in asked.stderr
    said = " ".join(asked.stdout.split())
    assert "Home and Crypt" in said and "every day to 6 July 2021" in said and "json://" in said
    assert elsewhere.json("log")[-1]["day"] == 0
    elsewhere.run("share --yes")
    assert seen(elsewhere)[-1][1] == 9
    assert sender.backlog(elsewhere.app())


def test_a_pause_before_agreeing_leaves_the_days_between_unrolled(gm, moved):
    elsewhere, _ = moved
    elsewhere.run("pause")
    elsewhere.run("share --yes")
    assert seen(elsewhere) == seen(gm)


@pytest.mark.parametrize(
    ("before", "since"),
    [
        ("tables give fen Spoilers", "tables add {fen} --replace --all-campaigns"),
        ("tables give fen Spoilers", "region set Crypt --tables temperate"),
        ("pin --name Omen --text 'A hag.' --date 3d", "pin --clear"),
        ("pin --name Omen --text 'A hag.' --amend", "pin 6 --amend"),
        ("region set Crypt --name 'Hag Lair'", "region set 'Hag Lair' --name Fen"),
    ],
)
def test_words_that_the_gm_has_taken_back_since_put_the_campaign_on_hold(gm, before, since):
    fen = gm.write("in/fen.csv", "d2,Weather,Spoilers\n1,Fog,A hag\n2,Sun,A hag\n")
    gm.run(f"region set Crypt --tables {fen}")
    gm.run(before)
    saved = back_up(gm)
    assert gm.restore(saved)["on_hold"] == []
    gm.run(since.format(fen=fen))
    assert gm.restore(saved)["on_hold"] == ["March"]


def test_a_script_gets_nothing_for_players_from_a_campaign_on_hold(gm):
    saved = back_up(gm)
    gm.run("region set Crypt --name Tomb")
    gm.restore(saved)
    for line in "now --oneline", "log", "briefing --json", "forecast", "calendar show":
        assert "on hold" in gm.refused(f"{line} --players")
