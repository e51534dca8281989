"""Parties and their journeys, for the GM's link and the owner's."""

from companion.app import App
from companion.campaign.edits import parties
from companion.campaign.edits.parties import PartyInfo, RemovedParty
from companion.messages import Message
from companion.web import request_bodies as bodies
from companion.web.orders import Orders, done
from companion.web.replies import JsonResponse

routes = Orders()


@routes.get("parties", list[PartyInfo])
def all_parties(app: App) -> JsonResponse:
    """Where each party is, the current one first."""
    return JsonResponse(parties.all_parties(app))


@routes.post("parties", PartyInfo)
def add(app: App, body: bodies.NewPartyBody) -> JsonResponse:
    """Add a party at the present, and make it current."""
    party = parties.add(app, body.name, body.region)
    said = Message("{party} sets out from {region}.", party=party.name, region=party.region)
    return done(app, party, said)


@routes.post("parties/use", PartyInfo)
def use(app: App, body: bodies.PartyBody) -> JsonResponse:
    """Bring a party to the table."""
    return done(app, parties.use(app, body.name))


@routes.post("parties/go", PartyInfo)
def go(app: App, body: bodies.JourneyBody) -> JsonResponse:
    """Move the party to a region. No time passes."""
    return done(app, parties.go(app, body.region))


@routes.post("parties/rename", PartyInfo)
def rename(app: App, body: bodies.RenamePartyBody) -> JsonResponse:
    """Give a party a new name."""
    return done(app, parties.rename(app, body.name, body.new_name), Message("Renamed."))


@routes.post("parties/remove", RemovedParty)
def remove(app: App, body: bodies.RemovePartyBody) -> JsonResponse:
    """Remove a party and its journey. Earlier actions can then not be undone."""
    party = parties.remove(app, body.name, body.reveal)
    return done(app, party, Message("Removed {name}.", name=party.removed))
