"""Lists the words of the bundled lands, climates and game systems that are translated."""

from collections.abc import Iterator
from pathlib import Path

from companion.files import read_toml
from companion.home import bundled
from companion.systems.file import read_system
from companion.tables.bundled_prose import own_line
from companion.tables.climate.extremes import AFTERMATHS, EXTREMES
from companion.tables.climate.season_names import SEASONS, WINTERLESS
from companion.tables.climate.weathers import possible_names
from companion.tables.entry import Entry
from companion.tables.marks import marked
from companion.tables.reading.file import read_tables
from companion.tables.translation import (
    AFTERMATH,
    EFFECT,
    FALLING,
    GRADED,
    LAND,
    LINE,
    NAME,
    RULE,
    SEASON,
)

Word = tuple[str, str, str]  # its context, its English and a comment for the translator

# The record of a campaign may hold these.
_FORMER_NAMES = {
    "Snow Glare": "Mountain, winter: dazzling sun on snow.",
    "Rain on Old Snow": "Mountain: rain during the thaw.",
    "Snow-Eater": "Mountain, spring: a warm, dry gale.",
    "Avalanche Thaw": "Mountain, spring: mild sun that loosens the snow.",
    "Scorching Drought": "Temperate, summer: great heat with no rain.",
}


def land_words() -> Iterator[Word]:
    """Yields each word once, with what the first place that has it says of it."""
    seen = set()
    for context, english, comment in _all():
        if english and (context, english) not in seen:
            seen.add((context, english))
            yield context, english, comment


def _all() -> Iterator[Word]:
    for path in _files("systems"):
        yield RULE, read_toml(path)["name"], "The name of a game system."
        for topic in read_system(path).topics:
            yield from ((RULE, rule.text, f"A rule of {path.stem}.") for rule in topic)
    yield from ((FALLING, each, "As in a weather report.") for each in GRADED)
    for path in (*_files("tables"), *_files("climates")):
        land = read_tables(path)
        yield LAND, land.name, "The name of a kind of country, in a list to choose from."
        yield LAND, land.description, f"Describes {land.name}."
    yield from _climates()
    for path in _files("tables"):
        yield from _land(path)
    yield from ((NAME, name, comment) for name, comment in _FORMER_NAMES.items())


def _climates() -> Iterator[Word]:
    yield from ((SEASON, name, "One month of the year.") for name in SEASONS)
    for (kind, number), name in WINTERLESS.items():
        yield SEASON, name, f"Month {number} of the {kind} season."
    for name, kind in possible_names():
        yield NAME, name, f"Climates: {kind}. It tells nothing of warmth or sun."
    yield from ((NAME, name, "Climates: one of a month's extremes.") for name in EXTREMES)
    yield from ((AFTERMATH, name, "What a storm leaves behind.") for name in AFTERMATHS)


def _land(path: Path) -> Iterator[Word]:
    land = read_tables(path)
    for table in land.tables:
        yield SEASON, table.season, f"A season of {land.name}."
        kinds = {"": table.mundane, ", magical": table.weird, ", extreme": table.natural}
        for kind, entries in kinds.items():
            for entry in entries:
                yield from _weather(entry, f"{land.name}, {table.season}{kind}")


def _weather(entry: Entry, where: str) -> Iterator[Word]:
    name = entry.name
    yield NAME, name, f"{where}: {_figures(entry)}."
    yield LINE, marked(own_line(name)).words, f"Read aloud in {name}."
    if entry.precipitation != "none":
        yield FALLING, entry.precipitation, f"Falls in {name}."
    yield from ((EFFECT, marked(effect).words, f"In {name}.") for effect in entry.effects)
    if entry.after:
        yield AFTERMATH, entry.after.name, f"Left behind by {name}."
        yield AFTERMATH, entry.after.effect, f"The effect of {entry.after.name}."


def _figures(entry: Entry) -> str:
    low, high = entry.temperature or (0, 0)
    falling = "dry" if entry.precipitation == "none" else entry.precipitation
    figures = f"{low:.0f} to {high:.0f} °C", entry.condition, falling, f"force {entry.grades.force}"
    return ", ".join(filter(None, figures))


def _files(folder: str) -> list[Path]:
    return sorted((bundled("config") / folder).glob("*.toml"))
