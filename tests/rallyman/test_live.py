import pytest

from companion.rallyman.live import LiveRace
from companion.rallyman.rules.components import Token
from companion.rallyman.rules.race import Move, MoveKind

ROUND, CRASH = Move(MoveKind.ROUND), Move(MoveKind.CRASH, weather_damage=1)


@pytest.fixture
def live(user):
    user.run("race new --start 6 --forecast 6")
    user.run("race round")
    return LiveRace(user.app(), clock=lambda: user.time.timestamp())


def test_two_quick_presses_count_once_and_say_so(user, live):
    live.move(ROUND)
    user.wait(seconds=0.6)
    live.move(ROUND)
    assert (live.race.state.round, "count once" in str(live.warning)) == (3, True)
    user.wait(seconds=1.5)
    live.move(ROUND)
    assert (live.race.state.round, live.warning) == (4, None)


def test_a_round_straight_after_a_crash_counts(live):
    live.move(CRASH)
    live.move(ROUND)
    assert [step.move.kind for step in live.race.steps] == ["round", "crash", "round"]


@pytest.mark.parametrize("seen", [True, False])
def test_a_round_just_turned_elsewhere_is_not_turned_again(user, live, seen):
    user.run("race round")
    if seen:
        live.look()
    user.wait(seconds=0.8)
    live.move(ROUND)
    assert (live.race.state.round, "Someone else" in str(live.warning)) == (3, True)


def test_a_marked_token_is_used_once_by_the_next_check_on_any_screen(user, live):
    live.mark(Token.STORM)
    assert LiveRace(user.app()).race.real_token is Token.STORM
    user.run("race round")
    live.look()
    assert (live.race.steps[-1].move.real_token, live.race.real_token) == (Token.STORM, None)


def test_a_marked_token_waits_through_moves_that_do_not_use_it(user, live):
    live.mark(Token.STORM)
    for line in "round --skip", "round", "crash --token hot-sun":
        assert user.json(f"race {line}")["real_token"] == "storm"
    assert user.json("race crash --token storm")["real_token"] is None


def test_an_undone_token_is_used_again_unless_it_is_put_back(user, live):
    live.mark(Token.STORM)
    live.move(ROUND)
    live.undo()
    assert live.race.real_token is Token.STORM
    live.mark(None)
    live.move(ROUND)
    assert live.race.steps[-1].move.drawn


def test_only_a_change_of_track_is_announced(user, live):
    announced = []
    for line in "round --token storm", "round", "undo", "undo":
        user.run(f"race {line}")
        live.look()
        announced.append(live.track_changed)
    assert announced == [True, False, False, True]


def test_a_refusal_names_no_command(live):
    live.move(Move(MoveKind.FINISH))
    live.move(ROUND)
    assert str(live.warning).startswith("The race is finished; undo the finish, or set up another")
