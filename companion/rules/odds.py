"""Exact odds for any table. The ladder's come from putting every throw through `check`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from math import lcm
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct

from companion.rules.check import D12, ROWS, Marker, Outcome, Rules, Why, check
from companion.rules.dice import Dice
from companion.rules.slots import Period, Slot

if TYPE_CHECKING:
    from fractions import Fraction

THROWS = 144  # the die and the reroll
_SETTLED = 40  # checks, after which the row that the marker started on no longer shows


@cache
def outcomes(marker: Marker, modifier: int, boost: bool, rules: Rules) -> tuple[Outcome, ...]:
    """The outcome of each of the 144 equally likely throws."""

    def thrown(*dice: int) -> Outcome:
        return check(marker, modifier, boost, rules, dice.__getitem__)

    results: list[Outcome] = []
    for die in D12:
        outcome = thrown(die, 1)
        rerolled = len(outcome.rolls) > 1
        results += [thrown(die, reroll) for reroll in D12] if rerolled else [outcome] * len(D12)
    return tuple(results)


def outcome_at(slot: Slot, dice: Dice, throws: tuple[Outcome, ...]) -> Outcome:
    """Which of `outcomes` the dice give. In a long run, that is faster than `check` itself."""
    first = (dice(slot, 0) - 1) * 12
    rerolled = len(throws[first].rolls) > 1
    return throws[first + dice(slot, 1) - 1] if rerolled else throws[first]


class Way(NamedTuple):
    """One way that a check can go."""

    to: Marker | None  # or the weather stays as it is
    spends_boost: bool
    weight: "int | Fraction"  # the same in all, from any marker


class Chain(Hashable, Protocol):
    """One run of weather, whose next step depends on nothing but where it is and the inputs."""

    def basis(self, marker: Marker) -> Marker:
        """Gives a marker with the same odds ahead. Fewer of these make less work."""

    def ways(self, basis: Marker, modifier: int, boost: bool, rules: Rules) -> Sequence[Way]: ...


class LadderChain:
    def basis(self, marker: Marker) -> Marker:
        return marker

    def ways(self, basis: Marker, modifier: int, boost: bool, rules: Rules) -> Sequence[Way]:
        return _ladder_ways(basis, modifier, boost, rules)


LADDER = LadderChain()


@cache
def _ladder_ways(marker: Marker, modifier: int, boost: bool, rules: Rules) -> list[Way]:
    throws = outcomes(marker, modifier, boost, rules)
    counts = Counter((outcome.marker, outcome.why is Why.BOOST) for outcome in throws)
    return [Way(to, spends, count) for (to, spends), count in counts.items()]


def ways(
    marker: Marker, modifier: int, boost: bool, rules: Rules, chain: Chain = LADDER
) -> "dict[Marker, int | Fraction]":
    """Weighs each place that one check can lead to. The ladder's weights are throws in 144."""
    weights: dict[Marker, int | Fraction] = defaultdict(int)
    for way in chain.ways(chain.basis(marker), modifier, boost, rules):
        weights[way.to or marker] += way.weight
    return dict(sorted(weights.items()))


@cache
def row_shares() -> tuple[float, ...]:
    """Gives the share of the time that the ladder's marker spends on each row, with no real sky."""
    steps = {row: ways(Marker(row), 0, False, Rules()) for row in ROWS}
    shares = dict.fromkeys(ROWS, 1 / len(ROWS))
    for _ in range(_SETTLED):
        before, shares = shares, dict.fromkeys(ROWS, 0.0)
        for row, share in before.items():
            for to, throws in steps[row].items():
                shares[to.row] += share * throws / THROWS
    return tuple(shares.values())


class PlannedCheck(Struct, frozen=True):
    """All that is known in advance of one check, other than its dice."""

    slot: Slot
    modifier: int
    weird_day: bool
    new_date: bool  # the boost comes back with each real date
    landing: Callable[[Marker], Marker] | None  # where a marker goes, if a new season begins
    pin: Marker | None
    holds: bool = False  # the day's one roll is made already
    chain: Chain = LADDER


class DayOdds(NamedTuple):
    day: int
    midday: dict[Marker, float]  # or the day's first check to come, once midday is past
    weird: float  # at any of the day's checks


class _State(NamedTuple):
    marker: Marker
    spent: bool
    weird_today: bool


def odds_by_day(
    marker: Marker, spent: bool, steps: Iterable[PlannedCheck], rules: Rules
) -> Iterator[DayOdds]:
    """Follows one chain. It counts in whole numbers, and divides only to report."""
    states = Counter({_State(marker, spent, False): 1})
    for day, todays in groupby(steps, lambda step: step.slot.day):
        midday: dict[Marker, float] = {}
        for number, step in enumerate(todays):
            states = _after(states, step, rules, same_day=number > 0)
            if not midday or step.slot.period is Period.MIDDAY:
                midday = _chances(states)
        weird = sum(count for state, count in states.items() if state.weird_today)
        yield DayOdds(day, midday, weird / states.total())


def _after(
    states: Counter[_State], step: PlannedCheck, rules: Rules, same_day: bool
) -> Counter[_State]:
    alike: dict[_State, Counter[Marker]] = defaultdict(Counter)
    for state, count in states.items():
        marker = step.landing(state.marker) if step.landing else state.marker
        spent, was_weird = state.spent and not step.new_date, same_day and state.weird_today
        alike[_State(step.chain.basis(marker), spent, was_weird)][marker] += count
    ahead = {state: _ways_at(step, state, rules) for state in alike}
    scale = lcm(*{way.weight.denominator for each in ahead.values() for way in each})
    after: Counter[_State] = Counter()
    for state, markers in alike.items():
        total = markers.total()
        for way in ahead[state]:
            weight = way.weight.numerator * (scale // way.weight.denominator)
            for to, count in [(way.to, total)] if way.to else markers.items():
                spent = state.spent or way.spends_boost
                after[_State(to, spent, state.weird_today or to.weird)] += count * weight
    return after


def _ways_at(step: PlannedCheck, state: _State, rules: Rules) -> Sequence[Way]:
    if step.pin or step.holds:
        return [Way(step.pin, False, 1)]
    return step.chain.ways(state.marker, step.modifier, step.weird_day and not state.spent, rules)


def _chances(states: Counter[_State]) -> dict[Marker, float]:
    counts: Counter[Marker] = Counter()
    for state, count in states.items():
        counts[state.marker] += count
    total = counts.total()
    return {marker: count / total for marker, count in sorted(counts.items())}
