"""A bundled weather's words in the reader's language. Whatever a GM has written stays as it is."""

from functools import partial

from msgspec.structs import replace

from companion.messages import translated, translation
from companion.tables.bundled_prose import is_bundled_prose, own_line
from companion.tables.climate.season_names import is_climates_season
from companion.tables.entry import Entry
from companion.tables.grades import STRENGTHS, WIND_NAMES
from companion.tables.marks import marked
from companion.tables.model import TableSet
from companion.tables.weather import Weather

# The contexts under which the catalogues hold each kind of word
LAND, SEASON, NAME, LINE = "land", "land's season", "weather", "weather's line"
EFFECT, AFTERMATH, FALLING, RULE = "effect", "after-effect", "what falls", "game rule"

# These have a phrase for each strength, since in most languages the two words must agree.
GRADED = tuple(
    f"{strength} {kind}"
    for kind in ("rain", "showers", "freezing rain", "sleet", "snow", "hail")
    for strength in STRENGTHS
)
_ALIKE = 4  # fewer of a weather's short phrases may be the bundled ones by chance


def land_title(name: str) -> str:
    """Words the name of a bundled land's file, such as coastal-desert. Others stay as they are."""
    return translation(name.replace("-", " ").title(), LAND) or name


def season_title(tables: TableSet, name: str) -> str:
    """Words the name of a land's season. A GM's own land keeps hers."""
    words = translated(name, context=SEASON)
    sample = (entry for table in tables.tables for entry in table.mundane[::4])
    is_ours = words != name and (is_climate(tables) or any(map(has_bundled_prose, sample)))
    return words if is_ours else name


def is_climate(tables: TableSet) -> bool:
    """Knows a land that was made from a climate by its months, of which a few may be renamed."""
    return sum(is_climates_season(table.season) for table in tables.tables) > 6


def has_bundled_prose(weather: Weather | Entry) -> bool:
    """Says whether a weather was copied from a bundled land, however it has been edited since."""
    sentences = (*weather.phase, weather.after.effect if weather.after else "")
    if any(is_bundled_prose(marked(each).words) for each in sentences):
        return True
    phrases = list(filter(None, (weather.name, weather.wind, weather.visibility, *weather.effects)))
    return (
        len(phrases) >= _ALIKE
        and sum(is_bundled_prose(marked(each).words) for each in phrases) >= _ALIKE
    )


def has_climates_wind(weather: Weather | Entry) -> bool:
    force = weather.grades.force
    return force is not None and weather.wind == WIND_NAMES[force]


def reworded(weather: Weather, is_all_bundled: bool) -> Weather:
    """Translates a bundled weather's name and what falls, and leaves its prose to the grades.

    If it `is_all_bundled`, prose goes even if today's lands no longer have it.
    """
    own = partial(_if_own, is_all_bundled)
    return replace(
        weather,
        name=translated(weather.name, context=NAME),
        wind="" if has_climates_wind(weather) else own(weather.wind),
        precipitation=_falling(weather.precipitation, weather.grades.strength),
        visibility=own(weather.visibility),
        phase=tuple(filter(own, weather.phase)),
    )


def reworded_entry(entry: Entry, is_all_bundled: bool) -> Entry:
    """Translates a bundled weather's name and effects, and leaves only its own line and a GM's."""
    own = partial(_if_own, is_all_bundled)
    line = translated(marked(own_line(entry.name)).words, context=LINE) if entry.phase else ""
    return replace(
        entry,
        name=translated(entry.name, context=NAME),
        effects=tuple(translated(marked(each).words, context=EFFECT) for each in entry.effects),
        text=tuple(filter(None, (line, *map(own, entry.text)))),
        rumour=own(entry.rumour),
        spell=own(entry.spell),
    )


def tells_its_strength(precipitation: str) -> bool:
    """Says whether this is one of the translated phrases that have a strength in them."""
    return any(precipitation == translated(each, context=FALLING) != each for each in GRADED)


def _if_own(is_all_bundled: bool, words: str) -> str:
    return "" if is_all_bundled or is_bundled_prose(marked(words).words) else words


def _falling(words: str, strength: str) -> str:
    if words == "none":  # a value, which each interface words for itself
        return words
    graded = f"{strength} {words.removeprefix('heavy ')}"
    if graded in GRADED and (phrase := translated(graded, context=FALLING)) != graded:
        return phrase
    return translated(words, context=FALLING)
