"""What a real bag or a real die gave is kept through any undo."""

import random

import pytest


@pytest.fixture
def race(user):
    user.run("race new --start 6 --forecast 6 --seed spa")
    user.run("race round")
    return user


def test_a_round_made_again_has_its_real_token(race):
    before = race.json("race round --token hot-sun")["last_move"]
    assert "Hot Sun, for the next check" in race.run("race undo")
    assert race.json("race round")["last_move"] == before


def test_another_token_corrects_the_undone_one(race):
    race.run("race round --token hot-sun")
    race.run("race undo")
    status = race.json("race round --token storm")
    assert (status["track"], status["real_token"]) == ("wet", None)


def test_a_token_stays_with_its_race(race):
    race.run("race token storm")
    assert race.json("race new --forecast 6")["real_token"] is None
    assert race.json("race resume 1")["real_token"] == "storm"
    assert race.json("race token none")["real_token"] is None


def test_a_token_that_is_not_in_the_bag_is_refused(user):
    user.run("race new --forecast 1")
    assert "has no Storm token" in user.refused("race token storm")


def test_a_start_made_again_has_its_real_forecast(user):
    user.run("race new --qualifying --forecast 2")
    user.run("race start --forecast 9")
    user.run("race undo")
    assert user.json("race start")["forecast"] == 9


@pytest.mark.parametrize("seed", range(5))
def test_moves_that_are_undone_and_made_again_give_the_same_race(race, seed):
    dice, kinds = random.Random(seed), []
    bag = list(race.json("race status")["bag"])
    for _ in range(8):
        if dice.random() < 0.5:
            race.run(f"race token {dice.choice(bag)}")
        kinds.append(dice.choice(["round", "crash"]))
        race.run(f"race {kinds[-1]}")
    race.run("race token none")
    moves, again = race.json("race log")["moves"], kinds[dice.randrange(4) :]
    for _ in again:
        race.run("race undo")
    for kind in again:
        race.run(f"race {kind}")
    assert race.json("race log")["moves"] == moves
