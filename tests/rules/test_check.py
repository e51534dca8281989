from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.check import MARKERS, MODIFIERS, ROWS, Marker, Match, Reroll, Rules, check
from companion.rules.dice import roll
from companion.rules.odds import PlannedCheck, odds_by_day, ways
from companion.rules.simulation import Trial
from companion.rules.slots import Period, Slot

EVERY_OPTION = [Rules(*options) for options in product(Reroll, Match, (False, True))]
SITUATIONS = list(product(MARKERS, MODIFIERS, (False, True)))


def by_the_book(row, weird, modifier, boost, rules, die, reroll):
    """The rules written out a second way, line by line, sharing nothing with `check`."""
    counted = die + modifier if rules.match == "modified" else die
    if boost and not weird and (die in (1, 2, 11, 12) or counted == row):
        return row, True
    if die in (1, 2, 11, 12):
        return row, weird
    if counted == row:
        if reroll == row:
            return row, True
        if reroll in (1, 2, 11, 12):
            return row, True if rules.reroll == "weird" else weird
        return reroll, False
    for _ in range(2 if rules.two_steps and (die + modifier <= 2 or die + modifier >= 11) else 1):
        if die + modifier <= 6 and row > 3:
            row, weird = row - 1, False
        elif die + modifier >= 7 and row < 10:
            row, weird = row + 1, False
    return row, weird


@pytest.mark.parametrize("rules", EVERY_OPTION, ids=str)
def test_check_and_odds_agree_with_brute_force_in_all_160_situations(rules):
    assert len(SITUATIONS) == 160
    for marker, modifier, boost in SITUATIONS:
        expected = Counter()
        for dice in product(range(1, 13), repeat=2):
            landing = Marker(*by_the_book(*marker[:2], modifier, boost, rules, *dice))
            assert check(marker, modifier, boost, rules, dice.__getitem__).marker == landing
            expected[landing] += 1
        assert ways(marker, modifier, boost, rules) == expected


@pytest.mark.parametrize(
    ("boost", "rules", "chance"),
    [
        (False, Rules(), Fraction(5, 144)),
        (True, Rules(), Fraction(5, 12)),
        (False, Rules(reroll=Reroll.STEADY), Fraction(1, 144)),
    ],
)
def test_mundane_turns_weird_with_the_same_chance_on_every_row_and_modifier(boost, rules, chance):
    for row, modifier in product(ROWS, MODIFIERS):
        weird = sum(n for to, n in ways(Marker(row), modifier, boost, rules).items() if to.weird)
        assert Fraction(weird, 144) == chance


def long_run(modifier, rules):
    moves = [ways(marker, modifier, False, rules) for marker in MARKERS]
    matrix = np.array([[row.get(to, 0) / 144 for to in MARKERS] for row in moves])
    shares = 100 * np.linalg.matrix_power(matrix, 4096)[0]
    return [round(share, 1) for share in shares[:8] + shares[8:]], round(shares[8:].sum(), 2)


LONG_RUN = {
    0: ([8.8, 10.9, 13.4, 16.9, 16.9, 13.4, 10.9, 8.8], 5.76),
    1: ([3.6, 6.1, 10.2, 13.2, 13.8, 15.0, 17.1, 20.9], 6.36),
    2: ([1.9, 4.2, 6.4, 7.7, 9.3, 12.1, 19.2, 39.2], 8.62),
}


@pytest.mark.parametrize("modifier", LONG_RUN)
def test_long_run_shares_are_the_known_ones_and_negative_modifiers_mirror_them(modifier):
    rows, weird = LONG_RUN[modifier]
    assert long_run(modifier, Rules()) == (rows, weird)
    assert long_run(-modifier, Rules()) == (rows[::-1], weird)


def test_the_summarys_reroll_makes_weird_weather_rarer():
    assert long_run(0, Rules(reroll=Reroll.STEADY))[1] == 1.21


@pytest.mark.parametrize("modifier", LONG_RUN)
def test_a_trial_run_approaches_the_long_run_shares(modifier):
    counts = Counter(Trial(Marker(6), modifier, Rules(), Random("seed")).run([False] * 100_000, 3))
    rows, weird = LONG_RUN[modifier]
    shares = [(counts[Marker(row)] + counts[Marker(row, True)]) / 3000 for row in ROWS]
    assert shares == pytest.approx(rows, abs=0.7)
    assert sum(n for at, n in counts.items() if at.weird) / 3000 == pytest.approx(weird, abs=0.4)


def test_a_trial_and_the_odds_agree_on_a_boost_that_is_spent_once_a_day():
    steps = [
        PlannedCheck(Slot(day, period), 0, True, period is Period.DAWN, None, None)
        for day in range(40)
        for period in (Period.DAWN, Period.MIDDAY, Period.DUSK)
    ]
    *_, exact = odds_by_day(Marker(6), False, steps, Rules())
    middays = Trial(Marker(6), 0, Rules(), Random("seed")).run([True] * 60_000, 3)[1::3]
    for marker, p in exact.midday.items():
        assert middays.count(marker) / 60_000 == pytest.approx(p, abs=0.006)


@given(st.sampled_from(SITUATIONS), st.sampled_from(EVERY_OPTION), st.integers(1, 5))
def test_the_odds_of_each_day_add_up_to_one(situation, rules, days):
    marker, modifier, boost = situation
    steps = [
        PlannedCheck(Slot(day, Period.DAILY), modifier, boost, True, None, None)
        for day in range(days)
    ]
    for odds in odds_by_day(marker, False, steps, rules):
        assert sum(odds.midday.values()) == pytest.approx(1)
        assert odds.weird == pytest.approx(sum(p for to, p in odds.midday.items() if to.weird))


def test_dice_never_change_between_releases():
    assert [roll(12, "seed", "home", day, "dawn", 0, 0) for day in range(12)] == [
        2,
        5,
        7,
        6,
        6,
        7,
        3,
        6,
        2,
        4,
        3,
        10,
    ]


def test_dice_are_fair():
    faces = Counter(roll(12, "seed", number) for number in range(24_000))
    assert sorted(faces) == list(range(1, 13))
    assert sum((count - 2000) ** 2 / 2000 for count in faces.values()) < 31  # chi-square, p = 0.001
