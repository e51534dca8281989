"""What reaches each service, and what is kept from everyone else."""

import email
import email.policy
import logging
import re
import subprocess
import sys

import apprise
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.notify import apprise_service, wording
from companion.notify.wording import Style, size
from companion.page import Line, Title
from tests.fake_meteo import FakeMeteo

HOOK = "123456789012345678/s3cret-Token_x"
DISCORD = f"https://discord.com/api/webhooks/{HOOK}"
SLACK = "https://hooks.slack.com/services/T0000/B0000/s3cretToken"
TELEGRAM = "tgram://123456789:s3cretToken/-100123"
LOUD = "@everyone @here <@123> <@&45> <!channel> @some_name **b** <b>[x](y) :fire:"


@pytest.mark.parametrize(
    "pasted",
    [
        DISCORD,
        f" <{DISCORD}> ",
        f'"{DISCORD}/"',
        f"“{DISCORD}?wait=true”",
        f"https://discordapp.com/api/webhooks/{HOOK}",
        f"https://ptb.discord.com/api/webhooks/{HOOK}",
        f"HTTPS://canary.Discord.com/api/v10/webhooks/{HOOK}",
        f"discord.com/api/webhooks/{HOOK}/slack",
        f"discord://{HOOK}",
    ],
)
def test_a_pasted_discord_url_just_works(table, wire, pasted):
    table.run(["notify", "add", pasted])
    assert "took the test post" in table.run("notify test")
    assert [request.url for request in wire.requests] == [f"{DISCORD}?wait=true"]
    assert "avatar_url" not in wire.payloads[0]


def test_a_discord_thread_is_kept(table, wire):
    table.run(f"notify add {DISCORD}?thread_id=987")
    table.run("notify test")
    assert wire.requests[0].url == f"{DISCORD}?wait=true&thread_id=987"
    assert "Test post" in wire.payloads[0]["content"] and "embeds" not in wire.payloads[0]


def test_the_url_can_be_piped_in(table, wire):
    assert table.attempt("notify add", input=f"\ufeff<{SLACK}>\r\n").exit_code == 0
    table.run("notify test")
    assert wire.requests[0].url == SLACK


@pytest.mark.parametrize(
    "url", [DISCORD, f"{DISCORD}?thread_id=9", SLACK, f"{SLACK}?blocks=yes", TELEGRAM]
)
def test_names_ping_nobody(user, wire, url):
    user.run(["init", LOUD, "--clock", "table"])
    user.run(["region", "set", "Home", "--name", LOUD])
    user.run(f"notify add {url} --gm --briefing 0:00")
    user.run(["override", "set", "--modifier", "1", "--note", LOUD])
    user.run("next")
    assert user.json("notify send")["sent"] == 2
    for payload in wire.payloads:
        text = str(payload).replace("\\u200b", "|")
        assert "everyone" in text
        assert not re.search(r"@[^|]|<!|<b>\[|allow_mentions", text)


def test_markup_stays_text(user, wire):
    user.run(["init", "*a* <b> :fire:", "--clock", "table"])
    for url in (DISCORD, SLACK, TELEGRAM):
        user.run(f"notify add {url}")
    for number in "123":
        user.run(f"notify test {number}")
    discord, slack, telegram = wire.payloads
    assert discord["content"].startswith("**\\*a\\* \\<\u200bb\\> \\:fire: · Test post**\n")
    assert slack["mrkdwn"] is False
    assert slack["attachments"][0]["title"].startswith("*a* &lt;\u200bb&gt;")
    assert telegram["parse_mode"] == "HTML"
    assert telegram["text"].startswith("*a* &lt;\u200bb&gt;")


def test_a_big_world_keeps_to_each_services_limit(table, wire, receiver):
    for number in range(20):
        table.run(f"region add {number}{'🌧' * 70}")
    for url in (DISCORD, TELEGRAM, f"ntfy://{receiver.host}/topic"):
        table.run(f"notify add {url}")
    table.run("advance 3d")
    table.run("notify send")
    for field, limit, encoding in (
        ("content", 2 * 2000, "utf-16-le"),
        ("text", 2 * 4096, "utf-16-le"),
        ("message", 4096, "utf-8"),
    ):
        parts = [payload[field] for payload in wire.payloads if field in payload]
        assert len(parts) > 1
        assert max(len(part.encode(encoding)) for part in parts) <= limit
        assert "".join(parts).count("🌧") == 20 * 70


