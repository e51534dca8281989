from datetime import date

import pytest

from companion.tables.month_names import first_day_named


@pytest.mark.parametrize(
    ("name", "month", "day"),
    [("21 Mar - 20 Jun", 3, 21), ("31 March to 29 June", 3, 31), ("March 1925", 3, 1)],
)
def test_a_season_begins_on_the_day_in_its_name(name, month, day):
    assert first_day_named(name) == date(2001, month, day).timetuple().tm_yday


@pytest.mark.parametrize("name", ["Marsh", "Mar-Apr and Oct-Nov", "Jan-Dec"])
def test_a_name_with_no_one_beginning_gives_no_day(name):
    assert first_day_named(name) is None
