"""Runs the site beside whatever else the process does."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn

from companion.app import App
from companion.errors import CompanionError
from companion.web.guard import LARGEST_REQUEST
from companion.web.site import site


@contextmanager
def serving(app: App) -> Iterator[None]:
    """Answers on the settings' port, from a background thread, until the block ends."""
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
    # The socket listens from here on, so early visitors wait in its queue for the thread.
    with _listener(app.settings.serve_port, app.settings.serve_lan) as listener:
        thread = Thread(target=server.run, args=([listener],), name="web", daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.should_exit = True
            thread.join()


def _listener(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        other = "choose another with --port or `companion config set serve_port N`"
        if error.errno == errno.EADDRINUSE:
            raise CompanionError(
                f"Port {port} is taken; if the daemon is serving there, "
                f"`companion serve links` prints the links, or else {other}."
            ) from None
        raise CompanionError(f"Port {port} is not open to this user; {other}.") from None
    # Without this, each reply on a kept connection waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
