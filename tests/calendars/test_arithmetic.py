from datetime import date
from itertools import pairwise

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from companion.calendars.dates import parse_date, parse_span
from companion.calendars.file import calendar_toml
from companion.calendars.model import Calendar
from companion.calendars.moons import PHASES, Moon
from companion.calendars.wording import DateWording
from companion.calendars.years import RunningTotal, holds, rule_text, years_of
from tests.calendars.samples import GREGORIAN, TIDEWHEEL, calendars, clauses, days, on, written


@given(st.dates())
def test_gregorian_agrees_with_datetime(real):
    assert GREGORIAN.date(real.toordinal()) == (real.year, f"{real:%B}", real.day, f"{real:%A}")


@given(clauses, st.integers(-50, 200))
def test_a_leap_rule_counts_as_going_through_the_years_would(rule, year):
    def leaps(year):
        fitting = [clause for clause in rule if (year - clause.start) % clause.every == 0]
        return bool(fitting) and not fitting[-1].excepted

    years = years_of(rule_text(rule))
    assert holds(years, year) == leaps(year)
    counted = sum(map(leaps, range(1, year))) - sum(map(leaps, range(year, 1)))
    assert RunningTotal([(years, 1)]).before(year) == counted


@given(calendars(), days)
def test_every_label_parses_back(calendar, day):
    assert parse_date(calendar, calendar.label(day), 1) == day


@given(calendars(), days)
def test_years_and_weekdays_follow_on_without_a_gap(calendar, day):
    year = calendar.year_of(day)
    assert year.first <= day < year.end == calendar.year(year.ordinal + 1).first
    weekdays = [calendar.date(each).weekday for each in range(year.first, year.end + 50)]
    columns = [calendar.week.index(name) for name in weekdays if name]
    assert columns == [(columns[0] + n) % calendar.week_length for n in range(len(columns))]


@given(calendars(), days)
def test_a_month_sheet_holds_each_of_its_days_once(calendar, day):
    sheet = calendar.month_of(day)
    placed = [each for week in sheet.weeks for each in week if each is not None]
    assert sorted([*placed, *sheet.outside]) == list(range(sheet.first, sheet.last + 1))
    assert sheet.first <= day <= sheet.last


@given(calendars(), days, st.integers(1, 30))
def test_adding_months_lands_so_many_months_on(calendar, day, n):
    festivals = {month.name for month in calendar.months if month.festival}
    sheet = calendar.month_of(day)
    for _ in range(n):
        sheet = calendar.month_of(sheet.last + 1)
        while sheet.name in festivals:
            sheet = calendar.month_of(sheet.last + 1)
    assert sheet.first <= calendar.add_months(day, n) <= sheet.last


@given(calendars())
def test_a_calendar_survives_toml_and_json(calendar):
    assert written(calendar_toml(calendar)).calendar == calendar
    assert msgspec.json.decode(msgspec.json.encode(calendar), type=Calendar) == calendar


def test_year_100000_repeats_the_year_2000():
    day = on(GREGORIAN, "29 February 100000")
    assert day == date(2000, 2, 29).toordinal() + 245 * 146_097
    assert DateWording(GREGORIAN).heading(day) == "Tuesday 29 February"


def test_a_date_that_the_target_lacks_becomes_the_last_before_it():
    assert GREGORIAN.label(GREGORIAN.add_months(on(GREGORIAN, "31 Jan 2023"), 1)).startswith("28 F")
    assert GREGORIAN.label(GREGORIAN.add_years(on(GREGORIAN, "29 Feb 2024"), 1)).startswith("28 F")
    assert TIDEWHEEL.add_years(on(TIDEWHEEL, "Stillwater 412"), 1) == on(TIDEWHEEL, "15 Bri 413")


def test_festivals_take_a_weekday_only_when_they_should():
    leap_day = on(TIDEWHEEL, "Stillwater 412")
    before, during, after = (TIDEWHEEL.date(leap_day + n).weekday for n in (-1, 0, 1))
    assert during is None
    assert TIDEWHEEL.week.index(after) == (TIDEWHEEL.week.index(before) + 1) % 8
    assert TIDEWHEEL.date(on(TIDEWHEEL, "Lantern Night 412")).weekday is None
    assert TIDEWHEEL.date(on(TIDEWHEEL, "2 Sailfair 412")).weekday in TIDEWHEEL.week


def test_a_week_is_eight_days_where_the_week_has_eight():
    assert parse_span(TIDEWHEEL, "a week", TIDEWHEEL.today) == 8


def test_a_festival_can_come_before_the_first_month():
    assert [TIDEWHEEL.label(day) for day in (1, 2)] == ["Lantern Night 1", "1 Frostmere 1"]


def test_an_eighth_year_month_comes_only_every_eighth_year():
    found = TIDEWHEEL.festivals_between(TIDEWHEEL.year(410).first, TIDEWHEEL.year(430).first)
    years = [TIDEWHEEL.date(day).year for day, name in found if name == "Reckoning"]
    assert years == [413, 421, 429]


def test_moons_do_not_jump_at_new_year():
    new_year = TIDEWHEEL.year(413).first
    phases = [PHASES.index(TIDEWHEEL.moons_on(new_year + n)[0].phase) for n in range(-40, 40)]
    assert {(b - a) % 8 for a, b in pairwise(phases)} == {0, 1}


@given(st.integers(4, 400), st.sampled_from([0, 0.25, 0.5]), days)
def test_a_moon_is_full_on_one_day_of_each_cycle(cycle, new, start):
    moon = Moon("Moon", cycle, new)
    assert [moon.at(start + n - new).phase for n in range(cycle)].count("full") == 1


def test_the_real_moon_is_new_at_a_solar_eclipse_and_full_at_a_lunar():
    assert GREGORIAN.moons_on(date(2024, 4, 8).toordinal())[0].lit == 0
    assert GREGORIAN.moons_on(date(2025, 9, 7).toordinal())[0].lit > 0.98


def test_weeks_can_restart_each_month_or_year():
    text = 'week = ["A", "B", "C"]\nmonths = [{name = "X", days = 4}, {name = "Y", days = 4}]\n'
    runs = {}
    for restarts in ("never", "Month", "year"):
        calendar = written(f'{text}week_restarts = "{restarts}"').calendar
        runs[restarts] = "".join(calendar.date(day).weekday for day in range(1, 11))
    assert runs == {"never": "ABCABCABCA", "Month": "ABCAABCAAB", "year": "ABCABCABAB"}
