"""The `weird` setting: magical, natural or off."""

from itertools import product

import msgspec
import pytest

from companion.home import bundled
from companion.model import Inputs, Options
from companion.model.campaign import Weirdness
from companion.rules import MARKERS, Marker, Rules
from companion.rules.check import MODIFIERS
from companion.rules.odds import outcomes
from companion.tables.reading.file import read_tables

TEMPERATE = read_tables(bundled("config") / "tables" / "temperate.toml").tables
MAGICAL = {entry.name for table in TEMPERATE for entry in table.weird}
NATURAL = {entry.name for table in TEMPERATE for entry in table.natural}
OWN_LADDER = """
rows = ["Snow", "Sleet", "Rain", "Cloud", "Breeze", "Fair", "Warm", "Hot"]
weird = ["Imps", "Elves", "Frogs", "Ghosts", "Djinn", "Halos", "Mirage", "Dragons"]
"""
OWN_DICE = """
[[dice]]
roll = "d4"
1-3 = "Fair"
4 = { name = "Twister", weird = true }
"""


def started(user, weirdness, tables="temperate"):
    user.run(f"init Game --clock table --seed s --tables {tables}")
    user.run(f"config set weird {weirdness}")
    return user


def own(user, text):
    path = user.folder / "mine.toml"
    path.write_text(text, "utf-8")
    return path


def played(user, days):
    user.run(f"advance {days}d")
    return user.json(f"log --days {days}")


def test_natural_weather_has_the_same_dice_and_odds_as_magical(new_user):
    magical, natural = (started(new_user(), each) for each in ("magical", "natural"))
    theirs, ours = played(magical, 200), played(natural, 200)
    for one, other in zip(theirs, ours, strict=True):
        assert all(one[key] == other[key] for key in ("row", "weird", "rolls", "why"))
        assert other["weather"] in NATURAL if other["weird"] else one["weather"] == other["weather"]
    assert any(check["weird"] for check in ours)
    odds = ([day["weird"] for day in user.json("forecast")] for user in (magical, natural))
    assert next(odds) == next(odds)


def test_with_no_weird_weather_the_rows_are_the_same(new_user):
    theirs, ours = (played(started(new_user(), each), 200) for each in ("magical", "off"))
    assert [check["row"] for check in ours] == [check["row"] for check in theirs]
    assert not any(check["weird"] for check in ours)


def test_no_throw_is_weird_when_it_is_off():
    rules = Options(weird=Weirdness.OFF).rules
    for marker, modifier, boost in product(MARKERS, MODIFIERS, (False, True)):
        usual = outcomes(Marker(marker.row), modifier, False, Rules())
        ours = outcomes(marker, modifier, boost, rules)
        assert [each.marker for each in ours] == [Marker(each.marker.row) for each in usual]


def test_stored_rules_keep_their_form():
    for weirdness in Weirdness.MAGICAL, Weirdness.NATURAL:
        stored = msgspec.json.encode(Inputs(rules=Options(weird=weirdness).rules))
        assert b'"rules":["weird","natural",false]' in stored


@pytest.mark.parametrize("rolls", ["auto", "daily"])
def test_turning_it_off_ends_weird_weather_pins_and_overrides(table, rolls):
    table.run(f"config set rolls {rolls}")
    table.run("next")
    table.run("pin 'Fallen Rainbow'")
    table.run("pin 'Wildfire' --date '28 June'")
    table.run("pin 4 --weird --date '29 June'")
    table.run("override set --weird")
    table.run("config set weird off")
    assert not any(day["weird"] or day["weird_day"] for day in table.json("forecast"))
    assert not any(chance["weird"] for chance in table.json("odds")["next"])
    assert table.json("simulate 1y")["weird_share"] == 0
    table.run("advance 5d")
    checks = table.json("log --days 9")
    [past] = [check for check in checks if check["weird"] or check["weather"] in MAGICAL]
    assert past["weather"] == "Fallen Rainbow"


def test_a_pinned_twin_follows_the_setting_and_back(table):
    table.run("pin 'Fallen Rainbow' --date '28 June'")
    table.run("config set weird natural")
    assert "Flash Flood" in table.run("pin --list")
    table.run("config set weird magical")
    assert "Fallen Rainbow" in table.run("pin --list")


@pytest.mark.parametrize(
    "order",
    [
        "pin 5 --weird",
        "override set --weird",
        "odds --weird-day",
        "odds --row 5 --reroll weird",
        "simulate --weird-days 10",
    ],
)
def test_an_order_for_weird_weather_is_refused_when_it_is_off(user, order):
    assert "has no weird weather" in started(user, "off").refused(order)


def test_part_of_a_name_still_pins_when_it_is_off(user):
    started(user, "off").run("pin woolpack")
    assert "WOOLPACK CLOUDS" in user.run("now")


@pytest.mark.parametrize(("weirdness", "twins"), [("natural", NATURAL), ("off", set())])
def test_rumours_have_no_magic(user, weirdness, twins):
    talk = started(user, weirdness).json("rumour --count 16")
    about = {idea["weather"] for idea in talk["rumours"]}
    assert talk["spells"] == [] and not about & MAGICAL
    assert len(about) == 8 + len(about & twins) and bool(about & twins) == bool(twins)


def test_combat_lines_are_the_natural_twins(user):
    started(user, "natural").run("pin 3 --weird")
    assert user.json("phase")["action"] in TEMPERATE[1].natural[0].phase


def test_a_ladder_with_no_natural_twins_keeps_its_mundane_weather(user):
    started(user, "magical", own(user, OWN_LADDER))
    assert "no version without magic" in user.attempt("config set weird natural").stderr
    user.run("pin 5 --weird")
    assert "RAIN (weird)" in user.run("now")


def test_own_dice_keep_their_odds_and_lose_the_mark_when_it_is_off(new_user):
    users = new_user(), new_user()
    theirs, ours = (
        played(started(user, each, own(user, OWN_DICE)), 40)
        for user, each in zip(users, ("magical", "off"), strict=True)
    )
    assert [check["weather"] for check in ours] == [check["weather"] for check in theirs]
    assert any(check["weird"] for check in theirs) and not any(check["weird"] for check in ours)


def test_a_land_without_words_has_whole_sentences_for_rumours(user):
    user.run("init Coast --clock table --tables oceanic")
    for idea in user.json("rumour")["rumours"]:
        assert idea["text"] == f"People talk of what may come: {idea['weather']}."
