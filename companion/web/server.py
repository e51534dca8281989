"""Runs the site beside whatever else the process does."""

import asyncio
import errno
import mimetypes
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn

from companion import locks
from companion.app import App
from companion.errors import CompanionError
from companion.messages import Message
from companion.remedy import Remedy
from companion.web.guard import LARGEST_REQUEST
from companion.web.running import Server, announced
from companion.web.site import site


@contextmanager
def serving(app: App) -> Iterator[None]:
    """Answers on the settings' port, from a background thread, until the block ends."""
    _use_standard_types()
    config = uvicorn.Config(
        site(app),
        access_log=False,  # every address holds a secret
        log_config=None,
        log_level="error",
        http="h11",
        h11_max_incomplete_event_size=LARGEST_REQUEST,
        ws="none",
        lifespan="off",
        limit_concurrency=500,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    address = Server.of(app.settings)
    ours = Message(
        "Port {port} is taken: Weather Companion is serving there already. {links} prints the "
        "links.",
        port=address.port,
        links=Remedy.LINKS,
    )
    if locks.is_serving(app.home, address.port):
        raise locks.Busy(ours)
    # The socket listens from here on, so early visitors wait in its queue for the thread.
    with _listener(address.port, address.lan) as listener, announced(app.home, address, ours):
        thread = Thread(target=_answer, args=(server, listener), name="web", daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.should_exit = True
            thread.join()


def _use_standard_types() -> None:
    """Overrules Windows' registry, which often calls .js plain text that no browser will run."""
    _, standard = mimetypes.MimeTypes().types_map  # a new one holds Python's own table alone
    for suffix, kind in standard.items():
        mimetypes.add_type(kind, suffix)


def _answer(server: uvicorn.Server, listener: socket.socket) -> None:
    # Windows' usual loop closes the listener for good if one visitor drops out while connecting.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def _listener(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CompanionError(
                "Port {port} is taken by another program; choose another with {other_port}.",
                port=port,
                other_port=Remedy.OTHER_PORT,
            ) from None
        raise CompanionError(
            "Port {port} is not open to this user; choose another with {other_port}.",
            port=port,
            other_port=Remedy.OTHER_PORT,
        ) from None
    # Without this, each reply on a kept connection waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
