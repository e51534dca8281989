"""A module's routes. `site.py` puts each set behind a door, which checks the link's key.

A handler's first parameter is what its door gives. The others are fields of the path, the query
or the body, unless one named `query` or `body` takes them all as a `Fields`.
"""

from asyncio import CancelledError
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from typing import Any

import msgspec
from starlette import routing
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from companion.messages import Message
from companion.web.fields import Fields, read_fields
from companion.web.replies import Refused

Handler = Callable[..., Response]
Door = Callable[[Request, "Route"], object]

_NOT_JSON = Message('The body is not a JSON object; send one such as {"name": "value"}.')


@dataclass
class Route:
    method: str
    path: str
    handler: Handler
    reply: Any  # its shape, for the OpenAPI document

    @cached_property
    def parameters(self) -> list[Parameter]:
        return list(signature(self.handler).parameters.values())[1:]

    @cached_property
    def fields(self) -> type[Fields]:
        specs = []
        for each in self.parameters:
            if each.name in ("query", "body"):
                whole: type[Fields] = each.annotation
                return whole
            default = msgspec.NODEFAULT if each.default is each.empty else each.default
            specs.append((each.name, each.annotation, default))
        made = msgspec.defstruct(f"{self.handler.__name__} fields", specs, bases=(Fields,))
        assert issubclass(made, Fields)
        return made

    def answer(self, door: Door, request: Request, body: bytes) -> Response:
        admitted = door(request, self)
        match [each.name for each in self.parameters]:
            case ["body"]:
                return self.handler(admitted, read_fields(self.fields, _json_object(body)))
            case ["query"]:
                return self.handler(admitted, read_fields(self.fields, request.query_params))
        sent = {**request.query_params, **_json_object(body), **request.path_params}
        return self.handler(admitted, **read_fields(self.fields, sent).values())


def _json_object(body: bytes) -> dict[str, Any]:
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        return msgspec.json.decode(body.decode("utf-8-sig") or "{}", type=dict)
    raise Refused(422, _NOT_JSON)


@dataclass
class Endpoint:
    """Answers one route in a worker thread, since the use cases block."""

    route: Route
    door: Door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        is_upload = self.route.path.startswith("/api/upload/")  # read once the key is checked
        # It is no fault if the visitor leaves, or if a server that is stopping gives it up.
        with suppress(ClientDisconnect, CancelledError), ExitStack() as request.state.until_sent:
            body = b"" if is_upload else await request.body()
            response = await run_in_threadpool(self.route.answer, self.door, request, body)
            await response(scope, receive, send)


class Routes(list[Route]):
    def page(self, path: str) -> Callable[[Handler], Handler]:
        return self._adding("GET", f"/{path}", None)

    def get(self, path: str, reply: Any) -> Callable[[Handler], Handler]:
        return self._adding("GET", f"/api/{path}", reply)

    def post(self, path: str, reply: Any = None) -> Callable[[Handler], Handler]:
        return self._adding("POST", f"/api/{path}", reply)

    def _adding(self, method: str, path: str, reply: Any) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, reply))
            return handler

        return add


def behind(door: Door, link: str | None, routes: list[Route]) -> list[routing.Route]:
    start = f"/{link}/{{key}}" if link else ""
    return [
        routing.Route(start + each.path, Endpoint(each, door), methods=[each.method])
        for each in routes
    ]
