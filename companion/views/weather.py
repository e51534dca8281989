"""The phrases in which every page speaks of in-game weather."""

from collections.abc import Iterable, Iterator

import msgspec

from companion.campaign.almanac import DayPage
from companion.campaign.scene import Lingering, Scene
from companion.campaign.shapes import Rolled, Seen
from companion.rules.check import ROWS
from companion.store.record import Lack
from companion.text import counted
from companion.units import Units
from companion.views.page import GAP, Line, Page, Title

_HEIGHTS = "▁▂▃▄▅▆▇█"
_TIMES = {"start": "At the start", "daily": "All day"}


def name(check: Seen) -> str:
    return f"{check.weather} (weird)" if check.weird else check.weather


def conditions(check: Seen, units: Units) -> str:
    """'24 °C, still air'."""
    degrees = "" if check.temperature_c is None else units.temperature(check.temperature_c)
    return ", ".join(filter(None, [degrees, check.wind]))


def time_of_day(check: Seen) -> str:
    return _TIMES.get(check.period, check.period.capitalize())


def headline(check: Seen, units: Units, when: str | None = None) -> str:
    shouted = check.weather.upper() + " (weird)" * check.weird
    return dotted(time_of_day(check) if when is None else when, shouted, conditions(check, units))


def effects(check: Seen) -> str:
    return dotted(*check.effects)


def air(check: Seen) -> str:
    """What is falling, and how far one can see."""
    falling = "Dry" if check.precipitation == "none" else check.precipitation.capitalize()
    return dotted(falling, check.visibility and f"visibility: {check.visibility}")


def still_in_effect(lingering: list[Lingering], in_full: bool = False) -> str:
    def one(each: Lingering) -> str:
        left = counted(each.days_left, "more day") if each.days_left else "ends today"
        effect = f": {each.effect.rstrip('.')}" if in_full and each.effect else ""
        return f"{each.name} ({left}){effect}"

    return "Still in effect: " + "; ".join(map(one, lingering)) if lingering else ""


def caveat(check: Seen) -> str:
    """What the GM should know about how far to trust a check."""
    if not isinstance(check, Rolled):
        return ""
    if check.provisional:
        return "Provisional while real weather is out of reach; --offline rolls it now."
    if check.lack is Lack.NO_DATA and check.source == "none":
        return "Rolled without real weather."
    return ""


def scene_lines(
    scene: Scene, units: Units, when: str | None = None, *, brief: bool = False
) -> Iterator[Line]:
    """With `brief`, the air is left out and after-effects are only named."""
    check = scene.now
    yield Line(headline(check, units, when), check.region, "magenta" if check.weird else "bold")
    details = [
        (check.text, ""),
        (effects(check), "cyan"),
        ("" if brief else air(check), "cyan"),
        (still_in_effect(scene.lingering, not brief), "yellow"),
        (caveat(check), "dim"),
    ]
    yield from (Line(text, style=style, indent=2) for text, style in details if text)


def now_page(scenes: list[Scene], units: Units) -> Page:
    yield Title(scenes[0].now.date)
    for number, scene in enumerate(scenes):
        if number:
            yield GAP
        yield from scene_lines(scene, units)


def one_line(scenes: list[Scene], units: Units) -> str:
    def part(check: Seen) -> str:
        region = f"{check.region}: " if len(scenes) > 1 else ""
        provisional = " (provisional)" * (isinstance(check, Rolled) and check.provisional)
        return (
            region + ", ".join(filter(None, [name(check), conditions(check, units)])) + provisional
        )

    return " | ".join(part(scene.now) for scene in scenes)


def scene_json(scene: Scene) -> dict[str, object]:
    return msgspec.structs.asdict(scene.now) | {"lingering": scene.lingering}


def heavens(page: DayPage) -> str:
    """The day's moons and the festivals to come."""

    def when(days: int) -> str:
        return {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")

    moons = [f"{moon.name}: {moon.phase}" for moon in page.moons]
    return dotted(*moons, *(f"{each.name} {when(each.in_days)}" for each in page.festivals))


def sparkline(rows: Iterable[float]) -> str:
    return "".join(_HEIGHTS[round(row) - ROWS[0]] for row in rows)


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
