import json
from datetime import date

import pytest
from msgspec.structs import replace

from companion.calendars.clock_time import clock_time, hour_of
from companion.calendars.daylight import SunPath
from companion.calendars.file import calendar_toml, read_calendar
from companion.calendars.importers import import_calendar
from companion.calendars.model import Calendar, CalendarSeason
from companion.calendars.months import Month
from companion.calendars.seasons import season_on
from companion.errors import CompanionError
from companion.sky.place import place_at
from companion.sky.sun import sun_times
from tests.calendars.samples import FOUR, GREGORIAN

PLAIN = Calendar("Plain", ("A", "B"), tuple(Month(name, 50) for name in ("Ab", "Ce", "Di", "Fo")))
MIDSUMMER = date(2021, 6, 21).toordinal()


def times(calendar, day, south=False, latitude=50):
    sun = SunPath(calendar, FOUR, south, latitude).on(day)
    return sun.sunrise and (clock_time(sun.sunrise), clock_time(sun.sunset))


@pytest.mark.parametrize(("latitude", "length"), [(30, "14:05"), (50, "16:22"), (60, "18:52")])
def test_the_longest_day_is_the_almanacs(latitude, length):
    sun = SunPath(GREGORIAN, FOUR, False, latitude).on(MIDSUMMER)
    assert clock_time(2 * sun.half_day) == length


@pytest.mark.parametrize("latitude", [-55, -34, 0, 42, 60])
def test_every_day_is_as_long_as_astronomy_has_it(latitude):
    path, place = SunPath(GREGORIAN, FOUR, latitude < 0, latitude), place_at(latitude, 0, "UTC", "")
    for day in range(MIDSUMMER, MIDSUMMER + 365, 15):
        rises, _, sets = sun_times(place, date.fromordinal(day))
        assert path.on(day).half_day * 7200 == pytest.approx((sets - rises).seconds, abs=60)


def test_the_sun_stays_up_or_down_near_the_poles():
    assert times(GREGORIAN, MIDSUMMER, latitude=65.6)
    for latitude in (65.8, 90):
        assert SunPath(GREGORIAN, FOUR, False, latitude).on(MIDSUMMER).half_day == 12
    assert SunPath(GREGORIAN, FOUR, True, 90).on(MIDSUMMER).half_day == 0


@pytest.mark.parametrize("south", [False, True])
@pytest.mark.parametrize(
    "seasons",
    [
        [],
        [("Summer", "1 Ab"), ("Autumn", "1 Ce"), ("Winter", "1 Di"), ("Spring", "1 Fo")],
        [("Hiver", "20 Ce"), ("Été", "20 Fo")],
        [("Thaw", "1 Ab"), ("Highsun", "30 Ab"), ("Harvest", "1 Di"), ("Frost", "40 Di")],
        [("Winter", "", 170), ("Spring", "", 90), ("Summer", "", 200), ("Fall", "", 110)],
    ],
)
def test_days_are_longest_in_summer_and_change_smoothly(seasons, south):
    calendar = replace(PLAIN, seasons=tuple(CalendarSeason(*each) for each in seasons))
    path, days = SunPath(calendar, FOUR, south, 50), range(9000, 9700)
    lengths = {day: path.on(day).half_day for day in days}
    longest = max(days, key=lengths.get)
    assert season_on(calendar, FOUR, longest + 3, south).table.season == "summer"
    assert max(abs(lengths[day] - lengths[day - 1]) for day in days[1:]) < 0.1


def own_calendar(tmp_path, sun):
    path = tmp_path / "own.toml"
    path.write_text(f"sun = [{sun}]\n{calendar_toml(PLAIN)}", "utf-8")
    return read_calendar(path)


def test_a_files_own_times_are_blended_and_turned_for_the_south(tmp_path):
    calendar = own_calendar(
        tmp_path,
        '{date = "ab 1", sunrise = 08:00:00, sunset = "4 pm"},'
        '{date = "1 Di", sunrise = "4.00", sunset = "22:00"}',
    )
    assert times(calendar, 1, latitude=89) == ("08:00", "16:00")
    assert times(calendar, 51) == times(calendar, 151) == ("06:00", "19:00")
    assert times(calendar, 1, south=True) == ("04:00", "22:00")


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('{date = "1 Ab", sunrise = "6:00", sunset = "5:00"}', "before it rises"),
        ('{date = "1 Ab", sunrise = "early", sunset = "19:00"}', "no time of day"),
        ('{date = "1 May", sunrise = "6:00", sunset = "19:00"}', "no day of the year"),
        ('{sunrise = "6:00", sunset = "19:00"}', "either a `date`"),
    ],
)
def test_faulty_times_are_refused(tmp_path, line, fault):
    with pytest.raises(CompanionError, match=fault):
        own_calendar(tmp_path, line)


