"""Which web servers are up. Each leaves a note of its address, believed while its lock is held."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import Self

import msgspec

from companion import locks
from companion.app import App
from companion.home import Home
from companion.messages import Message
from companion.settings import Settings
from companion.web.lan import lan_address
from companion.writing import replacing

HOSTING = Event()  # `companion open` serves from this process, so its pages can offer to stop it

STOP = Event()


class Server(msgspec.Struct, frozen=True):
    port: int
    lan: bool
    public_url: str = ""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.serve_port, settings.serve_lan, settings.public_url.rstrip("/"))

    @property
    def local_url(self) -> str:
        """Gives its address for this machine."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def url(self) -> str:
        """Gives its address for everyone that it serves."""
        if self.public_url:
            return self.public_url
        return f"http://{lan_address()}:{self.port}" if self.lan else self.local_url


def running_server(app: App) -> Server | None:
    """Finds a server that is up for this data folder, preferring the one on the settings' port."""
    servers = list(_running(app.home))
    usual = (server for server in servers if server.port == app.settings.serve_port)
    return next(usual, servers[0] if servers else None)


@contextmanager
def announced(home: Home, server: Server, refusal: Message) -> Iterator[None]:
    """Leaves the note and then takes the lock, so that a crash's old note is never believed."""
    note = home.data / f"server-{server.port}.json"
    with replacing(note) as file:
        file.write(msgspec.json.encode(server))
    with locks.as_server(home, server.port, refusal):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses while someone reads it
                note.unlink()


def _running(home: Home) -> Iterator[Server]:
    for note in sorted(home.data.glob("server-*.json")):
        port = note.stem.removeprefix("server-")
        if port.isdecimal() and locks.is_serving(home, int(port)):
            with suppress(OSError, msgspec.DecodeError):  # it has just stopped
                yield msgspec.json.decode(note.read_bytes(), type=Server)
