"""In the sea set, wind, waves, words and a ship's day all agree."""

import re
from itertools import pairwise

import pytest

from companion.home import bundled
from companion.tables.entry import lines_by_kind
from companion.tables.grades import STRONG_WIND
from companion.tables.reading.file import read_tables

FILE = bundled("config") / "tables" / "sea.toml"
TABLES = read_tables(FILE).tables
MUNDANE = [entry for table in TABLES for entry in table.mundane]
NATURAL = [entry for table in TABLES for entry in table.natural]
MAGICAL = [entry for table in TABLES for entry in table.weird]
ENTRIES = MUNDANE + MAGICAL + NATURAL

# The Douglas states of each force in open water, from the Met Office's Beaufort table.
SEAS_AT = [{0}, {1}, {2}, {3}, {3, 4}, {4}, {5}, {5, 6}, {6, 7}, {7}, {8}, {8}, {9}]
SHARES = {"0": 0, "¼": 0.25, "½": 0.5, "¾": 0.75, "1": 1, "1¼": 1.25}
GALE, DRIVEN = 8, 9  # forces
THICK, CLEAR = 100, 10_000  # metres
COMPASS = {
    "N": "north",
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}


each_season = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.season)


def promised(heading):
    """One line of the table at the head of the file: a share for each force below DRIVEN."""
    line = re.search(rf"^# +{heading} +(.+)", FILE.read_text(encoding="utf-8"), re.MULTILINE)
    return [SHARES[share] for share in line[1].split()[:DRIVEN]]


def turn(before, after):
    """In eighths of a circle, clockwise."""
    points = list(COMPASS)
    eighths = points.index(after.grades.direction) - points.index(before.grades.direction)
    return (eighths + 4) % 8 - 4


def shifts(table):
    """Each step between rows that both have a wind, with the lines that tell of it."""
    for lower, upper in pairwise(table.mundane):
        if lower.grades.force and upper.grades.force:
            yield lower, upper, upper.warming
            yield upper, lower, lower.cooling


def points_named(text):
    return re.findall(r"\b((?:north|south)(?:-east|-west)?|east|west)(?:er|erly)?\b", text)


def test_the_sea_is_the_one_that_the_wind_raises():
    for entry in MUNDANE + MAGICAL:
        assert entry.grades.sea in SEAS_AT[entry.grades.force], entry.name


def test_a_swell_or_a_tide_only_adds_to_the_winds_sea():
    for entry in NATURAL:
        assert entry.grades.sea >= min(SEAS_AT[entry.grades.force]), entry.name


def test_every_grade_is_given():
    for entry in ENTRIES:
        assert entry.grades.direction in {*COMPASS, "variable"} and entry.grades.distance, (
            entry.name
        )
        assert entry.grades.force or entry.grades.direction == "variable", entry.name
        assert bool(entry.grades.strength) == (entry.precipitation != "none"), entry.name


def test_the_days_run_goes_by_the_force():
    for entry in ENTRIES:
        run, force = entry.effects[0], entry.grades.force
        if force >= DRIVEN:
            assert run == "Driven ½ downwind, no oars", entry.name
            continue
        wanted = [promised(heading)[force] for heading in ("Sail", "Upwind", "Oars")]
        if entry.grades.distance <= THICK:
            wanted = [min(share, 0.5) for share in wanted]
        given = re.fullmatch(r"Sail (\S+), upwind (\S+), oars (\S+)", run)
        assert given and [SHARES[share] for share in given.groups()] == wanted, entry.name


def test_sail_is_best_in_a_fresh_breeze_and_oars_in_a_calm():
    sail, upwind, oars = map(promised, ("Sail", "Upwind", "Oars"))
    assert sail[0] == 0 and sail[4] == 1
    assert all(a < b for a, b in pairwise(sail[:6])) and all(a > b for a, b in pairwise(sail[5:]))
    assert all(beating <= fair / 2 for beating, fair in zip(upwind, sail, strict=True))
    assert oars[0] == 1 and oars == sorted(oars, reverse=True) and not any(oars[STRONG_WIND:])


def test_a_strong_wind_threatens_the_rigging():
    for entry in MUNDANE:
        _, work, _ = entry.effects
        threatens = bool(re.search(r"\b(reef|spars?|masts?)\b", work))
        assert threatens == (entry.grades.force >= STRONG_WIND), entry.name


def test_position_goes_by_what_can_be_seen():
    for entry in MUNDANE:
        *_, position = entry.effects
        if entry.grades.force >= GALE or entry.grades.distance <= THICK:
            assert position == "position lost", entry.name
        elif entry.precipitation != "none" or entry.grades.distance < CLEAR:
            assert position == "position vague", entry.name
        else:
            # A dry sky may be overcast.
            assert position in ("position sure", "position vague"), entry.name


def test_the_words_for_the_wind_agree_with_its_grades():
    forces = {
        "gentle": {3},
        "fresh": {5},
        "strong": {6},
        "near gale": {7},
        "severe": {9},
        "gale": {7, 8, 9},
        "storm": {10, 11},
        "hurricane": {12},
    }
    for entry in ENTRIES:
        for word in forces:
            assert word not in entry.wind or entry.grades.force in forces[word], entry.name
        for point in points_named(entry.wind):
            assert point == COMPASS[entry.grades.direction], entry.name


def test_nothing_breaks_white_in_light_airs():
    for entry in ENTRIES:
        lines = [line for lines in lines_by_kind(entry).values() for line in lines]
        if re.search(r"\b(spray|spindrift|crests?|whitecaps?|foam)\b", " ".join(lines).lower()):
            assert entry.grades.force >= 3, entry.name


@each_season
def test_the_wind_changes_by_steps(table):
    for lower, upper in pairwise(table.mundane):
        assert abs(lower.grades.force - upper.grades.force) <= 3, upper.name
    assert all(abs(turn(before, after)) in (1, 2) for before, after, _ in shifts(table))


@each_season
def test_a_change_says_truly_whether_the_wind_veers_or_backs(table):
    for before, after, lines in shifts(table):
        assert lines, after.name
        for line in map(str.lower, lines):
            said = re.findall(r"\b(veer|back)(?:s|ing)\b", line)
            assert said == ["veer" if turn(before, after) > 0 else "back"], line
            assert points_named(line)[-1] == COMPASS[after.grades.direction], line


@each_season
def test_worsening_weather_backs_and_then_veers_into_the_cold(table):
    worsening = [entry for entry in reversed(table.mundane) if entry.grades.force]
    *earlier, last = (turn(before, after) for before, after in pairwise(worsening))
    assert min(earlier) < 0 < last


@each_season
def test_every_course_has_its_fair_wind(table):
    winds = {entry.grades.direction for entry in table.mundane if entry.grades.force}
    assert all(any(quarter in wind for wind in winds) for quarter in "NESW")


def test_a_gm_is_told_the_wind_the_sea_and_the_days_run(user):
    user.run("init Voyage --clock table --tables sea --date '1 November 2001' --row 4")
    shown = " ".join(user.run("now").split())
    assert "wind SW force 7" in shown and "sea: very rough" in shown
    assert "Sail ¾, upwind 0, oars 0" in shown
