"""The rest of a half-sent post says only what is still so, and loses nothing unannounced."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.notify import sender
from companion.notify.address import Address
from companion.notify.wording import Style

LANDS = [f"Land{number}" for number in range(5)]


@pytest.fixture
def lands(table, monkeypatch):
    """Its messages are so short that some regions are cut in two."""
    monkeypatch.setattr(Address, "style", Style(longest=400, longest_title=100))
    for land in LANDS:
        table.run(f"region add {land}")
    return table


def send_only(count, receiver, tick):
    """Lets so many messages through before the service fails, and gives their text."""
    last = receiver.tries + count
    receiver.answer = 200 if count else 500
    receiver.meanwhile = lambda: setattr(receiver, "answer", 200 if receiver.tries < last else 500)
    tick(minutes=15)
    receiver.answer, receiver.meanwhile = 200, lambda: None
    return "\n".join(receiver.take())


def the_rest(receiver, tick):
    tick(minutes=15)
    return "\n".join(receiver.take())


@pytest.mark.parametrize("options", ["", "--every never --briefing 00:30"])
@pytest.mark.parametrize("edit", ["set Land3 --secret", "set Land3 --name X", "remove Land3 --yes"])
def test_a_region_that_is_withdrawn_is_not_in_the_rest(lands, receiver, tick, options, edit):
    lands.run(f"notify add {receiver.url} {options}")
    lands.run("next")
    first = send_only(1, receiver, tick)
    lands.run(f"region {edit}")
    heard = first + the_rest(receiver, tick)
    assert [land for land in LANDS if land not in heard] == ["Land3"]
    assert not sender.backlog(lands.app())


@pytest.mark.parametrize("count", [1, 2, 3])
def test_undone_weather_is_corrected_only_where_it_was_told(lands, receiver, tick, count):
    lands.run(f"notify add {receiver.url}")
    lands.run("pin 5 --name Frogfall --region Land4 --date tomorrow")
    lands.run("advance 1d")
    first = send_only(count, receiver, tick)
    assert "Land4" not in first
    lands.run("undo")
    rest = the_rest(receiver, tick)
    assert "taken back" in rest
    assert "frogfall" not in rest.lower()
    assert [land for land in LANDS if land in rest] == [land for land in LANDS if land in first]


def test_new_weather_meanwhile_is_no_correction_and_no_region_misses_any(lands, receiver, tick):
    lands.run(f"notify add {receiver.url}")
    lands.run("next")
    dawn = lands.json("now --players")
    first = send_only(2, receiver, tick)
    lands.run("next")
    heard = first + the_rest(receiver, tick)
    assert "Correction" not in heard
    for scene in dawn + lands.json("now --players"):
        assert scene["weather"].lower() in heard.lower()


@pytest.mark.parametrize("seed", range(4))
def test_no_message_names_a_region_that_is_secret_when_it_goes(lands, receiver, tick, seed):
    dice = random.Random(seed)
    lands.run(f"notify add {receiver.url} --briefing 00:30")
    for _ in range(10):
        land = dice.choice(LANDS)
        edits = ["next", "next", "undo", f"reroll --region {land}", f"region set {land} --public"]
        lands.attempt(dice.choice([*edits, f"region set {land} --secret"]))
        secret = [each["name"] for each in lands.json("region list") if each["secret"]]
        heard = send_only(dice.randrange(3), receiver, tick)
        assert not [name for name in secret if name in heard]
    the_rest(receiver, tick)
    assert not sender.backlog(lands.app())


def test_the_gm_hears_of_a_message_that_was_given_up(lands, receiver, tick):
    lands.run(f"notify add {receiver.url}")
    lands.run("next")
    send_only(1, receiver, tick)
    receiver.answer = 400
    results = [tick(minutes=15) for _ in range(sender.MOST_REFUSALS - 1)]
    assert "left out part of a post" in str(results[-1].failures[-1])
    receiver.answer = 200
    assert "Land4" in the_rest(receiver, tick)
    for command in ("notify list", "daemon status", "--offline doctor"):
        assert "left out" in " ".join(lands.attempt(command).stdout.split())
    lands.run("notify test")
    assert not sender.given_up(lands.app())


def test_the_stored_rest_of_release_0_2_0_is_given_up_and_told_of(user, receiver):
    shutil.copy(Path(__file__).parents[1] / "releases/0.2.0/companion.db", user.home.database)
    with closing(sqlite3.connect(user.home.database)) as db, db:
        db.execute("DELETE FROM outbox")
        db.execute("DELETE FROM targets")
        db.execute(
            "INSERT INTO targets (campaign, number, url, masked, gm, every, failures, unfinished) "
            "SELECT id, 1, ?, 'json://****', 0, '\"check\"', 0, ? FROM campaigns WHERE current",
            (receiver.url, '["2021-06-26T01:00:00Z",[["Title","The Lair: fog"]]]'),
        )
    sender.deliver(user.app())
    assert receiver.take() == []
    assert len(sender.given_up(user.app())) == 1
