"""The three secret links: making, renewing and printing them. None of this needs the server."""

import io
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.campaign.setup.links import link_keys
from companion.messages import Message, _
from companion.model import Role
from companion.page import GAP, Drawing, Line, Page, Title
from companion.remedy import Remedy
from companion.web.running import Server, running_server


class Links(Struct, frozen=True):
    """The links to hand out. Without a campaign there is only the race board's."""

    campaign: str | None
    gm: str | None
    players: str | None
    race: str


def linked_server(app: App) -> Server:
    """Gives the server that is up, or else the one that the settings would start."""
    wanted = Server.of(app.settings)
    return replace(running_server(app) or wanted, public_url=wanted.public_url)


def links(app: App, renew: Collection[Role] = (), server: Server | None = None) -> Links:
    start = (server or linked_server(app)).url  # first, since it may be refused
    campaign, keys = link_keys(app, renew)
    urls = {role: f"{start}/{role}/{keys[role]}/" for role in keys}
    return Links(campaign, urls.get(Role.GM), urls.get(Role.PLAYERS), urls[Role.RACE])


def links_page(found: Links, server: Server) -> Page:
    """Lists the links. The GM's gets no QR code, since anyone at the table could scan it."""
    yield Title(found.campaign or _("Weather Companion"))
    for label, link in (
        (_("GM screen"), found.gm),
        (_("Players"), found.players),
        (_("Race"), found.race),
    ):
        yield Line(
            link or Message("Needs a campaign; start one with {new}.", new=Remedy.NEW_CAMPAIGN),
            label,
        )
    yield GAP
    if not (server.lan or server.public_url):
        yield Line(
            _("Each link is a secret. They open on this machine only; for phones, add --lan.")
        )
        return
    for label, link in (_("Players' almanac"), found.players), (_("Race board"), found.race):
        if link:
            yield from (Title(label), _code(link), GAP)
    if server.public_url.startswith("https:"):
        yield Line(_("Each link is a secret."))
    else:
        yield Line(
            _("Each link is a secret, and travels unencrypted: use a network that you trust.")
        )


def _code(link: str) -> Drawing:
    import segno

    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, border=2, compact=True)
    return Drawing(drawn.getvalue().splitlines())
