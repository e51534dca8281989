from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.calendars.dates import parse_date, parse_month, parse_span
from companion.errors import CompanionError
from tests.calendars.samples import GREGORIAN, TIDEWHEEL

TODAY = date(2021, 6, 26).toordinal()  # a Saturday


@pytest.mark.parametrize(
    "text",
    [
        "29 June 2021",
        " 29  JUN 2021 ",
        "June 29, 2021",
        "June 29th",
        "the 29th of june",
        "2021-06-29",
        "2021/6/29",
        "29/06/2021",
        "6/29/2021",
        "29.6.2021",
        "29-Jun-2021",
        "29jun2021",
        "Tuesday, 29 June 2021",
        "tue 29 jun",
        "Tue 2021-06-29",
        "29 June 2021 AD",
        "Tuesday",
        "tue",
        "next tue",
    ],
)
def test_a_date_is_read_however_it_is_typed(text):
    assert parse_date(GREGORIAN, text, TODAY) == TODAY + 3


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("lantern night 400", "Lantern Night 400"),
        ("Lantern", "Lantern Night 412"),
        ("1 Lantern Night 412", "Lantern Night 412"),
        ("sailfair", "1 Sailfair 412"),
        ("Sailfair 3", "3 Sailfair 412"),
        ("Sailfair 413 AL", "1 Sailfair 413"),
        ("first nets", "9 Thawmere 412"),
        ("Night of the Drowned 410", "30 Mistmere 410"),
        ("3 long dark", "3 Frostmere 412"),
        ("412-03-09", "9 Thawmere 412"),
        ("reckoning", "1 Reckoning 413"),
        ("Tomorrow", "2 Thawmere 412"),
    ],
)
def test_festivals_and_other_names_are_dates(text, label):
    assert TIDEWHEEL.label(parse_date(TIDEWHEEL, text, TIDEWHEEL.today)) == label


@pytest.mark.parametrize(
    ("text", "prefer", "year"),
    [
        ("1 June", "nearest", 2021),
        ("1 June", "future", 2022),
        ("1 July", "past", 2020),
        ("26 June", "future", 2021),
        ("29 Feb", "future", 2024),
        ("30 Dec", "nearest", 2020),
    ],
)
def test_a_missing_year_is_the_one_preferred(text, prefer, year):
    assert GREGORIAN.date(parse_date(GREGORIAN, text, TODAY, prefer=prefer)).year == year


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2024", "1 February 2024 or 2 January 2024"),
        ("3 ju", "June or July"),
        ("31 June", "runs from 1 to 30"),
        ("June 2021", "names no day of June"),
        ("29 February 2023", "2023 has no 29 February"),
        ("Monday 29 June 2021", "falls on Tuesday"),
        ("6/29/21", "unclear"),
        ("29-Jun-21", "unclear"),
        ("22 October '25", "unclear"),
        ("1 May 0", "no year 0"),
        ("soon", "like '26 June 2021'"),
        ("9" * 5000, "300 characters"),
    ],
)
def test_an_unclear_date_is_refused_with_its_cause(text, cause):
    with pytest.raises(CompanionError, match=cause):
        parse_date(GREGORIAN, text, TODAY)


@pytest.mark.parametrize("text", ["July", "jul 2021", "2021-07", "next", "4 July"])
def test_a_month_is_found_by_its_name_or_any_date_in_it(text):
    month = GREGORIAN.month_of(parse_month(GREGORIAN, text, TODAY))
    assert (month.name, month.year) == ("July", 2021)


def test_a_month_named_alone_is_the_nearest_one():
    end_of_june = date(2021, 6, 30).toordinal()
    assert GREGORIAN.month_of(parse_month(GREGORIAN, "January", end_of_june)).year == 2021


@pytest.mark.parametrize(
    ("text", "days"),
    [
        *[(text, 3) for text in ("3", "3d", "3 Days", "+3d", "three days")],
        *[("2w", 14), ("a week", 7), ("1w 2d", 9), ("1 week and 2 days", 9), ("1 month", 30)],
        *[("2y", 730), ("36,500d", 36_500), ("0", 0)],
        *[(text, None) for text in ("", "3 March", "3 dec", "-3d", "1.5w", "may", "2021-06-29")],
    ],
)
def test_a_span_is_its_days_and_anything_else_is_none(text, days):
    assert parse_span(GREGORIAN, text, TODAY) == days


NUMBERS = ["0", "1", "29", "-4", "2021", "999999999", "9999999999", "٣", "²"]
WORDS = ["th", "jun", "ju", "sail", "still", "next", "last", "tue", "AL", *"adwmy"]
pieces = st.sampled_from(NUMBERS + WORDS)
typed = st.text() | st.builds(
    str.join, st.sampled_from(["", " ", "-", "/", ", "]), st.lists(pieces)
)


@given(st.sampled_from([GREGORIAN, TIDEWHEEL]), typed)
def test_any_text_gives_a_real_day_or_a_clear_error(calendar, text):
    for parse in (parse_date, parse_month):
        with suppress(CompanionError):
            day = parse(calendar, text, TODAY)
            assert calendar.year_of(day).first <= day
    with suppress(CompanionError):
        assert (parse_span(calendar, text, TODAY) or 0) >= 0
