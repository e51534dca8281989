"""FakeMeteo behind a real socket, with a link that can be slow, silent or down.

Waits are scaled: a command's 25 seconds of patience become PATIENCE, and its brief wait BRIEF.
"""

import socket
import socketserver
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event

import httpx

PATIENCE, BRIEF, SLOW = 20.0, 0.05, 0.15


class Link:
    def __init__(self, user, meteo):
        self.meteo = meteo
        self.lag = 0.0  # seconds before each reply
        self.patience, self.brief_wait = PATIENCE, PATIENCE  # until a test makes it hurry
        self.open = Event()  # while it is clear, no reply begins
        self.open.set()
        self.waits = []  # how long each request was allowed
        mocked = user.app
        user.app = lambda **fields: replace(
            mocked(**fields), http=self._client, patience=self.patience, brief_wait=self.brief_wait
        )

    def _client(self):
        def note(request):
            self.waits.append(request.extensions["timeout"]["read"])

        return httpx.Client(verify=False, event_hooks={"request": [note]})  # no TLS here

    def server(self):
        link = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                link.open.wait()
                Event().wait(link.lag)
                with suppress(httpx.TransportError, OSError):  # which drops the connection
                    reply = link.meteo(httpx.Request("GET", f"http://127.0.0.1{self.path}"))
                    self.send_response_only(reply.status_code)
                    for name, value in reply.headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(reply.content)

        return ThreadingHTTPServer(("127.0.0.1", 0), Handler)


def socks_proxy(port, connections):
    """A SOCKS5 proxy that leads only to one loopback port, and relays one request."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(256)
            self.request.sendall(b"\5\0")
            connections.append(self.request.recv(256))
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(("127.0.0.1", port)) as onward:
                onward.sendall(self.request.recv(65536))
                while chunk := onward.recv(65536):
                    self.request.sendall(chunk)

    return socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
