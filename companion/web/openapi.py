"""The OpenAPI document, and the pages that show it with nothing from other hosts."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from companion import __version__
from companion.app import App
from companion.messages import Message
from companion.model import Role
from companion.web.field_meanings import explain_fields
from companion.web.replies import JsonResponse, Refusal, html
from companion.web.routes import Route, Routes
from companion.web.visitor import current_request

routes, public = Routes(), Routes()

_INFO = {
    "title": "Weather Companion",
    "description": "Add `api/` and a route's name to one of the links that `companion serve` "
    "prints. Replies have the shapes that the commands print with `--json`.",
    "version": __version__,
}
_KEY = {"type": "string", "description": "The secret in the link."}


def document(only: str | None = None) -> dict[str, Any]:
    """Describes every link's routes, or only one's, with the shapes that they use."""
    by_role: Mapping[Role, list[Route]] = current_request().app.state.routes
    listed = [(role.value, f"/{role}/{{key}}", each) for role in by_role for each in by_role[role]]
    listed += [("public", "", route) for route in public]
    listed = [each for each in listed if only in (None, each[0])]
    types = [Refusal, *(kind for *_, route in listed for kind in (route.fields, route.reply))]
    found, shapes = msgspec.json.schema_components(
        types,
        ref_template="#/components/schemas/{name}",
        schema_hook=lambda message: {"type": "string"},
    )
    schemas = dict(zip(types, found, strict=True))
    paths: dict[str, dict[str, object]] = {}
    for tag, prefix, route in listed:
        path, method, name = prefix + route.path, route.method.lower(), route.handler.__name__
        operation: dict[str, Any] = {
            "tags": [tag],
            "summary": name.replace("_", " ").title(),
            "description": route.handler.__doc__,
            "operationId": re.sub(r"\W", "_", f"{name}{path}_{method}"),
            "parameters": [_parameter("key", "path", _KEY)] if prefix else [],
            "responses": _responses(route, schemas),
        }
        fields = shapes[_name_in(schemas[route.fields])]
        if method == "post":
            operation["requestBody"] = _content(schemas[route.fields])
            operation["requestBody"]["required"] = bool(fields["required"])
        else:
            operation["parameters"] += [
                _parameter(name, "query", schema) for name, schema in fields["properties"].items()
            ]
        paths.setdefault(path, {})[method] = operation
    queries = {_name_in(schemas[route.fields]) for *_, route in listed if route.method == "GET"}
    shapes = {name: shape for name, shape in shapes.items() if name not in queries}
    explain_fields(shapes)
    return {"openapi": "3.1.0", "info": _INFO, "paths": paths, "components": {"schemas": shapes}}


def _name_in(reference: dict[str, str]) -> str:
    return reference["$ref"].rpartition("/")[2]


def _parameter(name: str, where: str, schema: dict[str, Any]) -> dict[str, object]:
    described = {"description": schema["description"]} if "description" in schema else {}
    return {"name": name, "in": where, "required": where == "path", "schema": schema} | described


def _responses(route: Route, schemas: Mapping[Any, object]) -> dict[str, object]:
    if route.reply is not None:
        return {
            "200": {"description": "The result."} | _content(schemas[route.reply]),
            "4XX": {"description": "Refused, and nothing changed."} | _content(schemas[Refusal]),
        }
    content = (
        _content({}) if route.handler is openapi else _content({"type": "string"}, "text/html")
    )
    return {"200": {"description": "Successful Response"} | content}


def _content(schema: object, media_type: str = "application/json") -> dict[str, Any]:
    return {"content": {media_type: {"schema": schema}}}


@public.page("")
def home(request: Request) -> Response:
    """Says where the links come from."""
    text = Message("Every page here has its own link. Ask your GM for yours.")
    return html("notice.html", heading="Weather Companion", text=text, back=None)


@public.page("openapi.json")
def openapi(request: Request) -> JsonResponse:
    """This document."""
    return JsonResponse(document())


@public.page("docs")
def docs(request: Request) -> Response:
    """The whole API, to read."""
    return html("docs.html", document=document(), role=None)


@routes.page("api/")
def role_docs(app: App) -> Response:
    """This link's part of the API, with addresses to try."""
    role = current_request().url.path.split("/")[1]
    return html("docs.html", document=document(role), role=role)
