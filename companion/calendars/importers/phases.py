"""A tool's own phases of a moon, under the eight names that are used here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.calendars.importers.fields import Name
from companion.calendars.moons import PHASES, PhaseDays, PhaseName

_SPELLINGS: dict[str, PhaseName] = {phase.replace(" ", ""): phase for phase in PHASES}
_SPELLINGS["thirdquarter"] = "last quarter"


class ToolPhase(NamedTuple):
    name: Name
    icon: str
    days: float


def usual_name(text: Name) -> PhaseName | None:
    """Reads a phase from 'Full Moon', 'waxing-crescent' or 'icons/05_fullmoon.svg'."""
    last = str(text)[-100:].lower().removesuffix(".svg").rpartition("/")[2].rpartition(".")[2]
    return _SPELLINGS.get(re.sub("[^a-z]|moon", "", last))


def phase_days(phases: Sequence[ToolPhase], cycle: float) -> tuple[PhaseDays, ...]:
    """Names each phase by its icon, or else by its name, or else by its place in the cycle."""
    found, begins = [], 0.0
    for name, icon, days in phases:
        if round(days, 6) > 0:
            nearest = PHASES[int(8 * (begins + days / 2) / cycle + 0.49) % 8]
            found.append((usual_name(icon) or usual_name(name) or nearest, round(days, 7)))
            begins += days
    return tuple(found)
