"""The phrases in which every page speaks of in-game weather."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from companion.campaign.reports.checks import GmCheck, PlayerCheck
from companion.campaign.reports.day import CalendarDay
from companion.campaign.reports.scene import Lingering, Scene
from companion.model import Lack
from companion.page import GAP, Line, Page, Title
from companion.phrases import TIME_HEADING, TIME_OF_DAY
from companion.rules import ROWS
from companion.tables.grades import SEAS, wind_speed
from companion.text import counted
from companion.units import Units

_HEIGHTS = "▁▂▃▄▅▆▇█"


class Named(Protocol):
    @property
    def weather(self) -> str: ...
    @property
    def weird(self) -> bool: ...


def name(check: Named) -> str:
    return f"{check.weather} (weird)" if check.weird else check.weather


def in_turn(checks: Iterable[PlayerCheck]) -> str:
    """'midday Fog, dusk Rain'. A day's only check needs no time."""
    return ", ".join(
        name(check) if check.period == "daily" else f"{TIME_OF_DAY[check.period]} {name(check)}"
        for check in checks
    )


def temperature(check: PlayerCheck, units: Units) -> str:
    if check.temperature_c is None:
        return ""
    return units.temperature(check.temperature_c, check.temperature_f)


def conditions(check: PlayerCheck, units: Units) -> str:
    """'24 °C, still air'."""
    wind = check.wind or graded_wind(check.wind_force, check.wind_direction, units)
    return _with_commas(temperature(check, units), wind)


def graded_wind(force: int | None, direction: str, units: Units) -> str:
    """'wind NW force 7 (56 km/h)'."""
    if force == 0:
        return "no wind"
    strength = "" if force is None else f"force {force} ({units.speed(wind_speed(force))})"
    graded = (", " if direction == "variable" else " ").join(filter(None, [direction, strength]))
    return graded and f"wind {graded}"


def falling(precipitation: str, strength: str) -> str:
    """'rain (heavy)'. The table's words are left as they are."""
    if not strength or strength in precipitation:
        return precipitation
    return f"{precipitation or 'precipitation'} ({strength})"


def sight(words: str, metres: float | None, units: Units) -> str:
    if metres is None:
        return words
    return f"{words} ({units.distance(metres)})" if words else units.distance(metres)


def sea(state: int | None, units: Units) -> str:
    if state is None:
        return ""
    called, waves = list(SEAS.items())[state]
    return f"sea: {called}, waves to {units.distance(waves)}" if waves else f"sea: {called}"


def time_of_day(check: PlayerCheck) -> str:
    return TIME_HEADING[check.period]


def headline(check: PlayerCheck, units: Units, when: str | None = None) -> str:
    shouted = f"{check.weather.upper()} (weird)" if check.weird else check.weather.upper()
    return dotted(time_of_day(check) if when is None else when, shouted, conditions(check, units))


def effects(check: PlayerCheck) -> str:
    """With the rules of the game, for a page that gives them one line."""
    return dotted(*check.effects, *check.rules)


def air(check: PlayerCheck, units: Units) -> str:
    """What is falling, how hard it blows, how far one can see, and the state of the sea."""
    wet = falling(check.precipitation, check.precipitation_strength)
    seen = sight(check.visibility, check.visibility_m, units)
    return dotted(
        "Dry" if check.precipitation == "none" else wet.capitalize(),
        # With no words for the wind, `conditions` has given the grades.
        check.wind and graded_wind(check.wind_force, check.wind_direction, units),
        seen and f"visibility: {seen}",
        sea(check.sea_state, units),
    )


def still_in_effect(lingering: list[Lingering], in_full: bool = False) -> str:
    def one(each: Lingering) -> str:
        left = counted(each.days_left, "more day") if each.days_left else "ends today"
        effect = f": {each.effect.rstrip('.')}" if in_full and each.effect else ""
        return f"{each.name} ({left}){effect}"

    return "Still in effect: " + "; ".join(map(one, lingering)) if lingering else ""


def gm_notes(check: PlayerCheck) -> str:
    """What the table keeps for the GM. A check that is shaped for players has none."""
    notes = dotted(*check.gm_notes) if isinstance(check, GmCheck) else ""
    return notes and f"GM only: {notes}"


def caveat(check: PlayerCheck) -> str:
    """What the GM should know about how far to trust a check."""
    if not isinstance(check, GmCheck):
        return ""
    if check.provisional:
        return "Provisional while real weather is out of reach; --offline rolls it now."
    if check.lack is Lack.NO_DATA and check.source == "none":
        return "Rolled without real weather."
    return ""


def scene_lines(
    check: Scene, units: Units, when: str | None = None, *, brief: bool = False
) -> Iterator[Line]:
    """With `brief`, the air is left out on land, and after-effects are only named."""
    yield Line(headline(check, units, when), check.region, "magenta" if check.weird else "bold")
    details = [
        (check.text, ""),
        (dotted(*check.effects), "cyan"),
        ("" if brief and check.sea_state is None else air(check, units), "cyan"),
        *((rule, "cyan") for rule in check.rules),
        (still_in_effect(check.lingering, not brief), "yellow"),
        (gm_notes(check), "green"),
        (caveat(check), "dim"),
    ]
    yield from (Line(text, style=style, indent=2) for text, style in details if text)


def now_page(scenes: Sequence[Scene], units: Units) -> Page:
    yield Title(scenes[0].date)
    for number, scene in enumerate(scenes):
        if number:
            yield GAP
        yield from scene_lines(scene, units)


def one_line(scenes: Sequence[Scene], units: Units) -> str:
    def part(check: Scene) -> str:
        text = _with_commas(name(check), conditions(check, units))
        if isinstance(check, GmCheck) and check.provisional:
            text += " (provisional)"
        return f"{check.region}: {text}" if len(scenes) > 1 else text

    return " | ".join(map(part, scenes))


def heavens(page: CalendarDay) -> str:
    """The day's moons and the festivals to come."""

    def when(days: int) -> str:
        return {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")

    moons = [f"{moon.name}: {moon.phase}" for moon in page.moons]
    return dotted(*moons, *(f"{each.name} {when(each.in_days)}" for each in page.festivals))


def sparkline(rows: Iterable[float]) -> str:
    return "".join(_HEIGHTS[round(row) - ROWS[0]] for row in rows)


def _with_commas(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
