"""What the coming rounds of a race may bring."""

from fractions import Fraction
from typing import NamedTuple

from companion.errors import CompanionError
from companion.rallyman.rules.components import Track
from companion.rallyman.rules.outlook import Outlook, outlook
from companion.rallyman.rules.plan import MOST_ROUNDS, crash_chance
from companion.rallyman.rules.race import Race
from companion.remedy import Remedy


class Odds(NamedTuple):
    race: Race
    crash_rate: Fraction
    calm: Outlook  # with no crashes
    likely: Outlook  # at the crash rate
    open_ended: bool  # nobody has said how many rounds are left

    @property
    def track(self) -> Track:
        return self.race.state.weather.track

    @property
    def wet_share(self) -> Fraction:
        """Gives the wet share of the coming rounds or, with none to come, of this one."""
        if not self.likely.wet:
            return Fraction(1 if self.track is Track.WET else 0)
        return self.likely.wet_share


def race_odds(race: Race, rounds: int | None = None, crash_rate: str | None = None) -> Odds:
    """Gives the odds for so many rounds at a crash rate, or else for the race's own plan."""
    if race.state.finished:
        raise CompanionError(
            "The race is finished; set up another with {new_race}.", new_race=Remedy.NEW_RACE
        )
    if not race.state.forecast:
        raise CompanionError(
            "There are no odds until the forecast is rolled; start the race with {start_race}.",
            start_race=Remedy.START_RACE,
        )
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise CompanionError(
            "Odds cannot cover {rounds} rounds; give 1 to {most_rounds}.",
            rounds=rounds,
            most_rounds=MOST_ROUNDS,
        )
    ahead = rounds or race.plan.rounds_after(race.state.round)
    rate = crash_chance(race.plan.crash_rate if crash_rate is None else crash_rate)
    return Odds(
        race,
        rate,
        calm=outlook(race.setup, race.state, ahead, Fraction(0)),
        likely=outlook(race.setup, race.state, ahead, rate),
        open_ended=rounds is None and race.plan.rounds is None,
    )
