"""The whole site as one ASGI application, and how any failure reaches a visitor."""

from contextlib import suppress

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from companion import __version__
from companion.app import App
from companion.errors import CompanionError, Overtaken
from companion.markup.remedies import without_commands
from companion.web import (
    almanac,
    deadline,
    gm_api,
    gm_edits,
    gm_pages,
    gm_parties,
    gm_regions,
    openapi,
    race_board,
)
from companion.web.guard import Guard
from companion.web.html import html
from companion.web.owner import routes as owner
from companion.web.owner.door import NoCampaign, entrance, to_home
from companion.web.roles import ROLES, JsonResponse, Refusal

# Importing each of these has added its routes to their role.
ROUTES = almanac, gm_api, gm_edits, gm_pages, gm_parties, gm_regions, race_board


def site(app: App) -> ASGIApp:
    api = FastAPI(
        title="Weather Companion",
        version=__version__,
        description="Add `api/` and a route's name to one of the links that `companion serve` "
        "prints. Replies have the shapes that the commands print with `--json`.",
        openapi_url=None,  # FastAPI's own pages would load scripts from another host
        telemetry={"tracing": False, "metrics": False, "logs": False},  # addresses hold secrets
    )
    api.state.companion = app
    with suppress(CompanionError):  # without a database, the owner's link can still restore one
        api.state.companion = app.afresh()
    public = openapi.public, deadline.router, entrance
    for router in (*(routes.router for routes in ROLES), *public, owner.router):
        api.include_router(router)
    api.mount("/static", StaticFiles(packages=[("companion.markup", "static")]))
    for kind in (CompanionError, HTTPException, RequestValidationError, Exception):
        api.add_exception_handler(kind, _refused)
    api.add_exception_handler(NoCampaign, to_home)
    api.state.document = openapi.document(api)
    return Guard(api, app.settings)


def _refused(request: Request, error: Exception) -> Response:
    status, sentence = _explained(error)
    sentence = without_commands(sentence)
    if "/api/" in request.url.path and not request.url.path.endswith("/api/"):
        return JsonResponse(Refusal(sentence), status)
    back = "./" if request.url.query and status in (400, 422) else None
    page = html("notice.html", heading="Fog on the road", sentence=sentence, back=back)
    page.status_code = status
    return page


def _explained(error: Exception) -> tuple[int, str]:
    match error:
        case Overtaken():
            return 409, str(error)
        case CompanionError():
            return 400, str(error)
        case RequestValidationError():
            fault = error.errors()[0]
            field = fault["loc"][-1] if isinstance(fault["loc"][-1], str) else "body"
            cause = fault["msg"][:1].lower() + fault["msg"][1:]
            return 422, f"`{field}` cannot be used ({cause}); change it and try again."
        case HTTPException(status_code=404, detail="Not Found"):
            return 404, "There is nothing at this address; a link's routes are listed at its api/."
        case HTTPException(status_code=405):
            return 405, "This address does not take that method; see /docs."
        case HTTPException():
            return error.status_code, error.detail
    return 500, "Something went wrong in Weather Companion; the server's output has the details."
