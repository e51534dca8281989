import json

import pytest
from msgspec.structs import replace

from companion import locks
from companion.health import heartbeat


def status(user):
    result = user.attempt("daemon status --json")
    found = json.loads(result.stdout)
    assert result.exit_code == (not found["healthy"])
    return found


def problems(user):
    result = user.attempt("doctor --json")
    findings = json.loads(result.stdout)["findings"]
    found = {each["topic"]: each["text"] for each in findings if each["level"] == "problem"}
    assert result.exit_code == bool(found)
    return found


def test_status_shows_the_heartbeat_the_next_check_and_the_last_fetch(user, meteo, runner):
    user.run("init March --place Sydney")
    with locks.as_daemon(user.home, ""):
        runner.tick()
        user.wait(seconds=40)
        page = user.run("daemon status")
    assert "heartbeat 40 seconds ago" in page
    assert "March: midday, Sat 26 Jun 11:5" in page
    assert "Sydney: 40 seconds ago" in page


def test_status_tells_a_missing_a_hung_a_dead_and_a_stopped_daemon_apart(user, runner):
    assert "daemon install" in status(user)["problems"][0]
    with locks.as_daemon(user.home, ""):
        runner.tick()
        assert status(user)["healthy"]
        user.wait(minutes=11)
        assert "11 minutes ago" in status(user)["problems"][0]
    assert (status(user)["state"], list(problems(user))) == ("dead", ["daemon"])
    runner.write_start_or_stop(stopped=True)
    assert (status(user)["state"], status(user)["healthy"]) == ("stopped", False)
    assert problems(user) == {}


def test_a_held_lock_is_not_healthy_without_a_heartbeat(user):
    with locks.as_daemon(user.home, ""):
        assert "no heartbeat yet" in status(user)["problems"][0]


def test_once_from_cron_is_healthy_while_it_keeps_running(user):
    user.run("init March")
    user.run("daemon once")
    user.wait(hours=1)
    assert status(user)["healthy"]
    user.wait(days=1)
    assert not status(user)["healthy"]
    assert user.json("daemon once")["checks"] == 3, "status must not catch up"


def test_a_check_long_overdue_is_unhealthy_whatever_the_heartbeat_says(user, runner):
    user.run("init March")
    user.wait(hours=8)
    with locks.as_daemon(user.home, ""):
        runner.write_start_or_stop(stopped=False)
        assert "fell due 3 hours ago" in status(user)["problems"][0]


def test_a_daemon_that_outlived_an_upgrade_is_unhealthy(user, runner):
    with locks.as_daemon(user.home, ""):
        runner.tick()
        heartbeat.write(user.home, replace(heartbeat.read(user.home), version="0.0.1"))
        assert "restart" in status(user)["problems"][0]


def test_status_and_doctor_ask_about_a_gap_once(user):
    user.run("init March")
    user.wait(days=500)
    user.attempt("daemon once")
    [problem] = status(user)["problems"]
    assert "clock skip" in problem
    assert problems(user) == {"campaigns": problem}


def test_a_table_that_has_vanished_is_named(user):
    path = user.json("tables new Fen")["file"]
    user.run("init March --tables fen")
    user.run("daemon once")
    (user.folder / path).unlink()
    assert "last good copy of fen" in status(user)["problems"][0]
    assert "fen" in problems(user)["campaigns"]


def test_doctor_finds_nothing_wrong_with_a_new_campaign_and_asks_no_server(user):
    user.run("init March")
    page = user.run("doctor")
    assert page.endswith("Nothing is wrong.\n")


@pytest.mark.parametrize(
    ("file", "topic"),
    [
        ("settings.toml", "settings"),
        ("tables/fen.toml", "tables"),
        ("calendars/marsh.toml", "calendars"),
        ("rallyman.toml", "race board"),
        ("companion.db", "database"),
    ],
)
def test_doctor_names_a_broken_file_and_still_looks_at_the_rest(user, file, topic):
    path = user.write(file, "this is = not [ right" * 20)
    [(found, text)] = problems(user).items()
    assert (found, str(path) in text) == (topic, True)
    assert "\nPosts " in user.attempt("doctor").stdout


def test_doctor_asks_the_service_unless_offline(user, meteo):
    user.run("init March --place Sydney")
    assert "answers for Sydney" in user.run("doctor")
    meteo.fault = "down"
    assert "could not be reached" in problems(user)["Open-Meteo"]
    assert "not asked" in user.run("doctor --offline")
