import base64
import io
import json
import socketserver
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import requests

from companion.notify import sender
from tests.servers import serving


class Receiver(ThreadingHTTPServer):
    """A loopback webhook. `answer` is a status, 'hang' or 'trickle'."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.tries, self.posts = 200, 0, []
        self.meanwhile = lambda: None  # runs while a message is on its way
        self.closing = threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"json://{self.host}/s3cret-path"

    def take(self):
        """The text of each message since the last call."""
        posts, self.posts = self.posts, []
        return [f"{post.get('title')}\n{post['message']}" for post in posts]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        post = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = server.answer
        server.tries += 1
        server.path = self.path
        server.meanwhile()
        if answer == "hang":
            server.closing.wait()
        elif answer == "trickle":
            self.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
            while not server.closing.wait(0.05):
                self.wfile.write(b"x")
        else:
            server.posts += [post] * (answer == 200)
            self.send_response(answer)
            self.send_header("Content-Length", "0")
            self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def new_receiver():
    made = []

    def make():
        made.append(Receiver())
        threading.Thread(target=made[-1].serve_forever, args=[0.01], daemon=True).start()
        return made[-1]

    yield make
    for receiver in made:
        receiver.closing.set()
        receiver.shutdown()
        receiver.server_close()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb = line.decode().upper().split()[0]
            if verb == "AUTH":
                self.server.login = base64.b64decode(line.split()[-1]).decode().split("\0")[1:]
            if verb == "DATA":
                self.wfile.write(b"354 go on\r\n")
                self.server.mails.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            usual = {"EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 ok"}
            answer = (usual | self.server.answers).get(verb, "250 ok")
            if answer is None:
                return
            self.wfile.write(f"{answer}\r\n".encode())


@pytest.fixture
def mail():
    server = socketserver.TCPServer(("127.0.0.1", 0), Smtp)
    server.answers, server.mails = {}, []
    with serving(server) as port:
        server.place = f"127.0.0.1:{port}?from=gm@example.com&to=us@example.com"
        yield server


class Wire:
    """Stands in for the whole network, for services whose hosts cannot be changed."""

    def __init__(self):
        self.requests, self.answers, self.body = [], [], b"ok"

    def send(self, request, **options):
        self.requests.append(request)
        response = requests.Response()
        answer = self.answers.pop(0) if self.answers else (200, {})
        if isinstance(answer, Exception):
            raise answer
        response.status_code, headers = answer
        response.headers.update(headers)
        response._content, response.request, response.url = self.body, request, request.url
        response.raw = io.BytesIO(self.body)  # for a caller that streams
        return response

    @property
    def payloads(self):
        return [json.loads(request.body) for request in self.requests]


@pytest.fixture
def wire(monkeypatch):
    wire = Wire()
    monkeypatch.setattr(requests.Session, "send", wire.send)
    return wire


@pytest.fixture
def tick(user):
    """What the daemon does: catch up, then send."""

    def tick(**span):
        user.wait(**span)
        user.run("now")
        return sender.deliver(user.app())

    return tick


@pytest.fixture
def table(user):
    user.run("init Marches --clock table --seed s --row 6")
    return user


@pytest.fixture
def live(user):
    """It is 01:00 UTC, and checks fall at 06:00, 12:00 and 18:00."""
    user.run("init Marches --seed s --row 6")
    return user
