"""One dice table with its sub-tables: how it is thrown, and the exact odds of that.

The real sky throws twice and keeps the hotter or the colder, always at ±2 and half the time at ±1.
The higher and the lower of two throws are together just two throws, so over the years the
author's odds stand.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, combinations_with_replacement
from math import lcm
from typing import Any, Literal

from msgspec import Struct

from companion.rules.check import D12, ROWS, Marker, Pick, Rules, Trail
from companion.rules.formula import Throw
from companion.rules.odds import Way
from companion.tables.combining import combined
from companion.tables.dice_checks import DEEPEST
from companion.tables.dice_model import DiceResult, DiceTable, Shift
from companion.tables.entry import Entry

BOOST_FACES = 5  # of a d12, as on the ladder
MIDDLE_ROW = 6  # for weather whose warmth is not known
SAME: Pick = ()  # as the weather before

Chances = dict[Pick, Fraction]
Total = Callable[[DiceTable], int]  # throws a table's dice


class Thrown(Struct, frozen=True):
    """What one table gave at one check."""

    pick: Pick  # that counts
    first: Pick  # as the author's own throw gave it
    second: Pick | None = None  # that the real sky or a weird day threw
    kept: Literal["hotter", "colder", "rarer", "weird"] | None = None


class DiceRun:
    """A chain of weather. Its markers have only its own pick, in its place among the others'."""

    def __init__(self, tables: Sequence[DiceTable], top: int, number: int) -> None:
        self.tables, self.top, self.table = tables, top, tables[top]
        self.number, self.takes_boost = number, False
        self.marker = cache(self._marker)
        self.shifts = cache(self._shifts)
        self._warmths = cache(self._warmth)
        self._chances = cache(self._as_written)
        self._ways = cache(self._ways_from)
        self._places = cache(lambda place: _places_by_total(tables[place]))

    # What a pick stands for

    def pick_of(self, marker: Marker) -> Pick:
        return marker.picks[self.number] if self.number < len(marker.picks) else ()

    def results(self, trail: Trail) -> Iterator[DiceResult]:
        table = self.table
        for place in trail:
            result = table.results[place]
            yield result
            table = self.tables[result.then or 0]

    def entry(self, pick: Pick) -> Entry:
        trails = [[result.entry for result in self.results(trail)] for trail in pick]
        return combined([combined(entries, ": ") for entries in trails], " + ")

    def has(self, pick: Pick) -> bool:
        """Says whether a stored pick is still on the table, which may have been edited."""
        return bool(pick) and all(map(self._has_trail, pick))

    def _has_trail(self, trail: Trail) -> bool:
        table: DiceTable | None = self.table
        for place in trail:
            if table is None or place not in range(len(table.results)):
                return False
            result = table.results[place]
            table = None if result.then is None else self.tables[result.then]
            if result.same or result.twice:
                return False
        return table is None

    @cached_property
    def rows(self) -> dict[float | None, int]:
        """Spreads the table's warmths over the ladder's rows, by which charts and colours go."""
        known = sorted({each.warmth for each in self.table.results if each.warmth is not None})
        if len(known) < 2:
            return {}
        gap = (len(ROWS) - 1) / (len(known) - 1)
        return {warmth: ROWS[round(rank * gap)] for rank, warmth in enumerate(known)}

    def _marker(self, pick: Pick) -> Marker:
        results = [result for trail in pick for result in self.results(trail)]
        row = self.rows.get(results[0].warmth if results else None, MIDDLE_ROW)
        return Marker(row, any(each.weird for each in results), ((),) * self.number + (pick,))

    def _shifts(self, pick: Pick) -> list[Shift]:
        return [result.shift for trail in pick for result in self.results(trail) if result.shift]

    def _warmth(self, pick: Pick) -> tuple[float, ...] | None:
        warmths = [result.warmth for result in self.results(pick[0])] if len(pick) == 1 else [None]
        if warmths[0] is None:
            return None
        # All are of one length, or the longer would win as the hotter and as the colder too.
        return tuple(warmth or 0 for warmth in warmths) + (0,) * (DEEPEST - len(warmths))

    def _place(self, last: Pick) -> int | None:
        """Gives all that the next throw depends on: a walk's place, or nothing."""
        return (last[0][0] if last else self.table.start) if self.table.walk else None

    # Throwing

    def throw(self, last: Pick, modifier: int, boost: bool, dice: Throw, total: Total) -> Thrown:
        """Makes one check. `total` gives the author's own throws, and `dice` all others."""
        place, has_last = self._place(last), bool(last)
        first = self._throw(place, has_last, total)
        boosted = boost and self.takes_boost and dice(len(D12)) < BOOST_FACES
        if boosted and self.weird_chances:
            pick = _drawn(self.weird_chances, dice)
            return Thrown(pick, first, pick, "weird")
        if not (boosted or (modifier and self.rows and (abs(modifier) == 2 or dice(2)))):
            return Thrown(first or last, first)
        second = self._throw(place, has_last, lambda table: table.formula.total(dice))
        rank = self._rank(place, has_last, 0 if boosted else modifier)
        ours, theirs = rank(first), rank(second)
        kept = second if ours is not None and theirs is not None and theirs > ours else first
        if boosted:
            return Thrown(kept or last, first, second, "rarer")
        return Thrown(kept or last, first, second, "hotter" if modifier > 0 else "colder")

    def opening(self, dice: Throw) -> Pick:
        """Throws a region's first weather."""
        place = self.table.start if self.table.walk else None
        return (self._plain(place, lambda table: table.formula.total(dice)),)

    def _throw(self, place: int | None, has_last: bool, total: Total) -> Pick:
        table = self.table
        if place is not None:
            return (self._trail(table.step_from(place, total(table)), total),)
        while True:
            at = self._places(self.top)[total(table)]
            result = table.results[at]
            if result.twice:
                return tuple(sorted({self._plain(None, total), self._plain(None, total)}))
            if not result.same:
                return (self._trail(at, total),)
            if has_last:
                return SAME

    def _plain(self, at: int | None, total: Total) -> Trail:
        """Throws until the result is a weather of its own."""
        table = self.table
        while at is None or table.results[at].same or table.results[at].twice:
            at = self._places(self.top)[total(table)]
        return self._trail(at, total)

    def _trail(self, at: int, total: Total) -> Trail:
        trail: Trail = (at,)
        result = self.table.results[at]
        while result.then is not None:
            table = self.tables[result.then]
            trail += (self._places(result.then)[total(table)],)
            result = table.results[trail[-1]]
        return trail

    def _rank(self, place: int | None, has_last: bool, lean: int) -> Callable[[Pick], Any]:
        """Ranks picks by heat, by cold or, with no lean, by rarity. None never wins or loses."""
        if not lean:
            chances = self._chances(place, has_last)
            return lambda pick: -chances[pick]
        warmths = self._warmths
        return lambda pick: warmths(pick) and tuple(lean * each for each in warmths(pick) or ())

    # The odds

    def basis(self, marker: Marker) -> Marker:
        pick = self.pick_of(marker)
        return self.marker(pick if self.table.walk or not pick else self._any_pick)

    def ways(self, basis: Marker, modifier: int, boost: bool, rules: Rules) -> Sequence[Way]:
        last = self.pick_of(basis)
        return self._ways(self._place(last), bool(last), modifier, boost and self.takes_boost)

    @cached_property
    def chances(self) -> Chances:
        """Gives each weather's share of the throws that name one. A walk's cells count alike."""
        table = self.table
        shares = (
            dict.fromkeys(range(len(table.results)), 1) if table.walk else self._shares(self.top)
        )
        plain = {
            at: share
            for at, share in shares.items()
            if not (table.results[at].same or table.results[at].twice)
        }
        return self._through_sub_tables(plain)

    @cached_property
    def weird_chances(self) -> Chances:
        if not any(result.weird for table in self.tables for result in table.results):
            return {}
        return _of_one({pick: p for pick, p in self.chances.items() if self.marker(pick).weird})

    @cached_property
    def _any_pick(self) -> Pick:
        return next(iter(self.chances))

    def _ways_from(
        self, place: int | None, has_last: bool, modifier: int, boost: bool
    ) -> list[Way]:
        plain = usual = self._chances(place, has_last)
        if modifier and self.rows:
            bent = _better_of_two(plain, self._rank(place, has_last, modifier))
            usual = bent if abs(modifier) == 2 else {to: (plain[to] + bent[to]) / 2 for to in bent}
        parts = [(usual, False, Fraction(1))]
        if boost:
            boosted = self.weird_chances or _better_of_two(plain, self._rank(place, has_last, 0))
            share = Fraction(BOOST_FACES, len(D12))
            parts = [(usual, False, 1 - share), (boosted, True, share)]
        return [
            Way(self.marker(pick) if pick else None, spends, share * p)
            for chances, spends, share in parts
            for pick, p in chances.items()
        ]

    def _as_written(self, place: int | None, has_last: bool) -> Chances:
        table = self.table
        if place is not None:
            return self._through_sub_tables(table.landings(place))
        shares = self._shares(self.top)
        same = sum(n for at, n in shares.items() if table.results[at].same)
        twice = sum(n for at, n in shares.items() if table.results[at].twice)
        if not (same or twice):
            return self.chances
        plain = table.formula.throws - same - twice
        weights = defaultdict(Fraction, {pick: plain * p for pick, p in self.chances.items()})
        if same and has_last:
            weights[SAME] = Fraction(same)
        for one, other in combinations_with_replacement(self.chances if twice else (), 2):
            both = self.chances[one] * self.chances[other] * (1 if one == other else 2)
            weights[tuple(sorted({*one, *other}))] += twice * both
        return _of_one(weights)

    def _shares(self, place: int) -> dict[int, int]:
        """Counts the throws that give each result of the table at a place."""
        table = self.tables[place]
        shares: dict[int, int] = defaultdict(int)
        for total, at in self._places(place).items():
            shares[at] += table.formula.ways[total]
        return shares

    def _through_sub_tables(self, shares: Mapping[int, int]) -> Chances:
        def trails(table: DiceTable, shares: Mapping[int, int]) -> Iterator[tuple[Trail, Fraction]]:
            throws = sum(shares.values())
            for at, count in sorted(shares.items()):
                then, p = table.results[at].then, Fraction(count, throws)
                if then is None:
                    yield (at,), p
                else:
                    below = trails(self.tables[then], self._shares(then))
                    yield from (((at, *rest), p * q) for rest, q in below)

        return {(trail,): p for trail, p in trails(self.table, shares)}


def _places_by_total(table: DiceTable) -> dict[int, int]:
    return {
        total: at
        for at, result in enumerate(() if table.walk else table.results)
        for total in table.formula.between(result.first, result.last)
    }


def _of_one(weights: Mapping[Pick, Fraction]) -> Chances:
    total = sum(weights.values())
    return {pick: weight / total for pick, weight in weights.items()}


def _drawn(chances: Chances, dice: Throw) -> Pick:
    scale = lcm(*{p.denominator for p in chances.values()})
    bounds = list(accumulate(int(p * scale) for p in chances.values()))
    return list(chances)[bisect(bounds, dice(scale))]


def _better_of_two(chances: Chances, rank: Callable[[Pick], Any]) -> Chances:
    """Gives the odds when a second throw takes the first one's place only if it ranks higher."""
    level: dict[Any, Fraction] = defaultdict(Fraction)
    for pick, p in chances.items():
        level[rank(pick)] += p
    unranked, below = level.pop(None, Fraction()), Fraction()
    gain = {None: Fraction(1)}
    for each in sorted(level):
        gain[each] = unranked + level[each] + 2 * below
        below += level[each]
    return {pick: p * gain[rank(pick)] for pick, p in chances.items()}
