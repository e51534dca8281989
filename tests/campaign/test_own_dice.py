"""Tables with dice of their own in play: rolls, holds, pins, undo, neighbours and forecasts."""

from collections import Counter
from itertools import groupby, pairwise

import pytest

from tests.web.conftest import Visitor

MOOR = """
[[dice]]
title = "Sky"
roll = "d10"
order = "cold to hot"
1 = "Blizzard"
2-4 = "Rain"
5-9 = "Cloud"
10 = "Heat"
"""
TOGETHER = f"""{MOOR}
[[dice]]
title = "Wind"
roll = "d4"
1-3 = {{ name = "Still" }}
4 = {{ then = "Gales" }}

[[dice]]
title = "Gales"
roll = "d2"
1 = {{ name = "Gale" }}
2 = {{ name = "Whirlwind", weird = true }}
"""
REPEATS = """
[[dice]]
roll = "d6"
1 = "Rain"
2 = "Sun"
3-5 = { same = true }
6 = { twice = true }
"""
WALK = """
[[dice]]
roll = "d3"
walk = "ladder"
steps = { 1 = "-1", 3 = "+1" }
order = "cold to hot"
1 = "A"
2 = "B"
3 = "C"
4 = "D"
5 = "E"
"""
SHIFTED = """
[[dice]]
roll = "d2"
1 = { name = "Usual" }
2 = { name = "Colder", shift = "2d6 °C colder" }
"""


KINDS = {"plain": MOOR, "together": TOGETHER, "repeats": REPEATS, "walk": WALK, "shifted": SHIFTED}
LADDER = f"rows = {list('ABCDEFGH')}"


def for_each(argument, *tables):
    names = {text: name for name, text in KINDS.items()}
    return pytest.mark.parametrize(argument, tables, ids=lambda text: names.get(text, "ladder"))


def begin(user, tables, name="moor"):
    user.write(f"tables/{name}.toml", tables)
    user.run(f"init Vale --clock table --seed vale --tables {name}")
    return user


def days(checks):
    rolled = (check for check in checks if check["period"] != "start")
    return [list(day) for _, day in groupby(rolled, lambda check: check["day"])]


def test_it_plays_at_the_authors_odds_once_a_day(user):
    played = days(begin(user, MOOR).json("advance 2000d"))
    assert all(len({check["weather"] for check in day}) == 1 for day in played)
    assert [check["why"] for check in played[5]] == ["thrown", "held", "held"]
    shares = Counter(day[0]["weather"] for day in played)
    expected = {"Blizzard": 200, "Rain": 600, "Cloud": 1000, "Heat": 200}
    assert shares == pytest.approx(expected, rel=0.2)


def test_the_gm_chooses_how_often_any_table_is_rolled(user):
    begin(user, MOOR).run("config set rolls thrice")
    assert {check["why"] for check in user.json("advance 3d")} == {"thrown"}
    user.run("init Ladder --clock table --seed vale")
    user.run("config set rolls daily")
    played = days(user.json("advance 30d"))[:-1]
    assert all(len({check["weather"] for check in day}) == 1 for day in played)
    assert len({day[0]["weather"] for day in played}) > 3
    user.run("next")
    assert "holds" in user.run("explain")


@for_each("tables", MOOR, TOGETHER, REPEATS, WALK, SHIFTED)
def test_a_preview_one_move_and_many_moves_give_one_record(new_user, tables):
    def seen(checks):
        return [(c["day"], c["period"], c["weather"], c["temperature_c"]) for c in checks]

    at_once, by_steps = begin(new_user(), tables), begin(new_user(), tables)
    sheet = [check for day in at_once.json("prep --days 3")["days"] for check in day["checks"]]
    record = seen(at_once.json("advance 3d"))
    assert record == [seen(by_steps.json("next"))[0] for _ in record]
    assert set(seen(check for check in sheet if check["period"] != "start")) <= set(record)


