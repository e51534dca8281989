"""The GM's pins."""

from typing import NamedTuple

from msgspec import Struct

from companion.model.anchor import DateAnchor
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
