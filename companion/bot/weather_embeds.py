"""The weather as players see it in Discord. It is given nothing but the players' shapes."""

from itertools import groupby

from discord import Embed

from companion.bot.embeds import LONGEST_MESSAGE, embed, size
from companion.campaign.reports.briefing import PlayersBriefing
from companion.campaign.reports.checks import PlayerCheck
from companion.campaign.reports.scene import PlayerScene
from companion.messages import _
from companion.page import Line, Page, Title
from companion.rules import ROWS
from companion.text import capitalised, dotted
from companion.units import Units
from companion.views import weather
from companion.views.briefing import HELD
from companion.views.facts import AIR, HEADLINE, by_label, facts, temperature

MOST_IN_FULL = 3  # regions; with more, all but the first get a line each
_WEIRD = 0x9B59D0
# From the coldest or wettest row to the hottest or driest.
_COLOURS = dict(
    zip(
        ROWS,
        (0x34508C, 0x3F6FB5, 0x5B93C9, 0x7FB3C8, 0x9CC39A, 0xE3C65C, 0xE89B45, 0xD9653B),
        strict=True,
    )
)


def current_embeds(briefing: PlayersBriefing, units: Units) -> list[Embed]:
    """Shows the weather in one message, which can then be pinned and edited."""
    first, *others = briefing.regions
    if len(briefing.regions) <= MOST_IN_FULL:
        in_full = [_scene(briefing, scene, units, LONGEST_MESSAGE) for scene in briefing.regions]
        if sum(map(size, in_full)) <= LONGEST_MESSAGE:
            return in_full
    lead = _scene(briefing, first, units, LONGEST_MESSAGE // 2)
    lines = [Line(weather.one_line([scene], units), scene.region) for scene in others]
    more = _("For the whole of one, give /weather its region.")
    return [lead, embed(_("Elsewhere"), lines, footer=more, room=LONGEST_MESSAGE - size(lead))]


def past_embed(campaign: str, scene: PlayerScene, units: Units) -> Embed:
    """Shows a past check, briefly enough that a day's three fit in one message."""
    author = dotted(campaign, scene.region, scene.date, weather.time_of_day(scene))
    return _described(scene, units, author, "", LONGEST_MESSAGE // 3)


def history_page(checks: list[PlayerCheck], units: Units) -> Page:
    yield Title(
        _(
            "{region} · {date} to {checks_date}",
            region=checks[0].region,
            date=checks[0].date,
            checks_date=checks[-1].date,
        )
    )
    for date, its in groupby(checks, lambda check: check.date):
        day = list(its)
        measured = [check for check in day if check.temperature_c is not None]
        warmest = max(measured, key=lambda check: check.temperature_c or 0, default=None)
        high = _("up to {temperature}", temperature=temperature(warmest, units)) if warmest else ""
        yield Line(dotted(weather.in_turn(day), high), date)


def _scene(briefing: PlayersBriefing, scene: PlayerScene, units: Units, room: int) -> Embed:
    today = briefing.today
    when = weather.time_today(scene, today)
    author = dotted(briefing.campaign, scene.region, today.date, when)
    of_the_day = capitalised(today.season), weather.heavens(today)  # in the first region
    footer = dotted(
        HELD if briefing.held else "", *(of_the_day if scene is briefing.regions[0] else ())
    )
    return _described(scene, units, author, footer, room)


def _described(scene: PlayerScene, units: Units, author: str, footer: str, room: int) -> Embed:
    found = facts(scene, units)
    side_by_side = by_label(found, *HEADLINE, *AIR, "sun")
    return embed(
        weather.name(scene),
        [Line(scene.text)],
        facts=[(label, dotted(*texts)) for label, texts in side_by_side.items()],
        lists=by_label(found, "ground", "night", "effect", "lingering", "rule").items(),
        author=author,
        footer=footer,
        colour=_WEIRD if scene.weird else _COLOURS[scene.row],
        room=room,
    )
