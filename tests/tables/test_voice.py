"""Conditions come from the figures, and the plain voice says nothing against them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules import Period
from companion.systems.model import Circumstances, GameRule, GameSystem
from companion.tables.condition import SkyCondition, for_home_assistant, most_telling
from companion.tables.derived_condition import condition_of, known_condition
from companion.tables.entry import Entry, Grades
from companion.tables.grades import STRENGTHS
from companion.tables.voice.phrasebook import groups, sentences, spoken
from companion.tables.voice.suitable import suitable
from companion.tables.weather import Weather, condition_in, is_falling, kinds_of, shown

WEATHERS = st.builds(
    Weather,
    tables=st.just("t"),
    season=st.just("s"),
    name=st.sampled_from(["Hyrr", "Skafl"]),
    precipitation=st.sampled_from(["", "none", "rain", "showers", "snow", "sleet", "hail", "ash"]),
    grades=st.builds(
        Grades,
        force=st.none() | st.integers(0, 12),
        strength=st.sampled_from(["", *STRENGTHS]),
        distance=st.sampled_from([None, 20, 600, 9000]),
    ),
    condition=st.none() | st.sampled_from(SkyCondition),
)
CELSIUS = st.none() | st.integers(-50, 55)


@pytest.mark.parametrize(
    ("entry", "condition"),
    [
        (Entry("Sunny Spell", precipitation="rain"), "rainy"),
        (Entry("Rain Shadow", precipitation="none", grades=Grades(force=7)), "windy"),
        (Entry("Drumming", precipitation="rain", grades=Grades(strength="violent")), "pouring"),
        (Entry("Murk", grades=Grades(distance=50)), "fog"),
        (Entry("Misty Peaks, overcast", grades=Grades(distance=20_000)), "cloudy"),
        (Entry("Wet", (-8, -2), precipitation="yes"), "snowy"),
        (Entry("Scour", precipitation="sand"), "dust"),
        (Entry("Fallout", precipitation="ash"), "smoke"),
        (Entry("Blossom", precipitation="petals"), "exceptional"),
        (Entry("Thunder", precipitation="none"), "lightning"),
        (Entry("Light wind, Heavy rain"), "pouring"),
        (Entry("Heavy wind, Rain"), "rainy"),
        (Entry("Clear, no rain or fog"), "sunny"),
        (Entry("Sandstorm"), "dust"),
        (Entry("Starker Regen"), "pouring"),
        (Entry("Sníh"), "snowy"),
        (Entry("Rain", condition=SkyCondition.FOG), "fog"),
    ],
)
def test_figures_decide_before_words(entry, condition):
    assert condition_of(entry) == condition


def test_a_weather_that_tells_nothing_is_known_to():
    assert known_condition(Entry("Hyrr")) is None
    assert condition_of(Entry("Hyrr")) == "partlycloudy"


def test_a_weather_that_an_earlier_release_stored_gets_a_condition():
    assert condition_in(Weather("t", "s", "Late Sleet", precipitation="sleet")) == "snowy-rainy"


def test_home_assistant_gets_only_its_own_conditions():
    assert set(map(for_home_assistant, SkyCondition)) == set(SkyCondition) - {"dust", "smoke"}


def test_rain_is_the_news_among_tables_rolled_together():
    assert most_telling([SkyCondition.RAINY, None, SkyCondition.WINDY]) == "rainy"
    assert all(most_telling([each]) is each for each in SkyCondition)


def test_searches_and_rules_go_by_the_condition_and_not_the_name():
    frogs = shown(Entry("Rain of Frogs", condition=SkyCondition.EXCEPTIONAL), "t", "s")
    wet = shown(Entry("Hyrr", condition=SkyCondition.POURING), "t", "s")
    system = GameSystem(
        (
            (GameRule("Soaked", {"strength": 2}, {}, ("rain",)),),
            (GameRule("Odd", {}, {}, (), (SkyCondition.EXCEPTIONAL,)),),
        )
    )
    assert is_falling(wet, "rain") and is_falling(frogs, "none")
    assert [rule.text for rule in system.in_force(Circumstances(wet, None, None))] == ["Soaked"]
    assert [rule.text for rule in system.in_force(Circumstances(frogs, None, None))] == ["Odd"]


def test_no_two_sentences_share_a_number():
    assert len(sentences()) == sum(map(len, groups().values()))


def test_a_stored_number_keeps_its_sentence():
    assert spoken((-2665169,)) == "It is raining."


@given(WEATHERS, CELSIUS, st.sampled_from(Period), st.none() | WEATHERS, CELSIUS)
def test_no_sentence_contradicts_the_figures_or_the_hour(weather, celsius, period, before, was):
    was = was if before else None
    firsts, seconds = suitable(weather, celsius, period, before, was, True, False)
    assert firsts and seconds
    words, force = spoken(firsts + seconds), weather.grades.force

    def says(pattern):
        return re.search(pattern, words, re.IGNORECASE)

    assert "rain" in kinds_of(weather) or not says(
        r"it is (still )?(raining|pouring)|has begun to rain"
    )
    assert "snow" in kinds_of(weather) or not says(r"it is (still )?snowing|in a blizzard")
    assert not kinds_of(weather) or not says(r"has stopped|it is dry")
    assert period is Period.MIDDAY or not says(r"\bsun\b|(?<!as it was )at noon\.$")
    assert period is Period.DUSK or not says("evening|day ends")
    assert period is Period.DAWN or not says("day begins|morning comes")
    assert (force or 0) >= 8 or not says("gale")
    assert force is None or force < 2 or not says("no wind|is calm")
    assert celsius is None or celsius < 0 or not says("freezing|icy|bitter")
    assert celsius is None or celsius > 25 or not says(r"\bhot\b|scorching")
    assert before or not says(r"\bhas (stopped|turned|cleared)|than it was")


@pytest.mark.parametrize(
    ("condition", "word", "true", "untrue"),
    [
        ("sunny", "sun is", (True, False), (False, False)),
        ("snowy", "snow", (True, True), (True, False)),
    ],
)
def test_sunshine_needs_the_sun_and_blown_snow_needs_snow(condition, word, true, untrue):
    sky, grades = SkyCondition(condition), Grades(force=6)
    weather = Weather("t", "s", "X", precipitation="none", grades=grades, condition=sky)

    def words(sun_rises, snow_lies):
        return spoken(suitable(weather, -9, Period.MIDDAY, None, None, sun_rises, snow_lies)[0])

    assert word in words(*true) and word not in words(*untrue)


def begin(user, *settings):
    user.run("init Vale --clock table --seed 7")
    for setting in settings:
        user.run(f"config set {setting}")
    return user


def test_the_voice_changes_nothing_but_the_words(new_user):
    plain, own = begin(new_user(), "voice plain"), begin(new_user())
    told, usual = plain.json("advance 30d"), own.json("advance 30d")
    assert all(one["text"] != other["text"] for one, other in zip(told, usual, strict=True))
    assert [check | {"text": ""} for check in told] == [check | {"text": ""} for check in usual]


@pytest.mark.parametrize("rolls", ["thrice", "daily"])
def test_one_long_walk_says_what_many_short_ones_do(new_user, rolls):
    whole, steps = (begin(new_user(), "voice plain", f"rolls {rolls}") for _ in range(2))
    whole.run("advance 70d")
    for _ in range(10):
        steps.run("advance 7d")
    assert [c["text"] for c in whole.json("log")] == [c["text"] for c in steps.json("log")]


def test_a_table_with_no_lines_speaks_and_travels(user, new_user):
    file, export = user.folder / "bare.txt", user.folder / "vale.jsonl"
    file.write_text("Blizzard\nSnow\nRain\nFog\nOvercast\nClear\nSunny\nSandstorm\n", "utf-8")
    user.run(f"init Vale --clock table --seed 7 --tables {file}")
    user.run("advance 20d")
    user.run("reroll")
    user.run("undo")
    texts = [check["text"] for check in user.json("log")]
    assert all(texts)
    user.run(f"export {export}")
    other = new_user()
    other.run(f"import {export}")
    assert [check["text"] for check in other.json("log")] == texts


def test_the_temperature_decides_between_rain_and_snow(user):
    file = user.folder / "either.csv"
    rows = (f"{row},Wet {row},-3 to 6 °C,rain or snow\n" for row in range(3, 11))
    file.write_text("Row,Weather,Temperature,Precipitation\n" + "".join(rows), "utf-8")
    user.run(f"init Vale --clock table --seed 7 --tables {file}")
    checks = user.json("advance 5d")
    found = {(check["temperature_c"] <= 0, check["condition"]) for check in checks}
    assert found == {(True, "snowy"), (False, "rainy")}
    assert all(check["temperature_c"] <= 0 for check in user.json("log --precipitation snow"))


def test_the_log_is_searched_by_condition(user):
    checks = begin(user).json("advance 60d")
    nights = [check for check in checks if check["condition"] == "clear-night"]
    assert nights and all(check["period"] == "dusk" for check in nights)
    assert user.json("log --condition 'Clear night'") == nights
    assert "partlycloudy" in user.refused("log --condition moist")
