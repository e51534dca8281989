"""A game's weather rules, and which of them are in force."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from companion.tables.condition import SkyCondition
from companion.tables.grades import STRENGTHS, force_of, strength_of
from companion.tables.ground import Going, Ice, Rivers, Underfoot
from companion.tables.weather import Weather, condition_in, is_falling

NO_SYSTEM = "none"


class Circumstances(Struct, frozen=True):
    """All that a rule can ask about."""

    weather: Weather
    celsius: int | None
    fahrenheit: int | None
    condition: SkyCondition | None = None  # its check's, where the hour changes it
    ground: Underfoot = Underfoot()
    sun_up: bool = True


class GameRule(NamedTuple):
    """It applies when all that it names holds. A figure that the table lacks never holds."""

    text: str
    at_least: Mapping[str, float]
    at_most: Mapping[str, float]
    falling: tuple[str, ...]  # any of these
    conditions: tuple[SkyCondition, ...] = ()  # any of these
    going: tuple[Going, ...] = ()  # any of these, and so with the next two
    rivers: tuple[Rivers, ...] = ()
    ice: tuple[Ice, ...] = ()
    sun: bool | None = None  # whether it must be up or down
    about: tuple[str, ...] = ()  # the topics that it settles, with its heading

    def applies(self, now: Circumstances, figures: Mapping[str, float]) -> bool:
        weather, ground = now.weather, now.ground
        condition = now.condition or condition_in(weather)
        return (
            all(name in figures and figures[name] >= low for name, low in self.at_least.items())
            and all(name in figures and figures[name] <= top for name, top in self.at_most.items())
            and (not self.falling or any(is_falling(weather, kind) for kind in self.falling))
            and (not self.conditions or condition in self.conditions)
            and (not self.going or ground.going in self.going)
            and (not self.rivers or ground.rivers in self.rivers)
            and (not self.ice or ground.ice in self.ice)
            and self.sun in (None, now.sun_up)
        )


class GameSystem(NamedTuple):
    topics: tuple[tuple[GameRule, ...], ...] = ()  # of each, only the first rule that applies

    def in_force(self, now: Circumstances) -> tuple[GameRule, ...]:
        figures = _figures(now)
        firsts = (
            next((rule for rule in topic if rule.applies(now, figures)), None)
            for topic in self.topics
        )
        return tuple(filter(None, firsts))


def _figures(now: Circumstances) -> dict[str, float]:
    weather, ground = now.weather, now.ground
    grades, strength = weather.grades, None
    if grades.strength or is_falling(weather, "any"):
        strength = STRENGTHS.index(strength_of(grades, weather.precipitation or weather.name))
        if not grades.strength and condition_in(weather) is SkyCondition.POURING:
            strength = max(strength, STRENGTHS.index("heavy"))
    figures = {
        "celsius": now.celsius,
        "fahrenheit": now.fahrenheit,
        "force": force_of(grades, weather.wind),
        "strength": strength,
        "distance": grades.distance,
        "sea": grades.sea,
        "snow": ground.snow_cm if ground.going else None,
    }
    return {name: figure for name, figure in figures.items() if figure is not None}
