"""What the record is made of: checks, with their inputs and the weather as it was shown."""

from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from companion.rules import Marker, Period, Rules, Slot, Why, end_of
from companion.sky.place import Place
from companion.tables.condition import SkyCondition, at_dusk
from companion.tables.ground import Ground
from companion.tables.voice.phrasebook import spoken
from companion.tables.weather import Weather, condition_in

_1970 = datetime(1970, 1, 1, tzinfo=UTC)
NEVER = 253_402_214_400  # when players see a day played ahead, while the clock is paused


class Reach(NamedTuple):
    """How an override bears on the game that was in play when it was set."""

    set_on: date
    redo: Slot | None  # the check whose reroll it bears on, whatever that check's real date
    last_day: int | None  # the last game day that it covers on that real date, on the table clock

    @property
    def final_day(self) -> int:
        return max(self.redo.day if self.redo else 0, self.last_day or 0)


class Override(Struct, frozen=True, omit_defaults=True):
    """What the GM puts in place of the real-world inputs, on real dates or on game days."""

    first: date
    last: date
    modifier: int | None = None
    weird: bool | None = None
    note: str = ""
    region: int | None = None  # or all of them
    reach: Reach | None = None
    add: int | None = None  # to the real sky's modifier, in place of `modifier`
    slots: tuple[Slot, Slot] | None = None  # its first and last check, in place of the real dates

    def bears_on(self, turn: "Turn") -> bool:
        if self.slots:
            (first, last), slot = self.slots, turn.slot
            return first <= slot <= last or slot == end_of(last.day)
        reach = self.reach
        if reach and reach.redo == turn.slot:
            return True
        if reach and reach.last_day is not None and reach.set_on == turn.real_date:
            return turn.slot.day <= reach.last_day
        return turn.covered and self.first <= turn.real_date <= self.last


class Lack(StrEnum):
    """Why real weather had no part in a check."""

    NO_PLACE = "no place"
    NO_DATA = "no data"
    USED_UP = "used up"  # the real date has covered its share of game days


class Inputs(Struct, frozen=True, cache_hash=True):
    """What a check took from outside the game."""

    modifier: int = 0
    weird_day: bool = False
    rules: Rules = Rules()
    place: Place | None = None
    lack: Lack | None = None
    override: Override | None = None
    sky_modifier: int = 0  # before any override

    def boost_of(self, real_date: date, day: int) -> date | int:
        """Gives what has one boost: the real date, or each game day that the GM has made weird."""
        override = self.override
        return day if override and override.slots and override.weird else real_date

    @property
    def source(self) -> str:
        return "override" if self.override else "sky" if self.place and not self.lack else "none"


class Turn(Struct, frozen=True, array_like=True, gc=False):
    """An occasion for a check in every region."""

    slot: Slot
    real_date: date
    visible_at: int  # seconds since 1970
    ahead: bool = False  # played before its time
    covered: bool = True  # by its real date's inputs


class Check(Struct, frozen=True, array_like=True, gc=False):
    region: int
    turn: Turn
    marker: Marker
    why: Why
    rolls: tuple[int, ...]
    attempt: int
    inputs: Inputs
    weather: Weather
    temperature: int | None  # °C
    spell_start: int  # the day on which this weather began
    lines: tuple[str | int, ...] = ()  # two at most: the table's own, or the plain voice's numbers
    fahrenheit: int | None = None  # rounded by itself; the first release stored none
    ground: Ground = Ground()

    @property
    def text(self) -> str:
        """Gives what to read aloud. The plain voice is in the reader's language."""
        lines = self.lines
        if self.weather.text or not lines:
            return self.weather.text  # the first release stored the words with the weather
        if isinstance(first := lines[0], int):
            return spoken(lines)
        return f"{first} {lines[1]}" if len(lines) > 1 else first

    @property
    def condition(self) -> SkyCondition:
        return condition_at(self.weather, self.turn.slot.period)

    @property
    def slot(self) -> Slot:
        return self.turn.slot

    @property
    def day(self) -> int:
        return self.turn.slot.day


@lru_cache(4)  # a long advance gives all its checks one time
def instant_at(seconds: int) -> datetime:
    """datetime.fromtimestamp refuses NEVER on Windows."""
    return _1970 + timedelta(seconds=seconds)


def condition_at(weather: Weather, period: Period) -> SkyCondition:
    """Gives a weather's condition at a time of day."""
    return at_dusk(condition_in(weather)) if period is Period.DUSK else condition_in(weather)
