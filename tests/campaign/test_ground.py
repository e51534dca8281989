import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.campaign.engine.game import stored_game
from companion.campaign.reports.in_force import Referee
from companion.tables.ground import Ice
from companion.tables.ground_change import ground_after
from companion.tables.weather import Weather

RELEASES = sorted((Path(__file__).parents[1] / "releases").glob("*/companion.db"))
SEASONS = ("winter", "spring", "summer", "autumn")


def record(user):
    with closing(user.app()) as app, stored_game(app) as game:
        ground = Referee(game).ground
        return [(check, ground(check)) for check in game.record.between()]


def assert_each_follows_from_the_last(checks):
    last = {}
    for check in checks:
        if before := last.get(check.region):
            weather = check.weather, check.temperature, check.slot.period
            assert check.ground == ground_after(before.ground, *weather), check.slot
        last[check.region] = check


def shares(user, land):
    """Plays six years, and gives the percentage of each season that each state had."""
    user.run(f"init Land --clock table --seed s --tables {land} --date 2001-12-01")
    user.run("advance 2190d")
    counts = defaultdict(Counter)
    for check, found in record(user):
        states = ["any", found.going, found.rivers, found.ice, found.snow_cm >= 3 and "snow"]
        counts[SEASONS[int(check.day % 365.25 * 4 / 365.25)]].update(states)
    return lambda season, state: 100 * counts[season][state] / counts[season]["any"]


@pytest.mark.parametrize(
    ("land", "expected"),
    [
        (
            "temperate",
            [
                ("winter", "snow", 20, 70),
                ("winter", "bears a cart", 0, 5),
                ("spring", "mud", 5, 30),
                ("summer", "firm", 45, 85),
                ("summer", "in flood", 0, 5),
            ],
        ),
        ("taiga", [("winter", "bears a cart", 90, 100), ("summer", "snow", 0, 0)]),
        (
            "monsoon-coast",
            [("winter", "dust", 80, 100), ("summer", "mud", 35, 75), ("summer", "in flood", 0, 20)],
        ),
        ("mediterranean", [("summer", "dust", 60, 100), ("winter", "dust", 0, 10)]),
    ],
)
def test_a_land_s_seasons_are_as_one_would_expect(user, land, expected):
    share = shares(user, land)
    for season, state, least, most in expected:
        assert least <= share(season, state) <= most, (season, state)


def test_a_midwinter_start_has_its_snow_and_ice_and_a_summer_one_has_none(user):
    user.run("init North --clock table --seed s --tables taiga --date 2001-01-20")
    user.run("region add Pole --tables arctic")
    assert [(found.snow_cm > 5, found.ice) for _, found in record(user)] == [(True, Ice.CART)] * 2
    user.run("init Summer --clock table --seed s --tables taiga --date 2001-07-20")
    assert [(found.snow_cm, found.ice) for _, found in record(user)] == [(0, Ice.NONE)]


def test_a_campaign_can_begin_on_its_calendar_s_first_day(user):
    user.run("init First --clock table --seed s --tables taiga --date 0001-01-01")
    assert record(user)[0][1].ice is Ice.CART


def test_a_replaced_check_changes_the_ground_after_it_and_nothing_else(user):
    user.run("init North --clock table --seed s --tables taiga --date 2001-01-20")
    user.run("region add Other")
    user.run("advance 30d")
    before = [check for check, _ in record(user)]

    def swap(check):
        with closing(user.app()) as app, stored_game(app, write=True) as game:
            game.record.replace(check)
        return [check for check, _ in record(user)]

    now = swap(replace(before[10], weather=Weather("taiga", "winter", "Whiteout"), temperature=-9))
    assert_each_follows_from_the_last(now)
    assert now[12].ground.snow > before[12].ground.snow
    assert [replace(each, ground=None) for each in now[11:]] == [
        replace(each, ground=None) for each in before[11:]
    ]
    assert swap(before[10]) == before


@pytest.mark.parametrize("database", RELEASES, ids=lambda path: path.parent.name)
def test_an_older_campaign_gets_its_ground_from_its_record(user, database):
    shutil.copy(database, user.home.database)
    checks = [check for check, _ in record(user)]
    assert_each_follows_from_the_last(checks)
    assert len({check.ground for check in checks}) > len(checks) / 2
    with closing(sqlite3.connect(user.home.database)) as db:
        assert not db.execute("SELECT 1 FROM checks WHERE ground IS NULL").fetchall()


def test_a_game_system_tests_the_ground(user):
    rules = user.folder / "systems" / "hex.toml"
    rules.parent.mkdir()
    rules.write_text(
        "[[travel]]\nat_least.snow = '2 Inches'\ngoing = 'Frozen'\ntext = 'Skis.'\n"
        "[[lakes]]\nice = ['person', 'bears a cart']\ntext = 'Walk across.'\n"
        "[[fords]]\nrivers = 'high, flood'\ntext = 'No ford.'\n"
        "[[bare]]\nat_most.snow = 0\ntext = 'No tracks.'",
        "utf-8",
    )
    user.run("init North --clock table --seed s --tables taiga --date 2001-01-20")
    user.run("region add Sound --tables sea")
    user.run("config set system hex")
    assert [scene["rules"] for scene in user.json("now")] == [["Skis.", "Walk across."], []]

    rules.write_text("[[travel]]\ngoing = 'boggy'\ntext = 'Slow.'", "utf-8")
    assert "use dust, firm, soft, mud or frozen" in user.refused("config set system hex")
    rules.write_text("[[travel]]\nat_least.snow = 30\ntext = 'Slow.'", "utf-8")
    assert "such as 30 cm or 1 ft" in user.refused("config set system hex")
