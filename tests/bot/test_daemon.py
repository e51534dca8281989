"""The daemon's job, with the real client and a Discord on loopback."""

import ssl
import subprocess
import sys

import certifi
import discord
import pytest
import trustme
import yarl

from companion import locks
from companion.bot import connection, player_answers, replying
from companion.bot.access import NOT_SHARED, Declined
from companion.daemon.run import Daemon
from companion.health.daemon_log import DaemonLog, sentence
from tests.bot.loopback import TOKEN, WRONG_TOKEN, loopback_discord, point_client_at
from tests.waiting import eventually


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(connection, "ROUND", 0.1)
    monkeypatch.setattr(connection, "FIRST_RETRY", 0.05)
    with loopback_discord() as server:
        point_client_at(server.address, monkeypatch.setattr)
        yield server


@pytest.fixture
def daemon(user, server):
    user.run("init March")
    app = user.app()
    daemon = Daemon(app, DaemonLog(app, lambda line: None))
    with locks.as_daemon(user.home, "A daemon is running."):
        yield daemon
        assert daemon.bot.stop()
    files = [file for file in user.folder.rglob("*") if file.is_file()]
    holders = [file.name for file in files if TOKEN[:30].encode() in file.read_bytes()]
    assert holders in ([], ["settings.toml"])


def give(user, daemon, token):
    user.attempt("bot token", input=token)
    return tick(daemon)


def tick(daemon):
    return daemon.runner.tick(daemon.bot.follow_token).faults


def is_connected(user):
    status = user.json("bot")
    return status["state"] == "connected" and not status["problems"]


def test_it_connects_answers_and_stops_with_the_token(user, daemon, server):
    assert give(user, daemon, TOKEN) == ()
    eventually(lambda: is_connected(user))
    assert server.identities[0]["intents"] == 1  # servers and channels alone
    user.run("bot bind weather")
    server.ask("weather")
    eventually(lambda: server.replies)
    assert server.replies[0]["data"]["allowed_mentions"] == {"parse": []}
    assert "connected to Discord as Weather" in user.attempt("doctor").stdout
    user.run("bot token --remove")
    tick(daemon)
    eventually(lambda: server.socket.closed)


def test_slow_work_is_deferred_while_the_loop_goes_on(user, daemon, server, monkeypatch):
    def slow(*given, real=player_answers.weather, **named):
        eventually(lambda: server.replies)  # which a blocked event loop could never send
        return real(*given, **named)

    monkeypatch.setattr(player_answers, "weather", slow)
    monkeypatch.setattr(replying, "PATIENCE", 0.05)
    give(user, daemon, TOKEN)
    eventually(lambda: is_connected(user))
    user.run("bot bind weather")
    server.ask("weather")
    eventually(lambda: len(server.replies) == 2)
    deferral, answer = server.replies
    assert deferral == {"type": 5}
    assert server.reply_routes == [("PATCH", "@original")]
    assert answer["embeds"][0]["author"]["name"].startswith("March")
    assert answer["allowed_mentions"] == {"parse": []}


def test_a_late_refusal_is_shown_only_to_whoever_asked(user, daemon, server, monkeypatch):
    def slow(*given, **named):
        eventually(lambda: server.replies)
        raise Declined(NOT_SHARED)

    monkeypatch.setattr(player_answers, "weather", slow)
    monkeypatch.setattr(replying, "PATIENCE", 0.05)
    give(user, daemon, TOKEN)
    eventually(lambda: is_connected(user))
    user.run("bot bind weather")
    server.ask("weather")
    eventually(lambda: len(server.reply_routes) == 3)
    assert server.reply_routes == [("PATCH", "@original"), ("POST", "t"), ("DELETE", "@original")]
    _, public, private, _ = server.replies
    assert not public.get("embeds")
    assert private["flags"] == discord.MessageFlags(ephemeral=True).value
    assert private["embeds"][0]["description"] == str(NOT_SHARED)


def test_a_bad_token_is_tried_once_and_delays_no_check(user, daemon, server):
    give(user, daemon, WRONG_TOKEN)
    eventually(lambda: tick(daemon) == (connection.BAD_TOKEN,))
    user.wait(days=1)
    assert daemon.runner.tick().checks == 3
    assert user.attempt("doctor --json").stdout.count("does not accept") == 1
    assert server.logins == [f"Bot {WRONG_TOKEN}"]
    assert give(user, daemon, TOKEN) == ()
    eventually(lambda: is_connected(user))


def test_a_token_reset_while_connected_is_told(user, daemon, server):
    give(user, daemon, TOKEN)
    eventually(lambda: is_connected(user))
    server.hang_up(4004)
    eventually(lambda: tick(daemon) == (connection.BAD_TOKEN,))


def test_it_keeps_trying_until_discord_is_back(user, daemon, server, monkeypatch):
    point_client_at("127.0.0.1:9", monkeypatch.setattr)
    give(user, daemon, TOKEN)
    eventually(lambda: tick(daemon) == (connection.UNREACHABLE,))
    point_client_at(server.address, monkeypatch.setattr)
    eventually(lambda: is_connected(user))
    server.gateway_is_up = False
    server.hang_up(4000)
    eventually(lambda: tick(daemon) == (connection.UNREACHABLE,))
    server.gateway_is_up = True
    eventually(lambda: is_connected(user))
    assert tick(daemon) == ()


def test_a_gateway_that_is_down_at_first_is_only_unreachable(user, daemon, server, monkeypatch):
    reported = []
    monkeypatch.setattr(daemon.bot, "_report", reported.append)
    monkeypatch.setattr(discord.client.ExponentialBackoff, "delay", lambda self: 0)
    server.gateway_is_up = False
    give(user, daemon, TOKEN)
    eventually(lambda: len(server.logins) > 1 and tick(daemon) == (connection.UNREACHABLE,))
    server.gateway_is_up = True
    eventually(lambda: is_connected(user))
    assert reported == []


@pytest.mark.parametrize("part", ["login", "gateway"])
def test_a_bad_certificate_is_named_and_certifis_are_trusted(
    user, daemon, server, monkeypatch, tmp_path, part
):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    address = server.serve_tls(context)
    monkeypatch.setattr(discord.client.ExponentialBackoff, "delay", lambda self: 0)
    if part == "login":
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://{address}")
    else:
        gateway = yarl.URL(f"wss://{address}/ws")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    give(user, daemon, TOKEN)
    eventually(lambda: tick(daemon) == (connection.BAD_CERTIFICATE,))

    assert daemon.bot.stop()
    authority.cert_pem.write_to_path(tmp_path / "authorities.pem")
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "authorities.pem"))
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    tick(daemon)
    eventually(lambda: is_connected(user))


def test_an_unforeseen_failure_never_quotes_the_token():
    assert "Bot ***" in (words := str(sentence(ValueError(f"bad header Bot {TOKEN}"))))
    assert TOKEN[-20:] not in words


def test_without_a_token_discord_py_is_not_loaded(user):
    script = f"""
import sys, pathlib, companion.cli.bot, companion.health.doctor
from companion.daemon.run import App, Daemon, DaemonLog
from companion.home import Home
folder = pathlib.Path({str(user.folder)!r})
app = App(Home(folder, folder))
daemon = Daemon(app, DaemonLog(app, print))
assert daemon.runner.tick(daemon.bot.follow_token).faults == ()
assert "discord" not in sys.modules and "aiohttp" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
