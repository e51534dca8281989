"""Lands like real places."""

from collections import defaultdict
from datetime import date
from statistics import fmean

import pytest

from companion.campaign.setup.place_months import months_at
from companion.errors import CompanionError
from companion.sky.climate.days import Day, dates
from companion.tables.reading.file import read_tables
from tests.fake_meteo import NEW_YORK, Climate

SOUTH = "--like Hobart --lat -42.9 --lon 147.3 --timezone Australia/Hobart"


def test_a_southern_land_keeps_its_months_and_needs_no_more_network(user, meteo):
    meteo.climate, meteo.limits = Climate(mean=12, seasons=-8, warming=0), True
    user.run(f"tables new isle {SOUTH}")
    assert [asked.api for asked in meteo.requests].count("archive") == 1
    meteo.requests.clear()
    user.wait(days=30)
    user.run(f"tables new sheet {SOUTH} --csv")
    made, sheet = (read_tables(user.folder / "tables" / n) for n in ("isle.toml", "sheet.csv"))
    assert "Weather data by Open-Meteo.com" in made.description
    assert (sheet.description, sheet.hemisphere) == (made.description, "south")
    assert sheet.tables == made.tables
    assert (sheet.terrain, sheet.latitude) == (made.terrain, made.latitude) == ("hills", 42.9)

    user.run("init Isle --clock table --tables isle --date 2001-01-01 --seed 1")
    user.run("config set weird off")
    user.run("advance 1460d")
    middays = defaultdict(list)
    for check in user.json("log"):
        if check["period"] == "midday":
            middays[check["date"].split()[1]].append(check["temperature_c"])
    assert fmean(middays["January"]) == pytest.approx(24, abs=1.5)
    assert fmean(middays["July"]) == pytest.approx(8, abs=1.5)
    assert meteo.requests == []


def test_one_of_several_towns_is_picked(user, meteo):
    meteo.records_from = date(2015, 1, 1)
    assert "--pick" in user.refused("tables new coast --like Vancouver")
    made = user.json("tables new coast --like Vancouver --pick 2")
    assert "Vancouver, Washington, United States, 2015 to 2020" in made["description"]


def test_a_taken_name_is_refused_before_any_download(user):
    user.run("tables new fen")
    assert "already exists" in user.refused(f"tables new fen {SOUTH}")
    assert "bundled land" in user.refused(f"tables new taiga {SOUTH}")
    assert "not both" in user.refused(f"tables new moor --from sea {SOUTH}")
    assert "Give a town" in user.refused("tables new moor --pick 2")


def test_nothing_is_written_without_the_thirty_years(user, meteo):
    assert "Nothing is fetched offline" in user.refused(f"--offline tables new isle {SOUTH}")
    meteo.fault = "500"
    assert "error 500" in user.refused(f"tables new isle {SOUTH}")
    meteo.fault, meteo.faulty = "nulls", {"archive"}
    assert "no climate for Hobart" in user.refused(f"tables new isle {SOUTH}")
    assert not list(user.folder.glob("tables/*"))


def test_a_bundled_climate_is_copied_as_rows_to_edit(user):
    user.run("tables new plains --from steppe")
    text = (user.folder / "tables" / "plains.toml").read_text("utf-8")
    assert "[midwinter.3]" in text
    assert user.json("tables show plains")["tables"] == user.json("tables show steppe")["tables"]


def days_of(years):
    return {
        when: Day(high=10 + when.day % 2, low=2, precipitation=4.0 * (when.day <= 7))
        for when in dates(date(2001, 1, 1), date(2000 + years, 12, 31))
    }


def test_a_figure_on_only_a_few_days_counts_as_missing():
    days = days_of(4) | {date(2001, 2, 20): Day(high=25, low=2, precipitation=0, gusts=90)}
    february = months_at(NEW_YORK, days)[1]
    assert (february.gusts, february.most_gusts, february.snow) == (None, None, None)
    assert (february.wet, february.hottest) == (pytest.approx(28 / 113), 25)


def test_a_short_record_is_refused():
    with pytest.raises(CompanionError, match="too few years"):
        months_at(NEW_YORK, days_of(2))


def test_players_learn_nothing_of_a_land_that_begins_after_the_days_played_ahead(live):
    live.run("advance 10d")
    asked = "briefing --players", "forecast --players --skill master"
    before = list(map(live.json, asked))
    live.run("region set Home --tables coastal-desert")
    assert list(map(live.json, asked)) == before


def test_the_gm_is_told_that_a_new_latitude_bears_on_past_days(table):
    assert "Past days in Home" in table.attempt("region set Home --latitude 75").stderr
    assert table.attempt("region set Home --name Fen").stderr == ""
