"""Gives each outcome of the dice the words and the temperature that its table has for it."""

from math import floor
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from companion.campaign.engine.game import Game
from companion.campaign.engine.ground_start import ground_before
from companion.campaign.engine.pinned import Pinned
from companion.campaign.engine.sun import polar_sun
from companion.model.campaign import Region, Voice
from companion.model.record import Check, Inputs, Turn
from companion.rules import ROWS, Period, roll
from companion.rules.check import Marker, Outcome, Why
from companion.store.heard_lines import heard_lines
from companion.tables.choices import Choices, Stage, choices
from companion.tables.derived_condition import is_rain_or_snow
from companion.tables.entry import Entry, lines_by_kind
from companion.tables.ground import Ground, underfoot
from companion.tables.ground_change import ground_after
from companion.tables.marks import SNOW_CM, Surroundings, at_a_check, marked
from companion.tables.model import Table
from companion.tables.narrator import MEMORY, WEEK, Heard, Narrator
from companion.tables.temperature import (
    DAILY_PLAY,
    SHARES,
    dusk_temperature,
    lean_at,
    leeway,
    progress_of,
)
from companion.tables.voice.suitable import suitable
from companion.tables.weather import Weather, rain_or_snow, shown

_NOT_ROLLED = (Why.PIN, Why.HELD)
_FEW_LINES = 4
_STAGES = tuple(Stage)
_WARMTHS = tuple(DAILY_PLAY * quarters / 4 for quarters in range(5))

_Occasion = tuple[Period, Stage, Marker | None, bool, Surroundings]  # as `choices` takes them


class _Prepared(Struct, frozen=True):
    """What a weather's checks have in common."""

    table: Table  # that gives its lines
    weather: Weather
    temperature: tuple[float, float] | None
    least_shift: float
    most_shift: float
    choices: dict[_Occasion, Choices]
    goes_by_frost: bool  # as "rain or snow" does
    is_thinned: bool  # marks choose among many lines; with few, a GM expects to hear hers
    # A weather from another table has no shared lines to see it through a long hold, so the plain
    # voice helps out. A single line is the GM's chosen words, and is always read.
    can_run_dry: bool


_BySeason = dict[tuple[str, str], dict[Marker, _Prepared]]  # and by table set

# The walks that a long advance is made of share them.
_PREPARED: WeakKeyDictionary[Game, _BySeason] = WeakKeyDictionary()


