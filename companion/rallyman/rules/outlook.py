"""The exact chance of a wet track in the rounds to come."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from companion.rallyman.rules.components import RaceWeather, Track
from companion.rallyman.rules.race import RaceSetup, RaceState, crash_brings_check, opens_with_check

# The chance of each weather, told apart by whether the track has changed on the way there.
Chances = dict[tuple[RaceWeather, bool], Fraction]


class Outlook(NamedTuple):
    wet: dict[int, Fraction]  # by round, as it opens and after its check
    change: Fraction  # that the track changes at least once by then

    @property
    def wet_share(self) -> Fraction:
        return sum(self.wet.values(), Fraction(0)) / len(self.wet)


@lru_cache(maxsize=8)  # every open screen asks for the same one each second
def outlook(
    setup: RaceSetup, state: RaceState, rounds: int, crash_rate: Fraction = Fraction(0)
) -> Outlook:
    """Works out the odds. Each round, even this one, has `crash_rate`'s chance of a crash check."""
    assert state.forecast
    bag = state.forecast.bag
    draws = {token: Fraction(count, len(bag)) for token, count in state.forecast.counts().items()}

    def checked(chances: Chances, likelihood: Fraction) -> Chances:
        after: Chances = defaultdict(Fraction)
        for (weather, changed), chance in chances.items():
            if likelihood < 1:
                after[weather, changed] += chance * (1 - likelihood)
            for token, draw in draws.items():
                moved = setup.board.moved(weather, token, setup.advanced)
                after[moved, changed or moved.track != weather.track] += chance * likelihood * draw
        return after

    chances: Chances = {(state.weather, False): Fraction(1)}
    wet = {}
    for round in range(state.round + 1, state.round + rounds + 1):
        if crash_rate and crash_brings_check(round - 1):
            chances = checked(chances, crash_rate)
        if opens_with_check(round):
            chances = checked(chances, Fraction(1))
        wet[round] = sum(
            (chance for (weather, _), chance in chances.items() if weather.track is Track.WET),
            Fraction(0),
        )
    change = sum((chance for (_, changed), chance in chances.items() if changed), Fraction(0))
    return Outlook(wet, change)
