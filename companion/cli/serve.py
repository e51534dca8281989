import time
from collections.abc import Callable, Collection
from contextlib import suppress

import click
from msgspec.structs import replace

from companion.app import App
from companion.cli import options, output
from companion.cli.base import choice, group
from companion.messages import Message
from companion.model import Role
from companion.portability import daily_backups
from companion.web.links import linked_server, links, links_page
from companion.web.running import Server, running_server


def _addressed(function: Callable[..., None]) -> Callable[..., None]:
    """Adds --port and --lan, which stand in for their settings this once."""
    lan = click.option("--lan/--no-lan", default=None, help="For phones on the same network too.")
    return options.number("--port", 1, 65535, "Default: serve_port, 8712.")(lan(function))


def _use(app: App, port: int | None, lan: bool | None) -> None:
    app.settings = replace(
        app.settings,
        serve_port=port or app.settings.serve_port,
        serve_lan=app.settings.serve_lan if lan is None else lan,
    )


def _show(app: App, port: int | None, lan: bool | None, renew: Collection[Role] = ()) -> None:
    """Links to the server that is up, unless the options name another."""
    _use(app, port, lan)
    server = linked_server(app)
    if port and port != server.port:
        server = Server.of(app.settings)
    if lan is not None:
        server = replace(server, lan=lan)
    found = links(app, renew, server)
    output.show(found, links_page(found, server))
    if (running := running_server(app)) and running.public_url != server.public_url:
        output.warn(
            Message(
                "The server has another public_url until it restarts, as the daemon's soon will."
            )
        )


@group("serve", example="serve --lan --port 8800", default="run")
def serve() -> None:
    """The GM screen, the players' almanac and the race board, in a browser.

    By itself it serves them to this machine. Add --lan for phones, and --port for another port.
    """


@serve.command("run", example="serve run --lan")
@_addressed
def run(app: App, port: int | None, lan: bool | None) -> None:
    """Print the links, and serve until Ctrl+C."""
    from companion.web.server import serving

    _use(app, port, lan)
    with suppress(KeyboardInterrupt), serving(app):
        _show(app, port, lan)
        output.warn(Message("Serving until you press Ctrl+C."))
        while True:
            daily_backups.after_command(app)
            output.show_notices(app)
            time.sleep(3600)


@serve.command("links", example="serve links --json")
@_addressed
def show_links(app: App, port: int | None, lan: bool | None) -> None:
    """Print the links without serving, as when the daemon serves."""
    _show(app, port, lan)


@serve.command("renew", example="serve renew players")
@click.argument("which", type=choice(*map(str, Role), "all"))
@_addressed
def renew(app: App, which: str, port: int | None, lan: bool | None) -> None:
    """Replace a link, or all three. The old one stops working at once."""
    _show(app, port, lan, list(Role) if which == "all" else [Role(which)])
