"""Checks that an installed wheel can serve its templates and static files."""

import socket

import httpx
from msgspec.structs import replace

from companion.app import App
from companion.home import Home
from companion.web.links import links
from companion.web.server import serving

app = App(Home.of_user())
with socket.create_server(("127.0.0.1", 0)) as free:
    app.settings = replace(app.settings, serve_port=free.getsockname()[1])
with serving(app), httpx.Client(trust_env=False) as client:
    found = links(app)
    for url in found.gm, found.players, found.race, httpx.URL(found.gm).join("/static/base.css"):
        assert client.get(url).raise_for_status().text
print("The web page is served.")
