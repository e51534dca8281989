import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from companion.rules import Period
from companion.rules.slots import CHECK_TIMES
from companion.tables.entry import Aftermath, Grades
from companion.tables.grades import STRENGTHS
from companion.tables.ground import (
    MOST,
    Going,
    Ground,
    Ice,
    Rivers,
    Underfoot,
    packed,
    underfoot,
    unpacked,
)
from companion.tables.ground_change import ground_after
from companion.tables.terrain import Terrain
from companion.tables.weather import Weather
from companion.units import Units
from companion.views.ground import ground_line

GROUNDS = st.builds(Ground, *(st.integers(0, most) for most in astuple(MOST)))
UNREMARKABLE = Ground()


def falling(what="none", strength="", **more):
    return Weather("t", "s", "Plain", precipitation=what, grades=Grades(strength=strength), **more)


DRY = falling()


def after(days, weather, celsius, ground=UNREMARKABLE):
    for period in CHECK_TIMES * days:
        ground = ground_after(ground, weather, celsius, period)
    return ground


def found(ground):
    return underfoot(ground, Terrain.HILLS)


@given(GROUNDS)
def test_the_figures_survive_being_stored(ground):
    assert unpacked(packed(ground)) == ground
    assert packed(ground) < 2**62


@given(
    GROUNDS,
    st.sampled_from(["none", "rain", "snow", "sleet", "hail", "frogs", ""]),
    st.sampled_from(["", *STRENGTHS]),
    st.none() | st.integers(-273, 2000),
    st.sampled_from(Period),
    st.sampled_from([None, Aftermath("deep flood mud on frozen rivers", 60)]),
)
def test_no_weather_takes_a_figure_out_of_bounds(ground, what, strength, celsius, period, left):
    ground = ground_after(ground, falling(what, strength, after=left), celsius, period)
    assert all(
        0 <= figure <= most for figure, most in zip(astuple(ground), astuple(MOST), strict=True)
    )


def test_snow_piles_up_lies_through_a_frost_and_leaves_mud_and_high_water():
    snowed = after(14, falling("snow", "heavy"), -5)
    assert 60 < found(snowed).snow_cm < 150
    assert found(after(7, DRY, -10, snowed)).snow_cm > 45
    assert found(after(3, DRY, 10, snowed)).rivers in (Rivers.HIGH, Rivers.FLOOD)
    thaw = (found(after(days, DRY, 10, snowed)) for days in range(20))
    assert next(each for each in thaw if not each.snow_cm).going is Going.MUD


def test_an_endless_winter_thaws_in_one_summer():
    winter = after(1000, falling("snow", "violent"), -40)
    assert found(after(45, DRY, 15, winter)) == Underfoot(0, Going.DUST, Rivers.USUAL, Ice.NONE)


def test_ice_thickens_with_the_frost():
    grown = [found(after(days, DRY, -10)).ice for days in (0, 1, 6, 21)]
    assert grown == list(Ice)


def test_mud_dries_sooner_than_a_river_runs_low():
    soaked = after(5, falling("rain", "violent"), 15)
    states = [found(after(days, DRY, 18, soaked)) for days in (0, 2, 8, 70)]
    assert [each.going for each in states] == [Going.MUD, Going.SOFT, Going.FIRM, Going.DUST]
    assert [each.rivers for each in states] == list(reversed(Rivers))


@pytest.mark.parametrize(("what", "celsius"), [("snow", -6), ("rain", 12)])
def test_a_day_of_downtime_does_as_much_as_three_checks(what, celsius):
    ground = Ground()
    for _ in range(5):
        ground = ground_after(ground, falling(what), celsius + 2, Period.DAILY)
    assert astuple(ground) == pytest.approx(astuple(after(5, falling(what), celsius)), rel=0.12)


def test_a_weather_that_is_only_a_name_leaves_its_mark():
    def left_by(name):
        return found(after(4, Weather("t", "all year", name), None))

    assert left_by("Blizzard").snow_cm > 30
    assert left_by("Starker Schneefall").snow_cm > 30
    assert left_by("Downpour").going is Going.MUD
    assert left_by("Hard Frost").going is Going.FROZEN
    assert ground_line(left_by("Hyrr"), Units.METRIC) == ""


@pytest.mark.parametrize("period", [*CHECK_TIMES, Period.DAILY])
def test_the_rivers_are_in_flood_for_as_long_as_a_table_says(period):
    storm = falling("rain", after=Aftermath("flooded fords", 5))
    ground = ground_after(Ground(), storm, 12, period)
    for later in (each for each in CHECK_TIMES if each > period):
        ground = ground_after(ground, DRY, 12, later)
    rivers = [found(after(days, DRY, 12, ground)).rivers for days in (5, 6, 7)]
    assert rivers == [Rivers.FLOOD, Rivers.HIGH, Rivers.USUAL]


def test_drifts_of_leaves_are_no_snow():
    assert after(1, falling(after=Aftermath("leaf drifts", 4)), -1).snow == 0


def test_the_sea_and_the_desert_say_only_what_applies():
    assert underfoot(MOST, Terrain.SEA) == Underfoot()
    assert underfoot(after(90, DRY, 35), Terrain.DESERT) == Underfoot(0, Going.DUST)
    assert underfoot(after(30, DRY, -15), Terrain.DESERT).ice is None
    cloudburst = after(2, falling("rain", "violent"), 25, after(90, DRY, 35))
    assert underfoot(cloudburst, Terrain.DESERT).rivers is not None


@pytest.mark.parametrize(
    ("state", "units", "line"),
    [
        ((0, Going.FIRM, Rivers.USUAL, Ice.NONE), "metric", ""),
        ((0, Going.MUD, Rivers.FLOOD, Ice.NONE), "metric", "Muddy ground · Rivers in flood"),
        ((1, Going.FROZEN, None, None), "metric", "A dusting of snow · Frozen ground"),
        (
            (30, Going.FROZEN, Rivers.LOW, Ice.CART),
            "imperial",
            "Snow 12 in deep · Ice bears a cart",
        ),
    ],
)
def test_the_line(state, units, line):
    assert ground_line(Underfoot(*state), Units(units)) == line
