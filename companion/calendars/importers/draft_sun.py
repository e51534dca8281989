"""An export's sunrises and sunsets as the calendar's."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from companion.calendars.clock_time import clock_time
from companion.calendars.importers.draft import CalendarDraft, Yearly
from companion.calendars.model import MOST_SUN_TIMES, SunTimes
from companion.messages import Message


class ToolSun(NamedTuple):
    """The sun on one day, in the tool's own hours."""

    when: Yearly | float  # a date in every year, or one day's number
    rises: float
    sets: float


def set_sun(
    draft: CalendarDraft, given: Iterable[ToolSun], hours: float, curves: bool = False
) -> None:
    """Keeps the times that make sense, on a clock of 24 hours. Call it once the seasons are set."""
    found = {}
    for when, rises, sets in given:
        # A tool leaves both at 0 until its user fills them in.
        if 0 <= rises <= sets <= hours and sets > 0 and (day := _day(draft, when)):
            found[day] = replace(day, sunrise=_time(rises / hours), sunset=_time(sets / hours))
    if not found:
        return
    sun = tuple(found.values())[:MOST_SUN_TIMES]
    draft.calendar = replace(draft.calendar, sun=sun, sun_curves=curves)
    draft.notes.append(
        Message("Its own sunrises and sunsets hold in every region, whatever the latitude.")
    )
    if hours != 24:
        draft.notes.append(
            Message("Its day of {hours} hours is shown on a clock of 24.", hours=f"{hours:g}")
        )


def _day(draft: CalendarDraft, when: Yearly | float) -> SunTimes | None:
    calendar = draft.calendar
    if isinstance(when, Yearly):
        label = draft.nearest_label(when)
        return SunTimes("", "", label) if label else None
    if cycle := calendar.season_cycle:
        return SunTimes("", "", season_day=round((when - calendar.seasons_from) % cycle + 1, 3))
    return SunTimes("", "", calendar.year_day(round(when)).label)


def _time(share_of_day: float) -> str:
    return "24:00" if round(share_of_day * 24 * 60) == 24 * 60 else clock_time(share_of_day * 24)
