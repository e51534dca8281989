"""An export's seasons as the calendar's: their dates, and the table that each points to."""

from cmath import exp, phase
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from math import ceil, tau
from typing import NamedTuple

from msgspec.structs import replace

from companion.calendars.importers.draft import CalendarDraft, Yearly, tidy
from companion.calendars.importers.fields import Name
from companion.calendars.model import CalendarSeason
from companion.calendars.season_tables import BEGINS, apart, kind_of, season_kind
from companion.messages import Message
from companion.text import fold, listed

# Words in the names of icons, which several tools let a GM choose freely.
_ICONS = {"seedling": "spring", "sun": "summer", "leaf": "autumn", "snowflake": "winter"}
_SLIP = 3  # days; an author may write the 31st of a month that has 28


class Lasting(NamedTuple):
    """A season that goes by length."""

    name: Name
    kind: str
    days: float


class Ranged(NamedTuple):
    """A season with an end of its own, which may overlap another or leave a gap."""

    name: Name
    kind: str
    has: Callable[[int, int, int], bool]  # a month's index, and a day of it and of the year, from 0


def set_dated(draft: CalendarDraft, dates: Iterable[Yearly]) -> None:
    starts, seasons = list(dates), []
    if len(starts) > 1 and len({(start.month, start.day) for start in starts}) == 1:
        _set_evenly(draft, starts)
        return
    for start in starts:
        if begins := draft.nearest_label(start):
            seasons.append(replace(_season(start.name, start.kind), begins=begins))
        else:
            draft.drop(Message("Dropped a season that begins in no month: {names}."), [start.name])
    draft.set_seasons(seasons)


def set_ranged(draft: CalendarDraft, ranges: Sequence[Ranged]) -> None:
    """Sets seasons that have ends of their own. A day goes to the first that has it."""
    days = [
        (next((each for each in ranges if each.has(month, day, place)), None), label)
        for place, (month, day, label) in enumerate(draft.common_days())
    ]
    had = [(season, label) for season, label in days if season]
    starts = [pair for index, pair in enumerate(had) if pair[0] is not had[index - 1][0]] or had[:1]
    if len(starts) <= 1 < len(ranges):
        _set_evenly(draft, ranges)
        return
    draft.set_seasons([replace(_season(s.name, s.kind), begins=label) for s, label in starts])
    used = [season for season, _ in starts]
    draft.drop(
        Message("Dropped seasons that have no days: {names}."),
        (each.name for each in ranges if each not in used),
    )
    if 0 < len(had) < len(days):
        draft.notes.append(
            Message("Some days had no season, so each season lasts until the next begins.")
        )


def _set_evenly(draft: CalendarDraft, given: Sequence[Yearly | Ranged]) -> None:
    """Shares the year among seasons whose dates would leave one of them all of it."""
    seasons, days = [_season(each.name, each.kind) for each in given], draft.calendar.shortest.days
    first = BEGINS.get(season_kind(seasons[0]), 0)
    places = (round((first + turn / len(seasons)) * len(days)) for turn in range(len(seasons)))
    by_label = {days[at % len(days)].label: each for at, each in zip(places, seasons, strict=True)}
    draft.set_seasons([replace(each, begins=label) for label, each in by_label.items()])
    draft.notes.append(
        Message("Its seasons have no dates that tell them apart, so they share the year evenly.")
    )


def count_through_year(starts: Iterable[tuple[int, int]], lengths: Mapping[int, int]) -> bool:
    """Says whether seasons' first days are days of the year, though each has a month beside it.

    They are if one lies well past its month's end. `lengths` has each month's days.
    """
    return any(day > lengths.get(month, day) + _SLIP for month, day in starts)


def set_periodic(
    draft: CalendarDraft, lengths: Sequence[Lasting], since: float, tool_year: float = 0
) -> None:
    """Sets seasons that go by length, of which the first began on `since`.

    `tool_year` is the length of a year as the tool counts it, if that is not ours.
    """
    draft.drop(
        Message("Dropped seasons of less than a day: {names}."),
        (each.name for each in lengths if each.days < 1),
    )
    seasons = [replace(_season(name, kind), days=days) for name, kind, days in lengths if days >= 1]
    if not seasons:
        return
    *starts, cycle = accumulate((season.days or 0 for season in seasons), initial=0.0)
    since = draft.today - (draft.today - since) % cycle
    if min(abs(cycle - draft.calendar.mean_year), abs(cycle - tool_year)) >= 1:
        draft.notes.append(
            Message(
                "Its seasons come round in {cycle} days, which is not its year.", cycle=f"{cycle:g}"
            )
        )
        draft.calendar = replace(draft.calendar, seasons_from=since)
    else:
        draft.notes.append(Message("Its seasons are fixed to the dates that they have this year."))
        seasons = [
            replace(season, days=None, begins=draft.calendar.year_day(ceil(since + at)).label)
            for season, at in zip(seasons, starts, strict=True)
        ]
    draft.set_seasons(seasons)


def set_from_months(draft: CalendarDraft) -> None:
    """Gives seasons to a calendar with none, if its months' names show that it opens in another."""
    layout, quarters = draft.calendar.shortest, list(BEGINS)
    springs = {}  # where each such month would have spring begin, as a point on a circle
    for index, places in layout.months.items():
        month = draft.calendar.months[index]
        if (kind := kind_of(" ".join((month.name, *month.aliases)))) in quarters:
            middle = (places.start + places.stop) / 2 / len(layout.days)
            springs[month.name] = exp(1j * tau * (middle - 1 / 8 - quarters.index(kind) / 4))
    if len(springs) < 2:
        return
    mean = sum(springs.values()) / len(springs)
    spring = phase(mean) / tau
    as_assumed = apart(spring, BEGINS["spring"]) < 1 / 30
    if abs(mean) < 0.8 or as_assumed:  # below that the months disagree
        return
    starts = (round((spring + turn / 4) * len(layout.days)) % len(layout.days) for turn in range(4))
    labels = [layout.days[start].label for start in starts]
    draft.set_seasons(list(map(CalendarSeason, quarters, labels)))
    draft.notes.append(
        Message(
            "It has no seasons, so they are placed by {names}.", names=listed(list(springs)[:4])
        )
    )


def lies_between(first: Sequence[float], date: Sequence[float], last: Sequence[float]) -> bool:
    """Says whether a date is in a range, which includes both ends and may run through new year."""
    since, until = tuple(date) >= tuple(first), tuple(date) <= tuple(last)
    return since and until if tuple(first) <= tuple(last) else since or until


def table_kind(name: Name, hint: str) -> str:
    """Gives the kind that a season's name points to, or else the one that the tool's hint does."""
    icon = _ICONS.get(fold(hint).rpartition("fa-")[2], "")
    return kind_of(tidy(name, "Season")) or kind_of(hint[:100]) or icon


def _season(name: Name, hint: str) -> CalendarSeason:
    name, kind = tidy(name, "Season"), table_kind(name, hint)
    return CalendarSeason(name, table="" if fold(name) == kind else kind)
