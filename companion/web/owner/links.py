"""The links to hand out, with their QR codes, and renewing them."""

from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from companion.campaign.setup import options
from companion.campaign.setup.links import link_keys
from companion.errors import CompanionError
from companion.messages import Message, _
from companion.model import Role
from companion.web.foundry.package import MANIFEST, ZIP
from companion.web.links import linked_server, links
from companion.web.owner.door import Visit
from companion.web.owner.key import owner_path
from companion.web.routes import Routes

routes = Routes()


@routes.page("links")
def all_links(owner: Visit) -> Response:
    if owner.app.campaign:  # the race board needs none
        owner.need_campaign()
    app, trouble = owner.app, None
    server = linked_server(app)
    try:
        found = links(app, server=server)
    except CompanionError as error:  # there is no network
        server, trouble = replace(server, lan=False), error.message
        found = links(app, server=server)
    return owner.page(
        "links",
        found=found,
        server=server,
        trouble=trouble,
        code=_code,
        own_link=server.url + owner_path(app.home),
        foundry_manifest=server.url + MANIFEST,
        foundry_zip=ZIP,
        values={each.name: each.value for each in options.everything(app)},
    )


def _code(link: str) -> Markup:
    import segno

    return Markup(segno.make_qr(link).svg_inline(light="#fff", omitsize=True, title=_("QR code")))


@routes.post("links/owner")
def renew_own(owner: Visit) -> Response:
    path = owner_path(owner.app.home, renew=True)
    return owner.done(
        Message("This is your new link. The old one has stopped working."),
        go=owner.at(f"{path}links"),
    )


@routes.post("links/{role}")
def renew(owner: Visit, role: Role) -> Response:
    link_keys(owner.app, [role])
    return owner.done(Message("Renewed. The old link has stopped working."), go=owner.at("links"))
