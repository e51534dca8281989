"""Calendaria's moons: their phases, and the anchors that set them on certain dates."""

from itertools import groupby, pairwise
from math import ceil

from companion.calendars.importers.calendaria_fields import Anchor, MoonFields, PhaseFields
from companion.calendars.importers.draft import CalendarDraft, Yearly, tidy
from companion.calendars.importers.phases import ToolPhase
from companion.calendars.moons import MOST_RESTARTS, PHASES, Restart
from companion.messages import Message

_EIGHTHS = [PhaseFields(name, start=i / 8, end=(i + 1) / 8) for i, name in enumerate(PHASES)]


def add_moon(draft: CalendarDraft, moon: MoonFields) -> None:
    phases, name = moon.phases or _EIGHTHS, tidy(moon.name, "Moon")

    def age(phase_index: int) -> float:
        return phases[phase_index if phase_index < len(phases) else 0].start * moon.cycle_length

    def day_of(anchor: Anchor) -> int:
        return draft.counted_day(anchor.year or 0, anchor.month or 0, anchor.day_from_one)

    date = moon.reference_date
    year = 1 if date.year is None else date.year
    new = draft.counted_day(year, date.month or 0, date.day_from_one) - moon.cycle_day_adjust
    new -= age(moon.reference_phase)
    random = moon.phase_mode == "randomized"
    # Anchors that reset the cycle overrule the first that does not, which overrules the reference.
    resets = [anchor for anchor in moon.anchor_phases if anchor.reset_cycle or random]
    soft = [anchor for anchor in moon.anchor_phases if anchor not in resets][:1]
    past = [a for a in resets if a.year is not None and day_of(a) <= draft.today]
    yearly = [anchor for anchor in resets if anchor.year is None][:MOST_RESTARTS]
    used = yearly or sorted(past, key=day_of)[-1:] or soft
    restarts = []
    for anchor in used:
        if anchor.year is not None:
            new = day_of(anchor) - age(anchor.phase_index)
        elif label := draft.nearest_label(Yearly("", anchor.month or 0, anchor.day_from_one)):
            restarts.append(
                Restart(label, age=age(anchor.phase_index), holds="date" if yearly else "year")
            )
    if random:
        draft.notes.append(
            Message("{name} has random phases there; here it keeps an even pace.", name=name)
        )
    if any(anchor not in used and anchor not in past for anchor in moon.anchor_phases):
        draft.notes.append(
            Message("Dropped some of the dates on which {name} is set to a phase.", name=name)
        )
    own = _lengths(phases, moon.cycle_length)
    draft.add_moon(name, moon.cycle_length, new, phases=own, restarts=tuple(restarts))


def _lengths(phases: list[PhaseFields], cycle: float) -> list[ToolPhase]:
    """Measures the phases. A day has that of its middle, unless there are more phases than days."""
    shares = sorted({0, 1, *(min(max(s, 0), 1) for p in phases for s in (p.start, p.end))})
    spans = [(_phase_at(phases, begins), ends) for begins, ends in pairwise(shares)]
    lengths, passed = [], 0.0
    for phase, run in groupby(spans, lambda span: span[0]):
        until = max(ends for _, ends in run) * cycle
        if cycle >= len(phases):
            until = min(ceil(round(until - 0.5, 9)), cycle)
        lengths.append(ToolPhase(phase.name, phase.icon, until - passed))
        passed = until
    return [*lengths, ToolPhase(phases[0].name, phases[0].icon, cycle - passed)]


def _phase_at(phases: list[PhaseFields], share: float) -> PhaseFields:
    for phase in phases:
        wraps = phase.end <= phase.start and (share >= phase.start or share < phase.end)
        if wraps or phase.start <= share < phase.end:
            return phase
    return phases[0]
