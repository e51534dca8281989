from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.home import bundled
from companion.rallyman.board_file import read_board
from companion.rallyman.rules.card import deal_card
from companion.rallyman.rules.components import D10, Token, roll_d10
from companion.rallyman.rules.outlook import outlook
from companion.rallyman.rules.race import Move, MoveKind, RaceSetup, first_state, play

BOARD = read_board(bundled("config") / "rallyman.toml")
# The published counts of Hot Sun, Sun, Stable, Rain and Storm, written apart from the product's.
PRINTED = {1: "21110", 2: "12110", 3: "02210", 4: "01310", 5: "02120"}
PRINTED |= {6: "11111", 7: "01220", 8: "01121", 9: "01112", 0: "00100"}
BAGS = {
    roll: [move for move, count in enumerate(counts, -2) for _ in range(int(count))]
    for roll, counts in PRINTED.items()
}


def setup(start=1, forecast=6, advanced=False, seed="test"):
    return RaceSetup(seed, start, forecast, advanced, False, BOARD)


def by_hand(start, moves, advanced):
    """Whether the track is wet at the start and after each move, on cells numbered 1 to 10."""
    cell = start or 10
    wet = [cell >= 7]
    for move in moves:
        cell = min(max(cell + move, 1), 10)
        wet.append(wet[-1] if advanced and cell in (6, 7) else cell >= 7)
    return wet


def test_the_bags_are_the_published_ones():
    assert {roll: [token.cells for token in BOARD.forecast(roll).bag] for roll in D10} == BAGS


@pytest.mark.parametrize(("advanced", "percent"), [(False, 32.3), (True, 22.7)])
def test_the_track_changes_within_seven_checks_in_the_known_share_of_races(advanced, percent):
    setups = [setup(start, forecast, advanced) for start, forecast in product(D10, D10)]
    total = sum(outlook(each, first_state(each), 14).change for each in setups)
    assert round(float(total), 1) == percent


@pytest.mark.parametrize("advanced", [False, True])
def test_the_odds_equal_brute_force_on_all_100_set_ups(advanced):
    checks = 5
    for start, forecast in product(D10, D10):
        races = [
            by_hand(start, draws, advanced) for draws in product(BAGS[forecast], repeat=checks)
        ]
        wet = [Fraction(sum(column), len(races)) for column in zip(*races, strict=True)]
        race = setup(start, forecast, advanced)
        odds = outlook(race, first_state(race), 2 * checks)
        assert odds.wet == {round: wet[(round - 1) // 2] for round in range(2, 2 * checks + 2)}
        assert odds.change == Fraction(sum(len(set(each)) > 1 for each in races), len(races))


@pytest.mark.parametrize("advanced", [False, True])
def test_the_odds_with_crashes_equal_brute_force(advanced):
    crash = BAGS[8] + [0] * 5  # half of the rounds have none
    # Up to round 5: a crash in 2, the check of 3, crashes in 3 and 4, the check of 5.
    draws = product(crash, BAGS[8], crash, crash, BAGS[8])
    races = [by_hand(5, each, advanced) for each in draws]
    wet = [Fraction(sum(column), len(races)) for column in zip(*races, strict=True)]
    race = setup(5, 8, advanced)
    odds = outlook(race, first_state(race), 4, Fraction(1, 2))
    assert odds.wet == {2: wet[0], 3: wet[2], 4: wet[3], 5: wet[5]}
    assert odds.wet_share == (wet[0] + wet[2] + wet[3] + wet[5]) / 4
    assert odds.change == Fraction(sum(len(set(each)) > 1 for each in races), len(races))


@given(st.sampled_from(D10), st.booleans(), st.lists(st.sampled_from(Token), max_size=30))
def test_any_tokens_move_the_marker_as_they_would_by_hand(start, advanced, tokens):
    race = setup(start, 6, advanced)
    states = [play(race, first_state(race), Move(MoveKind.ROUND)).after]
    for token in tokens:
        states.append(
            play(race, states[-1], Move(MoveKind.CRASH, weather_damage=1, token=token)).after
        )
    expected = by_hand(start, [token.cells for token in tokens], advanced)
    assert [state.weather.track == "wet" for state in states] == expected


def test_the_die_and_the_bag_are_fair():
    faces = Counter(roll_d10(str(seed)) for seed in range(10_000))
    assert all(abs(faces[face] - 1000) < 120 for face in D10)
    draws = Counter(BOARD.forecast(8).draw("one seed", number) for number in range(10_000))
    assert draws == pytest.approx(
        {"sun": 2000, "stable": 2000, "rain": 4000, "storm": 2000}, abs=190
    )


@given(st.text("abc", max_size=8), st.integers(0, 40_000), st.integers(-2, 2))
def test_a_plus_modifier_makes_the_card_start_sunnier_as_far_as_the_board_goes(seed, day, modifier):
    plain, shifted = (deal_card(seed, day, each, False, BOARD) for each in (0, modifier))
    assert (shifted.start or 10) == min(max((plain.start or 10) - modifier, 1), 10)
    assert shifted.forecast == plain.forecast


def test_cards_differ_by_day_but_a_weird_day_is_always_very_unstable():
    assert {deal_card("s", day, 0, False, BOARD).forecast for day in range(100)} == set(D10)
    weird = {deal_card("s", day, 0, True, BOARD).forecast_name for day in range(100)}
    assert weird == {"Very Unstable"}
