"""A table's own dice: the exact odds against known answers, and against every throw there is."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.rules import MODIFIERS, Rules
from companion.rules.dice import stream
from companion.rules.formula import formula_in
from companion.rules.odds import ways
from companion.tables.dice_checks import check_dice
from companion.tables.dice_model import DIRECTIONS, FLOWER, DiceResult, DiceTable, Step
from companion.tables.entry import Entry
from companion.tables.stepping import OwnDice, likeliest


def table(dice, *results, title="Weather"):
    """Each result is its first total, its last, its name and any other fields."""
    made = (
        DiceResult(Entry(name), first, last, **dict(*more)) for first, last, name, *more in results
    )
    return DiceTable(title, formula_in(dice), tuple(made))


def odds(*tables, last=None, modifier=0, boost=False):
    stepping = OwnDice(tables)
    [chain] = stepping.chains
    marker = stepping.called(last) if last else chain.marker(())
    found = ways(marker, modifier, boost, Rules(), chain)
    return {stepping.entry(to).name: p for to, p in found.items()}


def every_throw(play):
    """Plays with every sequence of faces that is asked for, and weighs what comes of each."""
    found, waiting = Counter(), [()]
    while waiting:
        script, asked = waiting.pop(), []

        def dice(sides, script=script, asked=asked):
            asked.append(sides)
            return script[len(asked) - 1]

        try:
            found[play(dice)] += Fraction(1, prod(asked))
        except IndexError:
            waiting += [(*script, face) for face in range(asked[-1])]
    return found


COLD_TO_HOT = table("d6", *((n, n, str(n), {"warmth": n}) for n in range(1, 7)))


@pytest.mark.parametrize(
    ("text", "written", "lowest", "highest"),
    [
        ("1D100", "d100", 1, 100),
        ("d%", "d100", 1, 100),
        ("2 d 6 + 1", "2d6+1", 3, 13),
        ("d12+d8", "d12+d8", 2, 20),
        ("k6", "d6", 1, 6),
        ("W20", "d20", 1, 20),
        ("d66", "d66", 11, 66),
        ("d6−d6", "d6-d6", -5, 5),
    ],
)
def test_dice_are_read_as_people_write_them(text, written, lowest, highest):
    dice = formula_in(text)
    assert (str(dice), min(dice.ways), max(dice.ways)) == (written, lowest, highest)
    assert formula_in(written) == dice


@pytest.mark.parametrize("text", ["", "6", "d0", "day", "21d6", "2d1000", "d10001", "d6 rain"])
def test_other_text_and_dice_past_the_limits_are_not_read(text):
    assert formula_in(text) is None


def test_a_sum_has_the_odds_of_its_dice():
    counted = Counter(a + b for a, b in product(range(1, 13), range(1, 9)))
    assert formula_in("d12+d8").ways == counted


@pytest.mark.parametrize(
    ("modifier", "shares", "whole"),
    [
        (0, [1] * 6, 6),
        (2, [1, 3, 5, 7, 9, 11], 36),
        (1, [7, 9, 11, 13, 15, 17], 72),
        (-2, [11, 9, 7, 5, 3, 1], 36),
    ],
)
def test_the_sky_bends_a_d6(modifier, shares, whole):
    found = odds(COLD_TO_HOT, modifier=modifier)
    assert [found[name] for name in "123456"] == [Fraction(n, whole) for n in shares]


def test_a_table_with_no_order_is_not_bent():
    unordered = table("d4", (1, 1, "A"), (2, 4, "B"))
    assert odds(unordered, modifier=2) == odds(unordered)


def test_same_as_before_and_roll_twice():
    weather = table(
        "2d6",
        (2, 2, "Gale"),
        (3, 5, "Rain"),
        (6, 8, "", {"same": True}),
        (9, 11, "Sun"),
        (12, 12, "", {"twice": True}),
    )
    found = odds(weather, last="Gale")
    assert found["Gale"] == Fraction(17, 36) + Fraction(1, 36) * Fraction(1, 19) ** 2
    assert found["Rain + Sun"] == Fraction(1, 36) * 2 * Fraction(9, 19) ** 2
    assert sum(found.values()) == 1


def test_a_weird_day_brings_a_weird_result_or_else_the_rarer_of_two():
    marked = table("d4", (1, 3, "Sun"), (4, 4, "Frogs", {"weird": True}))
    assert odds(marked, boost=True)["Frogs"] == Fraction(5, 12) + Fraction(7, 12) / 4
    unmarked = table("d4", (1, 3, "Sun"), (4, 4, "Hail"))
    assert odds(unmarked, boost=True)["Hail"] == Fraction(5, 12) * Fraction(7, 16) + Fraction(7, 48)


def flower(wraps):
    steps = tuple(Step(face, face, way) for face, way in enumerate(DIRECTIONS, 1))
    cells = tuple(DiceResult(Entry(f"{q},{r}"), warmth=-r) for q, r in FLOWER)
    return DiceTable("Flower", formula_in("d8"), cells, "flower", steps, wraps, start=9)


def test_a_flower_moves_to_a_neighbour_and_wraps_or_stops_at_its_rim():
    middle = odds(flower(False), last="0,0")
    assert middle == {"0,0": Fraction(2, 8)} | {
        f"{q},{r}": Fraction(1, 8) for q, r in DIRECTIONS.values()
    }
    assert odds(flower(False), last="0,-2")["0,-2"] == Fraction(5, 8)
    assert {"0,2", "-2,0", "2,-2"} < odds(flower(True), last="0,-2").keys()


@st.composite
def seasons(draw):
    """A small table with a sub-table, or a walk, whose results may be ordered or weird."""

    def result(face, name, **fields):
        warmth, weird = draw(st.none() | st.integers(0, 2)), draw(st.integers(0, 4)) == 0
        return DiceResult(Entry(name), face, face, warmth, weird, **fields)

    below = DiceTable("Below", formula_in("d2"), (result(1, "a"), result(2, "b")))
    results = (result(2, "A"), result(3, "B", then=1))
    if draw(st.booleans()):
        steps = (Step(2, 2, by=-1), Step(4, 4, by=1))
        top = DiceTable("Walk", formula_in("2d2"), (*results, result(4, "C")), "ladder", steps)
    else:
        last = result(4, "C", same=draw(st.booleans()))
        top = DiceTable("Top", formula_in("2d2"), (*results, last))
    return top, below


@settings(max_examples=40)
@given(seasons(), st.sampled_from(MODIFIERS), st.booleans(), st.sampled_from(["A", "B: b"]))
def test_the_odds_are_what_every_throw_adds_up_to(tables, modifier, boost, last):
    check_dice(tables)
    stepping = OwnDice(tables)
    [chain], marker = stepping.chains, stepping.called(last)

    def play(dice):
        pick = chain.pick_of(marker)
        thrown = chain.throw(pick, modifier, boost, dice, lambda each: each.formula.total(dice))
        return chain.marker(thrown.pick)

    assert ways(marker, modifier, boost, Rules(), chain) == every_throw(play)


@given(seasons(), st.sampled_from([1, 2]))
def test_hot_and_cold_days_together_keep_the_authors_odds(tables, size):
    hot, cold, plain = (odds(*tables, last="A", modifier=m) for m in (size, -size, 0))
    assert {name: (hot[name] + cold[name]) / 2 for name in plain} == plain


def test_tables_rolled_together_multiply_and_the_likeliest_are_kept():
    wind = table("d6", (1, 3, "Still"), (4, 5, "Breeze"), (6, 6, "Gale"))
    fall = table("d20", (1, 13, "Dry"), (14, 18, "Rain"), (19, 20, "Hail"))
    stepping = OwnDice([wind, fall])
    by_chain = [ways(each.marker(()), 0, False, Rules(), each) for each in stepping.chains]
    every = {stepping.entry(to).name: p for to, p in likeliest(stepping, by_chain, 9).items()}
    assert (every["Gale, Hail"], sum(every.values())) == (Fraction(1, 60), 1)
    assert sorted(likeliest(stepping, by_chain, 4).values()) == sorted(every.values())[-4:]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([table("d4", (1, 3, "A"))], "d4 can show 4, which has no result"),
        ([table("d4", (1, 3, "A"), (3, 4, "B"))], "3 has two results"),
        ([table("d2", (1, 2, "", {"same": True}))], "no result is a weather"),
        (
            [
                table("d2", (1, 1, "A"), (2, 2, "", {"then": 1}), title="Sky"),
                table("d2", (1, 1, "B"), (2, 2, "", {"then": 0}), title="Omens"),
            ],
            "Sky → Omens",
        ),
        (
            [table("d1", (1, 1, "A", {"then": n + 1 if n < 11 else None})) for n in range(12)],
            "10 deep",
        ),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(tables, cause):
    with pytest.raises(CompanionError, match=cause):
        check_dice(tables)


def test_a_stream_of_dice_is_even_and_never_changes_between_releases():
    throw = stream("seed")
    assert [throw(sides) for sides in (100, 6, 6, 10**30)] == [
        0,
        1,
        0,
        621882374387758646117005644436,
    ]
    faces = Counter(throw(6) for _ in range(60_000))
    assert list(faces.values()) == pytest.approx([10_000] * 6, rel=0.04)
