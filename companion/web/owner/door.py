"""Who is let in by the owner's link, and what each of its routes is handed."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from urllib.parse import urlencode

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from companion.app import App, Waiting
from companion.campaign.setup.campaigns import all_campaigns
from companion.campaign.setup.tags import names_by_tag
from companion.errors import CompanionError
from companion.markup.controls import Control
from companion.markup.rendering import render
from companion.markup.sentences import as_html, as_words
from companion.messages import Message, Text
from companion.remedy import Remedy
from companion.web.deadline import deadline_of
from companion.web.guard import host_name
from companion.web.owner.key import opens, owner_path
from companion.web.owner.tickets import redeem
from companion.web.replies import JsonResponse, Refused, html, with_notes
from companion.web.routes import Route, Routes
from companion.web.visitor import reach

NOT_HERE = Message(
    "The owner's link works only on the computer that runs Weather Companion, unless its owner "
    "allows others."
)
WRONG_KEY = Message(
    "This link opens nothing here; it may have been renewed, so open Weather Companion again."
)
GONE = Message(
    "This page's campaign has been deleted, or replaced by a restore. Choose another under "
    "{campaigns}.",
    campaigns=Remedy.CHOOSE_CAMPAIGN,
)


class OrderResult(Struct):
    """What the page that gave an order is to say, and which page it is to show next."""

    said: list[str]
    html: list[str]  # the same, with links to any remedies
    go: str | None


@dataclass
class Visit:
    app: App
    request: Request
    tags: dict[str | None, str] = field(default_factory=dict)  # by the campaign's name

    def at(self, path: str, /, **query: object) -> str:
        """Gives an address that keeps to this page's campaign, whatever it is called by then."""
        values = {"campaign": self.app.campaign, "tag": self._tag(), **query}
        fields = urlencode({name: value for name, value in values.items() if value is not None})
        return f"{path}?{fields}" if fields else path

    def _tag(self) -> str | None:
        if self.app.campaign and self.app.campaign not in self.tags:  # it may be new, or renamed
            with suppress(CompanionError):
                self.tags = {name: tag for tag, name in names_by_tag(self.app).items()}
        return self.tags.get(self.app.campaign)

    def need_campaign(self) -> None:
        with suppress(CompanionError):
            if any(each.name == self.app.campaign for each in all_campaigns(self.app)):
                return
        raise NoCampaign

    def done(self, *said: Text, go: str | None = None) -> JsonResponse:
        lines = [*said, *self.app.notices]
        linked = [str(as_html(line, reach)) for line in lines]
        return with_notes(OrderResult(list(map(as_words, lines)), linked, go), [] if go else lines)

    def page(self, name: str, /, **values: object) -> Response:
        values |= {"at": self.at, "campaign": self.app.campaign}
        asked = self.request.query_params.items()
        query = {field: value for field, value in asked if field not in ("campaign", "tag")}
        return html(f"owner/{name}.html", address=self.at("", **query), **values)

    def part(self, name: str, /, **values: object) -> JsonResponse:
        """Draws a piece that a page fetches when it is asked for."""
        return JsonResponse({"html": render(f"owner/{name}.html", reach=reach, **values)})


class NoCampaign(Exception):
    """A page that is about a campaign has none, so the visitor is led to the home page."""


def admit(request: Request, route: Route) -> Visit:
    served: App = request.app.state.companion
    key, asked = request.path_params["key"], request.query_params
    campaign, tag = asked.get("campaign"), asked.get("tag")
    app = replace(served, campaign=campaign, progress=nullcontext, deadline=deadline_of(request))
    if not (_is_local(request) or _allows_others(app)):
        raise Refused(403, NOT_HERE)
    if not opens(app.home, key):
        raise Refused(404, WRONG_KEY)
    app.refuse_if_late()  # not every order here has a transaction to end with it
    with suppress(CompanionError):  # a lost database can be restored from here
        app.db = served.db
    visit = Visit(app, request)

    def its_reach(control: Control) -> str | None:
        if control.page:
            return f"/owner/{key}/{visit.at(control.page)}"
        return f"/owner/{key}/{visit.at('screen')}#{control.screen}" if control.screen else None

    app.waiting = Waiting.VISIBLY if "/api/" in request.url.path else Waiting.BRIEFLY
    request.state.app, request.state.reach = app, its_reach
    with suppress(CompanionError):
        if tag:
            app.campaign = names_by_tag(app).get(tag)
            if app.campaign is None:
                raise Refused(410, GONE)
        elif campaign is None:
            app.campaign = next((each.name for each in all_campaigns(app) if each.current), None)
    return visit


def admit_as_gm(request: Request, route: Route) -> App:
    """Lets the owner in to a route that the GM's link has too."""
    return admit(request, route).app


def _is_local(request: Request) -> bool:
    """Says whether the visitor is on this machine. A reverse proxy's headers give it away."""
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


def to_home(request: Request, error: Exception) -> Response:
    return RedirectResponse("./", 303)


entrance = Routes()


@entrance.page("enter/{ticket}")
def enter(request: Request, ticket: str) -> Response:
    home = request.app.state.companion.home
    if not (_is_local(request) and redeem(home, ticket)):
        raise Refused(404, Message("This link works only once; open Weather Companion again."))
    return RedirectResponse(owner_path(home), 303)
