"""A check as a row of the database, and back.

Weather, words and inputs recur, so each is stored once, as a snapshot that the rows point to.
"""

import sqlite3
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache, partial
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from companion.model import Check, Inputs, Turn
from companion.rules import Marker, Period, Slot, Why
from companion.store.schema import OWN_DICE, checks
from companion.tables.ground import packed, unpacked
from companion.tables.weather import Weather

T = TypeVar("T", Weather, Inputs, str)

COLUMNS = """
    day, period, region, real_date, visible_at, ahead, covered, row, weird, why, die, reroll,
    attempt, inputs, weather, temperature, spell_start, first_line, second_line, fahrenheit,
    own_dice, ground
"""
OUTLINE_COLUMNS = """
    day, period, region, row, weird, why, die, reroll, inputs, weather, temperature, fahrenheit,
    own_dice
"""
# The driver is slow to take None, a bool or an enum. Giving it only numbers and text, with 0 for
# None where that is common, saves an eighth of a century's advance.
_OFTEN_EMPTY = "reroll", "lingers_until", "second_line", "own_dice"
_VALUES = ("nullif(?, 0)" if column.name in _OFTEN_EMPTY else "?" for column in checks.c)
INSERT = f"INSERT INTO checks VALUES ({', '.join(_VALUES)})"

_PERIODS = tuple(Period)


class Outline(Struct, frozen=True, gc=False):
    """What a table or a chart shows of a check. A long log is far quicker without the rest."""

    region: int
    day: int
    period: Period
    marker: Marker
    why: Why
    rolls: tuple[int, ...]
    inputs: Inputs
    weather: Weather
    temperature: int | None
    fahrenheit: int | None


def digest_of(json: bytes) -> int:
    """Gives the key under which a snapshot is stored."""
    return int.from_bytes(blake2b(json, digest_size=7).digest())


class CheckRows:
    """Converts one campaign's checks, and reads or stores each snapshot only once."""

    def __init__(self, sql: sqlite3.Connection, campaign: int) -> None:
        self._sql, self._campaign = sql, campaign
        self.weather = cache(partial(self._load, Weather))
        self._inputs = cache(partial(self._load, Inputs))
        self._line = cache(self._load_line)
        self._digest = cache(self._keep)

    def row(self, check: Check) -> tuple[object, ...]:
        """Gives the values of a check's row, in the table's order, as `INSERT` takes them."""
        turn, rolls, lines = check.turn, check.rolls, check.lines
        (day, period), (table_row, weird, picks) = turn.slot, check.marker
        digest, after = self._digest, check.weather.after
        own_dice: str | int = 0
        if picks:
            own_dice, rolls = msgspec.json.encode((picks, rolls)).decode(), ()
        die, reroll = rolls[0] if rolls else None, rolls[1] if len(rolls) > 1 else 0
        first_line = digest(lines[0]) if lines else None
        second_line = digest(lines[1]) if len(lines) > 1 else 0
        return (
            self._campaign, day, int(period), check.region, turn.real_date.isoformat(),
            turn.visible_at, int(turn.ahead), int(turn.covered), table_row, int(weird),
            str(check.why), die, reroll, check.attempt, digest(check.inputs),
            digest(check.weather), check.temperature, check.spell_start,
            day + after.days if after else 0, first_line, second_line, check.fahrenheit, own_dice,
            packed(check.ground),
        )  # fmt: skip

    def check(self, row: Sequence[Any]) -> Check:
        """Makes a check of the values of `COLUMNS`."""
        (
            day, period, region, real_date, visible_at, ahead, covered, table_row, weird, why,
            die, reroll, attempt, inputs, weather, temperature, spell_start,
            first, second, fahrenheit, own_dice, ground,
        ) = row  # fmt: skip
        slot, line = Slot(day, _PERIODS[period]), self._line
        marker, why, rolls = _outcome(table_row, weird, why, die, reroll, own_dice)
        return Check(
            region,
            Turn(slot, date.fromisoformat(real_date), visible_at, ahead == 1, covered == 1),
            marker,
            why,
            rolls,
            attempt,
            self._inputs(inputs),
            self.weather(weather),
            temperature,
            spell_start,
            (line(first), line(second)) if second else (line(first),) if first else (),
            fahrenheit,
            unpacked(ground),
        )

    def outline(self, row: Sequence[Any]) -> Outline:
        """Makes an outline of the values of `OUTLINE_COLUMNS`."""
        (
            day, period, region, table_row, weird, why, die, reroll, inputs, weather,
            temperature, fahrenheit, own_dice,
        ) = row  # fmt: skip
        marker, why, rolls = _outcome(table_row, weird, why, die, reroll, own_dice)
        return Outline(
            region,
            day,
            _PERIODS[period],
            marker,
            why,
            rolls,
            self._inputs(inputs),
            self.weather(weather),
            temperature,
            fahrenheit,
        )

    def _keep(self, value: Weather | Inputs | str | int) -> int:
        """Stores a snapshot, and gives its key."""
        if isinstance(value, int):
            return value  # a sentence of the plain voice, whose number is below 0
        json = msgspec.json.encode(value)
        digest = digest_of(json)
        insert = "INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)"
        self._sql.execute(insert, (self._campaign, digest, json.decode()))
        return digest

    def _load_line(self, key: int) -> str | int:
        return key if key < 0 else self._load(str, key)

    def _load(self, kind: type[T], digest: int) -> T:
        query = "SELECT json FROM snapshots WHERE campaign = ? AND digest = ?"
        [(json,)] = self._sql.execute(query, (self._campaign, digest))
        return msgspec.json.decode(json, type=kind)


@lru_cache(maxsize=10_000)
def _outcome(
    row: int, weird: int, why: str, die: int | None, reroll: int | None, own_dice: str | None
) -> tuple[Marker, Why, tuple[int, ...]]:
    """Reads where a check's marker came to lie, why, and what was rolled."""
    if own_dice:
        picks, totals = msgspec.json.decode(own_dice, type=OWN_DICE)
        return Marker(row, bool(weird), picks), Why(why), totals
    return Marker(row, bool(weird)), Why(why), tuple(filter(None, (die, reroll)))
