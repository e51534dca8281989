"""Pins that last, seasons that are held, corrections, and overrides in game time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.engine.pin_slots import pins_by_slot
from companion.campaign.setup.file_edits import save_edit
from companion.model import Pin
from companion.rules import CHECK_TIMES, Marker, Slot

START = "init Vale --clock table --timezone UTC --seed vale --row 6 --date '1 July 1925'"
SNOW = "Steady Snow"
OWN_DICE = """d6,Summer,Winter
1-2,Showers,Whiteout
3-4,Cloud,Hard frost
5-6,Sun,Grey
"""


@pytest.fixture
def july(user):
    """It is dawn on 1 July 1925."""
    user.run(START)
    user.run("next")
    return user


def checks(user):
    return user.json("log --days 400")[1:]


def names(user):
    return [check["weather"] for check in checks(user)]


@pytest.mark.parametrize(
    ("length", "held"),
    [
        ("--for 8h", 2),
        ("--for 'an hour'", 1),
        ("--for '1d 7 hours'", 5),
        ("--for 'for a day and seven hours'", 5),
        ("--until '2 July'", 6),
    ],
)
def test_a_hold_is_one_entry_that_lasts_as_long_as_it_says(july, length, held):
    assert len(july.json(f"pin {SNOW} {length}")) == 1
    july.run("advance 3d")
    made = checks(july)
    assert [check["why"] == "pin" for check in made] == [True] * held + [False] * (10 - held)
    assert all(check["weather"] == SNOW and check["temperature_c"] < 3 for check in made[:held])
    assert made[held]["weather"] != SNOW


def test_the_newer_pin_wins_and_each_is_one_undo(july):
    before = checks(july)
    july.run("pin --season winter --for 60d")
    july.run(f"pin {SNOW} --for 3d")
    july.run("pin --name Lull --date tomorrow --all-day")
    assert [pin["season"] or pin["weather"] for pin in july.json("pin")] == ["winter", SNOW, "Lull"]
    july.run("advance 3d")
    assert names(july)[:9] == [SNOW] * 3 + ["Lull"] * 3 + [SNOW] * 3
    assert (checks(july)[9]["season"], bool(checks(july)[9]["rolls"])) == ("winter", True)
    for _ in range(4):
        july.run("undo")
    assert (checks(july), july.json("pin")) == (before, [])


def test_a_hold_ends_now_or_from_a_date_and_a_reroll_leaves_it(july):
    [pin] = july.json(f"pin {SNOW} --for 10d")
    assert july.json("reroll")[0]["rolls"]
    july.run("pin --clear --date '4 July'")
    assert [(each["until"], each["until_period"]) for each in july.json("pin")] == [
        ("3 July 1925", "dusk")
    ]
    assert july.json("next")[0]["weather"] == SNOW
    july.run(f"pin --clear --number {pin['number']}")
    assert july.json("pin") == [] and july.json("next")[0]["rolls"]


@pytest.mark.parametrize("dice", [False, True])
def test_a_held_season_is_rolled_and_the_usual_one_returns(july, dice):
    if dice:
        save_edit(july.app(), "tables", "fen", OWN_DICE, ".csv")
        july.run("region set Home --tables fen")
    july.run("pin --season Winter --date 2d --for 5d")
    winters = {chance["weather"] for chance in july.json("forecast")[3]["midday"]}
    july.run("advance 8d")
    middays = [check for check in checks(july) if check["period"] == "midday"]
    assert [check["season"] for check in middays] == ["summer"] * 2 + ["winter"] * 5 + ["summer"]
    assert middays[3]["weather"] in winters and (dice or middays[3]["temperature_c"] < 15)
    assert all(check["why"] != "pin" for check in checks(july))


def test_undo_names_a_held_season(july):
    july.run("pin --season winter --for 60d")
    assert july.json("undo")["undone"] == "pin --season winter"


def test_a_season_that_is_ended_gives_way_at_the_next_check(july):
    july.run("pin --season winter --for 60d")
    assert july.json("now")[0]["season"] == "winter"
    july.run("pin --clear")
    assert july.json("next")[0]["season"] == "summer"


def for_players(user):
    asked = "now", "forecast --skill master", "calendar", "log"
    return [user.json(f"{line} --players") for line in asked]


def test_players_learn_nothing_of_a_hold_to_come_or_of_its_end(july):
    before = for_players(july)
    july.run("pin --season winter --date tomorrow --for 3d")
    july.run(f"pin {SNOW} --period midday --for 8h")
    assert for_players(july) == before
    july.run("advance 1d")
    in_winter = for_players(july)
    assert all(day["range_c"][1] < 15 for day in in_winter[1])
    july.run("pin --clear")
    assert for_players(july) == in_winter


def test_the_gms_odds_know_the_pins(july):
    july.run(f"pin {SNOW} --for 2d")
    assert [(each["weather"], each["p"]) for each in july.json("odds")["next"]] == [(SNOW, 1)]
    assert [day["pinned"] for day in july.json("forecast --days 3")] == [True, True, False]


@pytest.mark.parametrize("order", [SNOW, "--name Ashfall --text 'Grey flakes settle.'"])
def test_lines_do_not_repeat_over_a_long_hold(july, order):
    july.run(f"pin {order} --for 7d")
    july.run("advance 6d")
    texts = [check["text"] for check in checks(july)]
    assert all(texts) and len(set(texts)) == len(texts)


def test_a_game_with_no_weird_weather_can_have_a_blizzard(july):
    july.run("config set weird off")
    july.run("pin Great Blizzard --for 8h")
    [check] = july.json("next")
    assert (check["weather"], check["weird"]) == ("Great Blizzard", False)


def test_a_weather_may_be_from_another_land(july):
    july.run("pin 'first blizzard'")
    [now] = july.json("now")
    assert now["weather"] == "First Blizzard" and now["temperature_c"] < 0 and now["effects"]


@pytest.mark.parametrize(
    ("order", "least", "most"),
    [
        ("--name Blizzard", -6, -1),
        ("10 --name Curse --falls 'heavy snow'", -6, -1),
        (f"--name Curse --like '{SNOW}'", -20, 2),
        ("--name Curse --temperature '-30 to -20'", -30, -20),
        ("--name Fluch --temperature '-30 bis -20'", -30, -20),
        ("--name Curse --temperature '104 °F' --wind '25 mph'", 40, 40),
    ],
)
def test_a_weather_of_ones_own_has_figures_that_fit_it(july, order, least, most):
    july.run(f"pin {order} --for 1d")
    july.run("advance 1d")
    assert all(least <= check["temperature_c"] <= most for check in checks(july)[:3])


def test_a_correction_changes_one_check_and_is_undone(july):
    july.run("advance 4d")
    before = checks(july)
    assert "--amend" in july.refused(f"pin {SNOW} --date '2 July'")
    july.run(f"pin {SNOW} --date '2 July' --period midday --amend")
    after = checks(july)
    assert after[4]["weather"] == SNOW
    assert after[:4] + after[5:] == before[:4] + before[5:]
    july.run("undo")
    assert checks(july) == before


def test_a_pin_that_downtime_passes_over_is_reported(july):
    july.run("pin --name Mist --date 2d")
    july.run("pin --name Comet --date 2d --period dusk")
    assert "passes over your pin of Comet" in july.attempt("advance 3d --downtime").stderr
    assert "Mist" in names(july)
    assert "Comet" in july.run("explain --date '3 July'")


def test_both_ends_keep_their_dates_when_the_calendar_is_edited(user):
    def write(days):
        months = f'{{name = "Thaw", days = {days}}}, {{name = "Sun", days = 30}}'
        save_edit(
            user.app(),
            "calendars",
            "own",
            f'name = "Own"\nweek = ["A", "B"]\nmonths = [{months}]\n',
        )

    write(30)
    user.run("init Vale --clock table --calendar own --date '1 Thaw 5'")
    [pin] = user.json("pin 3 --date '20 Thaw' --until '10 Sun'")
    write(35)
    [moved] = user.json("pin")
    assert (moved["date"], moved["until"]) == (pin["date"], pin["until"])
    assert moved["last_day"] == pin["last_day"] + 5


def test_an_override_for_game_days_outlasts_the_real_dates(july):
    july.run("override set --modifier -2 --for 10d")
    july.run("advance 9d")
    july.wait(days=30)
    assert len(july.json("override list")) == 1
    july.run("advance 2d")
    assert [check["modifier"] for check in checks(july)] == [0] + [-2] * 30 + [0] * 3
    assert july.json("override list") == []


def test_an_override_for_game_days_works_on_the_live_clock(user):
    user.run("init Vale --timezone UTC --seed vale")
    user.run("override set --modifier 2 --for 1d --date tomorrow")
    user.wait(days=3)
    assert [check["modifier"] for check in checks(user)] == [0] * 3 + [2] * 3 + [0] * 3


def test_each_weird_game_day_has_its_own_boost(july):
    july.run("override set --weird --for 30d")
    july.run("advance 30d")
    days = [check["day"] for check in checks(july) if check["why"] == "boost"]
    assert len(days) == len(set(days)) > 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("override set --modifier 1 --until 1925-07-20", "looks like a game date"),
        ("override set --modifier 1 --for 3d --until tomorrow", "only one"),
        ("pin 3 --for soon", "not a length of time"),
        ("pin 3 --for 0h", "not a length of time"),
        ("pin 3 --for 200y", "40,000 days"),
        ("pin 3 --for 3d --until '9 July'", "not both"),
        ("pin 3 --date 5d --until tomorrow", "before the start"),
        ("pin --season winter", "how long"),
        ("pin --season thaw --for 3d", "no season"),
        ("pin 3 --date tomorrow --amend", "no such check"),
        ("pin --name X --temperature hot", "not a temperature"),
        ("pin --name X --wind 40", "not a wind"),
    ],
)
def test_an_unclear_order_is_refused(july, line, cause):
    assert cause in july.refused(line)


slots = st.builds(Slot, st.integers(0, 5), st.sampled_from(CHECK_TIMES))


@settings(max_examples=40)
@given(st.lists(st.tuples(slots, slots).map(sorted), max_size=5), slots)
def test_a_check_goes_by_the_newest_pin_that_covers_it(stretches, slot):
    pins = [Pin(number, 1, *ends, Marker(6)) for number, ends in enumerate(stretches)]
    covering = [pin for pin in pins if pin.first <= slot <= pin.last]
    assert pins_by_slot(pins, 1, range(6)).get(slot) == (covering[-1] if covering else None)


@pytest.mark.parametrize("overruling", ["reroll", "pin 'Low Mist' --amend"])
def test_holding_a_season_brings_back_no_pin_that_was_overruled(july, overruling):
    july.run("pin Thunderstorms")
    july.run(overruling)
    july.run("pin --season winter --for 3d")
    [now] = july.json("now")
    assert now["season"] == "winter" and now["rolls"]


def test_holding_a_season_keeps_a_pinned_weather(july):
    july.run("pin Thunderstorms")
    july.run("pin --season winter --for 3d")
    assert july.json("now")[0]["weather"] == "Thunderstorms"


def test_a_hold_tells_of_one_whose_rest_it_covers(july):
    july.run(f"pin '{SNOW}' --for 5d")
    july.run("next")
    assert f"covers your pin of {SNOW}" in july.attempt("pin Thunderstorms --for 10d").stderr


def test_too_few_hours_are_refused_with_the_reason(july):
    july.run("advance 12h")
    assert "does not reach the next check, at dawn on 2 July" in july.refused("advance 8h")


def test_a_forecast_after_midday_tells_of_no_midday(july):
    july.run("next")
    today, tomorrow, *_ = july.json("forecast --players --skill master")
    assert today["range_c"] is None and tomorrow["range_c"]


@pytest.mark.parametrize("span", ["'8 hours'", "3d"])
def test_a_hold_tells_of_a_pin_that_it_covers_and_loses_none(july, span):
    july.run("pin Thunderstorms --date today --period dusk")
    july.run("next")
    assert "covers your pin of Thunderstorms" in july.attempt(f"pin '{SNOW}' --for {span}").stderr
    july.run("pin --clear --number 2")
    assert july.json("next")[0]["weather"] == "Thunderstorms"


def test_a_hold_in_downtime_says_that_it_lasts_the_whole_day(july):
    july.run("advance 2d --downtime")
    [pin] = july.json(f"pin '{SNOW}' --for '8 hours'")
    assert (pin["period"], pin["until_period"]) == ("dawn", "dusk")


def test_characters_expect_snow_in_july_to_give_way_to_warmth(july):
    july.run(f"pin '{SNOW}' --for 3d")
    guesses = july.json("forecast --players --skill master")
    assert {guess["trend"] for guess in guesses} == {"warmer or drier"}


@pytest.mark.parametrize(
    ("span", "reached"),
    [("'8 hours'", (0, "midday")), ("12h", (0, "dusk")), ("'1 day and 6 hours'", (1, "midday"))],
)
def test_time_advances_by_hours(july, span, reached):
    last = july.json(f"advance {span}")[-1]
    assert (last["day"], last["period"]) == reached
