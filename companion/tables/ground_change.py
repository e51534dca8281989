"""How weather changes the ground: snow settles and melts, soil and rivers drain, and ice grows."""

from functools import lru_cache
from math import floor, sqrt

from msgspec import Struct
from msgspec.structs import astuple, replace

from companion.rules import Period
from companion.tables.condition import SkyCondition
from companion.tables.condition_words import meanings
from companion.tables.derived_condition import signs
from companion.tables.ground import BEARS_A_PERSON, EBB, MOST, Ground
from companion.tables.precipitation import affirmed, words
from companion.tables.weather import Weather, kinds_of

# The depth that falls in a whole day of a weather, in mm
DAILY_RAIN = {"light": 2.5, "moderate": 8, "heavy": 18, "violent": 36}
DAILY_SNOW = {"light": 25, "moderate": 80, "heavy": 170, "violent": 300}
_SLEET_THAT_LIES = 0.2

_NEW_SNOW_KEPT = 0.8  # it packs down within hours
_MELT = 12  # mm of snow for each degree-day above freezing
_SNOW_LOAD = 25_000  # snow this deep would lose half its depth in a day, under its own weight
_WATER_IN_SNOW = 0.35  # by depth, once it is old enough to melt
_FIELD_CAPACITY = 300.0  # what the soil holds against draining
_RIVER_STORE = 7000  # a river holding this much would lose half of it in a day
# Ice grows with the root of the degree-days of frost. It starts slowly, as if it had this much.
_ICE_START, _ICE_GROWTH, _ICE_MELT = 60, 560, 7

_DEEP_SNOW = 300  # mm
_LEFT_OF_DAY = dict(zip(Period, (4, 3, 2, 1, 1), strict=True))  # thirds, with the check's own
_WORDED_CELSIUS = {"freezing": -3, "cold": 1, "cool": 7, "mild": 12, "warm": 20, "hot": 28}
_FLOOD_WORDS = {
    "flood",
    "floods",
    "flooded",
    "flooding",
    "floodwater",
    "floodwaters",
    "spate",
    "swollen",
}


class Forcing(Struct, frozen=True):
    """What a stretch of one weather does to any ground, in the units of `Ground`."""

    thirds: int  # of a day
    snowfall: float
    snow_kept: float  # a share
    melt: float
    frost: int  # below 0 in a thaw
    ice_growth: float
    ice_melt: float
    # Wet soil dries faster and sheds more of the rain, so these two grow with what it holds.
    soaking: float
    undried: float  # a share
    runoff: float
    runoff_by_soil: float
    undrained: float  # a share, of what is above the field capacity
    river_store: float
    at_least: Ground | None = None


def forcing(rain: float, snow: float, celsius: float, thirds: int) -> Forcing:
    """Works out the effect of some thirds of a day. `rain` and `snow` are their depths in mm."""
    days, water = thirds / 3, 10.0 * rain
    warmth, cold = max(celsius, 0) * days, max(-celsius, 0) * days
    settling = 0.005 + 0.06 * 1.15 ** min(celsius, 0)  # in a day: cold snow keeps its depth
    drying = (0.5 if rain else 1) * (4 * days + 1.3 * warmth) if celsius > 0 else 0
    return Forcing(
        thirds,
        snowfall=_NEW_SNOW_KEPT * snow,
        snow_kept=(1 - settling) ** days,
        melt=_MELT * warmth,
        frost=round(10 * cold - 20 * warmth),
        ice_growth=_ICE_GROWTH * cold,
        ice_melt=_ICE_MELT * warmth,
        soaking=water - 0.35 * drying,
        undried=1 - drying / MOST.soil,
        runoff=0.3 * water,
        runoff_by_soil=0.6 * water / MOST.soil,
        undrained=0.75**days,
        river_store=_RIVER_STORE / days,
    )