@given(st.lists(st.text("ab @<&*\\é🌧", max_size=300), min_size=1, max_size=5), st.booleans())
def test_splitting_loses_no_letter_and_breaks_no_escape(texts, markdown):
    page = [Title("T"), *(Line(text, text[:40]) for text in texts)]
    style = Style(longest=100, longest_title=0, markdown=markdown)
    parts = [part.message for part in wording.parts([page], style)]
    assert all(0 < size(part.body) <= 100 for part in parts)
    assert not any(re.search("@(?!\u200b)", part.body) for part in parts)
    letters = re.findall("[abé🌧]", "".join(part.body for part in parts))
    assert letters == re.findall("[abé🌧]", "".join(text[:40] + text for text in texts))
    if markdown:
        assert not any("\\" in re.sub(r"\\.", "", part.body) for part in parts)


def test_mail_has_a_subject_and_plain_text(table, mail):
    table.run(f"notify add mailto://{mail.place}")
    [check] = table.json("next")
    table.run("notify send")
    [sent] = (email.message_from_bytes(each, policy=email.policy.default) for each in mail.mails)
    assert sent["Subject"] == "Marches · 26 June 2021"
    assert check["text"] in sent.get_body(["plain"]).get_content()


def test_the_gms_briefing_credits_real_weather(user, receiver):
    user.network = FakeMeteo(user)
    user.run("init March --place 'Vancouver, Canada'")
    user.run(f"notify add {receiver.url} --gm --every never --briefing 0:00")
    user.run("notify send")
    [post] = receiver.take()
    assert "Outside: Vancouver" in post
    assert post.endswith("Weather data by Open-Meteo.com https://open-meteo.com/")


@pytest.mark.parametrize("scheme", ["json", "ntfy"])
def test_a_url_is_in_no_output_or_log(table, receiver, caplog, scheme):
    caplog.set_level(logging.DEBUG)
    url = f"{scheme}://s3cret:s3cret@{receiver.host}/s3cret"
    receiver.answer = 403
    lines = [f"add {url}", f"add {url}", "test", "send", "list", f"remove {url}", "remove 1"]
    said = ""
    for form in ("", " --json"):
        for line in lines:
            said += table.attempt(f"notify {line}{form}").output
            table.run("next")
    assert "error 403" in said and f"{scheme}://****" in said
    assert "s3cret" not in said + caplog.text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add https://hooks.slack.com/services/s3cret", "Incoming Webhooks"),
        ("add s3cret", "no known service"),
        ("add tgram://s3cret", "incomplete"),
        ("add json://[s3cret", "incomplete"),
        ("add https://discord.com/channels/1/s3cret", "Copy Webhook URL"),
        ("add ntfy://a ntfy://s3cret", "not one URL"),
        ("add ntfy://" + "s3cret" * 400, "2,000 characters"),
        ("add", "standard input"),
        ("add ntfy://s3cret --gm --players", "not both"),
        ("add ntfy://s3cret --region Moon", "no region"),
        ("add ntfy://s3cret --briefing 25:00", "no time of day"),
        ("add ntfy://s3cret --every never", "--briefing"),
        ("test", "posts nowhere"),
        ("send", "posts nowhere"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_is_refused_without_repeating_the_url(table, wire, line, words):
    error = table.refused(f"notify {line}")
    assert words in error and "s3cret" not in error
    assert table.json("notify list") == []


def test_adding_is_for_players_and_says_who_sends(table, receiver):
    said = table.run(f"notify add {receiver.url}")
    assert "for the players" in said and "daemon does the sending" in said
    assert receiver.tries == 0


USUAL = (
    "discord://123456789012345678/abc-DEF_123?thread=5&botname=Sky",
    "tgram://123456789:abcdefg_hijklmnop/-100123",
    "ntfy://topic",
    "ntfys://me:secret@example.com/#topic",
    "mailtos://me:secret@example.com?to=group@example.com",
    "jsons://example.com/hook?-key=1",
)


@pytest.mark.parametrize("url", USUAL)
def test_a_usual_service_is_the_one_that_apprise_would_find(url):
    ours, theirs = apprise_service.service_for(url), apprise.Apprise.instantiate(url)
    ours.socket_read_timeout = theirs.socket_read_timeout
    assert type(ours) is type(theirs) and ours.url() == theirs.url()


def test_the_usual_services_load_no_other_plug_in():
    script = """import sys
from companion.notify.address import Address
for url in sys.argv[1:]:
    Address(url).style
sys.exit("apprise.plugins.slack" in sys.modules)"""
    subprocess.run([sys.executable, "-c", script, *USUAL], check=True)
