"""The words of a game's lands as the reader is shown them. Logic goes by the stored ones.

The bundled lands, their copies and lands made from a climate are translated wherever they still
have the bundled words. A GM's own table is never touched, even where it has the same words.
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from companion.campaign.engine.game import Game
from companion.home import has_bundled
from companion.language import ENGLISH, current_language
from companion.messages import translated
from companion.tables import translation
from companion.tables.bundled_prose import is_bundled_prose
from companion.tables.climate.season_names import is_climates_season
from companion.tables.entry import Aftermath, Entry
from companion.tables.model import Table, TableSet
from companion.tables.weather import Weather


class LandWords:
    """Leaves every word as it is stored, which is right for English."""

    def name(self, land: str, weather: Weather | Entry) -> str:
        """Gives the name of a weather in a land, which is called as its file is."""
        return weather.name

    def weather(self, weather: Weather) -> Weather:
        """Gives a stored weather with its season, name, wind, what falls and visibility reworded.

        Its effects depend on the hour and the ground, so `effects` does those that are in force.
        """
        return weather

    def effects(self, weather: Weather, effects: tuple[str, ...]) -> tuple[str, ...]:
        return effects

    def aftermath(self, weather: Weather, after: Aftermath) -> Aftermath:
        return after

    def entry(self, land: str, entry: Entry) -> Entry:
        """Gives a table's weather to look at. Of bundled prose, only a twin's own line is left."""
        return entry

    def season(self, land: str, name: str) -> str:
        """Gives the name of a season, which may be the land's or the calendar's."""
        return name

    def table(self, land: str, table: Table) -> Table:
        """Gives a ladder to look at, with its season, names and effects reworded."""
        return table

    def named(self, name: str) -> str:
        """Rewords a weather or a season of which only the name was kept."""
        return name


def words_for(game: Game) -> LandWords:
    return LandWords() if current_language() == ENGLISH else TranslatedWords(game)


class TranslatedWords(LandWords):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._lands = cache(self._land_in_use)
        self.is_untouched = cache(self._is_untouched)
        self._weathers = cache(self._reworded)

    def is_ours(self, land: str, weather: Weather | Entry) -> bool:
        """Says whether a weather began as a bundled one. A pin may bring it into any land."""
        if not weather.precipitation:  # they all say what falls, unlike one made up for a pin
            return translation.has_bundled_prose(weather)
        if self.is_untouched(land) or translation.has_bundled_prose(weather):
            return True
        tables = self._lands(land)
        if tables is None:  # no region has it now
            return isinstance(weather, Weather) and is_climates_season(weather.season)
        return translation.is_climate(tables) or (
            translation.has_climates_wind(weather)
            and all(entry.name != weather.name for entry in _entries(tables.tables))
        )

    def name(self, land: str, weather: Weather | Entry) -> str:
        words = translated(weather.name, context=translation.NAME)
        return words if words == weather.name or self.is_ours(land, weather) else weather.name

    def weather(self, weather: Weather) -> Weather:
        return self._weathers(weather)

    def effects(self, weather: Weather, effects: tuple[str, ...]) -> tuple[str, ...]:
        if not self.is_ours(weather.tables, weather):
            return effects
        if self.is_from_a_release(weather):
            effects = tuple(filter(is_bundled_prose, effects))
        return tuple(translated(effect, context=translation.EFFECT) for effect in effects)

    def aftermath(self, weather: Weather, after: Aftermath) -> Aftermath:
        if not self.is_ours(weather.tables, weather):
            return after
        name = translated(after.name, context=translation.AFTERMATH)
        effect = after.effect and translated(after.effect, context=translation.AFTERMATH)
        return replace(after, name=name, effect=effect)

    def entry(self, land: str, entry: Entry) -> Entry:
        if not self.is_ours(land, entry):
            return entry
        return translation.reworded_entry(entry, self.is_untouched(land))

    def season(self, land: str, name: str) -> str:
        return self._game.dates.wording.season(name) or self._lands_season(land, name)

    def table(self, land: str, table: Table) -> Table:
        shown = partial(self.entry, land)
        return replace(
            table,
            season=self._lands_season(land, table.season),
            mundane=tuple(map(shown, table.mundane)),
            weird=tuple(map(shown, table.weird)),
        )

    def named(self, name: str) -> str:
        for region in self._game.regions:
            tables = self._game.seasons.as_written(region).tables
            if any(table.season == name for table in tables):
                return self._lands_season(region.tables, name)
            if entry := next((each for each in _entries(tables) if each.name == name), None):
                return self.name(region.tables, entry)
        return translated(name, context=translation.NAME)

    def _reworded(self, weather: Weather) -> Weather:
        season = self._lands_season(weather.tables, weather.season)
        if self.is_ours(weather.tables, weather):
            weather = translation.reworded(weather, self.is_from_a_release(weather))
        return replace(weather, season=season)

    def _lands_season(self, land: str, name: str) -> str:
        words = translated(name, context=translation.SEASON)
        if words == name or self.is_untouched(land) or not (tables := self._lands(land)):
            return words
        return translation.season_title(tables, name)

    def is_from_a_release(self, weather: Weather) -> bool:
        """Says whether an earlier release stored it from a bundled land, in its own wording."""
        return weather.effect_marks is None and self.is_untouched(weather.tables)

    def _is_untouched(self, land: str) -> bool:
        return has_bundled("tables", land) and not self._game.app.home.own_files("tables", land)

    def _land_in_use(self, land: str) -> TableSet | None:
        regions = (region for region in self._game.regions if region.tables == land)
        return next(map(self._game.seasons.as_written, regions), None)


def _entries(tables: Iterable[Table]) -> Iterator[Entry]:
    for table in tables:
        yield from (*table.mundane, *table.weird, *table.natural)
        yield from (result.entry for dice in table.dice for result in dice.results)
