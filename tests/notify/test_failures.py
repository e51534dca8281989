"""Each refusal is named for what it is. These also show whether a new Apprise still tells us."""

import json
from urllib.parse import quote

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from companion.model.posts import ChatMessage
from companion.notify.address import Address
from companion.notify.apprise_service import service_for
from companion.notify.pasted import cleaned

URLS = [
    "discord://123456789012345678/s3cret",
    "https://hooks.slack.com/services/T0000/B0000/s3cretToken",
    "tgram://123456789:s3cretToken/-100123",
    "ntfy://s3cret",
    "json://127.0.0.1/s3cret",
]


@pytest.mark.parametrize(
    ("scheme", "answers", "words"),
    [
        ("mailto", {"AUTH": "535 s3cret is wrong"}, "user name or password"),
        ("mailto", {"AUTH": None}, "hung up"),
        ("mailto", {"MAIL": "553 no"}, "refused the sender"),
        ("mailto", {"RCPT": "550 no"}, "refused the recipient"),
        ("mailto", {"DATA": "451 later"}, "put it off with error 451"),
        ("mailto", {"DATA": "554 spam"}, "refused the post with error 554"),
        ("mailtos", {}, "does not offer the encryption"),
    ],
)
def test_a_mail_servers_refusal_is_named(table, mail, scheme, answers, words):
    mail.answers = answers
    table.run(f"notify add {scheme}://gm:s3cret@{mail.place}")
    error = table.refused("notify test")
    assert words in error and "s3cret" not in error


@pytest.mark.parametrize("password", ["p@ss#word", "a/b?c:d", "abcd efgh", "[100%]", "@x.y@"])
def test_a_password_reaches_the_server_as_it_was_typed(table, mail, password):
    table.run(["notify", "add", f"mailto://gm:{password}@{mail.place}"])
    table.run("notify test")
    assert mail.login == ["gm", password]


@given(
    st.sampled_from(["mailtos", "ntfys", "jsons"]),
    st.text("aZ@#?:[]\\ !&+;é", min_size=1, max_size=12),
    st.booleans(),
)
def test_any_password_is_kept_whether_encoded_or_not(scheme, password, encoded):
    typed = quote(password, safe="") if encoded else password
    service = service_for(cleaned(f"{scheme}://gm:{typed}@example.com/topic?to=us@example.com"))
    assert (service.password, service.host) == (password, "example.com")


def test_a_whole_address_can_be_the_user(table, mail):
    table.run(f"notify add mailto://gm@example.com:s3cret@{mail.place}")
    table.run("notify test")
    assert mail.login == ["gm@example.com", "s3cret"]


@pytest.mark.parametrize(
    "url",
    [
        "mailto://nas:25/us@example.com?from=gm@example.com",
        "mailto://gm:pw@nas?to=us@example.com",
        "mailtos://gm:pw@example.com/us@example.com",
        "ntfy://nas:8080/topic?email=us@example.com",
        "json://[::1]:8080/a@b",
        "tgram://123456789:token/@channel",
    ],
)
def test_a_sound_url_is_left_alone(url):
    assert cleaned(url) == url


def test_a_password_with_two_possible_ends_is_refused(table):
    error = table.refused("notify add mailtos://gm:s3cret@a/b@example.com")
    assert "%40" in error and "s3cret" not in error


@pytest.mark.parametrize("url", URLS)
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((429, {}), "limiting"),
        ((401, {}), "password or token"),
        ((404, {}), "still valid"),
        ((503, {}), "recover"),
        (requests.ConnectionError("s3cret"), "could not be reached"),
        (requests.exceptions.SSLError("s3cret"), "certificate"),
    ],
)
def test_each_services_refusal_is_named(wire, url, answer, words):
    wire.answers = [answer]
    failure = Address(url).send(ChatMessage("", "Fog"))
    assert words in str(failure.cause) and "s3cret" not in str(failure.cause)


@pytest.mark.parametrize(("code", "words"), [(42908, "limiting"), (40301, "password or token")])
def test_ntfys_own_codes_are_understood(wire, code, words):
    wire.answers = [(code // 100, {})]
    wire.body = json.dumps({"code": code, "http": code // 100, "error": "no"}).encode()
    assert words in str(Address("ntfy://s3cret").send(ChatMessage("", "Fog")).cause)


def test_matrix_does_not_sleep_out_a_rate_limit(wire):
    wire.answers, wire.body = [(429, {})], b'{"retry_after_ms": 600000}'
    failure = Address("matrix://gm:pw@127.0.0.1/#room").send(ChatMessage("", "Fog"))
    assert "limiting" in str(failure.cause) and failure.wait == 600
