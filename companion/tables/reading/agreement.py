"""The temperatures that a weather's words allow: no snow at 8 °C, and no sweat at 5."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from companion.messages import Message, Text
from companion.rules import Marker
from companion.tables.entry import lines_by_kind
from companion.tables.marks import marked
from companion.tables.model import Table
from companion.tables.precipitation import kinds_falling, words

_FROST_WORDS = {"frost", "frosty", "frozen", "freezing", "ice", "icy", "icicles", "rime"}
_HEAT_WORDS = {"heat", "heatwave", "sweat", "sweating", "sweltering", "scorching", "baking"}


class Demand(NamedTuple):
    """The range, in °C, in which something said of a weather needs dawn and midday to be."""

    what: Text
    dawn: tuple[float, float] = (-inf, inf)
    midday: tuple[float, float] = (-inf, inf)

    def leeway(self, temperature: tuple[float, float]) -> tuple[float, float]:
        """Gives the least and the most that can be added to both figures."""
        ranges = list(zip((self.dawn, self.midday), map(round, temperature), strict=True))
        return (
            max(coldest - figure for (coldest, _), figure in ranges),
            min(warmest - figure for (_, warmest), figure in ranges),
        )

    def is_met(self, temperature: tuple[float, float]) -> bool:
        least, most = self.leeway(temperature)
        return least <= 0 <= most


def demands(table: Table, marker: Marker) -> Iterator[Demand]:
    entry = table.entry(marker)
    kinds = kinds_falling(entry.name, entry.precipitation)
    freezing = words(entry.precipitation or entry.name) & _FROST_WORDS
    if {"rain", "snow"} <= kinds:
        yield Demand(Message("sleet"), dawn=(-1, 5), midday=(-1, 5))
    elif "snow" in kinds:
        yield Demand(Message("snow"), midday=(-inf, 1))
    elif "rain" in kinds and not freezing:
        yield Demand(Message("rain"), dawn=(1, inf))

    # A line about a change may well speak of the frost or heat that has gone.
    lines = [
        marked(line).words
        for source in (entry, *table.shared_with(marker))
        for kind, its_lines in lines_by_kind(source).items()
        if kind not in ("warming", "cooling", "ending")
        for line in its_lines
    ]
    said = words(" ".join((entry.name, *lines)))
    if heat := said & _HEAT_WORDS:
        yield Demand(Message("the word '{word}'", word=min(heat)), midday=(15, inf))
    if (frost := (said & _FROST_WORDS) | freezing) and "hail" not in kinds:
        # The ground freezes while the air is a little above zero.
        yield Demand(Message("the word '{word}'", word=min(frost)), dawn=(-inf, 4))
