import shutil

from companion import locks
from companion.daemon.tick import Stopped
from companion.health import daemon_log, heartbeat
from companion.store import backup
from tests.sqlite import sql


def logged(user):
    return [
        line.split(" ", 2)[2]
        for line in daemon_log.log_file(user.home).read_text("utf-8").splitlines()
    ]


def test_once_makes_every_campaigns_due_checks_and_then_nothing(user):
    for line in ("init One", "init Two", "region add Peaks", "init Weekly --clock table"):
        user.run(line)
    user.wait(days=1)
    assert user.json("daemon once") == {"checks": 9, "posts": 0, "faults": []}
    assert user.json("daemon once")["checks"] == 0
    assert logged(user)[0] == "One: made 3 checks, to dusk on 26 June 2021."
    assert (user.folder / "backups/daily-2021-06-27.db").exists()


def test_campaigns_in_one_place_share_one_fetch(user, meteo, runner):
    user.run("init One --place Sydney")
    user.run("init Two --place Sydney")
    user.wait(hours=8)
    meteo.requests.clear()
    assert (runner.tick().checks, runner.tick().checks) == (4, 0)
    assert [asked.api for asked in meteo.requests].count("forecast") == 1


def test_a_table_campaigns_weather_is_in_stock_on_game_night(user, meteo, runner):
    user.run("init Weekly --place Sydney --clock table")
    user.wait(days=30)
    runner.tick()
    meteo.fault = "down"
    assert user.json("next")[0]["source"] == "sky"


def test_one_campaigns_fault_stops_no_other_and_is_logged_once(user):
    user.run("init Broken")
    user.run("init Sound")
    [(options,)] = sql(user.home.database, "SELECT options FROM campaigns WHERE id = 1")
    sql(user.home.database, "UPDATE campaigns SET options = 'oops' WHERE id = 1")
    for _ in range(3):
        user.wait(days=1)
        result = user.attempt("daemon once")
        assert (result.exit_code, result.stdout) == (1, "Made 3 checks and sent 0 posts.\n")
        assert result.stderr.startswith("Error: Broken: Unexpected")
    sql(user.home.database, f"UPDATE campaigns SET options = '{options}' WHERE id = 1")
    assert user.json("daemon once")["checks"] == 9
    assert [line.split(":")[0] for line in logged(user) if "Unexpected" in line] == [
        "Fault",
        "Over",
    ]


def test_a_date_years_ahead_rolls_fetches_and_backs_up_nothing_until_confirmed(user, meteo, runner):
    user.run("init March --place Sydney")
    user.wait(days=900)
    meteo.requests.clear()
    held = list(user.folder.glob("backups/*"))
    tick = runner.tick()
    assert (tick.checks, meteo.requests, list(user.folder.glob("backups/*"))) == (0, [], held)
    assert "clock catch-up" in str(tick.faults[0])
    user.run("clock skip")
    assert runner.tick().faults == ()


def test_one_campaign_far_behind_casts_no_doubt_on_the_date(user, runner):
    user.run("init Old")
    user.wait(days=900)
    user.run("init New")
    shutil.rmtree(user.folder / "backups")
    assert "Old is 900 days behind" in str(runner.tick().faults[0])
    assert list(user.folder.glob("backups/*"))


def test_broken_settings_give_way_to_the_last_good_ones(user, meteo, runner):
    user.run("config set api_key hush")
    user.run("init March --place Sydney")
    runner.tick()
    user.home.settings.write_text("units = ", "utf-8")
    user.wait(days=1)
    meteo.requests.clear()
    tick = runner.tick()
    assert (tick.checks, meteo.requests[0].query["apikey"]) == (3, "hush")
    assert "settings.toml" in str(tick.faults[0])


def test_with_no_good_settings_checks_go_on_from_the_stored_forecast(user, meteo, runner):
    user.run("init March --place Sydney")
    user.home.settings.write_text("units = ", "utf-8")
    user.wait(days=1)
    meteo.requests.clear()
    assert (runner.tick().checks, meteo.requests) == (3, [])


def test_an_outage_is_logged_when_it_begins_and_ends_and_never_shows_the_key(user, meteo, runner):
    user.run("config set api_key hush")
    user.run("init March --place Sydney")
    meteo.fault = "down"
    for _ in range(30):
        user.wait(minutes=20)
        runner.tick()
    meteo.fault = None
    user.wait(hours=1)
    runner.tick()
    assert [line[:5] for line in logged(user) if "Open-Meteo" in line] == ["Fault", "Over:"]
    assert "hush" not in "".join(logged(user))


def test_a_failing_post_is_one_standing_fault_that_hides_its_url(user, runner):
    user.run("init March")
    user.run("notify add json://127.0.0.1:9/hush-hook")
    user.wait(hours=6)
    for _ in range(4):
        user.wait(seconds=20)
        [fault] = map(str, runner.tick().faults)
    assert [line for line in logged(user) if "post" in line] == [f"Fault: {fault}"]
    status = user.attempt("daemon status --json")
    assert '"undelivered": 0' not in status.stdout
    assert "notify test 1" in user.attempt("doctor --json").stdout
    assert "hush-hook" not in fault + status.stdout


def test_an_unforeseen_error_is_told_without_the_urls_in_it():
    error = RuntimeError("no route to https://example.invalid/hush\n[parameters: ('hush',)]")
    assert "RuntimeError" in str(daemon_log.sentence(error))
    assert "hush" not in str(daemon_log.sentence(error))


def test_a_stop_during_a_wait_ends_the_tick_and_the_next_carries_on(user, meteo, runner):
    user.run("init March --place Sydney")
    user.wait(days=200)
    meteo.fault, meteo.faulty = "429", {"archive"}

    def stopped(seconds):
        runner.stop.set()
        raise Stopped

    runner.app.sleep = stopped
    assert runner.tick().checks == 0
    meteo.fault = None
    assert user.json("daemon once")["checks"] == 600


def test_a_failed_backup_stops_no_check_and_is_tried_again_in_an_hour(user, runner):
    user.run("init March")
    blocker = backup.folder_of(user.home.database)
    shutil.rmtree(blocker)
    blocker.touch()
    user.wait(days=1)
    tick = runner.tick()
    assert (tick.checks, str(tick.faults[0])[:13]) == (3, "Daily backup:")
    blocker.unlink()
    assert runner.tick().faults
    user.wait(hours=1)
    assert not runner.tick().faults


def test_a_database_that_a_newer_version_upgraded_is_left_alone(user, runner):
    user.run("init March")
    sql(user.home.database, "UPDATE alembic_version SET version_num = '9999'")
    user.wait(days=1)
    tick = runner.tick()
    assert (tick.checks, "newer" in str(tick.faults[0])) == (0, True)


def test_once_beside_a_running_daemon_leaves_its_heartbeat_alone(user, runner):
    user.run("init March")
    with locks.as_daemon(user.home, ""):
        runner.tick()
        beat = heartbeat.read(user.home)
        user.wait(days=1)
        assert user.json("daemon once")["checks"] == 3
        assert (runner.tick().checks, heartbeat.read(user.home).pid) == (0, beat.pid)


def test_the_log_is_bounded(user, runner):
    for number in range(25):
        runner.log.write(f"{number} {'x' * 200_000}")
    sizes = [path.stat().st_size for path in user.folder.glob("daemon.log*")]
    assert len(sizes) == 2
    assert max(sizes) < 1.3 * daemon_log.LARGEST_LOG
    assert logged(user)[-1].startswith("24 ")
