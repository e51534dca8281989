"""A weather as the plain voice sees it: one word each for its sky, its wind and its warmth."""

from bisect import bisect
from functools import lru_cache
from typing import NamedTuple

from companion.tables.condition import SkyCondition
from companion.tables.condition_words import meanings
from companion.tables.derived_condition import signs
from companion.tables.grades import STRONG_WIND
from companion.tables.precipitation import words
from companion.tables.weather import Weather, kinds_of
from companion.text import fold

WINDS = ("calm",) * 2 + ("light",) * 2 + ("fresh",) * 2 + ("strong",) * 2 + ("gale",) * 2
_WARMTHS = ("bitter", "freezing", "cold", "cool", "mild", "warm", "hot", "searing")
_FROM_CELSIUS = (-14, 0, 8, 14, 20, 28, 36)  # at which each warmth but the first begins
_MIST = 400  # metres that one can see, from which a fog is only a mist
_DRY_SKIES = {
    SkyCondition.SUNNY: "clear",
    SkyCondition.CLEAR_NIGHT: "clear",
    SkyCondition.PARTLY_CLOUDY: "broken",
    SkyCondition.LIGHTNING: "thunder",
    SkyCondition.DUST: "dust",
    SkyCondition.SMOKE: "smoke",
    SkyCondition.EXCEPTIONAL: "unusual",
}
_BY_STRENGTH = {"light": "light ", "heavy": "heavy ", "violent": "heavy "}


class Impression(NamedTuple):
    sky: str
    force: int | None
    sunlit: bool


@lru_cache(maxsize=10_000)
def impression(weather: Weather) -> Impression:
    condition, strength, force = weather.condition, weather.grades.strength, weather.grades.force
    if not (condition and force is not None and (strength or weather.precipitation == "none")):
        derived, strength, force = signs(weather)  # reading its words costs a briefing 2 ms
        condition = condition or derived
    if force is None and condition in (SkyCondition.WINDY, SkyCondition.WINDY_AND_CLOUDY):
        force = STRONG_WIND
    if condition is SkyCondition.POURING and not weather.grades.strength:
        strength = "heavy"
    sky = _wet_sky(weather, condition, weather.grades.strength or strength, force)
    is_sunlit = condition is SkyCondition.SUNNY
    return Impression(sky or _dry_sky(weather, condition, force), force, is_sunlit)


def warmth_named(weather: Weather) -> str:
    """Gives the warmth that a weather's name tells of, for one that has no temperature."""
    named = meanings(weather.name)
    return next((warmth for warmth in _WARMTHS if warmth in named), "")


def warmth_at(celsius: int) -> str:
    return _WARMTHS[bisect(_FROM_CELSIUS, celsius)]


def _wet_sky(
    weather: Weather, condition: SkyCondition | None, strength: str, force: int | None
) -> str:
    kinds = kinds_of(weather)
    amount = _BY_STRENGTH.get(strength, "")
    if "hail" in kinds:
        return "hail"
    if "snow" in kinds:
        if "rain" in kinds:
            return "sleet"
        return "blizzard" if amount == "heavy " and (force or 0) > STRONG_WIND else f"{amount}snow"
    if not kinds:
        return ""
    if "freezing rain" in fold(weather.precipitation or weather.name).replace("drizzle", "rain"):
        return "freezing rain"
    if condition is SkyCondition.THUNDERSTORM:
        return "storm"
    if condition is SkyCondition.FOG:
        return "wet fog"
    said = words(weather.precipitation or weather.name)
    is_showery = said & {"shower", "showers", "showery"} or condition in _DRY_SKIES
    return "showers" if is_showery and amount != "heavy " else f"{amount}rain"


def _dry_sky(weather: Weather, condition: SkyCondition | None, force: int | None) -> str:
    match condition:
        case None | SkyCondition.WINDY:
            return "dry" if weather.precipitation == "none" else "unknown"
        case SkyCondition.FOG if weather.grades.distance is None:
            return "mist" if words(weather.name) & {"mist", "mists", "misty"} else "fog"
        case SkyCondition.FOG:
            return "mist" if (weather.grades.distance or 0) >= _MIST else "fog"
        case SkyCondition.SNOWY if (force or 0) >= STRONG_WIND - 1:
            return "blown snow"
        case SkyCondition.THUNDERSTORM:
            return "thunder"
    return _DRY_SKIES.get(condition, "cloud")
