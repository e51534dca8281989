"""A tool's own phases of a moon, under the eight names that are used here."""

import re
from collections.abc import Sequence

from companion.calendars.importers.fields import CamelFields, Name, Real
from companion.calendars.moons import PHASES, PhaseDays, PhaseName

_SPELLINGS: dict[str, PhaseName] = {phase.replace(" ", ""): phase for phase in PHASES}
_SPELLINGS["thirdquarter"] = "last quarter"


class ToolPhase(CamelFields):
    icon: str = ""
    length: Real = 0  # days


def usual_name(text: Name) -> PhaseName | None:
    """Reads a phase from 'Full Moon', 'waxing-crescent' or 'icons/05_fullmoon.svg'."""
    last = str(text)[-100:].lower().removesuffix(".svg").rpartition("/")[2].rpartition(".")[2]
    return _SPELLINGS.get(re.sub("[^a-z]|moon", "", last))


def phase_days(phases: Sequence[ToolPhase], cycle: float) -> tuple[PhaseDays, ...]:
    """Names each phase by its icon, or else by its name, or else by its place in the cycle."""
    found, begins = [], 0.0
    for phase in phases:
        if round(days := phase.length, 6) > 0:
            nearest = PHASES[int(8 * (begins + days / 2) / cycle + 0.49) % 8]
            name = usual_name(phase.icon) or usual_name(phase.name) or nearest
            found.append((name, round(days, 7)))
            begins += days
    return tuple(found)
