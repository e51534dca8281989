"""A check's details as one list of labelled facts, which each interface lays out its own way."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.campaign.reports.after_effects import Lingering
from companion.campaign.reports.checks import CheckWithGround, GmCheck, PlayerCheck
from companion.campaign.reports.scene import GmScene, PlayerScene, Scene
from companion.figures import commas, labelled, semicolons
from companion.language import catalogue
from companion.messages import Message, _, _n, _p, in_context
from companion.tables.grades import SEAS, wind_speed
from companion.tables.translation import tells_its_strength
from companion.text import capitalised, dotted
from companion.units import Units
from companion.views.ground import ground_line
from companion.views.night import light_name, night_line, sun_line

Kind = Literal[
    "temperature", "wind", "light", "force", "precipitation", "visibility", "sea",
    "ground", "sun", "night", "effect", "rule", "lingering", "gm_notes",
]  # fmt: skip
HEADLINE: tuple[Kind, ...] = ("temperature", "wind", "light")  # beside the weather's name
AIR: tuple[Kind, ...] = ("precipitation", "force", "visibility", "sea")
HOURS: tuple[Kind, ...] = ("sun", "night")

_LABELS: dict[Kind, Message] = {
    "temperature": Message("Temperature"),
    "wind": Message("Wind"),
    "force": Message("Wind"),
    "precipitation": Message("Precipitation"),
    "visibility": Message("Visibility"),
    "sea": Message("Sea"),
    "light": Message("Light"),
    "ground": Message("Ground"),
    "sun": Message("Sun"),
    "night": Message("Night"),
    "effect": Message("Effects"),
    "rule": Message("Rules"),
    "lingering": Message("Still in effect"),
    "gm_notes": Message("GM only"),
}
_STRENGTHS = {
    # Translators: {falling} is anything that falls, of any gender or number, so let nothing agree
    # with it: "{falling} (intensité faible)". The same holds for moderate, heavy and violent.
    "light": Message("{falling} (light)"),
    "moderate": Message("{falling} (moderate)"),
    "heavy": Message("{falling} (heavy)"),
    "violent": Message("{falling} (violent)"),
}
_SEAS = (
    # Translators: these ten are the states of the Douglas scale, from 0 to 9, as in "sea: rough".
    in_context("sea", "glassy"), in_context("sea", "rippled"), in_context("sea", "smooth"),
    in_context("sea", "slight"), in_context("sea", "moderate"), in_context("sea", "rough"),
    in_context("sea", "very rough"), in_context("sea", "high"), in_context("sea", "very high"),
    in_context("sea", "phenomenal"),
)  # fmt: skip
_WAVES = tuple(SEAS.values())
_DIRECTIONS = {
    # Translators: these sixteen are the points of the compass from which the wind comes.
    "N": Message("N"), "NNE": Message("NNE"), "NE": Message("NE"), "ENE": Message("ENE"),
    "E": Message("E"), "ESE": Message("ESE"), "SE": Message("SE"), "SSE": Message("SSE"),
    "S": Message("S"), "SSW": Message("SSW"), "SW": Message("SW"), "WSW": Message("WSW"),
    "W": Message("W"), "WNW": Message("WNW"), "NW": Message("NW"), "NNW": Message("NNW"),
    "variable": in_context("wind", "variable"),
}  # fmt: skip


class Fact(Struct, frozen=True):
    kind: Kind
    text: str  # under its label
    alone: str  # where no label is shown

    @property
    def label(self) -> str:
        return str(_LABELS[self.kind])


def facts(check: PlayerCheck, units: Units, *, brief: bool = False) -> list[Fact]:
    """Lists what there is to say of a check. With `brief`, after-effects are only named."""
    return [fact for fact in _facts(check, units, brief) if fact.text]


def _facts(check: PlayerCheck, units: Units, brief: bool) -> Iterator[Fact]:
    yield _plain("temperature", temperature(check, units))
    blowing = check.wind, check.wind_force, check.wind_direction
    falling = check.precipitation, check.precipitation_strength
    sight = check.visibility, check.visibility_m
    yield from _air(blowing, falling, sight, check.sea_state, units, catalogue())
    if isinstance(check, CheckWithGround | GmScene):
        yield _plain("ground", ground_line(check.ground, units))
    if isinstance(check, PlayerScene | GmScene):
        yield from _hours(check, units)
    # The effect that opened the table's list may not be in force.
    yield from (Fact("effect", first, capitalised(first)) for first in check.effects[:1])
    yield from (_plain("effect", effect) for effect in check.effects[1:])
    yield from (_plain("rule", rule) for rule in check.rules)
    if isinstance(check, PlayerScene | GmScene) and check.lingering:
        yield lingering(check.lingering, brief=brief)
    if isinstance(check, GmCheck) and check.gm_notes:  # a check for players has no notes
        notes = dotted(*check.gm_notes)
        yield Fact("gm_notes", notes, _("GM only: {notes}", notes=notes))


@lru_cache(maxsize=2000)  # a weather's are the same at every check
def _air(
    blowing: tuple[str, int | None, str],
    falling: tuple[str, str],
    sight: tuple[str, float | None],
    sea_state: int | None,
    units: Units,
    language: object,
) -> tuple[Fact, ...]:
    words, force, direction = blowing
    graded = wind(force, direction, units)
    rest = visibility(*sight, units), sea(sea_state, units)
    if words:
        return _plain("wind", words), precipitation(*falling), graded, *rest
    return replace(graded, kind="wind"), precipitation(*falling), *rest


def _hours(scene: Scene, units: Units) -> Iterator[Fact]:
    if scene.time_asked:
        yield _plain("light", light_name(scene.light, scene.condition))
    yield _plain("sun", sun_line(scene))
    if scene.night:
        night = night_line(scene.night, scene.condition, units)
        yield Fact("night", night, _("Night: {night}", night=night))


def of_kind(found: Iterable[Fact], *kinds: Kind) -> list[Fact]:
    return [fact for fact in found if fact.kind in kinds]


def in_a_line(found: Iterable[Fact], *kinds: Kind) -> str:
    return dotted(*(fact.alone for fact in of_kind(found, *kinds)))


def by_label(found: Iterable[Fact], *kinds: Kind) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for fact in of_kind(found, *kinds):
        grouped.setdefault(fact.label, []).append(fact.text)
    return grouped


def conditions(found: Iterable[Fact]) -> str:
    """Gives the temperature and the wind, as in '24 °C, still air', and an asked hour's light."""
    return commas(fact.alone for fact in of_kind(found, *HEADLINE))


