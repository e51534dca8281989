from contextlib import contextmanager
from threading import Thread


@contextmanager
def serving(server):
    """Runs a server of the standard library in a thread, and gives its port."""
    server.daemon_threads = True
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server.server_address[1]
        server.shutdown()
