"""The effects and the rules that hold at a check, given the ground and the sun."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from companion.campaign.engine import Game
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.sun import polar_sun
from companion.campaign.reports.game_rules import fahrenheit, game_system
from companion.messages import translated
from companion.model import Check
from companion.systems.model import Circumstances
from companion.tables.ground import Underfoot, underfoot
from companion.tables.marks import SUN, Surroundings, at_a_check, marked
from companion.tables.terrain import Terrain
from companion.tables.translation import RULE
from companion.tables.weather import Weather


class InForce(NamedTuple):
    effects: tuple[str, ...]  # from the table
    rules: tuple[str, ...]  # of the campaign's game system


class _Ruling(Struct, frozen=True):
    """What the game system says of a check."""

    rules: tuple[str, ...] = ()
    topics: frozenset[str] = frozenset()  # those that the rules settle


_NO_RULING = _Ruling()


class Referee:
    """Says what holds at each check. A table's effect gives way to a rule on the same topic."""

    def __init__(self, game: Game) -> None:
        self._game, self._system = game, game_system(game)
        self.words = words_for(game)
        # A long record asks the same few questions again and again.
        self._land = cache(self._find_land)
        self._always = cache(self._find_always)
        self._ruling = cache(self._find_ruling)
        self._in_force = cache(self._find_in_force)

    def in_force(self, check: Check, sun_up: bool | None = None) -> InForce:
        """Gives what holds at the check's own hour or, with `sun_up`, at another."""
        weather, own_hour = check.weather, sun_up is None
        if own_hour and (always := self._always(weather)):
            return always
        around, ruling = self.around(check, sun_up), _NO_RULING
        if self._system.topics:
            # An earlier release had no rules for the ground, so its checks show none.
            is_old = own_hour and weather.effect_marks is None
            ground = Underfoot() if is_old else self.ground(check)
            degrees = check.temperature, fahrenheit(check)
            ruling = self._ruling(
                Circumstances(weather, *degrees, check.condition, ground, SUN in around.states)
            )
        return self._in_force(weather, check.region, own_hour, around, ruling)

    def ground(self, check: Check) -> Underfoot:
        """Gives the ground at a check, as it is in that region's kind of country."""
        terrain, _ = self._land(check.region, check.weather.tables)
        return underfoot(check.ground, terrain)

    def around(self, check: Check, sun_up: bool | None = None) -> Surroundings:
        """Gives the states of the ground and the sun that an effect's marks can ask for."""
        terrain, polar_on = self._land(check.region, check.weather.tables)
        day, period = check.turn.slot
        polar = polar_on(day) if polar_on else None
        return at_a_check(underfoot(check.ground, terrain), period, polar, sun_up)

    def _find_land(
        self, number: int, land: str
    ) -> tuple[Terrain, Callable[[int], bool | None] | None]:
        region = self._game.seasons.as_it_was(self._game.regions.numbered(number), land)
        return self._game.seasons.as_written(region).terrain, polar_sun(self._game, region)

    def _find_always(self, weather: Weather) -> InForce | None:
        """Gives what is in force with a weather, if nothing else about a check can change that."""
        if self._system.topics or any(marked(each).needs for each in _with_marks(weather)):
            return None
        return InForce(self.words.effects(weather, weather.effects), ())

    def _find_ruling(self, now: Circumstances) -> _Ruling:
        rules = self._system.in_force(now)
        return _Ruling(
            tuple(translated(rule.text, context=RULE) for rule in rules),
            frozenset(topic for rule in rules for topic in rule.about),
        )

    def _find_in_force(
        self, weather: Weather, region: int, own_hour: bool, around: Surroundings, ruling: _Ruling
    ) -> InForce:
        # A check from an earlier release has no marks, and keeps what players were shown.
        borrows = weather.effect_marks is None and not own_hour
        effects = self._with_todays_marks(weather, region) if borrows else _with_marks(weather)
        unsettled = (each for each in effects if ruling.topics.isdisjoint(marked(each).topics))
        return InForce(self.words.effects(weather, around.true_of(unsettled)), ruling.rules)

    def _with_todays_marks(self, weather: Weather, region: int) -> list[str]:
        """Gives a weather's effects with the marks that its table has now."""
        tables = self._game.seasons.as_written(self._game.region_at(region, weather)).tables
        today = {
            marked(effect).words: effect
            for table in tables
            for entry in (*table.mundane, *table.weird, *table.natural)
            if entry.name == weather.name
            for effect in entry.effects
        }
        return [today.get(effect, effect) for effect in weather.effects]


def _with_marks(weather: Weather) -> list[str]:
    """Gives a weather's effects with the marks that were stored with them."""
    marks = weather.effect_marks or [""] * len(weather.effects)
    return [mark + effect for mark, effect in zip(marks, weather.effects, strict=False)]
