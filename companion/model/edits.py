"""The GM's pins."""

from typing import NamedTuple

from msgspec import Struct

from companion.model.anchor import DateAnchor
from companion.rules import Marker, Period, Slot


class OwnWeather(NamedTuple):
    """A weather that is on no table. What it leaves open comes from the pin's weather or row."""

    name: str
    text: str = ""  # read aloud when it arrives
    like: bool = False  # it takes all of that weather, and not only its temperature
    temperature: tuple[float, float] | None = None  # °C
    wind: str = ""
    force: int | None = None
    precipitation: str = ""


class NamedWeather(Struct, frozen=True, array_like=True):
    """The weather that a pin was given by name, and the table that it came from."""

    name: str
    tables: str
    season: str
    snapshot: int | None  # the key of its whole entry, which is stored once for all its pins
    natural: bool = False  # it is known to have no magic in it


class Pin(Struct, frozen=True):
    """Holds a weather or a season from one check to another, which may be the same one."""

    number: int  # where pins overlap, the higher wins
    region: int
    first: Slot  # neither end is a daily slot: a day of downtime counts as dawn to dusk
    last: Slot
    marker: Marker
    anchors: tuple[DateAnchor | None, DateAnchor | None] = (None, None)  # of the two ends
    own: OwnWeather | None = None
    weather: NamedWeather | None = None  # without one, it is a pin of the marker's row
    season: str = ""  # whose table is rolled, in place of any weather
    is_hold: bool = False  # it was given a length, and ends on time even on a table rolled daily

    @property
    def whole_days(self) -> range:
        """Gives the days of a season's pin. If it was ended during a day, that day is free."""
        return range(self.first.day, self.last.day + (self.last.period is Period.DUSK))

    def covers(self, slot: Slot) -> bool:
        if slot.period is Period.DAILY:
            return self.first.day <= slot.day and Slot(slot.day, Period.DAWN) <= self.last
        return self.first <= slot <= self.last

    def begins_at(self, slot: Slot) -> bool:
        return slot.day == self.first.day and slot.period in (self.first.period, Period.DAILY)
