"""What the picture shows, over every bundled weather and in real campaigns."""

import re

import pytest
from msgspec.structs import replace

from benchmarks.pictures import LEAST_CONTRAST, at_four_hours, contrasts, draw
from companion.campaign.reports.day import MoonToday
from companion.campaign.reports.scene import StoredWords
from companion.markup.picture import picture_of
from companion.tables.condition import SkyCondition
from companion.tables.ground import Underfoot
from companion.tables.light import Light
from companion.tables.terrain import Terrain
from tests.web.scenes import HOURS, NOON, at, bundled_scenes, named

OPEN_SKIES = {"sunny", "clear-night", "windy", "partlycloudy", "exceptional"}


@pytest.fixture(scope="module")
def pictures():
    scenes = [at(hour, scene) for scene in bundled_scenes().values() for hour in HOURS]
    return [(scene, picture_of(scene)) for scene in scenes]


def test_nothing_in_the_heavens_shows_through_cloud_or_fog(pictures):
    for scene, picture in pictures:
        if scene.condition not in OPEN_SKIES and "showers" not in scene.precipitation:
            assert not (picture.moons or picture.stars), scene.weather
            assert picture.sun is None or scene.condition in ("dust", "smoke"), scene.weather
        if scene.condition == "sunny":
            assert (picture.sun is None) == (scene.light is Light.MOONLIGHT), scene.weather


def test_the_picture_reaches_no_farther_than_the_eye(pictures):
    for scene, picture in pictures:
        if scene.visibility_m < 1000:
            assert picture.layers < 3, scene.weather
        if scene.visibility_m <= 100:
            assert picture.layers < 2 and not picture.landmark, scene.weather
        if scene.visibility_m >= 5000:
            assert picture.layers == 3, scene.weather


def test_only_the_hour_makes_it_night(pictures):
    expected = {"06:00": "dawn", "12:00": "day", "18:00": "dusk", "01:00": "moonlit"}
    for scene, picture in pictures:
        assert picture.hour == expected[scene.time], scene.weather


def test_what_falls_is_what_the_table_says(pictures):
    for scene, picture in pictures:
        assert picture.lightning == ("lightning" in scene.condition), scene.weather
        if scene.precipitation == "none":
            assert not {"rain", "hail"} & {*picture.falling}, scene.weather
        else:
            assert picture.falling, scene.weather
        if scene.precipitation in ("heavy rain", "heavy snow"):
            assert picture.falling == [scene.precipitation.split()[1]], scene.weather
            assert picture.specks > picture_of(named("Clinging Drizzle")).specks


@pytest.mark.parametrize(
    ("weather", "shown"),
    [
        ("Low Mist", {"sky": "fog", "sun": None}),
        ("Leaden Sky", {"sky": "grey", "sun": None}),
        ("Whiteout", {"sky": "white", "layers": 0}),
        ("Blowing Snow", {"sky": "white", "falling": ["snow"]}),
        ("Black Sandstorm", {"sky": "dust", "sun": None, "layers": 0}),
        ("Wildfire", {"sky": "smoke", "hour": "day", "fire": True, "falling": ["embers"]}),
        ("Thunderstorms", {"sky": "storm", "lightning": True}),
    ],
)
def test_telling_weathers(weather, shown):
    assert shown.items() <= picture_of(named(weather))._asdict().items()


@pytest.mark.parametrize(
    ("name", "condition", "layers"),
    [("Nebel", "fog", 1), ("Blizzard", "snowy", 1), ("Flurries", "snowy", 3), ("雨", "rainy", 3)],
)
def test_a_weather_with_no_figures_goes_by_its_condition(name, condition, layers):
    words = StoredWords(name, "", "")
    picture = picture_of(replace(NOON, as_stored=words, condition=SkyCondition(condition)))
    assert (picture.layers, picture.sun) == (layers, None)
    assert bool(picture.falling) == (condition != "fog")


def test_the_polar_day_and_night_and_a_sunset_after_midnight():
    polar = replace(NOON, sunrise=None, sunset=None)
    assert picture_of(replace(polar, time="00:30")).sun is not None
    assert picture_of(replace(polar, light=Light.TWILIGHT))[:3] == ("twilight", "clear", None)
    assert picture_of(replace(NOON, sunrise="02:50", sunset="00:10", time="23:55")).hour == "dusk"


def test_moons_keep_their_phases_and_the_dark_hides_them():
    moons = [MoonToday("Selûne", "full"), MoonToday("Tear", "waning crescent")]
    night = replace(at("night", NOON), moons_up=moons)
    assert picture_of(night).moons == ["full", "waning crescent"]
    assert picture_of(replace(night, light=Light.PITCH_DARK)).moons == []


def test_no_castle_stands_in_the_sea_or_the_desert():
    for terrain in Terrain.SEA, Terrain.DESERT, Terrain.POLAR:
        assert picture_of(replace(NOON, terrain=terrain)).landmark != "castle"


@pytest.mark.parametrize(
    ("line", "has_castle"),
    [
        ("region set Home --tables temperate", True),
        ("config set voice plain", False),
        ("region set Home --tables oceanic", False),
    ],
)
def test_a_plain_campaign_has_no_castle(table, user, line, has_castle):
    user.run(line)
    user.run("pin 'Mild Sunshine' --tables temperate")
    for role, page in ("gm", ""), ("players", ""), ("players", "panel"):
        assert ('class="castle"' in table.get(role, page).text) == has_castle


def drawn(reply):
    return re.search(r'<div class="vista.*?</svg>', reply.text, re.DOTALL)[0]


def test_the_gms_screen_draws_the_hour_that_was_asked_for(table, user):
    for _ in range(3):
        user.run("next")
    assert 'data-hour="dusk"' in drawn(table.get("gm"))
    assert re.search('data-hour="(moonlit|night)"', drawn(table.get("gm", "?at=01:00")))


def test_weather_played_ahead_leaves_the_players_picture_alone(live, user):
    before = drawn(live.get("players", "panel"))
    user.run("advance 2d")
    user.run("pin Whiteout")
    assert 'data-layers="0"' in drawn(live.get("gm"))
    assert drawn(live.get("players", "panel")) == before


def test_words_are_readable_on_the_lightest_and_darkest_pictures(browser):
    snowy = replace(named("Mild Sunshine"), ground=Underfoot(snow_cm=20))
    scenes = snowy, *map(named, ("Whiteout", "Dust Haze", "Wildfire"))
    with browser.new_page(viewport={"width": 1400, "height": 300}) as page:
        draw(page, [each for scene in scenes for each in at_four_hours(scene)], columns=4)
        assert min(contrasts(page)) >= LEAST_CONTRAST
