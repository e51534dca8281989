"""A table's entry as it is kept with a check."""

from functools import lru_cache

from msgspec import Struct

from companion.tables.entry import Aftermath, Entry, Grades
from companion.tables.grades import STRONG_WIND, force_of
from companion.tables.precipitation import falls
from companion.text import fold

_THAW = 3  # °C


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


def shown(entry: Entry, tables: str, season: str) -> Weather:
    return Weather(
        tables=tables,
        season=season,
        name=entry.name,
        wind=entry.wind,
        precipitation=entry.precipitation,
        visibility=entry.visibility,
        effects=entry.effects,
        phase=entry.phase,
        after=entry.after,
        grades=entry.grades,
        gm_notes=tuple(map(str, entry.notes)),
    )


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
        return cause == fold(weather.name) or falls(weather.name, weather.precipitation, cause)

    return any(map(is_here, after.ended_by))
