"""Who is let in by the owner's link, and what each of its routes is handed."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from companion.app import App, Waiting
from companion.campaign.setup.campaigns import all_campaigns
from companion.errors import CompanionError
from companion.markup.remedies import without_commands
from companion.markup.rendering import render
from companion.web.deadline import Deadline
from companion.web.guard import host_name
from companion.web.html import html
from companion.web.owner.key import opens, owner_path
from companion.web.owner.tickets import redeem
from companion.web.queries import LONGEST_TEXT
from companion.web.roles import Handler, JsonResponse

NOT_HERE = (
    "The owner's link works only on the computer that runs Weather Companion, unless its owner "
    "allows others."
)
WRONG_KEY = (
    "This link opens nothing here; it may have been renewed, so open Weather Companion again."
)

# The fields of a form. A page leaves out those that are empty.
Word = Annotated[str, Body(embed=True, max_length=LONGEST_TEXT)]
AnyWord = Annotated[str | None, Body(embed=True, max_length=LONGEST_TEXT)]
Pasted = Annotated[str | None, Body(embed=True)]
Tick = Annotated[bool, Body(embed=True)]


class OrderResult(Struct):
    """For the page that gave an order: what to say, and which page to show next."""

    said: list[str]
    go: str | None


@dataclass
class Visit:
    app: App
    notes: list[str] = field(default_factory=list)  # what a command would print as warnings

    def at(self, path: str, **query: object) -> str:
        """An address that keeps to this page's campaign, whichever is current by then."""
        values = {"campaign": self.app.campaign, **query}
        fields = urlencode({name: value for name, value in values.items() if value is not None})
        return f"{path}?{fields}" if fields else path

    def done(self, *said: str, go: str | None = None) -> JsonResponse:
        lines = list(map(without_commands, [*said, *self.notes]))
        note = {} if go else {"Companion-Note": quote(" ".join(lines))}
        return JsonResponse(OrderResult(lines, go), headers=note)

    def page(self, name: str, /, **values: object) -> Response:
        return html(f"owner/{name}.html", at=self.at, campaign=self.app.campaign, **values)

    def part(self, name: str, /, **values: object) -> JsonResponse:
        """A piece that a page fetches when it is asked for."""
        return JsonResponse({"html": render(f"owner/{name}.html", **values)})


class NoCampaign(Exception):
    """A page that is about a campaign has none, so the visitor is led to the home page."""


def _admit(
    request: Request, key: str, campaign: str | None = None, deadline: Deadline = None
) -> Visit:
    served: App = request.app.state.companion
    app = replace(served, campaign=campaign, progress=nullcontext, deadline=deadline)
    if not (_is_local(request) or _allows_others(app)):
        raise HTTPException(403, NOT_HERE)
    if not opens(app.home, key):
        raise HTTPException(404, WRONG_KEY)
    app.refuse_if_late()  # not every order here has a transaction to end with it
    with suppress(CompanionError):  # a lost database can be restored from here
        app.db = served.db
    visit = Visit(app)
    app.warn = visit.notes.append
    app.waiting = Waiting.VISIBLY if "/api/" in request.url.path else Waiting.BRIEFLY
    if campaign is None:
        with suppress(CompanionError):
            app.campaign = next((each.name for each in all_campaigns(app) if each.current), None)
    return visit


def _is_local(request: Request) -> bool:
    """A reverse proxy on this machine is a loopback client too, but its headers give it away."""
    proxied = any(
        name in ("forwarded", "via", "x-real-ip") or name.startswith("x-forwarded-")
        for name in request.headers
    )
    client = request.client.host if request.client else ""
    return not proxied and _is_loopback(client) and _is_loopback(host_name(request.headers))


def _is_loopback(name: str) -> bool:
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name == "localhost"


def _allows_others(app: App) -> bool:
    with suppress(CompanionError):  # its words name a file, and this may be a stranger
        return app.settings.owner_remote
    return False


Owner = Annotated[Visit, Depends(_admit)]


def _with_campaign(owner: Owner) -> Visit:
    with suppress(CompanionError):
        if any(each.name == owner.app.campaign for each in all_campaigns(owner.app)):
            return owner
    raise NoCampaign


InCampaign = Annotated[Visit, Depends(_with_campaign)]


def to_home(request: Request, error: Exception) -> Response:
    return RedirectResponse("./", 303)


entrance = APIRouter(include_in_schema=False)


@entrance.get("/enter/{ticket}")
def enter(request: Request, ticket: str) -> Response:
    home = request.app.state.companion.home
    if not (_is_local(request) and redeem(home, ticket)):
        raise HTTPException(404, "This link works only once; open Weather Companion again.")
    return RedirectResponse(owner_path(home), 303)


router = APIRouter(prefix="/owner/{key}", include_in_schema=False, dependencies=[Depends(_admit)])


def page(path: str) -> Callable[[Handler], Handler]:
    return router.get(f"/{path}")


def order(path: str) -> Callable[[Handler], Handler]:
    return router.post(f"/api/{path}")
