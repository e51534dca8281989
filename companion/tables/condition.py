"""What the sky is doing, from one closed list. It is Home Assistant's, with dust and smoke."""

from enum import StrEnum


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
