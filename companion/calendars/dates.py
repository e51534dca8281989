"""Dates and lengths of time as people type them."""

import re
from collections import Counter
from typing import Literal

from companion.calendars.model import Calendar, Year
from companion.calendars.names import Names, Words, is_number, shortens, words_of
from companion.calendars.wording import DateWording
from companion.errors import CompanionError
from companion.language import ENGLISH, current_language, speaking
from companion.messages import Message, in_context
from companion.text import fold, one_of

Prefer = Literal["nearest", "future", "past"]

LONGEST_TEXT = 300
YEARS_SEARCHED = 400  # each way, for a leap day typed without a year
_WAYS = {"future": [1], "past": [-1], "nearest": [1, -1]}
_RELATIVE = {
    "day before yesterday": -2,
    "yesterday": -1,
    "today": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
# Translators: how 5.3.2027 is read. Write D/M/Y or else M/D/Y, in these very letters; M/D/Y
# where the month comes before the day. A date that begins with its year is always understood.
_NUMBER_ORDER = in_context("typed", "D/M/Y|M/D/Y")
_NUMERIC = r"(-?\d{1,9}) ?([-/.]) ?(\d{1,9})(?: ?\2 ?(\d{1,9}))?\.?"
_SHORT_YEAR = r"[ ,]['’‘]\d\d$"  # '25, of some century

_COUNT_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
COUNT = rf"(\d+ ?|(?:an?|{_COUNT_WORDS}) )"  # before a unit
_UNITS = "d|days?|w|wks?|weeks?|tendays?|fortnights?|m|mos?|months?|y|yrs?|years?"
_AMOUNT = rf"{COUNT}({_UNITS})(?![a-z]),? ?(?:and )?"


def parse_date(calendar: Calendar, text: str, today: int, *, prefer: Prefer = "nearest") -> int:
    if len(text) > LONGEST_TEXT:
        raise CompanionError(
            "A date can have {longest_text} characters; shorten it.", longest_text=LONGEST_TEXT
        )
    return _DateParser(calendar, text.strip(), today, prefer).day()


def parse_stored_date(calendar: Calendar, text: str, today: int) -> int:
    """Reads a date from a file or the database, which means the same in every language."""
    with speaking(ENGLISH):
        return parse_date(calendar, text, today)


def parse_month(calendar: Calendar, text: str, today: int, *, prefer: Prefer = "nearest") -> int:
    """Finds a day in the month meant by 'June', 'Jun 2021', '2021-06', 'next' or any date."""
    words, sheet = date_words(calendar, text[:LONGEST_TEXT]), calendar.month_of(today)
    beside = {"next": sheet.last + 1, "last": sheet.first - 1, "previous": sheet.first - 1}
    if words and words[0] in beside and words[1:] in ((), ("month",)):
        return beside[words[0]]
    if iso := re.fullmatch(r"(\d{3,9})-(\d\d?)", text.strip()):
        return parse_date(calendar, f"{iso[0]}-01", today)
    try:
        return parse_date(calendar, text, today, prefer=prefer)
    except CompanionError:
        day = _DateParser(calendar, text.strip(), today, prefer).month(words)
        if day is None:
            raise
        return day


def parse_span(calendar: Calendar, text: str, today: int) -> int | None:
    """Counts the days in '3', '3d', 'a week' or '1y 2 months' from today, if it is a span."""
    rest = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", english_span(calendar, text))
    rest = rest.removeprefix("+").removeprefix("in ")
    if not rest or len(rest) > LONGEST_TEXT:
        return None
    rest = f"{rest}d" if rest.isdecimal() else rest
    if re.sub(_AMOUNT, "", rest):
        return None
    days_in = {"d": 1, "t": 10, "w": calendar.week_length, "f": 2 * calendar.week_length}
    amounts: Counter[str] = Counter()  # by the unit's first letter
    for count, unit in re.findall(_AMOUNT, rest):
        amounts[unit[0]] += count_of(count)
    if amounts.total() >= 10**9:
        raise CompanionError(
            "'{text}' is longer than any campaign; give a smaller number.", text=text
        )
    years, months = amounts["y"], amounts["m"]
    days = sum(amounts[unit] * length for unit, length in days_in.items())
    return calendar.add_months(calendar.add_years(today, years), months) + days - today


def count_of(typed: str) -> int:
    """Reads what `COUNT` matched."""
    word = typed.strip()
    if word.isdecimal():
        return int(word)
    return 1 if word in ("a", "an") else _COUNT_WORDS.split("|").index(word) + 1


def english_span(calendar: Calendar, text: str) -> str:
    """Folds a typed span, and puts it into English if it is in the reader's language."""
    if current_language() == ENGLISH or len(text) > LONGEST_TEXT:
        return fold(text)
    from companion.calendars import in_english

    return in_english.span(calendar, fold(text))


def date_words(calendar: Calendar, text: str) -> Words:
    """Gives the words of a typed date, in English if they are in the reader's language."""
    if current_language() == ENGLISH:
        return words_of(text)
    from companion.calendars import in_english

    return in_english.date(calendar, text)


class _DateParser:
    def __init__(self, calendar: Calendar, text: str, today: int, prefer: Prefer) -> None:
        self.calendar, self.text, self.today, self.prefer = calendar, text, today, prefer
        self.names, self.wording = Names(calendar), DateWording(calendar)
        own = (name for month in calendar.months for name in month.week)
        self.weekdays = {name: words_of(name) for name in (*calendar.week, *own)}

    def day(self) -> int:
        words = date_words(self.calendar, self.text)
        if " ".join(words) in _RELATIVE:
            return self.today + _RELATIVE[" ".join(words)]
        if re.search(_SHORT_YEAR, self.text):
            raise self._unclear_year()
        # A label comes before any other reading, so that what is shown can always be typed back.
        if words and is_number(words[-1]) and (label := self.names.as_written(words[:-1])):
            return self._in_year(label, words[-1])
        for reading in (self._by_numbers, self._by_weekday, self._by_name, self._after_weekday):
            day = reading(self._less_era(words))
            if day is not None:
                return day
        raise self._puzzled(words)

    def month(self, words: Words) -> int | None:
        words = self._less_era(words)
        for name, year in _with_and_without_year(words):
            if (index := self.names.month(name)) is not None:
                month = self.calendar.months[index]
                label = self.names.numbered[index, month.first_number + month.days // 2]
                if not year and self.calendar.year_day(self.today).month == index:
                    return self.today  # its middle may lie either way
                return self._in_year(label, year) if year else self._near(label)
        return None

    def _less_era(self, words: Words) -> Words:
        era = words_of(self.calendar.era)
        dated = era and words[-len(era) :] == era and any(map(is_number, words[: -len(era)]))
        return words[: -len(era)] if dated else words

    def _by_numbers(self, words: Words) -> int | None:
        """Reads 2027-06-29, or 29/6 in the language's order, or in the only one that fits."""
        numeric = re.search(_NUMERIC, fold(self.text))
        if not numeric or words != words_of(numeric[0]):
            return None
        first, _, second, third = numeric.groups()
        months = [i for i, month in enumerate(self.calendar.months) if not month.festival]
        known = {"D/M/Y": (third, second, first), "M/D/Y": (third, first, second)}
        usual = [order for name, order in known.items() if name in str(_NUMBER_ORDER)]
        orders = usual or list(known.values())
        if third and len(first) > 2:
            orders = [(first, second, third)]
        elif third and len(third) < 3:
            raise self._unclear_year()
        meant = {
            (label, year)
            for year, month, day in orders
            if 0 < int(month) <= len(months)
            and (label := self.names.numbered.get((months[int(month) - 1], int(day))))
        }
        if len(meant) > 1:
            dates = (f"{self.wording.stored(label)} {year or ''}".strip() for label, year in meant)
            both = one_of(sorted(dates))
            raise CompanionError(
                "'{text}' could be {both}; type the month's name.", text=self.text, both=both
            )
        for label, year in meant:
            return self._in_year(label, year) if year else self._near(label)
        return None

    def _by_name(self, words: Words) -> int | None:
        for name, year in _with_and_without_year(words):
            if label := self.names.label(name):
                if self.calendar.earth and len(year) == 2:  # 29-Jun-21 is hardly from antiquity
                    raise self._unclear_year()
                return self._in_year(label, year) if year else self._near(label)
        return None

    def _by_weekday(self, words: Words) -> int | None:
        """Reads 'Friday', 'next Friday' or 'last fri'."""
        way = {"next": 1, "last": -1}.get(words[0], 0) if words else 0
        typed = words[abs(way) :]
        meant = self._weekdays(typed)
        if len(meant) != 1 or is_number(typed[-1]):
            return None
        rivals = [name for name, _, _ in self.names.festivals] + list(self.names.own_names)
        whole = typed == self.weekdays[meant[0]]
        if not way and any(typed == name if whole else shortens(typed, name) for name in rivals):
            return None
        reach = range(abs(way), 2 * len(self.calendar.fullest.days) + self.calendar.week_length)
        ways = [way] if way else _WAYS[self.prefer]
        days = (self.today + distance * sign for distance in reach for sign in ways)
        return next((day for day in days if self.calendar.date(day).weekday == meant[0]), None)

    def _after_weekday(self, words: Words) -> int | None:
        for cut in range(len(words) - 1, 0, -1):
            meant = self._weekdays(words[:cut])
            if not meant or is_number(words[0]):
                continue
            for reading in (self._by_numbers, self._by_name):
                if (day := reading(words[cut:])) is None:
                    continue
                if (weekday := self.calendar.date(day).weekday) not in meant:
                    fault = Message(
                        "{date} falls outside the week, not on {meant}; correct the date or leave "
                        "the weekday out."
                    )
                    if weekday:
                        fault = Message(
                            "{date} falls on {weekday}, not on {meant}; correct the date or leave "
                            "the weekday out."
                        )
                    raise CompanionError(
                        fault.given(
                            date=self.wording.label(day),
                            weekday=self.wording.name(weekday or ""),
                            meant=self.wording.name(meant[0]),
                        )
                    )
                return day
        return None

    def _weekdays(self, typed: Words) -> list[str]:
        exact = [name for name, words in self.weekdays.items() if words == typed and typed]
        return exact or [name for name, words in self.weekdays.items() if shortens(typed, words)]

    def _in_year(self, label: str, number: str) -> int:
        if int(number) == 0 and not self.calendar.year_zero:
            raise CompanionError("This calendar has no year 0; type year 1 or -1.")
        day = _day_in(self.calendar.year_numbered(int(number)), label)
        if day is None:
            raise CompanionError(
                "The year {number} has no {label}; choose a leap year.",
                number=number,
                label=self.wording.stored(label),
            )
        return day

    def _near(self, label: str) -> int:
        now = self.calendar.year_of(self.today).ordinal
        found = []
        for way in _WAYS[self.prefer]:
            years = map(self.calendar.year, range(now, now + way * YEARS_SEARCHED, way))
            days = (day for year in years if (day := _day_in(year, label)) is not None)
            found.append(next((day for day in days if (day - self.today) * way >= 0), None))
        near = [day for day in found if day is not None]
        if not near:
            raise CompanionError(
                "No year near this one has a {label}; add the year.",
                label=self.wording.stored(label),
            )
        return min(near, key=lambda day: abs(day - self.today))

    def _puzzled(self, words: Words) -> CompanionError:
        name = tuple(word for word in words if not is_number(word))
        index = self.names.month(name)
        if index is None:
            return CompanionError(
                "'{text}' is no date in the {calendar} calendar; type one like {example}.",
                text=self.text,
                calendar=self.calendar.name,
                example=self._example(),
            )
        month = self.calendar.months[index]
        numbers = [n for i, n in self.names.numbered if i == index and n is not None]
        return CompanionError(
            "'{text}' names no day of {month}, which runs from {first} to {last}; type a date "
            "like {example}.",
            text=self.text,
            month=self.wording.name(month.name),
            first=numbers[0],
            last=numbers[-1],
            example=self._example(),
        )

    def _unclear_year(self) -> CompanionError:
        return CompanionError(
            "The year in '{text}' is unclear; type the date like {example}.",
            text=self.text,
            example=self._example(),
        )

    def _example(self) -> str:
        return f"'{self.wording.label(self.today)}'"


def _with_and_without_year(words: Words) -> list[tuple[Words, str]]:
    dated = len(words) > 1 and is_number(words[-1])
    return [(words, ""), *([(words[:-1], words[-1])] if dated else [])]


def _day_in(year: Year, label: str) -> int | None:
    place = year.layout.places.get(label)
    return None if place is None else year.first + place
