"""Long trial runs, played from the same odds that forecasts use."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from random import Random

from companion.rules.check import Marker, Rules
from companion.rules.odds import LADDER, Chain, Way


class Tally:
    """Counts the checks of each weather, its unbroken spells, and the longest of those."""

    def __init__(self) -> None:
        self.checks: Counter[Marker] = Counter()
        self.spells: Counter[Marker] = Counter()
        self.longest: Counter[Marker] = Counter()

    def add(self, path: list[Marker]) -> None:
        runs = Counter((marker, len(list(run))) for marker, run in groupby(path))
        for (marker, length), count in runs.items():
            self.checks[marker] += length * count
            self.spells[marker] += count
            self.longest[marker] = max(self.longest[marker], length)


class Trial:
    """One marker, walked through stretch after stretch of days."""

    def __init__(self, marker: Marker, modifier: int, rules: Rules, random: Random) -> None:
        self.marker, self.modifier, self.rules, self.random = marker, modifier, rules, random
        self._wheels = cache(self._wheels_for)

    def run(
        self, weird_days: Sequence[bool], checks_a_day: int, chain: Chain = LADDER
    ) -> list[Marker]:
        """Lists where each check leaves the marker."""
        at, path, wheels, chance = self.marker, [], self._wheels(chain), self.random.random
        for boost in weird_days:
            for _check in range(checks_a_day):
                bounds, ways = wheels[boost](at)
                to, spends_boost, _weight = ways[bisect(bounds, chance())]
                at, boost = to or at, boost and not spends_boost
                path.append(at)
        self.marker = at
        return path

    def _wheels_for(self, chain: Chain) -> dict[bool, Callable[[Marker], "_Wheel"]]:
        def for_markers(boost: bool) -> Callable[[Marker], _Wheel]:
            by_basis = cache(partial(self._wheel, chain, boost))
            return cache(lambda marker: by_basis(chain.basis(marker)))

        return {boost: for_markers(boost) for boost in (False, True)}

    def _wheel(self, chain: Chain, boost: bool, basis: Marker) -> "_Wheel":
        ways = chain.ways(basis, self.modifier, boost, self.rules)
        *sums, total = accumulate(way.weight for way in ways)
        return [float(each / total) for each in sums], ways


_Wheel = tuple[list[float], Sequence[Way]]  # the shares of 1 at which one way gives way to the next
