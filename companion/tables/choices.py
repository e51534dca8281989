"""The lines of a table that suit one check."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import filterfalse

from msgspec import Struct

from companion.rules import Marker, Period
from companion.tables.entry import Lines
from companion.tables.model import Table

Said = tuple[str, ...]

_DAYLIGHT = r"\b(sun(s|ny|lit|light|shine|beams?)?|blue sky|the (\w+ )?blue[,.]|glare|rainbows?)"
_DARK = (Period.START, Period.DUSK)


class Stage(IntEnum):
    """A third of a season."""

    EARLY = 0
    MIDDLE = 1
    LATE = 2


class Choices(Struct, frozen=True):
    """Where two lines are read, an opening comes first and a detail second."""

    own: Said
    story: Said  # those of `own` that tell of a change or a long spell
    shared: Said
    endings: Said  # openings that see off the weather before
    openings: Said  # own and shared
    details: Said


def choices(
    table: Table, marker: Marker, period: Period, stage: Stage, before: Marker | None, long: bool
) -> Choices:
    """`before` is the weather that this has just taken over from, on the same table."""
    entry, shared = table.entry(marker), table.shared_with(marker)
    change: Said = ()
    endings: Said = ()
    if before:
        step = 0 if before.weird else marker.row - before.row
        change = _by_light({1: entry.warming, -1: entry.cooling}.get(step) or entry.arrives, period)
        endings = () if change else _by_light(table.entry(before).ending, period)
    lasting = _by_light(entry.long, period) if long else ()
    openings = change + _at_hour([entry], period)
    details = lasting + _any_hour([entry], period, stage)
    shared_openings, shared_details = _at_hour(shared, period), _any_hour(shared, period, stage)
    # A short table is not left silent: its line for any hour, or for the height of the day, serves.
    spare = entry.text or (entry.midday if period is Period.DAILY else ())
    return Choices(
        own=(details if endings and details else openings + details)
        or shared_openings + shared_details
        or spare,
        story=change + lasting,
        shared=shared_openings + shared_details,
        endings=endings,
        openings=openings + shared_openings,
        details=details + shared_details,
    )


def _at_hour(sources: Sequence[Lines], period: Period) -> Said:
    """A start and a daily check are at no one hour."""
    found: Said = ()
    for lines in sources:
        found += getattr(lines, period.key, ())
    return found


def _any_hour(sources: Sequence[Lines], period: Period, stage: Stage) -> Said:
    found: Said = ()
    for lines in sources:
        found += (lines.early, (), lines.late)[stage] + lines.text
        if period not in _DARK:
            found += lines.daylight
    return _by_light(found, period)


def _by_light(lines: Said, period: Period) -> Said:
    return tuple(filterfalse(_needs_daylight, lines)) if period in _DARK else lines


@lru_cache(maxsize=10_000)
def _needs_daylight(line: str) -> bool:
    return bool(re.search(rf"{_DAYLIGHT}(?!\w)", line.lower()))
