"""A game's weather rules, and which of them are in force."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.tables.condition import SkyCondition
from companion.tables.grades import STRENGTHS, force_of, strength_of
from companion.tables.weather import Weather, condition_in, is_falling

NO_SYSTEM = "none"


class GameRule(NamedTuple):
    """It applies when all that it names holds. A figure that the table lacks never holds."""

    text: str
    at_least: Mapping[str, float]
    at_most: Mapping[str, float]
    falling: tuple[str, ...]  # any of these
    conditions: tuple[SkyCondition, ...] = ()  # any of these

    def applies(
        self, weather: Weather, condition: SkyCondition, figures: Mapping[str, float]
    ) -> bool:
        return (
            all(name in figures and figures[name] >= low for name, low in self.at_least.items())
            and all(name in figures and figures[name] <= top for name, top in self.at_most.items())
            and (not self.falling or any(is_falling(weather, kind) for kind in self.falling))
            and (not self.conditions or condition in self.conditions)
        )


class GameSystem(NamedTuple):
    topics: tuple[tuple[GameRule, ...], ...] = ()  # of each, only the first rule that applies

    def in_force(
        self,
        weather: Weather,
        celsius: int | None,
        fahrenheit: int | None,
        condition: SkyCondition | None = None,
    ) -> tuple[str, ...]:
        """Gives the rules for a weather. `condition` is its check's, where the hour changes it."""
        figures, sky = _figures(weather, celsius, fahrenheit), condition or condition_in(weather)
        firsts = (
            next((rule.text for rule in topic if rule.applies(weather, sky, figures)), "")
            for topic in self.topics
        )
        return tuple(filter(None, firsts))


def _figures(weather: Weather, celsius: int | None, fahrenheit: int | None) -> dict[str, float]:
    grades, strength = weather.grades, None
    if grades.strength or is_falling(weather, "any"):
        strength = STRENGTHS.index(strength_of(grades, weather.precipitation or weather.name))
        if not grades.strength and condition_in(weather) is SkyCondition.POURING:
            strength = max(strength, STRENGTHS.index("heavy"))
    figures = {
        "celsius": celsius,
        "fahrenheit": fahrenheit,
        "force": force_of(grades, weather.wind),
        "strength": strength,
        "distance": grades.distance,
        "sea": grades.sea,
    }
    return {name: figure for name, figure in figures.items() if figure is not None}
