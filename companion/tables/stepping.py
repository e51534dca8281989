"""How a season's table steps. Others ask it for its states, their odds and their warmth.

A table is one chain of weather, or several that are rolled together. A marker splits into one
for each chain, and those join into one again.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from heapq import nlargest
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar

from companion.rules.check import MARKERS, ROWS, Marker, Pick, Picks, new_season
from companion.rules.odds import LADDER, Chain
from companion.tables.combining import combined
from companion.tables.dice_model import DiceTable
from companion.tables.entry import Entry
from companion.text import fold

if TYPE_CHECKING:
    from fractions import Fraction

    from companion.tables.dice_run import DiceRun

Chance = TypeVar("Chance", bound="float | Fraction")


class Ladder:
    """Meta-Weather's eight rows, each with a weird twin."""

    chains: Sequence[Chain] = (LADDER,)
    rolls_daily = False

    def __init__(
        self,
        mundane: Sequence[Entry],
        weird: Sequence[Entry],
        landings: Mapping[str, Sequence[int]],
    ) -> None:
        self._columns, self._landings = (mundane, weird), landings

    def entry(self, marker: Marker) -> Entry:
        return self._columns[marker.weird][marker.row - ROWS[0]]

    def markers(self) -> Sequence[Marker]:
        return MARKERS

    def split(self, marker: Marker) -> list[Marker]:
        return [marker]

    def join(self, markers: Sequence[Marker]) -> Marker:
        return markers[0]

    def whole(self, marker: Marker) -> Marker:
        """Makes any marker, such as one from other tables, a place on this one."""
        return Marker(marker.row, marker.weird)

    def arrival(self, marker: Marker, season: str, before: "Ladder | OwnDice | None") -> Marker:
        """Gives the place of a marker that comes from another season's table."""
        return new_season(marker, self._landings.get(season, ROWS))


class OwnDice:
    """Tables at their author's odds."""

    rolls_daily = True

    def __init__(self, tables: Sequence[DiceTable]) -> None:
        # A ladder's commands are 2 ms faster without these.
        from companion.tables.dice_checks import rolled_together
        from companion.tables.dice_run import DiceRun

        tops = rolled_together(tables)
        self.chains = [DiceRun(tables, top, number) for number, top in enumerate(tops)]
        # One chain takes a weird day's boost, so that the others' odds do not depend on it.
        boosted = next((each for each in self.chains if each.weird_chances), self.chains[0])
        boosted.takes_boost = True
        self.at = cache(self._marker)
        self._entries = cache(self._entry)
        self._wholes = cache(self._whole)

    def entry(self, marker: Marker) -> Entry:
        return self._entries(marker.picks)

    def markers(self) -> Sequence[Marker]:
        """Lists each weather of each chain, by itself."""
        return [chain.marker(pick) for chain in self.chains for pick in chain.chances]

    def split(self, marker: Marker) -> list[Marker]:
        return [chain.marker(chain.pick_of(marker)) for chain in self.chains]

    def join(self, markers: Sequence[Marker]) -> Marker:
        return self.at(tuple(c.pick_of(at) for c, at in zip(self.chains, markers, strict=False)))

    def whole(self, marker: Marker) -> Marker:
        """Fills in what a marker leaves open with the likeliest weather, on its row if it can."""
        return self._wholes(marker)

    def _whole(self, marker: Marker) -> Marker:
        def pick(chain: "DiceRun") -> Pick:
            if chain.has(chain.pick_of(marker)):
                return chain.pick_of(marker)
            by_row = chain is self._warmest and not any(marker.picks)
            return max(
                chain.chances,
                key=lambda to: (
                    chain.marker(to).weird == (marker.weird and not any(marker.picks)),
                    -abs(chain.marker(to).row - marker.row) if by_row else 0,
                    chain.chances[to],
                ),
            )

        return self.at(tuple(map(pick, self.chains)))

    def arrival(self, marker: Marker, season: str, before: "Ladder | OwnDice | None") -> Marker:
        """Keeps a walk's place, and any other weather that this table has too."""
        return self.at(tuple(self._arrival(chain, marker, before) for chain in self.chains))

    def _arrival(self, chain: "DiceRun", marker: Marker, before: "Ladder | OwnDice | None") -> Pick:
        pick = chain.pick_of(marker)
        if chain.table.walk:
            return next((to for to in chain.chances if pick and to[0][0] == pick[0][0]), ())
        theirs = before.chains[chain.number :] if isinstance(before, OwnDice) else []
        if not (theirs and theirs[0].has(pick)):
            return ()
        return self._by_name[chain.number].get(fold(theirs[0].entry(pick).name), ())

    def called(self, name: str) -> Marker | None:
        """Finds a weather by name, or one from each of several chains, as in 'Warm, Gale'."""
        picks: dict[int, Pick] = {}
        whole_name = any(fold(name) in names for names in self._by_name)
        for words in map(fold, [name] if whole_name else name.split(",")):
            free = (n for n, names in enumerate(self._by_name) if n not in picks and words in names)
            if (number := next(free, None)) is None:
                return None
            picks[number] = self._by_name[number][words]
        return self.whole(self.at(tuple(picks.get(chain.number, ()) for chain in self.chains)))

    @cached_property
    def _by_name(self) -> list[dict[str, Pick]]:
        return [
            {fold(chain.entry(pick).name): pick for pick in reversed(chain.chances)}
            for chain in self.chains
        ]

    @cached_property
    def _warmest(self) -> "DiceRun":
        """Finds the chain whose warmth stands for the day's: the first that has an order."""
        return next((chain for chain in self.chains if chain.rows), self.chains[0])

    def _marker(self, picks: Picks) -> Marker:
        markers = [chain.marker(pick) for chain, pick in zip(self.chains, picks, strict=True)]
        row = markers[self._warmest.number].row
        return Marker(row, any(marker.weird for marker in markers), picks)

    def _entry(self, picks: Picks) -> Entry:
        given = [chain.entry(pick) for chain, pick in zip(self.chains, picks, strict=False) if pick]
        return combined(given, ", ")


def likeliest(
    stepping: Ladder | OwnDice, by_chain: Sequence[Mapping[Marker, Chance]], most: int
) -> dict[Marker, Chance]:
    """Multiplies the chains' odds, which are independent, and keeps the likeliest weathers."""
    joined: list[tuple[list[Marker], Any]] = [([], 1)]
    for chances in by_chain:
        odds = nlargest(most, chances.items(), itemgetter(1))
        # The 3rd likeliest with the 4th has at least 12 that are as likely, and so on.
        pairs: list[tuple[list[Marker], Any]] = []
        for rank, (earlier, p) in enumerate(joined, 1):
            pairs += [([*earlier, marker], p * q) for marker, q in odds[: most // rank]]
        joined = nlargest(most, pairs, itemgetter(1))
    return dict(sorted((stepping.join(markers), p) for markers, p in joined))
