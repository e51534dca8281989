"""How a link's key becomes the App that a request runs on."""

from contextlib import nullcontext

from starlette.requests import Request

from companion.app import App
from companion.campaign.setup.links import admit
from companion.errors import CompanionError
from companion.markup.controls import Control
from companion.messages import Message
from companion.model import Role
from companion.text import one_of
from companion.web.deadline import deadline_of
from companion.web.replies import Refused
from companion.web.routes import Route

NO_SUCH_LINK = Message(
    "This link opens nothing now. Its campaign may have been deleted, or the link may have been "
    "renewed; ask for the new one."
)
NO_SUCH_BOARD = Message(
    "This link opens nothing here; it may have been renewed, so ask for the new one."
)
UNAVAILABLE = Message("The weather cannot be read just now; the GM can see why under Health.")


def door(role: Role, request: Request, route: Route) -> App:
    """Checks the key before each of a role's routes, and gives the App that it opens."""
    key = request.path_params["key"]
    try:
        app: App = request.app.state.companion.afresh()
        app.progress = nullcontext  # there is no terminal here
        opens = admit(app, role, key)
    except CompanionError:  # its words name a file, and this may be a stranger
        raise Refused(503, UNAVAILABLE) from None
    if not opens:
        raise Refused(404, NO_SUCH_BOARD if role is Role.RACE else NO_SUCH_LINK)

    def reach(control: Control) -> str | None:
        target = {Role.GM: control.screen, Role.RACE: control.board}.get(role)
        return f"/{role}/{key}/#{target}" if target else None

    request.state.app, request.state.reach = app, reach
    app.deadline = deadline_of(request)
    if is_api(request):
        _refuse_unknown_fields(request, route)
    return app


def is_api(request: Request) -> bool:
    return "/api/" in request.url.path and not request.url.path.endswith("/api/")


def _refuse_unknown_fields(request: Request, route: Route) -> None:
    """Refuses a misspelt filter, which would give a wrong answer in silence."""
    known = route.fields.__struct_encode_fields__ if route.method == "GET" else ()
    for name in request.query_params:
        if name not in known:
            said = Message("This route has no query field `{name}`; it takes none.")
            if known:
                said = Message("This route has no query field `{name}`; use {choices}.")
            raise Refused(422, said.given(name=name[:50], choices=one_of(known)))
