"""What is posted to chat and e-mail. For players it is given nothing but `Seen`."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from companion.campaign.scene import Scene
from companion.campaign.shapes import Rolled, Seen
from companion.text import counted, listed
from companion.units import Units
from companion.views import weather
from companion.views.log import dice
from companion.views.page import GAP, Line, Page, Title

MOST_CORRECTIONS = 6  # that are spelled out for one region
COMMONEST = 3


class Correction(NamedTuple):
    when: str
    was: str
    now: Seen | None  # or it has been taken back


class Earlier(NamedTuple):
    """The part of a digest that is too long ago to list."""

    first: str
    days: int
    checks: dict[str, int]  # by weather, commonest first


class Report(NamedTuple):
    """What one region has to tell."""

    region: str
    corrections: list[Correction]
    taken_back_to: str | None  # where the record now ends, if posts went beyond it
    earlier: Earlier | None
    recent: list[Seen]  # before the scene
    scene: Scene | None


def news_page(campaign: str, today: str, reports: list[Report], units: Units) -> Page:
    dates = {report.scene.now.date for report in reports if report.scene}
    date = dates.pop() if len(dates) == 1 else today
    corrected = any(report.corrections for report in reports)
    yield Title(weather.dotted(campaign, date, "Correction" * corrected))
    for report in reports:
        yield GAP
        lead = [*_corrections(report), *_earlier(report.earlier), *_days(report.recent)]
        if lead:
            yield Line("", report.region)
            yield from map(Line, lead)
        if report.scene:
            first, *rest = _scene(report.scene, date, units)
            yield first._replace(label=None) if lead else first
            yield from rest


def trial_page(campaign: str, scenes: list[Scene], units: Units) -> Page:
    yield Title(weather.dotted(campaign, "Test post"))
    yield Line("Weather Companion can post here. This is the weather now.")
    for scene in scenes:
        yield GAP
        yield from _scene(scene, "", units)


def _scene(scene: Scene, date_in_title: str, units: Units) -> Iterator[Line]:
    check = scene.now
    when = weather.dotted(check.date * (check.date != date_in_title), weather.time_of_day(check))
    yield from weather.scene_lines(scene, units, when)
    if isinstance(check, Rolled) and (rolled := dice(check)):
        yield Line(f"Dice: {rolled}")


def _corrections(report: Report) -> Iterator[str]:
    """They never say why, so that a pin reads like a reroll."""
    corrections = report.corrections
    changed = [(when, was, now) for when, was, now in corrections if now]
    if unlisted := changed[:-MOST_CORRECTIONS]:
        yield f"The weather has changed from {unlisted[0][0]} on. The latest changes:"
    for when, was, now in changed[-MOST_CORRECTIONS:]:
        if was == weather.name(now):
            yield f"The weather for {when} is still {was}, but its details have changed."
        else:
            yield f"The weather for {when} is {weather.name(now)}, not {was}."
    match [correction for correction in corrections if not correction.now]:
        case [only]:
            yield f"The weather for {only.when} ({only.was}) is taken back."
        case [_, *_] if report.taken_back_to:
            yield f"The weather after {report.taken_back_to} is taken back."
        case [first, *_, last]:
            yield f"The weather from {first.when} to {last.when} is taken back."


def _earlier(earlier: Earlier | None) -> Iterator[str]:
    if earlier:
        names = listed(list(earlier.checks)[:COMMONEST])
        mostly = "most often " * (len(earlier.checks) > COMMONEST)
        yield f"{counted(earlier.days, 'day')} from {earlier.first}: {mostly}{names}"


def _days(checks: list[Seen]) -> Iterator[str]:
    for _, of_day in groupby(checks, lambda check: check.day):
        day = list(of_day)
        parts = (f"{check.period} {weather.name(check)}".removeprefix("daily ") for check in day)
        yield f"{day[0].date}: {', '.join(parts)}"
