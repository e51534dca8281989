from itertools import pairwise

import pytest

from companion.campaign.engine.game import stored_game
from companion.campaign.engine.turns import turns_until
from companion.campaign.engine.walk import Walk
from companion.home import bundled
from companion.rules.slots import end_of

SETS = sorted(path.stem for path in (bundled("config") / "tables").glob("*.toml"))
OWN = "[always]\nrows = {}\n"


@pytest.mark.parametrize("tables", SETS)
def test_a_century_reads_well_on_every_bundled_set(user, tables):
    user.run(f"init Century --clock table --seed s --tables {tables}")
    with stored_game(user.app()) as game:
        checks = list(
            Walk(game, list(turns_until(game, end_of(36_499)))).checks(game.regions.first)
        )
        seasons = {table.season: table for table in game.seasons.tables(game.regions.first).tables}

    warmer = sum(
        noon.temperature > dawn.temperature
        for dawn, noon in zip(checks[::3], checks[1::3], strict=True)
    )
    assert warmer / 36_500 > 0.85
    for check in checks:
        if not check.marker.weird:
            falling = check.weather.precipitation
            assert "snow" not in falling or check.temperature <= 1
            assert (
                falling not in ("drizzle", "showers", "rain", "heavy rain") or check.temperature > 0
            )
    assert all(check.text for check in checks)
    assert all(one.text != other.text for one, other in pairwise(checks))
    for noon, dusk in zip(checks[1::3], checks[2::3], strict=True):
        if dusk.temperature > noon.temperature and not dusk.marker.weird:
            at_dawn, _ = seasons[dusk.weather.season].entry(dusk.marker).temperature
            assert dusk.temperature <= at_dawn


def own_tables(user, prefix):
    return user.write("tables/own.toml", OWN.format([f"{prefix} {row}" for row in range(3, 11)]))


def test_editing_a_table_changes_only_what_is_to_come(user):
    own_tables(user, "Old")
    user.run("init Own --clock table --tables own")
    user.run("advance 3d")
    before = user.json("log")
    own_tables(user, "New")
    assert "New" in user.json("next")[0]["weather"]
    assert user.json("log")[:-1] == before


@pytest.mark.parametrize(
    "damage", [lambda path: path.write_text("[[", "utf-8"), lambda path: path.unlink()]
)
def test_a_table_that_breaks_is_reported_and_the_record_goes_on(user, damage):
    path = own_tables(user, "Old")
    user.run("init Own --tables own")
    damage(path)
    user.wait(days=2)
    result = user.attempt("briefing")
    assert "last good copy of own" in result.stderr
    assert "Trouble" in result.stdout
    assert ["Old" in check["weather"] for check in user.json("log")] == [True] * 7


def test_editing_the_calendars_months_keeps_the_games_date(user):
    path = user.folder / "calendars" / "own.toml"
    path.parent.mkdir()
    calendar = """name = "Own"
        week = ["Work", "Rest"]
        months = [{{name = "Long", days = {}}}, {{name = "Short", days = 20}}]"""
    path.write_text(calendar.format(40), "utf-8")
    user.run("init Own --clock table --calendar own --date '5 Short 900'")
    user.run("advance 1d --period dusk")
    path.write_text(calendar.format(41), "utf-8")
    assert user.json("now")[0]["date"] == "6 Short 900"
    assert user.json("advance 1d")[-1]["date"] == "7 Short 900"
    assert user.json("log")[0]["date"] == "5 Short 900"
