"""Who is being answered: their language, and the controls that they can be led to."""

from contextvars import ContextVar

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.app import App
from companion.language import ENGLISH, speaking
from companion.languages.catalogue import Catalogue
from companion.languages.names import known_language, language_names
from companion.markup.controls import Control
from companion.markup.sentences import Reach, nowhere

_request: ContextVar[Request] = ContextVar("request")
current_request = _request.get


class InTheirWords:
    """Words each reply for its visitor. A role's door leaves `app` and `reach` in the state."""

    def __init__(self, inner: ASGIApp) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        request.state.app, request.state.reach = None, nowhere
        _request.set(request)
        with speaking(lambda: _catalogue(request)):
            await self.inner(scope, receive, send)


def reach(control: Control) -> str | None:
    its_own: Reach = current_request().state.reach
    return its_own(control)


def browsers_language() -> str:
    """Gives the first language that the browser asks for and that there is a catalogue for."""
    request = current_request()
    known = language_names(request.state.app and request.state.app.home.languages)
    asked = request.headers.get("accept-language", "").split(",")[:20]
    codes = (known_language(tag.partition(";")[0], known) for tag in asked)
    return next(filter(None, codes), ENGLISH)


def _catalogue(request: Request) -> Catalogue | str:
    """Gives the campaign's language or, where there is no campaign, the browser's."""
    app: App | None = request.state.app
    if app is None:
        return browsers_language()
    campaigns = "" if request.url.path.startswith("/race/") else app.language(otherwise="")
    return app.catalogue(campaigns or browsers_language())
