"""A module's routes. `site.py` puts each set behind the roles that may use it."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from companion.app import App

Handler = Callable[..., Response]
Method = Literal["get", "post"]


class Routes:
    def __init__(self) -> None:
        self.router = APIRouter()
        self.replies: dict[tuple[str, Method], Any] = {}  # their shapes, for the OpenAPI document

    def page(self, path: str) -> Callable[[Handler], Handler]:
        return self.router.get(f"/{path}", response_class=HTMLResponse)

    def get(self, path: str, reply: Any) -> Callable[[Handler], Handler]:
        self.replies[f"/api/{path}", "get"] = reply
        return self.router.get(f"/api/{path}")

    def post(self, path: str, reply: Any = None) -> Callable[[Handler], Handler]:
        self.replies[f"/api/{path}", "post"] = reply
        return self.router.post(f"/api/{path}")


async def _admitted(request: Request) -> App:
    """Gives the App that a role's key has opened. Without a key there is none."""
    app: App = request.state.app
    return app


Admitted = Annotated[App, Depends(_admitted)]
