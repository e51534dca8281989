"""What the sky is doing, from one closed list. It is Home Assistant's, with dust and smoke."""

from collections.abc import Iterable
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


# Of several at once, the first of these is the one that a person would mention.
_BY_NOTE = (
    SkyCondition.HAIL, SkyCondition.SLEET, SkyCondition.SNOWY, SkyCondition.THUNDERSTORM,
    SkyCondition.POURING, SkyCondition.RAINY, SkyCondition.EXCEPTIONAL, SkyCondition.DUST,
    SkyCondition.SMOKE, SkyCondition.LIGHTNING, SkyCondition.FOG, SkyCondition.WINDY_AND_CLOUDY,
    SkyCondition.WINDY, SkyCondition.CLOUDY, SkyCondition.PARTLY_CLOUDY, SkyCondition.CLEAR_NIGHT,
    SkyCondition.SUNNY,
)  # fmt: skip


def most_telling(conditions: Iterable[SkyCondition | None]) -> SkyCondition | None:
    """Chooses one condition for weathers that are rolled together."""
    return min(filter(None, conditions), key=_BY_NOTE.index, default=None)


def at_dusk(condition: SkyCondition) -> SkyCondition:
    """Gives the condition of a day's last check, which holds through the night."""
    return SkyCondition.CLEAR_NIGHT if condition is SkyCondition.SUNNY else condition


def for_home_assistant(condition: SkyCondition) -> str:
    """Gives one of Home Assistant's own conditions, since it shows any other as unknown."""
    is_ours = condition in (SkyCondition.DUST, SkyCondition.SMOKE)
    return str(SkyCondition.EXCEPTIONAL if is_ours else condition)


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