def simple(*seconds, **more):
    seasons = [
        {"name": name, "startingMonth": month, "sunriseTime": rises, "sunsetTime": sets}
        for month, (name, (rises, sets)) in enumerate(
            zip(("Winter", "Summer"), seconds, strict=True)
        )
    ]
    months = [{"name": name, "numberOfDays": 100} for name in ("Ab", "Ce")]
    return {"months": months, "year": {}, "seasons": seasons, **more}


def fantasy(length, **clock):
    seasons = [
        {
            "name": name,
            "transition_length": length,
            "time": {"sunrise": {"hour": rises}, "sunset": {"hour": sets}},
        }
        for name, rises, sets in (("Winter", 8, 16), ("Summer", 4, 20))
    ]
    year = {"timespans": [{"name": name, "length": 100} for name in ("Ab", "Ce")]}
    return {"static_data": {"year_data": year, "seasons": {"data": seasons}, "clock": clock}}


MONTHS = [{"name": name, "days": 100} for name in ("Ab", "Ce")]
STARS = {
    "translations": {},
    "months": MONTHS,
    "leapYear": {"rule": "none"},
    "seasons": [{"name": "Winter", "startMonth": 1, "sunrise": "08:00", "sunset": "16:00"}],
    "solarAnchors": [{"month": 2, "day": 1, "sunrise": "04:00", "sunset": "20:00"}],
}
LENGTHS = {"shortestDay": 8, "longestDay": 16}
CALENDARIA = {
    "years": {},
    "days": {},
    "months": {"values": MONTHS},
    "daylight": {"enabled": True, "winterSolstice": 0, "summerSolstice": 100, **LENGTHS},
}


def imported(tmp_path, export):
    """The calendar as it is after it has been saved and read again."""
    (tmp_path / "export.json").write_text(json.dumps(export), "utf-8")
    calendar = import_calendar(tmp_path / "export.json").calendar
    (tmp_path / "saved.toml").write_text(calendar_toml(calendar), "utf-8")
    return read_calendar(tmp_path / "saved.toml")


@pytest.mark.parametrize(
    "export",
    [
        simple((28800, 57600), (14400, 72000)),
        simple((14400, 28800), (7200, 36000), time={"hoursInDay": 12}),
        fantasy(100),
        STARS,
        CALENDARIA,
    ],
)
def test_each_tools_own_times_are_kept(tmp_path, export):
    calendar = imported(tmp_path, export)
    assert [times(calendar, day) for day in (1, 51, 101)] == [
        ("08:00", "16:00"),
        ("06:00", "18:00"),
        ("04:00", "20:00"),
    ]


def test_times_drift_with_seasons_that_are_not_the_years(tmp_path):
    calendar = imported(tmp_path, fantasy(70))
    assert times(calendar, 1 + 140 * 9) == ("08:00", "16:00")
    assert times(calendar, 71 + 140 * 9) == ("04:00", "20:00")


def test_calendarias_active_zone_comes_before_its_calendar(tmp_path):
    zone = {"id": "z", "sunriseOverride": 7.5, "sunsetOverride": 19}
    export = CALENDARIA | {"weather": {"activeZone": "z", "zones": [zone]}}
    assert times(imported(tmp_path, export), 77) == ("07:30", "19:00")


@pytest.mark.parametrize(
    "export", [simple((0, 0), (0, 0)), fantasy(100, enabled=False), CALENDARIA | {"daylight": {}}]
)
def test_times_that_were_never_filled_in_are_left_to_the_latitude(tmp_path, export):
    assert imported(tmp_path, export).sun == ()


@pytest.mark.parametrize(
    ("shown", "typed"),
    [
        ("02:00", ["02:00", "2", "2am", " 2 A.M. ", "0200", "2h", "２：００", "2 o'clock"]),
        ("14:30", ["14.30", "14h30", "2:30pm", "1430", "14:30:00", "14.30 Uhr"]),
        ("00:00", ["midnight", "12am", "24:00", "0"]),
        ("12:00", ["Noon", "12 pm", "12"]),
    ],
)
def test_hours_are_read_as_people_type_them(shown, typed):
    assert {clock_time(hour_of(text)) for text in typed} == {shown}


@pytest.mark.parametrize("typed", ["", "25", "24:01", "2:60", "14am", "-2", "2.5", "soon"])
def test_what_is_no_hour_is_refused(typed):
    with pytest.raises(CompanionError, match="no time of day"):
        hour_of(typed)