def figures(found: list[Fact]) -> str:
    """Gives all that is measured in one line."""
    return dotted(conditions(found), in_a_line(found, *AIR))


def temperature(check: PlayerCheck, units: Units) -> str:
    if check.temperature_c is None:
        return ""
    return units.temperature(check.temperature_c, check.temperature_f)


def wind(force: int | None, direction: str, units: Units) -> Fact:
    """Words a wind's grades, as in 'wind NW force 7 (56 km/h)'."""
    if force == 0:
        return _plain("force", _("no wind"))
    text = str(_DIRECTIONS.get(direction, direction))
    if force is not None:
        speed = units.speed(wind_speed(force))
        if direction == "variable":
            text = _n(
                "variable, force {count} ({speed})",
                "variable, force {count} ({speed})",
                force,
                speed=speed,
            )
        elif direction:
            text = _n(
                "{direction} force {count} ({speed})",
                "{direction} force {count} ({speed})",
                force,
                direction=text,
                speed=speed,
            )
        else:
            text = _n("force {count} ({speed})", "force {count} ({speed})", force, speed=speed)
    # Translators: {wind} is "NW force 7 (56 km/h)", "force 7 (56 km/h)" or a direction alone.
    return Fact("force", text, text and _("wind {wind}", wind=text))


def precipitation(words: str, strength: str) -> Fact:
    """Words what falls, as in 'rain (heavy)'. The table's own words are left as they are."""
    if words == "none":
        return Fact("precipitation", _p("precipitation", "none"), _p("precipitation", "Dry"))
    if strength and strength not in words and not tells_its_strength(words):
        words = str(_STRENGTHS[strength].given(falling=words or _("precipitation")))
    return Fact("precipitation", words, capitalised(words))


def visibility(words: str, metres: float | None, units: Units) -> Fact:
    if metres is not None:
        distance = units.distance(metres)
        # Translators: how far one sees, in a GM's words and then as a figure.
        words = _("{words} ({distance})", words=words, distance=distance) if words else distance
    return Fact("visibility", words, words and _("visibility: {distance}", distance=words))


def sea(state: int | None, units: Units) -> Fact:
    if state is None:
        return _plain("sea", "")
    text = str(_SEAS[state])
    if waves := _WAVES[state]:
        text = _("{state}, waves to {height}", state=text, height=units.distance(waves))
    return Fact("sea", text, _("sea: {state}", state=text))


def lingering(after_effects: Iterable[Lingering], *, brief: bool = False) -> Fact:
    def one(each: Lingering) -> str:
        left = (
            _n("{count} more day", "{count} more days", each.days_left)
            if each.days_left
            else _("ends today")
        )
        # Translators: an after-effect, such as a flood. {left} is "2 more days" or "ends today".
        named = _("{name} ({left})", name=each.name, left=left)
        return labelled(named, each.effect.rstrip(".。")) if each.effect and not brief else named

    text = semicolons(map(one, after_effects))
    return Fact("lingering", text, text and _("Still in effect: {effects}", effects=text))


def _plain(kind: Kind, text: str) -> Fact:
    return Fact(kind, text, text)
