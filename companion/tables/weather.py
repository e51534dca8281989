"""A table's entry as it is kept with a check."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from companion.tables.condition import SkyCondition
from companion.tables.derived_condition import UNTOLD, is_rain_or_snow, known_condition, signs
from companion.tables.entry import Aftermath, Entry, Grades
from companion.tables.grades import STRONG_WIND, force_of
from companion.tables.marks import marked
from companion.tables.precipitation import falls, kinds_falling
from companion.text import fold

_THAW = 3  # °C
_KINDS = ("rain", "snow", "hail")
_FALLING = {
    SkyCondition.RAINY: {"rain"},
    SkyCondition.POURING: {"rain"},
    SkyCondition.THUNDERSTORM: {"rain"},
    SkyCondition.SNOWY: {"snow"},
    SkyCondition.SLEET: {"rain", "snow"},
    SkyCondition.HAIL: {"hail"},
}


class Weather(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Stored with the check, so that no later edit of the table changes the past."""

    tables: str
    season: str
    name: str
    text: str = ""  # only in checks that the first release made
    wind: str = ""
    precipitation: str = ""
    visibility: str = ""
    effects: tuple[str, ...] = ()
    phase: tuple[str, ...] = ()
    after: Aftermath | None = None
    grades: Grades = Grades()
    gm_notes: tuple[str, ...] = ()
    warmer: float = 0  # °C, by dice within its result
    condition: SkyCondition | None = None  # None in earlier releases, and where nothing tells
    effect_marks: tuple[str, ...] | None = None  # of each effect; None in earlier releases


def shown(entry: Entry, tables: str, season: str) -> Weather:
    weather = Weather(
        tables=tables,
        season=season,
        name=entry.name,
        wind=entry.wind,
        precipitation=entry.precipitation,
        visibility=entry.visibility,
        effects=tuple(marked(effect).words for effect in entry.effects),
        effect_marks=tuple(marked(effect).marks for effect in entry.effects),
        phase=entry.phase,
        after=entry.after,
        grades=entry.grades,
        gm_notes=tuple(map(str, entry.notes)),
        condition=known_condition(entry),
    )
    return _first_like(weather)


@lru_cache(maxsize=10_000)
def _first_like(weather: Weather) -> Weather:
    """Gives one object for equal weathers, or each cache would compare them field by field.

    That saves a tenth of a check, in every campaign that a process opens after its first.
    """
    return weather


@lru_cache(maxsize=10_000)
def condition_in(weather: Weather) -> SkyCondition:
    """Gives the condition that was stored, or else derives one."""
    return weather.condition or signs(weather).condition or UNTOLD


@lru_cache(maxsize=1000)
def rain_or_snow(weather: Weather, celsius: int) -> Weather:
    """Settles which of the two falls at one check."""
    return replace(weather, condition=signs(weather, (celsius, celsius)).condition)


def kinds_of(weather: Weather) -> set[str]:
    """Says which of rain, snow and hail fall: by the precipitation, or else by the condition."""
    said = kinds_falling(weather.name, weather.precipitation)
    implied = _FALLING.get(condition_in(weather), set())
    if implied and weather.condition and is_rain_or_snow(weather):
        return implied
    if weather.precipitation:
        return said or (implied if falls("", weather.precipitation, "any") else set())
    # "Rain and hail" has one condition, and both fall.
    return said | implied if said & implied else implied


@lru_cache(maxsize=10_000)
def is_falling(weather: Weather, wanted: str) -> bool:
    """Says whether something falls: any, none, rain, snow, hail, or another word, such as ash."""
    kind, kinds = fold(wanted), kinds_of(weather)
    if kind in ("any", "none"):
        return bool(kinds or falls("", weather.precipitation, "any")) == (kind == "any")
    return kind in kinds if kind in _KINDS else falls(weather.name, weather.precipitation, wanted)


@lru_cache(maxsize=10_000)
def ends(after: Aftermath, weather: Weather, temperature: float | None) -> bool:
    """Whether this weather puts an end to what an earlier one left behind."""

    def is_here(cause: str) -> bool:
        match cause:
            case "thaw":
                return temperature is not None and temperature >= _THAW
            case "frost":
                return temperature is not None and temperature <= 0
            case "wind":
                return (force_of(weather.grades, weather.wind) or 0) >= STRONG_WIND
        return cause == fold(weather.name) or is_falling(weather, cause)

    return any(map(is_here, after.ended_by))
