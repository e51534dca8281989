"""The whole site as one ASGI application: which routes stand behind which role's key."""

from contextlib import suppress
from functools import partial

from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from companion.app import App
from companion.errors import CompanionError
from companion.model import Role
from companion.web import (
    almanac,
    deadline,
    gm_api,
    gm_edits,
    gm_pages,
    openapi,
    parties,
    race_board,
    regions,
    roles,
)
from companion.web.failures import FAILURES, refused
from companion.web.foundry import api as foundry
from companion.web.foundry import package
from companion.web.guard import Guard
from companion.web.owner import (
    backups,
    calendars,
    campaign,
    choices,
    door,
    home,
    lands,
    links,
    posts,
    publishing,
    running,
    table_imports,
    tables,
)
from companion.web.owner import regions as regions_page
from companion.web.routes import behind
from companion.web.visitor import InTheirWords

_SET_UP = (
    home, choices, lands, campaign, regions_page, tables, table_imports, calendars,
    posts, links, publishing, backups, running,
)  # fmt: skip
WORLD_ROUTES = [*parties.routes, *regions.routes]  # for the GM screen and the set-up alike
ROUTES = {
    Role.GM: [
        *gm_api.routes,
        *gm_edits.routes,
        *gm_pages.routes,
        *WORLD_ROUTES,
        *openapi.routes,
        *foundry.for_gm,
    ],
    Role.PLAYERS: [*almanac.routes, *foundry.for_players, *openapi.routes],
    Role.RACE: [*race_board.routes, *openapi.routes],
}
OWNER_ROUTES = [route for module in _SET_UP for route in module.routes]
_KEYLESS = [*openapi.public, *package.routes, *door.entrance]


def site(app: App) -> ASGIApp:
    routes = [
        *behind(door.admit, "owner", OWNER_ROUTES),
        *behind(door.admit_as_gm, "owner", WORLD_ROUTES),
        *behind(lambda request, route: request, None, _KEYLESS),
        Route("/time", deadline.server_time),
        Mount("/static", StaticFiles(packages=[("companion.markup", "static")])),
    ]
    for role, its_routes in ROUTES.items():
        routes += behind(partial(roles.door, role), role, its_routes)
    handlers = {**dict.fromkeys(FAILURES, refused), door.NoCampaign: door.to_home}
    api = Starlette(routes=routes, exception_handlers=handlers)
    api.state.routes = ROUTES
    api.state.companion = app
    with suppress(CompanionError):  # without a database, the owner's link can still restore one
        api.state.companion = app.afresh()
    return InTheirWords(Guard(api, app.settings))