class Describer:
    """One region's checks, in order, going on from `last`, which is in the record."""

    # What holds for the day of the latest check
    _table: Table
    _prepared: dict[Marker, _Prepared]
    _stage: Stage
    _by_occasion: bool  # a table of 1,000 weathers would otherwise have a million changes
    _was_at: Marker | None  # where the last check's weather is, if it is on this table
    _lean: float
    _warmth: float
    _polar: bool | None  # whether the sun is up, on a day when it neither rises nor sets
    _usual: tuple[float, float] | None  # °C, for weather that has no temperature of its own

    def __init__(self, game: Game, region: Region, last: Check | None) -> None:
        self.game, self.region, self.last = game, region, last
        self._narrator = Narrator(
            heard_lines(game.db, game.id, region.number, last.day - MEMORY, last.slot)
            if last
            else ()
        )
        self._is_plain = game.campaign.options.voice is Voice.PLAIN
        self._luck = roll(2**30, game.campaign.seed, region.dice, "warmth")
        self._borrows = bool(game.seasons.tables(region).usual)
        self._terrain = game.seasons.as_written(region).terrain
        self._polar_on = polar_sun(game, region)
        self._alone: tuple[Entry, _Prepared] | None = None  # a hold gives the same one for long
        self._day: int | None = None
        self._season_starts = self._season_ends = self._table_until = -1

    def check(
        self,
        turn: Turn,
        outcome: Outcome,
        attempt: int,
        inputs: Inputs,
        pinned: Pinned | None = None,
    ) -> Check:
        """Describes one outcome. A pinned weather takes the place of the table's."""
        last, marker, slot = self.last, outcome.marker, turn.slot
        day, period = slot.day, slot.period
        if day != self._day:
            self._turn_to(day)
        warmer = outcome.warmer
        said: Heard = ()
        if pinned is None:
            prepared = self._prepared.get(marker) or self._prepare(marker)
        else:
            prepared = self._pinned(marker, pinned.entry)
            if warmer and pinned.entry != self._table.entry(marker):
                warmer = 0  # those dice are within another weather
            if (own := pinned.pin.own) and own.text and pinned.pin.begins_at(slot):
                said = (own.text,)  # the GM's own words are read once, when it arrives
        weather, span = prepared.weather, prepared.temperature or self._usual
        if warmer:
            weather = replace(weather, warmer=warmer)
            span = span and (span[0] + warmer, span[1] + warmer)

        celsius = fahrenheit = None
        if span:
            lean, least, most = self._lean, prepared.least_shift, prepared.most_shift
            shift = least if lean < least else most if lean > most else lean
            if period is Period.DUSK:
                midday = last.temperature if last else None
                exact = dusk_temperature(span, shift, self._warmth, midday)
            else:
                low, high = span
                exact = low + shift + (high - low) * (SHARES[period] + self._warmth)
            celsius, fahrenheit = floor(exact + 0.5), floor(exact * 1.8 + 32.5)
            if prepared.goes_by_frost:
                weather = rain_or_snow(weather, celsius)

        ground = last.ground if last else ground_before(self.game, self.region, day)
        ground = ground_after(ground, weather, celsius, period)
        goes_on = last and last.weather.name == weather.name and last.marker.weird == marker.weird
        spell_start = last.spell_start if last and goes_on else day

        if not (said or self._is_plain):
            around = at_a_check(underfoot(ground, self._terrain), period, self._polar)
            if not self._by_occasion:
                occasion: _Occasion = period, Stage.MIDDLE, None, False, around
            elif goes_on:
                long = day - spell_start > (0 if period >= Period.DUSK else 1)
                occasion = period, self._stage, None, long, around
            else:
                occasion = period, self._stage, self._was_at, False, around
            if (lines := prepared.choices.get(occasion)) is None:
                lines = prepared.choices[occasion] = choices(prepared.table, marker, *occasion)
            may_repeat = not prepared.can_run_dry or day - spell_start <= WEEK
            said = self._narrator.read(lines, period, may_repeat)
            if last and said == last.lines and prepared.is_thinned:
                said = ()  # the ground or the dark has ruled out all its other lines
        if not said:
            said = self._in_plain_words(weather, celsius, period, ground)
        self.last = last = Check(
            self.region.number, turn, marker, outcome.why, outcome.rolls, attempt, inputs,
            weather, celsius, spell_start, said, fahrenheit, ground,
        )  # fmt: skip
        self._was_at = marker if pinned is None or self._is_on_the_table(last) else None
        return last

    def _in_plain_words(
        self, weather: Weather, celsius: int | None, period: Period, ground: Ground
    ) -> Heard:
        last = self.last
        # A region's start is no weather that anyone has lived through, so nothing has changed.
        if last is None or last.turn.slot.period is Period.START:
            was = was_celsius = None
        else:
            was, was_celsius = last.weather, last.temperature
        snow_lies = ground.snow > 0 and underfoot(ground, self._terrain).snow_cm >= SNOW_CM
        sun_rises = self._polar is not False
        firsts, seconds = suitable(weather, celsius, period, was, was_celsius, sun_rises, snow_lies)
        return self._narrator.pair(firsts, seconds, period)

    def _is_on_the_table(self, check: Check) -> bool:
        """Says whether a check's marker still names its weather, so that those lines suit it."""
        if (check.weather.tables, check.weather.season) != (self.region.tables, self._table.season):
            return False
        if not (self._table.dice or check.marker.picks or check.why in _NOT_ROLLED):
            return True
        marker = self._table.stepping.whole(check.marker)
        return marker == check.marker and self._table.entry(marker).name == check.weather.name

    def _turn_to(self, day: int) -> None:
        if day > self._table_until:
            season, self._table_until = self.game.seasons.in_play(self.region, day)
            self._season_starts, self._season_ends = season.first, season.last
            self._table, self._by_occasion = season.table, season.table.has_lines_for_occasions
            self._alone, last = None, self.last
            self._was_at = last.marker if last and self._is_on_the_table(last) else None
            tables = _PREPARED.setdefault(self.game, {})
            self._prepared = tables.setdefault((self.region.tables, season.table.season), {})
        progress = progress_of(day, self._season_starts, self._season_ends)
        self._day, self._stage = day, _STAGES[int(progress * len(_STAGES))]
        self._polar = self._polar_on(day) if self._polar_on else None
        self._lean = lean_at(self._table, progress)
        self._usual = self.game.seasons.usual_on(self.region, day) if self._borrows else None
        # One day is unlike the next, by arithmetic that costs a tenth of a die.
        self._warmth = _WARMTHS[(day * 7919 + self._luck) ** 2 % 1_000_003 % len(_WARMTHS)]
        self._narrator.turn_to(day)

    def _prepare(self, marker: Marker) -> _Prepared:
        self._prepared[marker] = _prepared(self._table, marker, self.region.tables)
        return self._prepared[marker]

    def _pinned(self, marker: Marker, entry: Entry) -> _Prepared:
        """Prepares a pin's weather. One from another table has no neighbours or drift."""
        if entry == self._table.entry(marker):
            return self._prepared.get(marker) or self._prepare(marker)
        if self._alone is None or self._alone[0] is not entry:
            rows = (replace(entry, warming=(), cooling=(), ending=()),) * len(ROWS)
            table = Table(self._table.season, rows, rows)
            self._alone = entry, _prepared(table, Marker(ROWS[0]), self.region.tables, alone=True)
        return self._alone[1]


def _prepared(table: Table, marker: Marker, land: str, alone: bool = False) -> _Prepared:
    entry = table.entry(marker)
    lines = [line for its in lines_by_kind(entry).values() for line in its]
    return _Prepared(
        table,
        shown(entry, land, table.season),
        entry.temperature,
        *leeway(table, marker),
        choices={},
        goes_by_frost=entry.condition is None and is_rain_or_snow(entry),
        is_thinned=len(lines) > _FEW_LINES and any(marked(line).needs for line in lines),
        can_run_dry=alone and len(lines) > 1,
    )
