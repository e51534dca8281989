"""Where each party is."""

from companion.campaign.edits.parties import PartyInfo
from companion.messages import Message, _
from companion.page import Grid, Line, Page
from companion.phrases import time_on_date


def parties_page(parties: list[PartyInfo]) -> Page:
    if not parties:
        yield Line(_("There are no parties yet; add one with `companion party add NAME`."))
        return
    rows = [
        ("*" if each.current else "", each.name or "", each.region, when(each)) for each in parties
    ]
    yield Grid(("", _("Party"), _("Region"), _("Has reached")), rows)


def whereabouts(party: PartyInfo) -> str:
    if party.name is None:
        return _("The party is in {region}, at {when}.", region=party.region, when=when(party))
    return _(
        "{party}: in {region}, at {when}.", party=party.name, region=party.region, when=when(party)
    )


def when(party: PartyInfo) -> Message:
    return time_on_date(party.period, party.date)
