"""What every import does, whatever the tool: tidy names, find dates, and list what is lost."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.calendars.file import converted
from companion.calendars.importers.fields import Name
from companion.calendars.importers.phases import ToolPhase, phase_days, usual_name
from companion.calendars.model import MOST_FESTIVALS, Calendar, CalendarSeason, Festival, Year
from companion.calendars.months import LeapDay, Month
from companion.calendars.moons import Moon
from companion.calendars.names import words_of
from companion.calendars.validate import validate
from companion.errors import CompanionError
from companion.messages import Message, plural
from companion.remedy import Remedy
from companion.text import LONGEST_NAME, fold, listed, plain


class ZoneMonth(NamedTuple):
    coldest: float  # °C
    hottest: float
    wet: float | None  # the share of days on which something falls


class ClimateZone(NamedTuple):
    name: str
    months: Sequence[ZoneMonth]  # twelve, from midwinter on


class Imported(NamedTuple):
    calendar: Calendar
    notes: list[Message]  # what was dropped or assumed
    zone: ClimateZone | None = None


class Yearly(NamedTuple):
    """A season's start or an event. Months count from 0 and days from 1."""

    name: Name
    month: int
    day: int
    kind: str = ""  # the tool's own idea of which season it is


class CalendarDraft:
    """A calendar in the making. Months go by their index in the export."""

    def __init__(
        self, name: Name, week: Sequence[Name], months: Sequence[Month], **fields: Any
    ) -> None:
        self.notes: list[Message] = []
        self.zone: ClimateZone | None = None
        self._taken: Counter[tuple[str, ...]] = Counter()
        self._indexes: dict[int, int] = {}
        kept: list[Month] = []
        for index, month in enumerate(months):
            if month.days or month.leap_days:
                self._indexes[index] = len(kept)
                kept.append(self._month(month))
            else:
                self.notes.append(
                    Message(
                        "Dropped {month}, which has no days.",
                        month=tidy(month.name, "") or Message("a month"),
                    )
                )
        if not week:
            self.notes.append(Message("It has no weekdays, so a week is seven numbered days."))
        self.calendar = _checked(
            Calendar(tidy(name, "Imported"), weekdays(week or range(1, 8)), tuple(kept), **fields)
        )
        validate(self.calendar)
        self.today = 1

    @property
    def year(self) -> Year:
        return self.calendar.year_of(self.today)

    def day(self, year: int, month: int, day: int) -> int | None:
        found = self.calendar.year_numbered(year)
        places = found.layout.months.get(self._indexes.get(month, -1), ())
        return found.first + places[day - 1] if 0 < day <= len(places) else None

    def counted_day(self, year: int, month: int, day: int) -> int:
        """Counts to a date from its month's place, as the tools do, even if the year lacks it."""
        found = self.calendar.year_numbered(year)
        index = sum(earlier < month for earlier in self._indexes)
        before = sum(len(places) for each, places in found.layout.months.items() if each < index)
        return found.first + before + day - 1

    def common_days(self) -> Iterator[tuple[int, int, str]]:
        """Yields each day of a year with no leap day: its month, its day from 0, and its label."""
        layout = self.calendar.shortest
        for month, index in self._indexes.items():
            for day, place in enumerate(layout.months.get(index, ())):
                yield month, day, layout.days[place].label

    def nearest_label(self, yearly: Yearly) -> str | None:
        """Gives the date's label, or the nearest in its month. None if there is no such month."""
        if yearly.month not in self._indexes:
            return None
        fullest = self.calendar.fullest
        places = fullest.months[self._indexes[yearly.month]]
        return self._label(yearly) or fullest.days[places[0 if yearly.day < 1 else -1]].label

    def set_year(self, year: int) -> None:
        """Sets the year of a file that has no current date."""
        self.today = self.calendar.year_numbered(year).first
        self.notes.append(
            Message(
                "It has no valid current date, so it starts on {date}; {set_date} sets another.",
                date=self.calendar.label(self.today),
                set_date=Remedy.SET_DATE,
            )
        )

    def set_today(self, year: int | None, month: int, day: int) -> None:
        today = None if year is None else self.day(year, month, day)
        if today is None:
            self.set_year(year or 1)
        else:
            self.today = today

    def set_weekday(self, of_new_year: int) -> None:
        """Lets the week run on, both ways, from where the tool has it in the current year."""
        if self.calendar.week_restarts == "never":
            shift = (of_new_year - self.year.weekdays_before) % self.calendar.week_length
            self.calendar = replace(self.calendar, week_shift=shift)

    def add_moon(
        self, name: Name, cycle: float, new: float, phases: Sequence[ToolPhase] = (), **fields: Any
    ) -> None:
        name = tidy(name, "Moon")
        if cycle < 0.01:
            self.notes.append(Message("Dropped the moon {name}, which has no cycle.", name=name))
            return
        if not all(usual_name(phase.name) for phase in phases):
            self.notes.append(
                Message("The phases of {name} have their usual English names.", name=name)
            )
        age = (self.today - new) % cycle
        moon = Moon(name, cycle, self.today - age, phases=phase_days(phases, cycle), **fields)
        if moon.skips_festivals:  # counting back to a new moon would cross some
            moon = replace(moon, new=self.today, age=round(age, 6))
        self.calendar = replace(self.calendar, moons=(*self.calendar.moons, moon))

    def set_seasons(self, seasons: list[CalendarSeason]) -> None:
        seasons.sort(key=lambda season: self.calendar.fullest.places.get(season.begins, 0))
        self.calendar = replace(self.calendar, seasons=tuple(seasons))

    def set_events(self, yearly: Iterable[Yearly], total: int) -> None:
        festivals: dict[Festival, None] = {}
        kept = 0
        for event in yearly:
            if (label := self._label(event)) and len(festivals) < MOST_FESTIVALS:
                kept += 1
                festival = Festival(tidy(event.name, "Festival"), label)
                if words_of(festival.date) not in self._taken:  # else the day has its name already
                    festivals[festival] = None
        self.calendar = replace(self.calendar, festivals=tuple(festivals))
        if festivals:
            self.notes.append(
                plural(
                    "Made {count} festival of its yearly events; players can see festivals.",
                    "Made {count} festivals of its yearly events; players can see festivals.",
                    len(festivals),
                )
            )
        if total > kept:
            self.notes.append(
                plural(
                    "Dropped {count} event: perhaps secret, or not on one date every year.",
                    "Dropped {count} events: perhaps secret, or not on one date every year.",
                    total - kept,
                )
            )

    def drop(self, note: Message, names: Iterable[object]) -> None:
        """Notes what cannot be imported, if there is any. The note lists them as {names}."""
        found = list(dict.fromkeys(tidy(name, "") or Message("unnamed") for name in names))
        if len(found) > 6:
            found[5:] = [plural("{count} more", "{count} more", len(found) - 5)]
        if found:
            self.notes.append(note.given(names=listed(found)))

    def cut_year(self, era: Name, year: int) -> None:
        """Notes an era that ends a year early, which no calendar here can do."""
        self.notes.append(
            Message(
                "The year {year}, which the era {name} ends early, is kept whole.",
                year=year,
                name=tidy(era, "?"),
            )
        )

    def finished(self) -> Imported:
        calendar = _checked(replace(self.calendar, today=self.today))
        validate(calendar)
        if not calendar.seasons:
            self.notes.append(
                Message(
                    "It has no seasons, so those of the weather tables are spread evenly over the "
                    "year."
                )
            )
        self.notes.append(Message("Dropped any colours, date formats and clock."))
        return Imported(calendar, self.notes, self.zone)

    def _label(self, yearly: Yearly) -> str | None:
        """Labels a day by its month in this year, or in a leap year if the day needs that."""
        for layout in (self.year.layout, self.calendar.fullest):
            places = layout.months.get(self._indexes.get(yearly.month, -1), ())
            if 0 < yearly.day <= len(places):
                return layout.days[places[yearly.day - 1]].label
        return None

    def _month(self, month: Month) -> Month:
        name = tidy(month.name, "Festival" if month.festival else "Month")
        # "Frostmoon (The Long Dark)" is a name, and another name for the same month.
        titled = re.fullmatch(r"(.+?) ?\((.+)\)", name)
        if titled and words_of(titled[1]) and words_of(titled[1]) not in self._taken:
            name, month = titled[1], replace(month, aliases=(tidy(titled[2], name),))
        month = replace(month, name=self._unused(name, "Month"))
        if not month.days:
            leap, *others = month.leap_days
            if others or month.years:
                raise CompanionError(
                    "{name} has only leap days, under several rules, which cannot be represented; "
                    "give it a day of its own and export again.",
                    name=name,
                )
            return replace(month, days=leap.days, years=leap.years, leap_days=())
        return replace(month, leap_days=tuple(self._leap_day(month, d) for d in month.leap_days))

    def _leap_day(self, month: Month, leap: LeapDay) -> LeapDay:
        name = tidy(leap.name, "")
        after = None if leap.after is None or leap.after >= month.days else leap.after
        if not leap.numbered or (name and month.festival and month.days == 1):
            return replace(leap, name=self._unused(name, "Leap Day"), numbered=False, after=after)
        return replace(leap, name="" if fold(name) == "leap day" else name, after=after)

    def _unused(self, name: str, blank: str) -> str:
        """Gives a name that is still free.

        A date names one day, so a second Harvest is Harvest B.
        """
        new = name = name if words_of(name) else blank
        while words_of(new) in self._taken:
            self._taken[words_of(name)] += 1
            turn, letter = divmod(self._taken[words_of(name)] - 1, 26)
            new = f"{name[: LONGEST_NAME - 4]} {chr(ord('A') + letter)}{turn or ''}"
        self._taken[words_of(new)] += 1
        if new != name:
            self.notes.append(
                Message(
                    "Another {name} is called {new}, so that dates can tell them apart.",
                    name=name,
                    new=new,
                )
            )
        return new


def tidy(name: object, blank: str) -> str:
    return " ".join(plain(html.unescape(str(name)[:1000])).split())[:LONGEST_NAME].strip() or blank


def weekdays(names: Iterable[Name]) -> tuple[str, ...]:
    """Gives every weekday a name of its own, since a file refers to them by name."""
    week: list[str] = []
    for number, given in enumerate(names, 1):
        name = tidy(given, str(number))
        week.append(f"{name[: LONGEST_NAME - 6]} ({number})" if name in week else name)
    return tuple(week)


def _checked(calendar: Calendar) -> Calendar:
    """Holds a calendar to the limits of a written file."""
    return converted(msgspec.to_builtins(calendar), Calendar)
