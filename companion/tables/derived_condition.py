"""Works out the condition of a weather whose author set none.

Figures decide all that they can. Words count only for what no figure says: cloud and thunder,
which have none, and whatever the table leaves out.
"""

import re
from typing import NamedTuple, Protocol

from companion.tables.condition import SkyCondition
from companion.tables.condition_words import meanings
from companion.tables.entry import Entry, Grades
from companion.tables.grades import STRONG_WIND, force_of, strength_of
from companion.tables.precipitation import falls, kinds_falling, words
from companion.tables.weather_words import in_english

UNTOLD = SkyCondition.PARTLY_CLOUDY  # where nothing tells
FOG_DISTANCE = 1000  # metres
# "Light wind, heavy rain" is two things, and each has its own strength.
_CLAUSES = r"[,;+/.]| and | with "
_NOT_WET = {"dust", "smoke", "exceptional", "dry"}  # storms of other things
_FORCES = {"hurricane": 12, "gale": 8, "wind": STRONG_WIND, "breeze": 3, "calm": 0}


class Figured(Protocol):
    """An entry, or a weather as it is stored."""

    @property
    def name(self) -> str: ...
    @property
    def wind(self) -> str: ...
    @property
    def precipitation(self) -> str: ...
    @property
    def visibility(self) -> str: ...
    @property
    def grades(self) -> Grades: ...


class Signs(NamedTuple):
    """What is known of a weather. None and empty stand for what nothing tells."""

    condition: SkyCondition | None
    strength: str
    force: int | None


def condition_of(entry: Entry) -> SkyCondition:
    """Gives the condition that the author set, or else the one that the figures give."""
    return known_condition(entry) or UNTOLD


def known_condition(entry: Entry) -> SkyCondition | None:
    """Gives a weather's condition, or None where nothing tells, so that the GM can be asked."""
    return entry.condition or signs(entry, entry.temperature).condition


def signs(weather: Figured, temperature: tuple[float, float] | None = None) -> Signs:
    """Reads the condition, the strength of what falls and the force of the wind."""
    name, grades = weather.name, weather.grades
    clauses = re.split(_CLAUSES, in_english(name))
    wet = weather.precipitation or " ".join(each for each in clauses if kinds_falling(each, ""))
    strength = strength_of(grades, wet)
    if strength == "moderate" and not grades.strength:
        strength = next((each for each in ("heavy", "light") if each in meanings(wet)), strength)
    force = force_of(grades, weather.wind)
    if force is None:
        force = max(_forces([weather.wind] if weather.wind else clauses), default=None)

    said = meanings(f"{name}, {weather.precipitation}, {weather.visibility}")
    kinds = kinds_falling(name, weather.precipitation)
    is_amount = "amount" in meanings(weather.precipitation)
    if is_rain_or_snow(weather):
        kinds = {"snow" if _freezes(temperature) else "rain"}
    elif not kinds and (is_amount or (grades.strength and not weather.precipitation)):
        kinds = kinds_falling(name, "") or {"snow" if _freezes(temperature) else "rain"}
    if not (kinds or weather.precipitation) and "storm" in said and not said & _NOT_WET:
        return Signs(_storm(said, temperature), "heavy", force)
    if kinds:
        return Signs(_falling(kinds, strength, "thunder" in said), strength, force)
    return Signs(_dry(weather, said, force), "", force)


def is_rain_or_snow(weather: Figured) -> bool:
    """Says whether a table leaves it to the temperature which of the two falls."""
    either = "or" in words(weather.precipitation or weather.name)
    return either and kinds_falling(weather.name, weather.precipitation) == {"rain", "snow"}


def _forces(clauses: list[str]) -> list[int]:
    found = []
    for clause in clauses:
        said = meanings(clause)
        force = next((force for word, force in _FORCES.items() if word in said), None)
        if force == STRONG_WIND and not said & {"strong", "heavy"}:
            force = 2 if "light" in said else 4 if "moderate" in said else None
        elif force == _FORCES["breeze"] and "strong" in said:
            force = STRONG_WIND
        found += [] if force is None else [force]
    return found


def _storm(said: frozenset[str], temperature: tuple[float, float] | None) -> SkyCondition:
    if "thunder" in said:
        return SkyCondition.THUNDERSTORM
    return SkyCondition.SNOWY if _freezes(temperature) else SkyCondition.POURING


def _freezes(temperature: tuple[float, float] | None) -> bool:
    return temperature is not None and temperature[1] <= 0


def _falling(kinds: set[str], strength: str, thunder: bool) -> SkyCondition:
    if "hail" in kinds:
        return SkyCondition.HAIL
    if "snow" in kinds:
        return SkyCondition.SLEET if "rain" in kinds else SkyCondition.SNOWY
    if thunder:
        return SkyCondition.THUNDERSTORM
    return SkyCondition.POURING if strength in ("heavy", "violent") else SkyCondition.RAINY


def _dry(weather: Figured, said: frozenset[str], force: int | None) -> SkyCondition | None:
    distance, is_windy = weather.grades.distance, (force or 0) >= STRONG_WIND
    if "dust" in said:
        return SkyCondition.DUST
    if "smoke" in said:
        return SkyCondition.SMOKE
    if falls("", weather.precipitation, "any") or "exceptional" in said:
        return SkyCondition.EXCEPTIONAL
    if "thunder" in said:
        return SkyCondition.LIGHTNING
    if "fog" in said if distance is None else distance < FOG_DISTANCE and not is_windy:
        return SkyCondition.FOG
    if is_windy:
        return SkyCondition.WINDY_AND_CLOUDY if "cloud" in said else SkyCondition.WINDY
    if "cloud" in said:
        is_broken = said & {"partly", "clear", "light"}
        return SkyCondition.PARTLY_CLOUDY if is_broken else SkyCondition.CLOUDY
    return SkyCondition.SUNNY if "clear" in said else None
