"""Moons, and the phase that each has at a given age."""

from math import cos, tau
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

PhaseName = Literal[
    "new",
    "waxing crescent",
    "first quarter",
    "waxing gibbous",
    "full",
    "waning gibbous",
    "last quarter",
    "waning crescent",
]
PHASES: tuple[PhaseName, ...] = get_args(PhaseName)
MOST_PHASES = 100
MOST_RESTARTS = 20
RAREST_RESTART = 1000  # years after which one is forgotten

Share = Annotated[float, Meta(ge=0, le=1)]
Age = Annotated[float, Meta(ge=-1e10, le=1e10)]  # days since a new moon
PhaseDays = tuple[PhaseName, Annotated[float, Meta(gt=0, le=1e9)]]


class MoonPhase(NamedTuple):
    name: str
    phase: str
    lit: float  # from 0 to 1


class Restart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A date from which a moon's cycle is counted afresh."""

    date: str  # less its year
    years: str = ""  # a rule of years.py
    age: Age = 0  # on that date
    gain: Age = 0  # with each new year since
    # From when the moon goes by it. With "next year", its own year goes by the moon's `new`.
    holds: Literal["date", "year", "next year"] = "date"


class Moon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    cycle: Annotated[float, Meta(ge=0.01, le=1e9)]  # days
    new: Annotated[float, Meta(ge=-1e14, le=1e14)] = 1  # a whole number is that day's noon
    # For a moon that keeps no even pace: how far round it is on each day of its cycle.
    steps: Annotated[tuple[Share, ...], Meta(max_length=10_000)] = ()
    # For one that names its phases in another way: each in turn, with the days that it lasts.
    phases: Annotated[tuple[PhaseDays, ...], Meta(max_length=MOST_PHASES)] = ()
    age: Age = 0  # at the moment `new`, if it was not new then
    skips_festivals: bool = False
    restarts: Annotated[tuple[Restart, ...], Meta(max_length=MOST_RESTARTS)] = ()

    def at(self, age: float) -> MoonPhase:
        """Gives the phase at an age. New, full and the quarters each name the one nearest day."""
        if self.phases:
            return self._among_own_phases(age)
        if self.steps:
            turn, half_day = self.steps[round(age) % len(self.steps)], 1e-6
        else:
            turn, half_day = age / self.cycle % 1, min(0.5 / self.cycle, 1 / 8)
        # The nudge keeps rounding from giving a moment at midnight to both days, or to neither.
        quarter, past = divmod(turn + half_day + 1e-9, 1 / 4)
        phase = PHASES[(2 * int(quarter) + (past >= 2 * half_day)) % 8]
        return MoonPhase(self.name, phase, _lit(turn))

    def _among_own_phases(self, age: float) -> MoonPhase:
        """Finds the phase among the moon's own, of which the last runs on to the cycle's end."""
        into = (age + 2e-6) % self.cycle  # a file rounds its figures to six places
        (phase, days), *later = self.phases
        while later and into >= days:
            into -= days
            phase, days = later.pop(0)
        turn = (PHASES.index(phase) + min(into / days, 1) - 0.5) / 8
        return MoonPhase(self.name, phase, _lit(turn))


def _lit(turn: float) -> float:
    return round((1 - cos(turn * tau)) / 2, 2)
