"""Each role's routes, and how a link's key becomes the App that a request runs on."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from fastapi.responses import HTMLResponse
from msgspec import Struct

from companion.app import App
from companion.campaign.setup.links import admit
from companion.errors import CompanionError
from companion.model import Role
from companion.text import listed
from companion.web.deadline import Deadline

Handler = Callable[..., Response]
Method = Literal["get", "post"]

NO_SUCH_LINK = "This link opens nothing here; it may have been renewed, so ask for the new one."
UNAVAILABLE = "The weather cannot be read just now; the GM can see why under Health."


class Refusal(Struct):
    """One sentence with the cause and the remedy. Nothing was changed."""

    error: str


class JsonResponse(Response):
    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return msgspec.json.encode(content)


def _known_fields(request: Request) -> None:
    """A misspelt filter would give a wrong answer in silence. Pages let chat apps add theirs."""
    path = request.app.state.document["paths"][request.scope["route"].path]
    fields = path[request.method.lower()]["parameters"]
    known = [field["name"] for field in fields if field["in"] == "query"]
    for name in request.query_params:
        if name not in known:
            remedy = f"use {listed(known, 'or')}" if known else "it takes none"
            raise HTTPException(422, f"This route has no query field `{name[:50]}`; {remedy}.")


class RoleRoutes:
    """Routes under one role's link. None of them can run without that role's key."""

    def __init__(self, role: Role) -> None:
        self.role = role
        self.router = APIRouter(
            prefix=f"/{role}/{{key}}", tags=[role], dependencies=[Depends(self.admit)]
        )
        self.replies: dict[tuple[str, Method], Any] = {}  # their shapes, for the OpenAPI document

    def page(self, path: str) -> Callable[[Handler], Handler]:
        return self.router.get(f"/{path}", response_class=HTMLResponse)

    def get(self, path: str, reply: Any) -> Callable[[Handler], Handler]:
        self.replies[f"{self.router.prefix}/api/{path}", "get"] = reply
        return self.router.get(f"/api/{path}", dependencies=[Depends(_known_fields)])

    def post(self, path: str, reply: Any) -> Callable[[Handler], Handler]:
        self.replies[f"{self.router.prefix}/api/{path}", "post"] = reply
        return self.router.post(f"/api/{path}", dependencies=[Depends(_known_fields)])

    def admit(
        self,
        request: Request,
        key: Annotated[str, Path(description="The secret in the link.")],
        deadline: Deadline = None,
    ) -> App:
        try:
            app: App = request.app.state.companion.afresh()
            app.warn, app.progress = lambda message: None, nullcontext  # there is no terminal here
            opens = admit(app, self.role, key)
        except CompanionError:  # its words name a file, and this may be a stranger
            raise HTTPException(503, UNAVAILABLE) from None
        if not opens:
            raise HTTPException(404, NO_SUCH_LINK)
        app.deadline = deadline
        return app


gm, players, race = ROLES = [RoleRoutes(role) for role in Role]

AsGm = Annotated[App, Depends(gm.admit)]
AsPlayer = Annotated[App, Depends(players.admit)]
AsDriver = Annotated[App, Depends(race.admit)]
