"""Seasons as exports really name and date them."""

import pytest

from companion.calendars.seasons import seasons_of_year
from tests.calendars.samples import FOUR, calendaria, calendarium, imported, seasons_and_stars

MONTHS = [{"name": name, "days": 20} for name in ("Oak", "Elm", "Yew", "Fir")]
QUARTERS = ("Winter", "Spring", "Summer", "Autumn")


def stars(seasons):
    return seasons_and_stars() | {"months": MONTHS, "intercalary": [], "seasons": seasons}


def foundry(seasons):
    return calendaria() | {
        "months": {"values": MONTHS},
        "festivals": [],
        "seasons": {"values": seasons},
    }


def year(export):
    calendar = imported(export).calendar
    return {
        season.name: (season.table.season, calendar.year_day(season.first).label)
        for season in seasons_of_year(calendar, FOUR, calendar.today, False)
    }


@pytest.mark.parametrize(
    "names",
    [
        ("High Sun", "Sun Descending", "Sun Ascending"),
        ("Sunpeak", "Waning Sun", "Waxing Sun"),
        ("Sol alto", "Sol poniente", "Sol naciente"),
    ],
)
def test_seasons_named_for_the_sun_follow_it(names):
    found = year(stars([{"name": name, "startMonth": n} for n, name in enumerate(names, 1)]))
    assert [found[name][0] for name in names] == ["summer", "autumn", "spring"]


@pytest.mark.parametrize("export", [stars, foundry])
@pytest.mark.parametrize(
    "dates",
    [
        lambda n, one: {"monthStart": n + 1, "monthEnd": n + 1},
        lambda n, one: {"dayStart": 20 * n + one, "dayEnd": 20 * n + 19 + one},
        lambda n, one: {"monthStart": n + 1, "monthEnd": n + 1, "dayStart": one},
        lambda n, one: (
            {"monthStart": n + 1, "monthEnd": n + 1}
            | {"dayStart": 20 * n + one, "dayEnd": 20 * n + 19 + one}
        ),
    ],
)
def test_foundrys_own_fields_date_the_seasons(export, dates):
    first_day = int(export is stars)
    seasons = [{"name": name} | dates(n, first_day) for n, name in enumerate(QUARTERS)]
    starts = [year(export(seasons))[name][1] for name in QUARTERS]
    assert starts == ["1 Oak", "1 Elm", "1 Yew", "1 Fir"]


@pytest.mark.parametrize("export", [stars, foundry])
def test_seasons_with_no_readable_dates_share_the_year(export):
    made = export([{"name": name, "from": n} for n, name in enumerate(QUARTERS)])
    assert [year(made)[name][0] for name in QUARTERS] == [name.lower() for name in QUARTERS]
    assert any("share the year evenly" in note for note in imported(made).notes)


def test_an_era_to_come_moves_no_weekday():
    export = calendarium()
    export["static"]["eras"] = [{"name": "Giants", "endsYear": True, "date": {"year": 903}}]
    assert imported(export).calendar == imported(calendarium()).calendar
