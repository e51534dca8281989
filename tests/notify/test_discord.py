"""Pings, options and refusals, as Discord's reference for webhooks has them."""

import json

import pytest

from companion.notify.address import Address
from companion.page import Line

HOOK = "123456789012345678/s3cret-Token_x"
DISCORD = f"https://discord.com/api/webhooks/{HOOK}"
NOBODY = {"parse": [], "roles": [], "users": []}


@pytest.mark.parametrize(
    ("spellings", "line", "allowed"),
    [
        ("45 <@&45> @&45 &45 Role:45 %3C%40%2645%3E \\<@&45>", "<@&45>", {"roles": ["45"]}),
        ("<@45> <@!45> @45 user:45", "<@45>", {"users": ["45"]}),
        ("everyone @Everyone", "@everyone", {"parse": ["everyone"]}),
        ("here @here", "@here", {"parse": ["everyone"]}),
        ("<@&4>,<@5> 4&ping=@5 <@&4><@5>", "<@&4> <@5>", {"roles": ["4"], "users": ["5"]}),
    ],
)
def test_every_spelling_of_a_ping_pings(table, wire, spellings, line, allowed):
    for spelling in spellings.split():
        table.run(["notify", "add", f"{DISCORD}?thread_id=9?ping={spelling}"])
        table.run("notify test")
        table.run("notify remove")
        assert wire.requests[-1].url.endswith("thread_id=9")
        assert wire.payloads[-1]["content"].startswith(f"{line}\n**Marches")
        assert wire.payloads[-1]["allowed_mentions"] == NOBODY | allowed


def test_a_ping_by_name_is_refused_but_a_stored_one_still_posts(table, wire):
    assert "Copy Role ID" in table.refused(f"notify add {DISCORD}?ping=@Players")
    address = Address(f"discord://{HOOK}?ping=@Players")
    assert address.send(*address.messages([Line("Fog")])) is None
    assert wire.payloads == [{"content": "Fog", "allowed_mentions": NOBODY}]


def test_a_long_post_pings_once_and_fits(wire):
    address = Address(f"discord://{HOOK}?ping=123456789012345678,everyone")
    for message in address.messages([Line("x" * 2000)] * 3):
        address.send(message)
    contents = [payload["content"] for payload in wire.payloads]
    assert max(map(len, contents)) == 2000
    assert "".join(contents).count("@everyone") == 1


def test_apprises_options_are_kept(table, wire, tmp_path):
    template = tmp_path / "post.json"
    template.write_text('{"embeds": [{"description": "{{app_body}}"}]}', "utf-8")
    table.run(f"notify add discord://Sky@{HOOK}?avatar_url=https://example.com/a.png&flags=4096")
    table.run(["notify", "add", f"discord://{HOOK}?template={template}"])
    table.run("notify test 1")
    table.run("notify test 2")
    named, templated = wire.payloads
    assert (named["username"], named["flags"]) == ("Sky", 4096)
    assert named["avatar_url"] == "https://example.com/a.png"
    assert "Test post" in templated["embeds"][0]["description"]


def test_a_short_rate_limit_is_waited_out(table, wire):
    table.run(f"notify add {DISCORD}")
    wire.answers = [(429, {"Retry-After": "0.01"})]
    assert "took the test post" in table.run("notify test")
    assert len(wire.requests) == 2


def test_a_forum_asks_for_a_thread(table, wire):
    table.run(f"notify add {DISCORD}")
    wire.answers, wire.body = [(400, {})], json.dumps({"code": 220001}).encode()
    assert "?thread_id=ID" in table.refused("notify test")


@pytest.mark.parametrize(("status", "skipped"), [(400, True), (500, False), (404, False)])
def test_a_message_that_is_never_taken_blocks_no_other(table, wire, tick, status, skipped):
    for number in range(14):
        table.run(f"region add Land{number:02}")
    table.run(f"notify add {DISCORD}")
    table.run("next")
    wire.answers = [(200, {})] + [(status, {})] * 5
    assert all(tick(minutes=15).failures for _ in range(5))
    assert tick(minutes=15).sent
    table.run("next")
    assert tick(minutes=15).sent
    contents = [payload["content"] for payload in wire.payloads]
    assert contents.count(contents[1]) == (5 if skipped else 6)
    assert "Midday" in contents[-1]
    assert bool(table.json("notify list")[0]["gave_up_at"]) == skipped


def test_a_test_post_has_the_licence_notice_of_the_rules(table, wire):
    table.run("config set system pf2e")
    table.run("pin --name Sleet --temperature -30 --text '" + "Sleet falls. " * 70 + "'")
    table.run(f"notify add {DISCORD}")
    table.run("notify test")
    *others, last = (payload["content"] for payload in wire.payloads)
    assert "Test post" in others[0] and "Reserved Material" in last
