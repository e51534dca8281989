"""The phrases in which every page speaks of in-game weather."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

from companion.campaign.reports.checks import GmCheck, PlayerCheck
from companion.campaign.reports.day import CalendarDay, MoonToday
from companion.campaign.reports.scene import GmScene, PlayerScene, Scene
from companion.figures import commas, labelled, time_text
from companion.messages import Message, _, _n
from companion.model import Lack
from companion.page import GAP, Line, Page, Title
from companion.phrases import TIME_HEADING, TIME_OF_DAY, moon_phase
from companion.remedy import Remedy
from companion.rules import ROWS
from companion.text import dotted
from companion.units import Units
from companion.views.facts import AIR, HOURS, Fact, conditions, facts, in_a_line, of_kind

if TYPE_CHECKING:
    from companion.campaign.reports.month import MoonOnDay

_HEIGHTS = "▁▂▃▄▅▆▇█"


class Named(Protocol):
    @property
    def weather(self) -> str: ...
    @property
    def weird(self) -> bool: ...


def name(check: Named) -> str:
    return marked(check.weather, check.weird)


def marked(weather: str, weird: bool) -> str:
    return _("{weather} (weird)", weather=weather) if weird else weather


def in_turn(checks: Iterable[PlayerCheck]) -> str:
    """Lists a day's weather, as in 'midday Fog, dusk Rain'. A day's only check needs no time."""
    return commas(
        name(check)
        if check.period == "daily"
        # Translators: a time of day and its weather, in a list: "midday Fog". You may add a colon.
        else _("{time} {weather}", time=TIME_OF_DAY[check.period], weather=name(check))
        for check in checks
    )


def time_of_day(check: PlayerCheck) -> str:
    return _asked_time(check) or str(TIME_HEADING[check.period])


def time_today(check: PlayerCheck, today: CalendarDay) -> str:
    """Gives a check's time of day, unless the date has turned since it was made."""
    if check.day < today.day:
        return _asked_time(check) or _("Before dawn")
    return time_of_day(check)


def headline(check: PlayerCheck, found: list[Fact], when: str) -> str:
    return dotted(when, marked(check.weather.upper(), check.weird), conditions(found))


def caveat(check: PlayerCheck) -> Message | None:
    """Says how far the GM can trust a check."""
    if not isinstance(check, GmCheck):
        return None
    if check.provisional:
        return Message(
            "Provisional while real weather is out of reach; {roll} rolls it now.",
            roll=Remedy.ROLL_WAITING,
        )
    if check.lack is Lack.NO_DATA and check.source == "none":
        return Message("Rolled without real weather.")
    return None


def scene_lines(
    check: Scene, units: Units, when: str | None = None, *, brief: bool = False
) -> Iterator[Line]:
    """Lays a scene out. With `brief`, the air is left out on land, and after-effects only named."""
    found = facts(check, units, brief=brief)
    yield scene_line(check, found, when)
    details = [
        (check.text, ""),
        (in_a_line(found, "effect"), "cyan"),
        ("" if brief and check.sea_state is None else in_a_line(found, *AIR), "cyan"),
        *((rule.text, "cyan") for rule in of_kind(found, "rule")),
        (in_a_line(found, "ground"), "yellow"),
        (in_a_line(found, "lingering"), "yellow"),
        (in_a_line(found, *HOURS), "dim"),
        (in_a_line(found, "gm_notes"), "green"),
    ]
    yield from (Line(text, style=style, indent=2) for text, style in details if text)
    if doubt := caveat(check):
        yield Line(doubt, style="dim", indent=2)


def now_page(scenes: Sequence[Scene], units: Units) -> Page:
    yield Title(scenes[0].date)
    for number, scene in enumerate(scenes):
        if number:
            yield GAP
        yield from scene_lines(scene, units)


def scene_line(check: PlayerCheck, found: list[Fact], when: str | None = None) -> Line:
    """Gives a check's headline beside its region's name."""
    title = headline(check, found, time_of_day(check) if when is None else when)
    return Line(title, check.region, "magenta" if check.weird else "bold")


def one_line(scenes: Sequence[Scene], units: Units) -> str:
    def part(check: Scene) -> str:
        text = commas([name(check), conditions(facts(check, units))])
        if isinstance(check, GmCheck) and check.provisional:
            text = _("{weather} (provisional)", weather=text)
        return labelled(check.region, text) if len(scenes) > 1 else text

    return " | ".join(map(part, scenes))


def season_day(day: CalendarDay) -> str:
    return _("{season}, day {number}", season=day.season, number=day.day_of_season)


def moon(its: "MoonToday | MoonOnDay") -> str:
    return labelled(its.name, moon_phase(its.phase))


def heavens(day: CalendarDay) -> str:
    """Lists the day's moons and the festivals to come."""
    return dotted(
        *map(moon, day.moons), *(_festival(each.name, each.in_days) for each in day.festivals)
    )


def sparkline(rows: Iterable[float]) -> str:
    return "".join(_HEIGHTS[round(row) - ROWS[0]] for row in rows)


def _asked_time(check: PlayerCheck) -> str:
    if isinstance(check, PlayerScene | GmScene) and check.time_asked:
        return time_text(check.time)
    return ""


def _festival(name: str, days: int) -> str:
    if days == 0:
        return _("{festival} today", festival=name)
    if days == 1:
        return _("{festival} tomorrow", festival=name)
    return _n("{festival} in {count} day", "{festival} in {count} days", days, festival=name)
