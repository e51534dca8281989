"""Receivers that fail, hang and limit their rate lose nothing and hold up nobody."""

import os
import subprocess
import sys
import threading

import pytest
from sqlalchemy import event

from companion.errors import CompanionError
from companion.notify import send_attempt, sender

DISCORD = "https://discord.com/api/webhooks/123456789012345678/s3cret-Token_x"


@pytest.mark.parametrize("answer", [500, 429, 404, "hang"])
def test_an_outage_ends_in_one_digest_with_every_check(live, receiver, tick, answer):
    live.run(f"notify add {receiver.url}?rto=0.05")
    receiver.answer = answer
    for _ in range(6):
        [failure] = tick(hours=8).failures
        assert str(failure).startswith("Marches could not post to webhook 1 (json://****): it ")
    [waiting] = sender.backlog(live.app())
    assert (waiting.campaign, waiting.url, waiting.count) == ("Marches", "json://****", 6)
    assert str(waiting.error) in str(failure)

    receiver.answer = 200
    assert tick(minutes=15) == sender.SendResult(sent=1)
    [digest] = receiver.take()
    *earlier, last = live.json("log")[1:]
    assert all(f"{check['period']} {check['weather']}" in digest for check in earlier)
    assert last["weather"].upper() in digest
    assert sender.backlog(live.app()) == []
    assert live.json("notify list")[0]["error"] is None


def test_retries_slow_down_but_send_tries_at_once(table, receiver, tick):
    table.run(f"notify add {receiver.url}")
    table.run("next")
    receiver.answer = 503
    tried = [step * 30 for step in range(100) if courier_tried(table)]
    assert tried == [0, 30, 90, 210, 450, 930, 1830, 2730]
    assert "error 503" in table.refused("notify send")
    receiver.answer = 200
    assert table.run("notify send") == "Sent 1 message.\n"


def courier_tried(user):
    tried = bool(sender.deliver(user.app()).failures)  # a new App each time, as after a restart
    user.wait(seconds=30)
    return tried


def test_a_clock_set_back_does_not_put_off_the_retry(table, receiver, tick):
    table.run(f"notify add {receiver.url}")
    table.run("next")
    receiver.answer = 500
    tick(days=300)
    receiver.answer = 200
    assert tick(days=-300).sent == 1


def test_discords_rate_limit_is_kept_to_without_sleeping(table, wire, tick):
    table.run(f"notify add {DISCORD}")
    table.run("next")
    wire.answers = [(429, {"Retry-After": "600"})]
    assert "limiting" in str(tick().failures[0])
    assert [tick(minutes=minutes).sent for minutes in (9, 2)] == [0, 1]
    assert len(wire.requests) == 2


@pytest.mark.parametrize("answer", ["hang", "trickle"])
def test_a_stuck_receiver_is_left_behind(table, new_receiver, tick, monkeypatch, answer):
    monkeypatch.setattr(send_attempt, "LONGEST_ATTEMPT", 1.0)
    stuck, sound = new_receiver(), new_receiver()
    stuck.answer = answer
    table.run(f"notify add {stuck.url}")
    table.run(f"notify add {sound.url}")
    table.run("next")
    done = tick()
    assert done.sent == len(sound.take()) == 1
    assert "did not answer" in str(done.failures[0])


def test_a_round_that_is_stopped_leaves_the_posts_waiting(table, receiver, tick):
    table.run(f"notify add {receiver.url}")
    table.run("next")
    assert sender.deliver(table.app(), lambda: True) == sender.SendResult()
    assert tick().sent == 1


def test_a_long_post_goes_on_from_the_message_that_failed(table, wire, tick):
    for number in range(14):
        table.run(f"region add Land{number:02}")
    table.run(f"notify add {DISCORD}")
    table.run("next")
    wire.answers = [(204, {}), (500, {})]
    assert tick().sent == 1
    told = wire.payloads[0]["content"].count("Land")
    is_cut_within_one = not wire.payloads[1]["content"].split("\n")[1].startswith("**Land")
    assert sender.backlog(table.app())[0].count == 14 - told + is_cut_within_one
    tick(minutes=1)
    first, failed, *rest = (payload["content"] for payload in wire.payloads)
    assert rest[0] == failed
    assert all("".join([first, *rest]).count(f"Land{n:02}") == 1 for n in range(14))


def test_two_couriers_at_once_post_once(table, receiver):
    table.run(f"notify add {receiver.url}")
    table.run("next")
    rivals = []

    def rival():
        table.wait(hours=1)  # so that only the lock can hold it back
        rivals.append(sender.deliver(table.app()))

    receiver.meanwhile = rival
    assert sender.deliver(table.app()).sent == receiver.tries == 1
    assert rivals == [sender.SendResult()]


def test_a_kill_while_sending_loses_nothing(table, receiver):
    table.run(f"notify add {receiver.url}")
    table.run("next")
    receiver.answer, reached = "hang", threading.Event()
    receiver.meanwhile = reached.set
    command = [sys.executable, "-m", "companion", "notify", "send"]
    with subprocess.Popen(
        command, env=os.environ | {"COMPANION_HOME": str(table.folder)}
    ) as sender:
        assert reached.wait(60)
        sender.kill()
    receiver.answer = 200
    assert table.json("notify send")["sent"] == len(receiver.take()) == 1


def test_what_could_not_be_marked_is_not_sent(table, receiver):
    table.run(f"notify add {receiver.url}")
    table.run("next")
    app = table.app()
    event.listen(app.db.engine, "checkout", lambda db, *_: db.execute("PRAGMA query_only = ON"))
    with pytest.raises(CompanionError, match="cannot be written"):
        sender.deliver(app)
    assert receiver.tries == 0


def test_one_campaigns_fault_stops_no_other(table, receiver):
    for line in (f"notify add {receiver.url}", "next", "init Other --clock table"):
        table.run(line)
    table.run(f"notify add {receiver.url}")
    table.run("next")
    with table.app().db.write() as db:
        db.exec_driver_sql("UPDATE campaigns SET options = 'torn' WHERE name = 'Marches'")
    done = sender.deliver(table.app())
    assert done.sent == 1
    assert str(done.failures[0]).startswith("Marches could not post")
    assert [each.campaign for each in sender.backlog(table.app())] == ["Marches"]


def test_a_target_removed_while_its_post_is_on_its_way_stays_removed(table, receiver, tick):
    table.run(f"notify add {receiver.url}")
    table.run("next")
    receiver.meanwhile = lambda: table.run("notify remove")
    assert tick().failures == ()
    assert table.json("notify list") == []


def test_an_idle_round_is_two_queries(live, receiver):
    live.run(f"notify add {receiver.url} --briefing 9:00")
    live.run("advance 3d")
    app, queries = live.app(), []
    event.listen(app.db.engine, "before_cursor_execute", lambda *args: queries.append(args[2]))
    sender.deliver(app)
    assert len([query for query in queries if query != "BEGIN"]) == 2


def test_the_sender_is_imported_without_apprise():
    code = "import sys, companion.notify.sender; sys.exit('apprise' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
