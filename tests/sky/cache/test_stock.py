from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
from filelock import FileLock

from companion.sky.climate.days import dates
from tests.fake_meteo import FAULTS, NEW_YORK, REYKJAVIK, SYDNEY

EVERYTHING = ["forecast", "air-quality", "archive"]


def weight(meteo):
    return sum(request.weight for request in meteo.requests)


def test_setting_up_weighs_under_600_even_on_the_last_day_of_a_year(user, meteo, station):
    user.time, meteo.records_from = datetime(2020, 12, 31, 20, tzinfo=UTC), date.min
    station.set_up()
    assert [request.api for request in meteo.requests] == EVERYTHING and weight(meteo) < 600
    assert station.status().years == 30 and not station.warnings
    assert station.reading(station.today + timedelta(15))


def test_a_day_of_ticks_weighs_under_100_even_with_the_weekly_top_up(user, meteo, station):
    station.set_up()
    assert station.refresh() == []
    user.wait(days=7)
    meteo.requests.clear()
    asked = []
    for _ in range(48):
        asked += station.refresh()
        user.wait(minutes=30)
    assert asked.count("archive") == 1 and weight(meteo) < 100


def test_more_places_in_one_minute_wait_for_the_limit(user, meteo, station):
    meteo.limits, began = True, user.time
    for place in (SYDNEY, REYKJAVIK, NEW_YORK):
        station.set_up(place)
        assert station.status(place).years == 10
    assert timedelta(minutes=1) <= user.time - began < timedelta(minutes=2)


@pytest.mark.parametrize("fault", FAULTS)
def test_through_any_fault_the_stored_forecast_serves_and_the_back_off_holds(
    user, meteo, station, fault
):
    station.set_up()
    user.wait(days=2)
    before, meteo.fault, began = station.reading(), fault, user.time
    assert station.refresh() == ["forecast"]
    assert station.refresh() == []
    assert before and station.reading() == before
    assert station.status().failing_since == user.time == began

    user.time, meteo.fault = station.status().retry, None
    assert station.refresh() == ["forecast", "air-quality"]
    assert station.status().error is None


@pytest.mark.parametrize("fault", ["200-truncated", "nulls", "429-daily"])
def test_normals_that_failed_come_later_by_themselves(user, meteo, station, fault):
    meteo.fault, meteo.faulty = fault, {"archive"}
    station.set_up()
    assert "will follow by itself" in station.warnings[0]
    assert station.reading() is None and station.status().failing_since
    user.time, meteo.fault = station.status().retry, None
    station.refresh()
    assert station.reading() and station.status().failing_since is None


def test_a_place_set_offline_asks_nothing_and_is_stocked_later(meteo, station):
    station.set_up(offline=True)
    assert station.refresh(offline=True) == meteo.requests == []
    assert "offline" in station.warnings[0]
    assert station.refresh() == EVERYTHING and station.reading()


def test_a_dead_service_is_never_asked_for_a_long_download(user, meteo, station):
    meteo.fault, meteo.faulty = "500", {"archive"}
    station.set_up()
    user.time, meteo.fault, meteo.faulty = station.status().retry, "hang", set(EVERYTHING)
    assert station.refresh() == ["forecast"]


def test_retries_of_a_broken_download_stay_within_the_daily_limit(user, meteo, station):
    meteo.fault, meteo.faulty = "200-truncated", {"archive"}
    for _ in range(288):
        station.refresh()
        user.wait(minutes=5)
    assert weight(meteo) < 8000


@pytest.mark.parametrize("minutes", [1, 9])
def test_a_network_that_comes_up_late_is_used_within_15_minutes(user, meteo, station, minutes):
    for minute in range(15):
        meteo.fault = "down" if minute < minutes else None
        station.refresh()
        user.wait(minutes=1)
    assert station.reading()


def test_one_places_dead_service_spares_the_others_the_wait(meteo, station):
    meteo.fault = "hang"
    assert station.refresh() == ["forecast"]
    assert station.refresh(place=SYDNEY) == []
    assert station.status(SYDNEY).failing_since


def test_missing_dust_holds_nothing_up(meteo, station):
    meteo.fault, meteo.faulty = "500", {"air-quality"}
    station.set_up()
    assert station.reading() and station.status().failing_since is None
    assert "dust" in str(station.status().error)


def test_after_a_long_absence_each_date_has_its_own_weather(user, meteo, station):
    station.set_up()
    left = station.today
    meteo.days[left + timedelta(10)] = {"high": 41}  # not what was forecast on leaving
    user.wait(days=300)
    station.refresh(left)
    readings = station.readings(left, station.today)
    assert list(readings) == dates(left, station.today)
    assert readings[left + timedelta(10)].figures.high == 41
    assert station.status().years == 11


def test_the_normals_take_in_the_old_year_by_themselves(user, station):
    user.time = datetime(2020, 12, 30, tzinfo=UTC)
    station.set_up()
    assert station.status().years == 9
    user.wait(days=8)
    station.refresh()
    assert station.status().years == 10


def test_a_hole_in_the_archive_is_asked_for_once_more(user, meteo, station):
    hole = dates(date(2015, 1, 1), date(2015, 6, 1))
    nothing = dict.fromkeys(["high", "low", "precipitation", "snow", "gusts", "cloud", "humidity"])
    meteo.days = dict.fromkeys(hole, nothing)
    station.set_up()
    assert station.reading() and not station.readings(hole[0], hole[-1])
    meteo.days = {}
    user.wait(days=7)
    station.refresh()
    assert list(station.readings(hole[0], hole[-1])) == hole


def test_too_short_a_record_reads_as_zero_and_says_why(meteo, station):
    meteo.records_from = date(2016, 1, 1)
    station.set_up()
    assert "too few years" in station.warnings[0]
    assert station.reading().modifier == 0 and "high" in station.reading().left_out


def test_a_warmer_gustier_forecast_model_reads_the_same(user, meteo, station):
    station.set_up()
    ahead = station.today + timedelta(1), station.today + timedelta(14)
    before = station.readings(*ahead)
    meteo.warm_bias, meteo.gust_factor = 1.5, 1.35
    user.wait(hours=3)
    station.refresh()
    for day, reading in station.readings(*ahead).items():
        assert (reading.modifier, reading.weird) == (before[day].modifier, before[day].weird)
        assert reading.figures.high - before[day].figures.high == pytest.approx(1.5)
        assert reading.normal.high - before[day].normal.high == pytest.approx(1.5, abs=0.11)


def test_a_clock_set_back_trusts_neither_freshness_nor_back_off(user, meteo, station):
    station.set_up()
    user.wait(hours=3)
    meteo.fault = "429-daily"
    station.refresh()
    meteo.fault = None
    user.wait(days=-400)
    assert station.refresh() == EVERYTHING
    assert station.reading() and station.status().error is None


def test_two_commands_at_once_fetch_once(meteo, station):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: station.set_up(), range(2)))
    assert [request.api for request in meteo.requests] == EVERYTHING


def test_while_another_command_downloads_this_one_reports_an_outage(user, station):
    with FileLock(user.folder / "open-meteo.lock"):
        assert station.refresh(patience=0.1) == []
    assert "Another command" in str(station.status().error)
    assert station.refresh() == EVERYTHING and station.status().error is None


def test_an_eclipse_ahead_makes_its_date_weird(user, station):
    user.time = datetime(2021, 11, 10, tzinfo=UTC)
    station.set_up()
    assert "eclipse" in [reason.kind for reason in station.reading(date(2021, 11, 19)).reasons]
