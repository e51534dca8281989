"""What is posted to chat and e-mail. For players it is given nothing but `PlayerCheck`."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from companion.campaign.reports.checks import GmCheck, PlayerCheck
from companion.campaign.reports.scene import Scene
from companion.figures import labelled
from companion.messages import Message, _, _n
from companion.page import GAP, Line, Page, Title
from companion.text import dotted, listed
from companion.units import Units
from companion.views import weather
from companion.views.log import dice

MOST_CORRECTIONS = 6  # that are spelled out for one region
COMMONEST = 3
LONGEST_RULE_NAME = 40


class Correction(NamedTuple):
    when: Message
    was: str  # empty if the target may never have heard it
    now: PlayerCheck | None  # or it has been taken back


class Earlier(NamedTuple):
    """The part of a digest that is too long ago to list."""

    first: str
    days: int
    checks: dict[str, int]  # by weather, commonest first


class RegionNews(NamedTuple):
    """What one region has to tell."""

    region: str
    corrections: list[Correction]
    taken_back_to: Message | None  # where the record now ends, if posts went beyond it
    earlier: Earlier | None
    recent: list[PlayerCheck]  # before the scene
    scene: Scene | None
    explained: Collection[str]  # lasting sentences that the target has had, so a name will do


def lasting_sentences(scene: Scene) -> list[str]:
    """The rules and after-effects, which can stay the same for many posts."""
    return [*scene.rules, *(each.effect for each in scene.lingering if each.effect)]


def news_sections(campaign: str, today: str, reports: list[RegionNews], units: Units) -> list[Page]:
    """Gives a section for each report, the first with the post's title."""
    dates = {report.scene.date for report in reports if report.scene}
    date = dates.pop() if len(dates) == 1 else today
    corrected = any(report.corrections for report in reports)
    title = Title(dotted(campaign, date, _("Correction") if corrected else ""))
    first, *rest = (_region_news(report, date, units) for report in reports)
    return [[title, *first], *rest]


def _region_news(report: RegionNews, date_in_title: str, units: Units) -> Page:
    yield GAP
    lead = [*_corrections(report), *_earlier(report.earlier), *_days(report.recent)]
    if lead:
        yield Line("", report.region)
        yield from map(Line, lead)
    if report.scene:
        first, *rest = _scene(_shortened(report.scene, report.explained), date_in_title, units)
        yield replace(first, label=None) if lead else first
        yield from rest


def trial_page(campaign: str, scenes: Sequence[Scene], units: Units) -> Page:
    yield Title(dotted(campaign, _("Test post")))
    yield Line(_("Weather Companion can post here."))
    for scene in scenes:
        yield GAP
        yield from _scene(scene, "", units)


def _shortened(scene: Scene, explained: Collection[str]) -> Scene:
    rules = [rule for rule in scene.rules if rule not in explained]
    if names := [_rule_name(rule) for rule in scene.rules if rule in explained]:
        rules.append(_("Rules as before: {dotted}", dotted=dotted(*names)))
    lingering = [
        replace(each, effect="") if each.effect in explained else each for each in scene.lingering
    ]
    return replace(scene, rules=tuple(rules), lingering=lingering)


def _rule_name(rule: str) -> str:
    """What stands before its colon, or else its first words."""
    name = re.split(r"\s?: |：", rule)[0].rstrip(".。")
    if len(name) <= LONGEST_RULE_NAME:
        return name
    return textwrap.wrap(name, LONGEST_RULE_NAME)[0].rstrip(",;.") + "…"


def _scene(scene: Scene, date_in_title: str, units: Units) -> Iterator[Line]:
    date = "" if scene.date == date_in_title else scene.date
    yield from weather.scene_lines(scene, units, dotted(date, weather.time_of_day(scene)))
    if isinstance(scene, GmCheck) and (rolled := dice(scene)):
        yield Line(_("Dice: {rolled}", rolled=rolled))


def _corrections(report: RegionNews) -> Iterator[str]:
    """Yields the corrections, which never say why, so that a pin reads like a reroll."""
    corrections = report.corrections
    changed = [(when, was, now) for when, was, now in corrections if now]
    if unlisted := changed[:-MOST_CORRECTIONS]:
        yield _(
            # Translators: here and below, {unlisted}, {when} and the like are 'dusk on 2 June'. If
            # your language has cases, put them in brackets or after a colon.
            "The weather has changed from {unlisted} on. The latest changes:",
            unlisted=unlisted[0][0],
        )
    for when, was, now in changed[-MOST_CORRECTIONS:]:
        if not was:
            # Translators: {name} and {was} are names of weathers, in the nominative. {when} is
            # 'dusk on 2 June'.
            yield _("The weather for {when} is {name}.", when=when, name=weather.name(now))
        elif was == weather.name(now):
            yield _(
                "The weather for {when} is still {was}, but its details have changed.",
                when=when,
                was=was,
            )
        else:
            yield _(
                "The weather for {when} is {name}, not {was}.",
                when=when,
                name=weather.name(now),
                was=was,
            )
    match [correction for correction in corrections if not correction.now]:
        case [only] if not only.was:
            # Translators: 'taken back' means that the GM has undone it, and it no longer counts.
            yield _("The weather for {when} is taken back.", when=only.when)
        case [only]:
            yield _("The weather for {when} ({was}) is taken back.", when=only.when, was=only.was)
        case [_, *_] if report.taken_back_to:
            yield _(
                "The weather after {taken_back_to} is taken back.",
                taken_back_to=report.taken_back_to,
            )
        case [first, *_, last]:
            yield _(
                "The weather from {when} to {last_when} is taken back.",
                when=first.when,
                last_when=last.when,
            )


def _earlier(earlier: Earlier | None) -> Iterator[str]:
    if earlier is None:
        return
    days = _n("{count} day", "{count} days", earlier.days)
    names = listed(list(earlier.checks)[:COMMONEST])
    if len(earlier.checks) > COMMONEST:
        yield _(
            "{days} from {first}: most often {names}", days=days, first=earlier.first, names=names
        )
    else:
        yield _("{days} from {first}: {names}", days=days, first=earlier.first, names=names)


def _days(checks: list[PlayerCheck]) -> Iterator[str]:
    for date, of_day in groupby(checks, lambda check: check.date):
        yield labelled(date, weather.in_turn(of_day))
