"""The OpenAPI document, and the pages that show it with nothing from other hosts."""

from typing import Any

import msgspec
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from companion.web.doors import DOORS, Door, Json
from companion.web.html import html
from companion.web.replies import Refusal

public = APIRouter(tags=["public"])


def document(site: FastAPI) -> dict[str, Any]:
    """FastAPI describes the requests. The replies are msgspec's, so it describes those."""
    described = site.openapi()
    replies = {route: shape for door in DOORS for route, shape in door.replies.items()}
    (refusal, *schemas), components = msgspec.json.schema_components(
        [Refusal, *replies.values()], ref_template="#/components/schemas/{name}"
    )
    named = described["components"]["schemas"]
    del named["HTTPValidationError"], named["ValidationError"]  # every error is a Refusal
    named.update(components)
    for path in described["paths"].values():
        for operation in path.values():
            operation["responses"].pop("422", None)
    for (path, method), schema in zip(replies, schemas, strict=True):
        described["paths"][path][method]["responses"] = {
            "200": _reply("The result.", schema),
            "4XX": _reply("Refused, and nothing changed.", refusal),
        }
    return described


def _reply(description: str, schema: object) -> dict[str, object]:
    return {"description": description, "content": {Json.media_type: {"schema": schema}}}


@public.get("/openapi.json")
def openapi(request: Request) -> Json:
    """This document."""
    return Json(request.app.state.document)


@public.get("/docs", response_class=HTMLResponse)
def docs(request: Request) -> Response:
    """The whole API, to read."""
    return html("docs.html", document=request.app.state.document, role=None)


def _add_docs(door: Door) -> None:
    @door.page("api/")
    def docs(request: Request) -> Response:
        """This link's part of the API, with addresses to try."""
        return html("docs.html", document=request.app.state.document, role=door.role)


for _door in DOORS:
    _add_docs(_door)
