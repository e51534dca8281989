import mimetypes
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from os import environ

import httpx
import pytest
from msgspec.structs import replace

from companion.web.running import Server, running_server
from companion.web.server import serving
from tests.web.ports import free_port


def on_port(user, port):
    app = user.app()
    app.settings = replace(app.settings, serve_port=port)
    return app


def test_links_name_the_server_that_is_up_and_forget_one_that_crashed(user, port):
    other = free_port()
    with subprocess.Popen(
        [sys.executable, "-m", "companion", "serve", "--port", str(other)],
        env=environ | {"COMPANION_HOME": str(user.folder)},
        stdout=subprocess.PIPE,
    ) as server:
        try:
            server.stdout.readline()
            assert running_server(user.app()) == Server(other, lan=False)
            link = user.json("serve renew race")["race"]
            assert httpx.get(link, trust_env=False).status_code == 200
            assert ":9000/" in user.json("serve links --port 9000")["race"]
        finally:
            server.kill()
    with ThreadPoolExecutor(4) as askers:
        assert set(askers.map(running_server, [user.app()] * 100)) == {None}
    assert f":{port}/" in user.json("serve links")["race"]
    with serving(on_port(user, other)):
        assert running_server(user.app()).port == other


def test_of_two_servers_the_settings_one_is_named(user, port):
    with serving(on_port(user, other := free_port())):
        with serving(user.app()):
            assert running_server(user.app()).port == port
            assert running_server(on_port(user, other)).port == other
            assert "serving there already" in user.refused("serve")
        assert running_server(user.app()).port == other
    assert running_server(user.app()) is None


def test_a_server_may_be_stopped_by_another_thread_as_the_daemons_is(user, port):
    with ExitStack() as web, ThreadPoolExecutor(1) as job:
        job.submit(web.enter_context, serving(user.app())).result()
    with serving(user.app()):
        assert running_server(user.app()).port == port


def test_a_request_that_a_stopping_server_gives_up_leaves_no_traceback(user, port, caplog):
    head = "POST /race/x/api/new HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    head += "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n"
    with socket.socket() as phone, serving(user.app()):
        phone.connect(("127.0.0.1", port))
        phone.sendall(head.encode())
        assert b"100 Continue" in phone.recv(100)  # the server now waits for the body
    assert "Cancel 1 running task" in caplog.text and "Traceback" not in caplog.text


def test_links_and_their_codes_follow_the_public_url(user, port):
    with serving(user.app()):
        user.run("config set public_url https://weather.example/")
        assert "another public_url" in user.attempt("serve links").stderr
    assert user.json("serve links")["race"].startswith("https://weather.example/race/")
    printed = user.run("serve links")
    assert "▄" in printed
    assert "unencrypted" not in printed


@pytest.mark.parametrize(
    ("file", "kind"), [("table.js", "javascript"), ("base.css", "css"), ("icon.svg", "svg")]
)
def test_a_registry_that_calls_everything_text_changes_no_type(user, port, file, kind):
    mimetypes.add_type("text/plain", file[file.index(".") :])
    with serving(user.app()):
        reply = httpx.get(f"http://127.0.0.1:{port}/static/{file}", trust_env=False)
    assert kind in reply.headers["content-type"]