def test_a_hand_thrown_total_serves_each_table_in_order(user):
    [check] = begin(user, TOGETHER).json("next --roll 10,4,1")
    assert (check["weather"], check["rolls"]) == ("Heat, Gale", [10, 4, 1])
    told = " ".join(user.json("explain")["steps"])
    assert "Sky: d10 shows 10, which gives Heat." in told and "Wind: d4 shows 4." in told
    assert "cannot show 11" in user.refused("reroll --roll 11")
    assert user.json("reroll --roll 1")[0]["weather"].startswith("Blizzard, ")
    assert user.json("next")[0]["weather"].startswith("Blizzard, ")


def test_the_sky_bends_the_throw_and_explain_says_how(user):
    begin(user, MOOR).run("override set --modifier 2")
    assert {each["weather"]: each["exact"] for each in user.json("odds")["next"]} == {
        "Blizzard": "1/100",
        "Rain": "3/20",
        "Cloud": "13/20",
        "Heat": "19/100",
    }
    user.run("next --roll 1")
    assert "keeps the hotter" in user.run("explain")


@for_each("tables", TOGETHER, REPEATS, WALK)
def test_the_forecast_is_what_many_rerolls_come_to(user, tables):
    begin(user, tables).run("override set --modifier -1 --weird")
    [day] = user.json("forecast --days 1")
    assert sum(chance["p"] for chance in day["midday"]) == pytest.approx(1)
    assert {each["weather"]: each["p"] for each in user.json("odds")["next"]} == pytest.approx(
        {chance["weather"]: chance["p"] for chance in day["midday"]}
    )
    user.run("next")
    rerolls = Counter(user.json("reroll")[0]["weather"] for _ in range(60))
    assert rerolls.keys() <= {chance["weather"] for chance in day["midday"]}
    likeliest = day["midday"][0]
    assert rerolls[likeliest["weather"]] / 60 == pytest.approx(likeliest["p"], abs=0.2)


def test_a_pin_holds_all_day_and_is_undone(user):
    begin(user, TOGETHER).run("next")
    before = user.json("now")
    assert user.json("pin Whirlwind")[0]["weather"] == "Cloud, Whirlwind"
    assert [(c["weather"], c["weird"]) for c in user.json("next")] == [("Cloud, Whirlwind", True)]
    user.run("undo")
    user.run("undo")
    assert user.json("now") == before
    assert user.json("pin 'heat, gale' --date 2d")[0]["weather"] == "Heat, Gale"
    assert user.json("pin 3 --date 3d")[0]["weather"] == "Rain, Still"
    assert user.json("forecast --days 3")[2]["midday"][0]["p"] == 1


@pytest.mark.parametrize(
    ("orders", "held"),
    [
        (["pin --name Ash --for 8h"], 2),
        (["pin --name Ash --for 4h"], 1),
        (["pin --name Ash --for 3d", "pin --clear"], 1),
    ],
)
def test_a_hold_ends_on_time_and_the_days_own_weather_returns(user, orders, held):
    [dawn] = begin(user, MOOR).json("next")
    for order in orders:
        user.run(order)
    user.run("next")
    user.run("next")
    [day] = days(user.json("log"))
    assert [check["weather"] for check in day] == ["Ash"] * held + [dawn["weather"]] * (3 - held)


def test_a_hold_ends_on_time_in_the_forecast_too(user):
    begin(user, MOOR).run("pin Heat --date tomorrow --for 4h")
    [*_, day] = user.json("forecast --days 2")
    assert day["pinned"] and len(day["midday"]) == 4


def test_a_reroll_that_ends_a_hold_is_the_days_weather(user):
    begin(user, MOOR).run("next")
    user.run("pin --name Ash --for 4h")
    user.run("reroll --roll 1")
    assert [(c["weather"], c["why"]) for c in user.json("next")] == [("Blizzard", "held")]


def test_a_weather_of_her_own_holds_too(user):
    begin(user, MOOR).run("next")
    user.run("pin --name 'Ash Fall' --text 'Ash falls.'")
    assert [user.json("next")[0]["weather"] for _ in range(2)] == ["Ash Fall"] * 2
    assert user.json("next")[0]["weather"] != "Ash Fall"