def changed(ground: Ground, by: Forcing) -> Ground:
    """Moves the ground on. It runs for every check, so it skips what a day has none of."""
    snow, soil, river = ground.snow, ground.soil, ground.river
    frost, ice, flood = ground.frost, ground.ice, ground.flood
    wet, runoff = soil * by.undried + by.soaking, soil * by.runoff_by_soil + by.runoff
    if snow or by.snowfall:
        lying = snow * by.snow_kept / (1 + snow * by.thirds / (3 * _SNOW_LOAD)) + by.snowfall
        melted = by.melt if by.melt < lying else lying
        snow, meltwater = floor(lying - melted + 0.5), 10 * _WATER_IN_SNOW * melted
        wet, runoff = wet + meltwater, runoff + meltwater
    if frost or by.frost > 0:
        frost += by.frost
        frost = 0 if frost < 0 else MOST.frost if frost > MOST.frost else frost
    if by.ice_growth:
        ice = floor(sqrt((ice + _ICE_START) ** 2 + by.ice_growth) + 0.5) - _ICE_START
    elif ice:
        ice = floor(ice - by.ice_melt + 0.5) if ice > by.ice_melt else 0
    if flood:
        flood = max(flood - by.thirds, 0)
    if wet > _FIELD_CAPACITY and not frost:  # frozen soil does not drain
        wet = _FIELD_CAPACITY + (wet - _FIELD_CAPACITY) * by.undrained
    soil = 0 if wet < 0.0 else floor(wet + 0.5)
    # A river falls quickly from a flood, and ever more slowly in a drought.
    river = floor(river * by.river_store / (river + by.river_store) + runoff + 0.5)

    ground = Ground(snow, MOST.soil if soil > MOST.soil else soil, river, frost, ice, flood)
    if by.at_least:
        ground = Ground(*map(max, astuple(ground), astuple(by.at_least)))
    if snow > MOST.snow or river > MOST.river or ice > MOST.ice:
        ground = Ground(*map(min, astuple(ground), astuple(MOST)))
    return ground


def ground_after(ground: Ground, weather: Weather, celsius: int | None, period: Period) -> Ground:
    """Gives the ground after one check. That is a third of a day, or all of a day of downtime."""
    return changed(ground, _forcing_of(weather, celsius, period))


def first_ground(weather: Weather, celsius: int | None) -> Ground:
    """Guesses the ground before a record from its first weather: two dry weeks as cold as that."""
    if celsius is None or celsius >= 0:
        return Ground()
    frozen = changed(Ground(), forcing(0, 0, celsius / 2, thirds=42))
    return Ground(frost=frozen.frost, ice=frozen.ice)


@lru_cache(maxsize=20_000)
def _forcing_of(weather: Weather, celsius: int | None, period: Period) -> Forcing:
    rain, snow = _daily_fall(weather)
    thirds = 3 if period is Period.DAILY else 1
    mean: float
    if celsius is None:
        mean = _likely_celsius(weather, rain, snow)
    elif period is Period.DAILY:  # its temperature is the midday's, and cloud evens a day out
        mean = celsius - (2 if rain or snow else 3.5)
    else:
        mean = celsius
    found = forcing(rain * thirds / 3, snow * thirds / 3, mean, thirds)
    return replace(found, at_least=_left_behind(weather, bool(snow), period))


@lru_cache(maxsize=10_000)
def _daily_fall(weather: Weather) -> tuple[float, float]:
    """Gives the depths of rain and of snow, in mm. Hail soon melts, and counts as rain."""
    if not (kinds := kinds_of(weather)):
        return 0, 0
    strength = weather.grades.strength or signs(weather).strength or "moderate"
    if strength == "moderate" and weather.condition is SkyCondition.POURING:
        strength = weather.grades.strength or "heavy"
    lies = 0 if "snow" not in kinds else _SLEET_THAT_LIES if "rain" in kinds else 1
    return DAILY_RAIN[strength] * (1 - lies), DAILY_SNOW[strength] * lies


def _likely_celsius(weather: Weather, rain: float, snow: float) -> float:
    """Stands in for a temperature that the table does not give, by its words and its season."""
    said = meanings(weather.name)
    usual = 1 if "winter" in words(weather.season) else 12
    celsius = next((celsius for word, celsius in _WORDED_CELSIUS.items() if word in said), usual)
    if snow:
        return 1 if rain else min(celsius, 0)
    return celsius


def _left_behind(weather: Weather, snows: bool, period: Period) -> Ground | None:
    """Gives the least that a table's own after-effect calls for, so that the two agree."""
    if not weather.after:
        return None
    said = affirmed(weather.after.name)
    floods = bool(said & _FLOOD_WORDS)
    is_frozen_over = "frozen" in said and said & {"river", "rivers", "lake", "lakes"}
    return Ground(
        snow=_DEEP_SNOW if snows and said & {"deep", "drifts", "snowbound"} else 0,
        soil=MOST.soil if floods or "mud" in said else 0,
        river=0,
        ice=BEARS_A_PERSON * 3 // 2 if is_frozen_over else 0,
        flood=3 * weather.after.days + _LEFT_OF_DAY[period] + EBB if floods else 0,
    )
