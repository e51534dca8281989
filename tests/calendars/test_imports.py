import pytest

from companion.calendars.seasons import season_on
from companion.errors import CompanionError
from tests.calendars.samples import (
    FOUR,
    calendarium,
    fantasy_calendar,
    imported,
    on,
    simple_calendar,
    written,
)


def years_with(calendar, label, until=30):
    return [year for year in range(1, until) if label in calendar.year(year).layout.places]


@pytest.mark.parametrize(
    ("export", "weekday", "new_moon", "tables"),
    [
        (fantasy_calendar, "Cedar", "12 Sedge 10", ["", "summer", "", ""]),
        (simple_calendar, "Cedar", "16 Sedge 10", ["spring", "autumn"]),
        (calendarium, "Elm", "2 Sedge 10", ["summer", "winter"]),
    ],
)
def test_an_export_keeps_its_date_weekday_moon_and_seasons(export, weekday, new_moon, tables):
    calendar = imported(export()).calendar
    assert calendar.date(calendar.today) == (10, "Sedge", 2, weekday)
    assert calendar.moons_on(on(calendar, new_moon))[0].phase == "new"
    assert [season.table for season in calendar.seasons] == tables


def test_calendariums_events_may_be_secret_so_none_becomes_a_festival():
    calendar, notes, _ = imported(calendarium())
    assert calendar.festivals == ()
    assert any(note.startswith("Dropped 2 events") for note in notes)


@pytest.mark.parametrize("export", [fantasy_calendar, simple_calendar])
def test_only_open_yearly_events_become_festivals(export):
    calendar, notes, _ = imported(export())
    assert [(each.name, each.date) for each in calendar.festivals] == [("Peat Fair", "5 Sedge")]
    assert any(note.startswith("Dropped 1 event") for note in notes)


def test_the_day_count_of_an_export_is_its_checksum():
    export = fantasy_calendar()
    assert not any("count of days" in note for note in imported(export).notes)
    export["static_data"]["settings"]["year_zero_exists"] = True
    assert any("count of days (593)" in note for note in imported(export).notes)
    export["dynamic_data"]["epoch"] += 63  # year 0, a leap year
    assert not any("count of days" in note for note in imported(export).notes)


@pytest.mark.parametrize(
    ("fields", "years"),
    [
        ({"interval": "24,!12,4"}, [4, 8, 16, 20, 24, 28]),
        ({"interval": "+!10,5", "offset": 5}, [5, 15, 25]),
        ({"interval": "+!10,9", "offset": 1}, [1, 19, 28]),
        ({"interval": "2,5", "offset": 19, "cyclic_interval": True}, [2, 5, 21, 24]),
    ],
)
def test_leap_intervals_keep_their_meaning(fields, years):
    export = fantasy_calendar()
    export["static_data"]["year_data"]["leap_days"][0].update(fields)
    assert years_with(imported(export).calendar, "Long Eel") == years


def test_a_leap_day_in_a_leap_month_counts_that_months_comings():
    export = fantasy_calendar()
    export["static_data"]["year_data"]["timespans"][1].update(interval=3, offset=1)
    calendar = imported(export).calendar
    assert years_with(calendar, "Eelfest", until=11) == [1, 4, 7, 10]
    assert years_with(calendar, "Long Eel") == [10, 22]


def test_a_subtitle_is_another_name_and_a_repeated_name_is_told_apart():
    export = fantasy_calendar()
    export["static_data"]["year_data"]["timespans"][2]["name"] = "reed"
    calendar, notes, _ = imported(export)
    assert calendar.label(on(calendar, "3 Cutting 10")) == "3 Reed 10"
    assert calendar.label(calendar.today) == "2 reed B 10"
    assert "reed B" in notes[0]


@pytest.mark.parametrize(("length", "dated"), [(31.125, True), (100, False)])
def test_seasons_by_length_are_fixed_to_dates_only_when_they_fill_a_year(length, dated):
    export = fantasy_calendar()
    export["static_data"]["seasons"] = {
        "data": [{"name": name, "transition_length": length} for name in ("Wet", "Dry")],
        "global_settings": {"periodic_seasons": True, "season_offset": 0},
    }
    calendar = imported(export).calendar
    assert bool(calendar.seasons[0].begins) == dated
    season = season_on(calendar, FOUR, calendar.today, False)
    assert (season.name, season.first - 1) == ("Dry", 592 if dated else 500)


def test_a_year_cut_short_is_noted_and_moves_no_days_before_it_comes():
    export = fantasy_calendar()
    era = {"name": "Ruin", "settings": {"ends_year": True}, "date": {"year": 5, "day": 31}}
    export["static_data"]["eras"] = [era]
    export["dynamic_data"]["epoch"] -= 31
    notes = " ".join(imported(export).notes)
    assert "ends early" in notes
    assert "count of days" not in notes
    export["dynamic_data"]["epoch"] += 31
    for year in (10, 900):
        era["date"]["year"] = year
        calendar, notes, _ = imported(export)
        assert calendar == imported(fantasy_calendar()).calendar
        assert f"The year {year}, which the era Ruin ends early, is kept whole." in notes


def test_a_moon_with_its_own_phases_keeps_them():
    export = fantasy_calendar()
    export["static_data"]["moons"][0].update(custom_phase=True, custom_cycle="0,4,4,7")
    calendar = imported(export).calendar
    phases = [calendar.moons_on(day)[0].phase for day in range(1, 6)]
    assert phases == ["new", "full", "full", "waning crescent", "new"]


def test_a_month_with_no_days_in_common_years_is_a_leap_month():
    assert years_with(imported(simple_calendar()).calendar, "Long Eel", until=10) == [4, 8]


def test_stale_leap_lengths_are_ignored_when_there_is_no_leap_rule():
    export = simple_calendar()
    export["calendars"][0]["leapYear"]["rule"] = "none"
    calendar, notes, _ = imported(export)
    assert calendar.mean_year == 61
    assert "Dropped Long Eel, which has no days." in notes


def test_a_month_can_be_shorter_in_leap_years():
    export = simple_calendar()
    export["calendars"][0]["months"][0]["numberOfLeapYearDays"] = 30
    assert years_with(imported(export).calendar, "31 Reed", until=6) == [1, 2, 3, 5]


def test_presets_and_vaults_are_read_as_exports_are():
    preset = {"calendar": simple_calendar()["calendars"][0]}
    assert imported(preset).calendar.months == imported(simple_calendar()).calendar.months
    assert imported({"calendars": [calendarium()]}) == imported(calendarium())


def test_a_calendar_with_no_seasons_or_date_says_what_is_assumed():
    export = calendarium()
    del export["seasonal"]
    export["current"] = {"year": None, "month": None, "day": None}
    notes = " ".join(imported(export).notes)
    assert "starts on 1 Reed 1" in notes
    assert "spread evenly" in notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"weather": 1}', "no export of"),
        ('{"calendars": []}', "holds no calendar"),
        ('{"monthSettings": []}', "Simple Calendar 1"),
    ],
    ids=range(5),
)
def test_other_files_are_refused_by_name(text, cause):
    with pytest.raises(CompanionError, match=cause):
        written(text, "other.json")