def test_a_walk_takes_one_step_at_a_time(user):
    names = [day[0]["weather"] for day in days(begin(user, WALK).json("advance 200d"))]
    assert {ord(b) - ord(a) for a, b in pairwise(names)} == {-1, 0, 1}
    assert set(names) == set("ABCDE")


def test_dice_within_a_result_move_the_usual_temperature_all_day(new_user):
    usual, colder = begin(new_user(), SHIFTED), begin(new_user(), SHIFTED)
    gaps = [
        usual.json(first)[0]["temperature_c"] - colder.json(second)[0]["temperature_c"]
        for first, second in (("next --roll 1", "next --roll 2"), ("next", "next"))
    ]
    assert gaps[0] == gaps[1] and 2 <= gaps[0] <= 12


def test_a_neighbour_gets_the_same_weather_a_day_later(user):
    begin(user, TOGETHER).run("region add Fells --tables moor --follows Home --lag 3")
    user.run("next --roll 10,4,2")
    user.run("advance 20d")
    home, fells = (
        [day[0]["weather"] for day in days(user.json(f"log --days 30 --region {name}"))]
        for name in ("Home", "Fells")
    )
    assert fells[1:] == home[:-1]


def test_a_ladder_that_is_rolled_daily_follows_the_die_that_its_neighbour_rolled(user):
    user.run("init Vale --clock table --seed vale")
    user.run("config set rolls daily")
    user.run("region add Fells --follows Home --lag 1")
    user.run("advance 20d")
    home, fells = (
        [day[0]["rolls"][0] for day in days(user.json(f"log --days 30 --region {name}"))]
        for name in ("Home", "Fells")
    )
    assert fells[1:] == home[:-1]


@for_each("tables", MOOR, TOGETHER, REPEATS, WALK)
@for_each("edited", TOGETHER, WALK, LADDER)
def test_play_goes_on_whatever_the_table_is_changed_to(user, tables, edited):
    begin(user, tables).run("advance 2d")
    user.run("pin 2 --date 2d" if tables is not WALK else "pin B --date 2d")
    past = user.json("log")
    (user.folder / "tables" / "moor.toml").write_text(edited, "utf-8")
    for line in "explain", "briefing", "forecast", "forecast --players", "odds", "next", "prep":
        user.run(line)
    assert Visitor(user).get("gm").status_code == 200
    user.run("advance 3d")
    assert user.json("log")[: len(past)] == past


def test_seasons_with_different_tables_follow_each_other(user):
    seasons = {"spring": MOOR, "summer": TOGETHER, "autumn": WALK, "winter": REPEATS}
    begin(user, "".join(text.replace("[[dice", f"[[{name}.dice") for name, text in seasons.items()))
    for day in user.json("forecast --days 366"):
        assert sum(chance["p"] for chance in day["midday"]) == pytest.approx(1)
    assert {check["season"] for check in user.json("advance 1y")} == set(seasons)
    assert {each["season"] for each in user.json("simulate 3y")["weathers"]} == set(seasons)


def test_a_trial_run_gives_each_table_its_shares(user):
    run = begin(user, TOGETHER).json("simulate --days 40000 --seed 1")
    shares = {each["weather"]: each["checks"] / 40_000 for each in run["weathers"]}
    assert (shares["Cloud"], shares["Gale"]) == pytest.approx((0.5, 0.125), abs=0.01)
    assert "Whirlwind" in user.run("simulate 1y")


def test_an_export_keeps_the_record_and_the_dice(user, new_user):
    begin(user, REPEATS).run("advance 9d")
    user.run("pin Sun --date 2d")
    user.run(f"export {user.folder / 'vale.jsonl'}")
    other = new_user()
    other.run(f"import {user.folder / 'vale.jsonl'}")
    assert other.json("log") == user.json("log")
    assert other.json("advance 9d") == user.json("advance 9d")


def test_players_forecast_names_no_weird_result(user):
    guesses = begin(user, TOGETHER).json("forecast --players --skill master")
    assert guesses[0]["likely"] == "Cloud, Still"
    assert "Whirlwind" not in str(guesses)
