"""Who is being answered: their language, and the controls that they can be led to."""

from contextvars import ContextVar

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.language import ENGLISH, languages, speaking
from companion.markup.controls import Control
from companion.markup.sentences import Reach, nowhere

_request: ContextVar[Scope] = ContextVar("request")


class InTheirWords:
    """Words each reply for its visitor. A role's door leaves `app` and `reach` in the state."""

    def __init__(self, inner: ASGIApp) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope.setdefault("state", {})
        _request.set(scope)
        with speaking(lambda: _language(scope)):
            await self.inner(scope, receive, send)


def reach(control: Control) -> str | None:
    its_own: Reach = _request.get()["state"].get("reach", nowhere)
    return its_own(control)


def _language(scope: Scope) -> str:
    """Gives the campaign's language or, where there is no campaign, the browser's."""
    known = languages()
    asked = Headers(scope=scope).get("accept-language", "").lower().split(",")
    codes = (tag.partition(";")[0].partition("-")[0].strip() for tag in asked)
    browsers = next((code for code in codes if code in known), ENGLISH)
    app = scope["state"].get("app")
    return app.language(browsers) if app and not scope["path"].startswith("/race/") else browsers
