"""What the sky is doing, from one closed list. It is Home Assistant's, with dust and smoke."""

from enum import StrEnum

from companion.errors import CompanionError
from companion.messages import Message
from companion.text import one_of


class SkyCondition(StrEnum):
    SUNNY = "sunny"
    CLEAR_NIGHT = "clear-night"
    PARTLY_CLOUDY = "partlycloudy"
    CLOUDY = "cloudy"
    FOG = "fog"
    RAINY = "rainy"
    POURING = "pouring"
    SNOWY = "snowy"
    SLEET = "snowy-rainy"
    HAIL = "hail"
    LIGHTNING = "lightning"
    THUNDERSTORM = "lightning-rainy"
    WINDY = "windy"
    WINDY_AND_CLOUDY = "windy-variant"
    DUST = "dust"
    SMOKE = "smoke"
    EXCEPTIONAL = "exceptional"


CONDITION_NAMES = {
    SkyCondition.SUNNY: Message("Clear"),
    SkyCondition.CLEAR_NIGHT: Message("Clear night"),
    SkyCondition.PARTLY_CLOUDY: Message("Partly cloudy"),
    SkyCondition.CLOUDY: Message("Cloudy"),
    SkyCondition.FOG: Message("Fog"),
    SkyCondition.RAINY: Message("Rain"),
    SkyCondition.POURING: Message("Heavy rain"),
    SkyCondition.SNOWY: Message("Snow"),
    SkyCondition.SLEET: Message("Sleet"),
    SkyCondition.HAIL: Message("Hail"),
    SkyCondition.LIGHTNING: Message("Thunder with no rain"),
    SkyCondition.THUNDERSTORM: Message("Thunderstorm"),
    SkyCondition.WINDY: Message("Windy"),
    SkyCondition.WINDY_AND_CLOUDY: Message("Windy and cloudy"),
    SkyCondition.DUST: Message("Dust or sand"),
    SkyCondition.SMOKE: Message("Smoke or ash"),
    SkyCondition.EXCEPTIONAL: Message("Something else"),
}


def condition_named(text: str) -> SkyCondition:
    """Reads a condition as a person writes it: 'partlycloudy', 'Partly cloudy' or 'sleet'."""
    wanted = _letters(text)
    for condition, name in CONDITION_NAMES.items():
        if wanted in map(_letters, (condition, condition.name, name.template, str(name))):
            return condition
    raise CompanionError(
        "there is no condition '{name}'; use {choices}.",
        name=text[:60],
        choices=one_of([str(condition) for condition in SkyCondition]),
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
