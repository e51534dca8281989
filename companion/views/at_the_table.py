"""The weather's turn in combat, and tavern talk."""

from companion.campaign.reports.combat import Phase
from companion.campaign.reports.rumours import Rumours
from companion.messages import _
from companion.page import GAP, Line, Page, Title
from companion.text import dotted


def phase_page(phase: Phase) -> Page:
    yield Title(
        dotted(
            phase.region,
            phase.weather,
            _("round {round}", round=phase.round) if phase.round else "",
        )
    )
    yield Line(phase.action)
    if phase.effects:
        yield Line(dotted(*phase.effects), style="cyan")
    yield from (Line(rule, style="cyan") for rule in phase.rules)


def rumours_page(talk: Rumours) -> Page:
    yield Title(dotted(talk.region, talk.season, _("weather talk")))
    for label, ideas in (_("Rumour"), talk.rumours), (_("Spell idea"), talk.spells):
        for idea in ideas:
            yield GAP
            about = "" if idea.text == idea.weather else f" ({idea.weather})"
            yield Line(idea.text + about, label)
