"""Game days as the campaign's calendar names them."""

from contextlib import suppress
from functools import cached_property

from msgspec import Struct

from companion.calendars.dates import Prefer, parse_date, parse_span, parse_stored_date
from companion.calendars.model import Calendar, Year
from companion.calendars.wording import DateWording
from companion.errors import CompanionError
from companion.language import ENGLISH, current_language
from companion.messages import Message
from companion.model.anchor import DateAnchor
from companion.phrases import time_on_date
from companion.rules import Slot

_FURTHEST_UNASKED = 5 / 6  # of a year; a date further off has only just gone by


class GameDates(Struct, frozen=True, dict=True):
    """The one place where game days, which count from 0, meet the calendar's own numbers."""

    calendar: Calendar
    epoch: int  # the calendar's number for game day 0

    def ordinal(self, day: int) -> int:
        return self.epoch + day

    def day(self, ordinal: int) -> int:
        return ordinal - self.epoch

    @cached_property
    def wording(self) -> DateWording:
        return DateWording(self.calendar)

    def stored_label(self, day: int) -> str:
        """Gives the date that is stored and compared, which is the same in every language."""
        return self.calendar.label(self.ordinal(day))

    def label(self, day: int) -> str:
        """Words a date in the reader's language."""
        if current_language() == ENGLISH:  # a long log asks for very many
            return self.stored_label(day)
        return self.wording.label(self.ordinal(day))

    def short(self, day: int) -> str:
        """Words a date less its year."""
        return self.wording.short(self.ordinal(day))

    def heading(self, day: int) -> str:
        return self.wording.heading(self.ordinal(day))

    def when(self, slot: Slot) -> Message:
        """Names a check, as in 'dusk on 2 June 2021'."""
        return time_on_date(slot.period.key, self.label(slot.day))

    def parse(self, text: str, today: int, prefer: Prefer = "nearest") -> int:
        """Finds the game day that a typed date means."""
        return self.day(parse_date(self.calendar, text, self.ordinal(today), prefer=prefer))

    def coming(self, text: str, today: int) -> int:
        """Finds the day that a span or a date to come means. One just gone is not next year's."""
        days = parse_span(self.calendar, text, self.ordinal(today))
        if days is not None:
            return today + days
        ahead, behind = self.parse(text, today, "future"), self.parse(text, today, "past")
        if behind < today and ahead - today > _FURTHEST_UNASKED * self.calendar.mean_year:
            raise CompanionError(
                "{date} has passed; if you mean {ahead_date}, give the year.",
                date=self.label(behind),
                ahead_date=self.label(ahead),
            )
        return ahead

    def anchor(self, day: int) -> DateAnchor:
        ordinal, months = self.ordinal(day), self.calendar.months
        year, named = self.calendar.year_of(ordinal), self.calendar.year_day(ordinal)
        return DateAnchor(
            day=day,
            date=self.stored_label(day),
            year=year.number,
            day_label=named.label,
            month=months[named.month].name,
            month_index=named.month,
            months=len(months),
            place=ordinal - year.first - year.layout.months[named.month].start,
        )

    def day_of(self, anchor: DateAnchor) -> int:
        """Finds where that date lies now, though its month be respelled, resized or gone."""
        if self.stored_label(anchor.day) == anchor.date:
            return anchor.day
        with suppress(CompanionError):
            if anchor.year is None:
                near = self.ordinal(anchor.day)
                return self.day(parse_stored_date(self.calendar, anchor.date, near))
            year = self.calendar.year_numbered(anchor.year)
            place = year.layout.places.get(anchor.day_label)
            if place is None:
                month = year.layout.months[self._month_like(anchor, year)]
                place = min(month.start + anchor.place, month.stop - 1)
            return self.day(year.first + place)
        return anchor.day

    def kept_to(self, anchor: DateAnchor) -> "GameDates":
        """Gives the same calendar, counted so that the anchor's day has its date."""
        return GameDates(self.calendar, self.ordinal(self.day_of(anchor)) - anchor.day)

    def _month_like(self, anchor: DateAnchor, year: Year) -> int:
        """Finds a month by name, by place if none has come or gone, or by the likest name."""
        from difflib import SequenceMatcher

        names = {index: self.calendar.months[index].name for index in year.layout.months}

        def likeness(index: int) -> tuple[bool, bool, float]:
            in_place = index == anchor.month_index and anchor.months == len(self.calendar.months)
            ratio = SequenceMatcher(None, names[index], anchor.month).ratio()
            return names[index] == anchor.month, in_place, ratio

        return max(names, key=likeness)
