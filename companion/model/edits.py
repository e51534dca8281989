"""The GM's pins, and the actions that `undo` can take back."""

from datetime import date
from typing import NamedTuple

from msgspec import Struct

from companion.model.anchor import DateAnchor
from companion.model.record import Check, Override
from companion.rules import Marker, Slot


class OwnWeather(NamedTuple):
    """A one-off that is on no table."""

    name: str
    text: str = ""


class NamedWeather(Struct, frozen=True, array_like=True):
    """The weather that a pin was given by name, and the table that it came from."""

    name: str
    tables: str
    season: str
    snapshot: int | None  # the key of its whole entry, which is stored once for all its pins


class Pin(Struct, frozen=True):
    region: int
    slot: Slot
    marker: Marker
    anchor: DateAnchor | None = None
    own: OwnWeather | None = None
    weather: NamedWeather | None = None  # without one, it is a pin of the marker's row


class Action(Struct, frozen=True, omit_defaults=True):
    """Something the GM did, with what it takes to put things back."""

    words: str  # such as "advance 3d"
    before: Slot
    after: Slot
    replaced: Check | None = None
    pins: tuple[Pin, ...] | None = None  # as they were, if the action changed any
    pin_days: tuple[int, ...] | None = None  # the days that `pins` covers, or all
    overrides: tuple[Override, ...] | None = None  # as they were, from the first that it changed
    overrides_kept: int = 0  # how many came before those
    party: int | None = None  # whose move or journey it was
    party_was_at: Slot | None = None
    travelled: bool = False
    fixed: tuple[tuple[str, date], ...] = ()  # readings that it was the first to use
