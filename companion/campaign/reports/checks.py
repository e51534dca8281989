"""A check as it leaves the program. These are its JSON shapes too.

Whatever is for players is built from `PlayerCheck`, which has no place for a secret.
"""

from datetime import date, datetime
from functools import cache, lru_cache

from msgspec import Struct

from companion.campaign.engine import Game
from companion.campaign.engine.land_words import TranslatedWords
from companion.campaign.reports.game_rules import fahrenheit
from companion.campaign.reports.in_force import Referee
from companion.campaign.reports.retelling import Reteller
from companion.model import Check, Lack
from companion.model.record import condition_at, instant_at
from companion.rules import Period, Why
from companion.tables.condition import SkyCondition, for_home_assistant
from companion.tables.ground import Underfoot
from companion.tables.weather import Weather


class PlayerCheck(Struct, frozen=True, gc=False):
    region: str
    day: int
    date: str
    period: str
    season: str
    row: int
    weird: bool
    weather: str
    text: str
    temperature_c: int | None
    wind: str
    precipitation: str
    visibility: str
    effects: tuple[str, ...]
    temperature_f: int | None
    wind_force: int | None
    wind_direction: str
    precipitation_strength: str
    visibility_m: float | None
    sea_state: int | None
    rules: tuple[str, ...]  # of the campaign's game system
    condition: SkyCondition
    ha_condition: str  # the same, from Home Assistant's shorter list


class CheckWithGround(PlayerCheck, frozen=True, gc=False):
    """A check of a long record, which has no use for the rest of a scene."""

    ground: Underfoot


class GmCheck(PlayerCheck, frozen=True, gc=False):
    """A check with what only the GM may know."""

    rolls: tuple[int, ...]
    modifier: int
    weird_day: bool
    source: str
    lack: Lack | None
    why: Why
    real_date: date
    visible_at: datetime
    hidden: bool  # from players, for now
    provisional: bool  # not stored, so real weather may still shift it
    gm_notes: tuple[str, ...]  # from the table


# The values of a PlayerCheck, and those that a GmCheck adds, in order. mypy compares them with each
# shape that is made of them. Passing them by name would make a long log a tenth slower.
PublicFields = tuple[
    str, int, str, str, str, int, bool, str, str, int | None, str, str, str, tuple[str, ...],
    int | None, int | None, str, str, float | None, int | None, tuple[str, ...], SkyCondition, str,
]  # fmt: skip
GmFields = tuple[
    tuple[int, ...], int, bool, str, Lack | None, Why, date, datetime, bool, bool, tuple[str, ...]
]


class CheckShaper:
    """Gives one game's checks their shapes. Use one for many, since it remembers each weather."""

    def __init__(self, game: Game) -> None:
        self._names = game.regions.names
        self._label = lru_cache(1)(game.dates.label)
        self._visible, self._cursor = game.clock.visible, game.clock.cursor
        self._referee = referee = Referee(game)
        self._shown = cache(self._show)
        words = referee.words
        self._reteller = (
            Reteller(game, words, referee) if isinstance(words, TranslatedWords) else None
        )

    def for_players(self, check: Check) -> PlayerCheck:
        return PlayerCheck(*self.public_fields(check))

    def with_ground(self, check: Check) -> CheckWithGround:
        return CheckWithGround(*self.public_fields(check), self._referee.ground(check))

    def for_gm(self, check: Check) -> GmCheck:
        return GmCheck(*self.public_fields(check), *self.gm_fields(check))

    def gm_fields(self, check: Check) -> GmFields:
        """Gives what only the GM may know of a check."""
        turn, inputs = check.turn, check.inputs
        hidden = turn.slot > self._visible
        provisional = hidden and turn.slot > self._cursor
        return (
            check.rolls,
            inputs.modifier,
            inputs.weird_day,
            inputs.source,
            inputs.lack,
            check.why,
            turn.real_date,
            instant_at(turn.visible_at),
            hidden,
            provisional,
            check.weather.gm_notes,
        )

    def public_fields(self, check: Check, sun_up: bool | None = None) -> PublicFields:
        """Gives all that players may know of a check. `sun_up` is for another hour."""
        (day, period), marker = check.turn.slot, check.marker
        weather, condition, ha_condition = self._shown(check.weather, period)
        effects, rules = self._referee.in_force(check, sun_up)
        grades = weather.grades
        return (
            self._names[check.region],
            day,
            self._label(day),
            period.key,
            weather.season,
            marker.row,
            marker.weird,
            weather.name,
            self._reteller.text(check) if self._reteller else check.text,
            check.temperature,
            weather.wind,
            weather.precipitation,
            weather.visibility,
            effects,
            fahrenheit(check),
            grades.force,
            grades.direction,
            grades.strength,
            grades.distance,
            grades.sea,
            rules,
            condition,
            ha_condition,
        )

    def _show(self, weather: Weather, period: Period) -> tuple[Weather, SkyCondition, str]:
        """Gives a weather in the reader's words, and its conditions at that time of day."""
        condition = condition_at(weather, period)
        return self._referee.words.weather(weather), condition, for_home_assistant(condition)
