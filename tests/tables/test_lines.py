"""What is read aloud, and at what temperature, through the real commands."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.tables.reading.fields import Heading, figures
from companion.units import Units

NAMES = [f"Temps {row}" for row in range(3, 11)]
ROWS = f"[year]\nrows = {NAMES}\n"
RELEASED = Path(__file__).parents[1] / "releases" / "0.1.0"


def begin(user, toml, options=""):
    path = user.folder / "own.toml"
    path.write_text(toml, "utf-8")
    user.run(f"init Own --clock table --seed s --row 6 --tables {path} {options}")


def played(user, *dice):
    return [user.json(f"next --roll {die}")[0] for die in dice]


def said(user, *dice):
    return [check["text"] for check in played(user, *dice)]


def test_the_line_that_has_rested_longest_is_read(user):
    begin(user, ROWS + "6.text = ['A.', 'B.', 'C.', 'D.']")
    texts = [user.json("now")[0]["text"], *said(user, *[1] * 11)]
    assert sorted(texts[:4]) == ["A.", "B.", "C.", "D."]
    assert texts == texts[:4] * 3


def test_no_word_of_ours_is_added_to_a_short_table(user):
    begin(user, ROWS + "6.text = 'Il fait beau.'")
    assert set(said(user, *[1] * 30)) == {"Il fait beau."}
    assert user.json("phase")["action"] == "Il fait beau."
    assert {idea["text"] for idea in user.json("rumour")["rumours"]} <= {*NAMES, "Il fait beau."}
    assert played(user, "6,1")[0]["weather"] == "Temps 6"


def test_each_hour_has_its_own_lines_and_they_come_first(user):
    begin(user, ROWS + "6.dawn = ['Dawn 1.', 'Dawn 2.']\n6.dusk = 'Dusk.'\n6.text = ['A.', 'B.']")
    checks = played(user, *[1] * 12)
    for check in checks:
        for hour in "dawn", "dusk":
            assert hour.title() not in check["text"] or check["period"] == hour
            assert hour.title() not in check["text"][1:]
    assert all(any(line in c["text"] for c in checks) for line in ("Dawn 1.", "Dawn 2.", "Dusk."))


def test_daylight_is_kept_from_dusk_and_hours_from_a_daily_check(user):
    lines = "6.text = ['Far up in the spotless blue, a kite.', 'The sun.', 'Wind.']\n"
    begin(user, ROWS + lines + "6.daylight = 'Bees.'\n6.midday = 'At noon.'")
    assert {c["text"] for c in played(user, *[1] * 15) if c["period"] == "dusk"} == {"Wind."}
    user.run("downtime on")
    assert len(daily := set(said(user, *[1] * 8))) == 4 and "At noon." not in daily


def test_changes_and_long_spells_have_their_own_lines(user):
    begin(
        user,
        ROWS
        + "6.text = 'Six.'\n6.cooling = 'Down.'\n6.arrives = 'Back.'\n"
        + "7.text = 'Seven.'\n7.warming = 'Up.'\n7.long = 'Still.'\n"
        + "6.weird = {name = 'Frogs', arrives = 'Plop.', ending = 'They hop off.'}",
    )
    texts = said(user, 8, 1, 1, 1, 1, 1, 4, "6,1", 8)
    assert texts[:6] == ["Up. Seven.", "Seven.", "Seven.", "Seven.", "Seven.", "Still."]
    assert texts[6].startswith("Down.")
    assert texts[7:] == ["Plop.", "They hop off. Seven."]


def test_early_late_and_shared_lines_keep_to_their_place(user):
    twins = f"weird = {[f'Odd {name}' for name in NAMES]}\n"
    shared = "early = 'Early.'\nlate = 'Late.'\n3-4.text = 'Wet.'"
    begin(user, ROWS + twins + shared, "--date '1 January 2001'")
    user.run("advance 364d")
    checks = user.json("log")

    def where(line, key):
        return {check[key] for check in checks if line in check["text"]}

    assert max(where("Early.", "day")) < 122 and min(where("Late.", "day")) > 242
    assert where("Wet.", "row") == {3, 4}
    assert where("Early.", "weird") | where("Late.", "weird") | where("Wet.", "weird") == {False}


@settings(max_examples=5)
@given(st.lists(st.integers(1, 70), min_size=2, max_size=4))
def test_a_leap_its_steps_and_its_preview_say_the_same(new_user, strides):
    def words(checks):
        return [(c["text"], c["temperature_c"], c["temperature_f"]) for c in checks]

    leaper, stepper = new_user(), new_user()
    for user in leaper, stepper:
        user.run("init Same --clock table --seed s")
    leaper.run(f"advance {sum(strides)}d --period dusk")
    for days in strides:
        stepper.run(f"advance {days}d --period dusk")
        stepper.run("reroll")
        stepper.run("undo")
    assert words(stepper.json("log")) == words(leaper.json("log"))
    preview = [check for day in stepper.json("prep --days 5")["days"] for check in day["checks"]]
    assert words(preview) == words(played_on(stepper, len(preview)))


def played_on(user, checks):
    return [user.json("next")[0] for _ in range(checks)]


@given(st.integers(-100, 150))
def test_any_fahrenheit_figure_is_shown_as_written(figure):
    celsius = figures(f"{figure} °F", Heading("temperature"))[0].celsius()
    assert Units.IMPERIAL.temperature(celsius) == f"{figure} °F"


def test_figures_come_back_in_the_units_that_they_were_written_in(user):
    begin(user, "drift = true\n" + ROWS + "6.temperature = '71 °F'\n6.distance = '125 ft'")
    user.run("next --roll 1")
    user.run("config set units imperial")
    assert "71 °F" in user.run("now") and "125 ft" in user.run("now")
    assert "71°" in user.run("log") and "71 °F" in user.run("tables show")
    user.run("config set units both")
    assert "22 °C / 71 °F" in user.run("now") and "38 m / 125 ft" in user.run("now")


def test_temperature_drifts_through_a_season_only_where_the_set_asks(new_user):
    def summer_middays(head):
        user = new_user()
        seasons = {"spring": [2, 6], "summer": [22, 26], "autumn": [2, 6], "winter": [2, 6]}
        entries = (
            f"[{season}.{row}]\nname = 'Plain'\ntemperature = {figures}\n"
            for season, figures in seasons.items()
            for row in range(3, 11)
        )
        begin(user, head + "".join(entries), "--date '1 June'")
        user.run("advance 130d")
        checks = [c for c in user.json("log") if c["period"] == "midday" and not c["weird"]]
        return [check["temperature_c"] for check in checks if check["season"] == "summer"]

    assert set(summer_middays("")) == {25, 26}
    drifting = summer_middays("drift = true\n")
    assert drifting[0] <= 18 and max(drifting) >= 25 and drifting[-1] <= 18


@pytest.mark.parametrize("cause", ["rain", "Heavy Rain", "thaw", "wind", "Temps 7"])
def test_later_weather_ends_an_aftermath_for_good(user, cause):
    begin(
        user,
        ROWS
        + f"5.after = {{name = 'hot ash', days = 9, ended_by = '{cause}'}}\n"
        + "[year.7]\nprecipitation = 'heavy rain'\ntemperature = 9\nforce = 7",
    )

    def lingers(die):
        user.run(f"next --roll {die}")
        return bool(user.json("now")[0]["lingering"])

    assert [lingers(die) for die in (4, 8, 8, 4, 4, 8)] == [False, True, False, False, False, True]


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("6.text = 'It is night.'", "row 6: 'It is night.' says 'night'"),
        ("3-5.late = 'A cold morning.'", "rows 3 to 5: 'A cold morning.' says 'morning'"),
        ("6.precipitation = 'none'\ntext = 'Rain falls.'", "none falls on row 6"),
        ("6.temperature = 20\nearly = 'Frost bites.'", "row 6: the word 'frost' is unlikely"),
        ("6.precipitation = 'none'\n6.strength = 'heavy'", "nothing falls"),
    ],
)
def test_check_warns_of_lines_that_would_be_nonsense(user, lines, warning):
    begin(user, ROWS + lines)
    assert warning in " ".join(user.run("tables check own").split())


def test_check_warns_of_common_weather_with_a_rare_name(user):
    begin(user, ROWS.replace("Temps 3", "Seven-Year Rain"))
    assert "Seven-Year Rain sounds rare" in user.run("tables check own")


def test_a_released_copy_of_a_table_serves_when_its_file_is_gone(user):
    shutil.copy(RELEASED / "companion.db", user.home.database)
    user.time = user.time.fromisoformat(json.loads((RELEASED / "expected.json").read_bytes())["at"])
    with closing(sqlite3.connect(user.home.database)) as db, db:
        [old] = db.execute("SELECT json FROM copies WHERE name = 'temperate'").fetchone()
        db.execute("INSERT INTO copies VALUES ('tables', 'lost', 'x', ?)", (old,))
    app = user.app()
    with app.db.read() as db:
        entry = app.copies.tables(db, "lost").tables[0].mundane[0]
    assert entry.dawn == (json.loads(old)["tables"][0]["mundane"][0]["dawn"],)
