"""A calendar names days. Day 1 opens year 1, so that Gregorian days are `date.toordinal()`."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from math import floor
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from companion.calendars.months import Month, Week, YearDay, YearLayout
from companion.calendars.moons import RAREST_RESTART, Moon, MoonPhase, Restart
from companion.calendars.years import RunningTotal, Years, both, holds, years_of

MOST_FESTIVALS = 1000
MOST_SUN_TIMES = 400


class CalendarSeason(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Either all of a calendar's seasons begin on a date, or all last so many days."""

    name: str
    begins: str = ""  # a date less its year, as in a label
    days: Annotated[float, Meta(ge=1, le=1e7)] | None = None
    table: str = ""  # the weather table's season, where the name does not say


class LandSeasons(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The seasons of one kind of land in one hemisphere, in place of the calendar's.

    A land is known by its tables' seasons and not by its name, so that a copy of it has them too.
    """

    tables: tuple[str, ...]
    table_days: tuple[int, ...] = ()  # on which the tables themselves begin, if they all say
    south: bool = False
    seasons: Annotated[tuple[CalendarSeason, ...], Meta(max_length=100)] = ()


class Festival(Struct, frozen=True, forbid_unknown_fields=True):
    """A name for a day that has a date already."""

    name: str
    date: str


class SunTimes(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The sun on one day of the year. The days between two of these are blended."""

    sunrise: str
    sunset: str
    date: str = ""
    season_day: Annotated[float, Meta(ge=1, le=1e9)] | None = None  # for seasons that go by length


class GameDate(NamedTuple):
    year: int
    month: str
    day: int | None  # None for a leap day that has only a name
    weekday: str | None  # None outside the week


class MonthSheet(Struct, frozen=True):
    name: str
    year: int
    first: int
    last: int
    weekdays: tuple[str, ...]
    weeks: tuple[tuple[int | None, ...], ...]  # days, under their weekdays
    outside: tuple[int, ...]  # days with no weekday


class Year(Struct, frozen=True):
    ordinal: int  # runs through 0, whether or not the calendar does
    number: int  # as people say it
    first: int
    end: int  # the first day of the next
    weekdays_before: int
    layout: YearLayout


class Calendar(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    week: Week
    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=500)]
    description: str = ""
    earth: bool = False  # its days are the real world's
    today: int | None = None  # where a new campaign starts
    era: str = ""  # may be typed after a year
    year_zero: bool = True
    week_restarts: Literal["never", "month", "year"] = "never"
    week_shift: int = 0  # the weekday on which year 1 opens
    seasons: Annotated[tuple[CalendarSeason, ...], Meta(max_length=100)] = ()  # in order
    seasons_from: float = 1  # when the first began, if they go by length
    moons: Annotated[tuple[Moon, ...], Meta(max_length=50)] = ()
    festivals: Annotated[tuple[Festival, ...], Meta(max_length=MOST_FESTIVALS)] = ()
    lands: Annotated[tuple[LandSeasons, ...], Meta(max_length=100)] = ()
    tables: str = ""  # the installed set that a new campaign gets, unless the GM chooses another
    sun: Annotated[tuple[SunTimes, ...], Meta(max_length=MOST_SUN_TIMES)] = ()  # at any latitude
    sun_curves: bool = False  # the times change slowly near each of those days, as at a solstice

    @property
    def week_length(self) -> int:
        return len(self.week)

    @property
    def mean_year(self) -> float:
        return self._days.mean

    @property
    def season_cycle(self) -> float:
        """The days in which seasons that go by length come round, or 0 if they go by date."""
        return sum(season.days or 0 for season in self.seasons)

    @property
    def start_day(self) -> int:
        """The day on which a new campaign starts. Day 0 is a day like any other."""
        return 1 if self.today is None else self.today

    def label(self, day: int) -> str:
        year = self.year_of(day)
        return f"{year.layout.days[day - year.first].label} {year.number}"

    def date(self, day: int) -> GameDate:
        found, column = self.year_day(day), self._column(day)
        month = self.months[found.month]
        weekday = None if column is None else (month.week or self.week)[column]
        return GameDate(self.year_of(day).number, month.name, found.number, weekday)

    def add_years(self, day: int, n: int) -> int:
        """Finds the same date, or the last before it that the year has."""
        return self.anniversary(self.year_day(day).label, self.year_of(day).ordinal + n, step=-1)

    def add_months(self, day: int, n: int) -> int:
        """Finds the same day of the month, or its last.

        A festival is the end of the month before.
        """
        if not n:
            return day
        year, here = self.year_of(day), self.year_day(day).month
        begun = sum(index <= here for index in self._true_months(year))
        count = self._months.before(year.ordinal) + begun - 1 + n
        then = self.year(self._months.year_of(count))
        index = self._true_months(then)[count - self._months.before(then.ordinal)]
        places = then.layout.months[index]
        into = day - year.first - year.layout.months[here].start
        if self.months[here].festival or into >= len(places):
            return then.first + places[-1]
        same = f"{self.year_day(day).number} {self.months[index].name}"
        return then.first + then.layout.places.get(same, places[into])

    def month_of(self, day: int) -> MonthSheet:
        year, index = self.year_of(day), self.year_day(day).month
        days = [year.first + place for place in year.layout.months[index]]
        month = self.months[index]
        week = month.week or self.week
        weeks: list[list[int | None]] = []
        outside = []
        for each in days:
            column = self._column(each)
            if column is None:
                outside.append(each)
                continue
            if not weeks or column == 0:
                weeks.append([None] * len(week))
            weeks[-1][column] = each
        rows = tuple(map(tuple, weeks))
        return MonthSheet(month.name, year.number, days[0], days[-1], week, rows, tuple(outside))

    def moons_on(self, day: int) -> list[MoonPhase]:
        return [moon.at(self.moon_age(moon, day)) for moon in self.moons]

    def moon_age(self, moon: Moon, day: int) -> float:
        """Counts the days since a moon was new, perhaps many cycles ago."""
        restarts = filter(None, (self._restarted(restart, day) for restart in moon.restarts))
        since, age = max(restarts, default=(moon.new, moon.age))
        if not moon.skips_festivals:
            return day - since + age
        return self.month_days(day) - self.month_days(floor(since)) - since % 1 + age

    def month_days(self, day: int) -> int:
        """Counts the days before this one, less the festivals before its month."""
        year, index = self.year_of(day), self.year_day(day).month
        earlier = self._month_parts(self.months[:index])
        this_year = sum(days for years, days in earlier if holds(years, year.ordinal))
        into = day - year.first - year.layout.months[index].start
        return self._month_days.before(year.ordinal) + this_year + into

    def festivals_between(self, first: int, last: int) -> list[tuple[int, str]]:
        """Lists the festivals of some days, both ends included, each on its first day."""
        found = []
        for day in range(first, last + 1):
            here = self.year_day(day)
            names = [here.festival, *self._festivals.get(here.label, ())]
            found += [(day, name) for name in dict.fromkeys(names) if name]
        return found

    def year_day(self, day: int) -> YearDay:
        year = self.year_of(day)
        return year.layout.days[day - year.first]

    def year_of(self, day: int) -> Year:
        year = self._latest[0]  # days are mostly asked for in order
        if year is None or not year.first <= day < year.end:
            year = self._latest[0] = self.year(self._days.year_of(day - 1))
        return year

    def year_numbered(self, number: int) -> Year:
        return self.year(number + (number < 0 and not self.year_zero))

    def year(self, ordinal: int) -> Year:
        layout = self._layout(tuple(holds(years, ordinal) for years in self._rules.values()))
        first = self._days.before(ordinal) + 1
        number = ordinal - (ordinal < 1 and not self.year_zero)
        weekdays = self._weekdays.before(ordinal)
        return Year(ordinal, number, first, first + len(layout.days), weekdays, layout)

    def anniversary(self, label: str, ordinal: int, step: Literal[1, -1] = 1) -> int:
        """Finds the day with this label in a year.

        If the year has none, it is the next that way.
        """
        year, days = self.year(ordinal), self.fullest.days
        for place in range(self.fullest.places[label], len(days) if step > 0 else -1, step):
            if days[place].label in year.layout.places:
                return year.first + year.layout.places[days[place].label]
        return year.end if step > 0 else year.first

    @cached_property
    def fullest(self) -> YearLayout:
        """A year with every leap month and leap day, and so with every label."""
        return self._layout((True,) * len(self._rules))

    @cached_property
    def shortest(self) -> YearLayout:
        """A year with no leap month or leap day."""
        return self._layout(tuple(not rule for rule in self._rules))

    def _restarted(self, restart: Restart, day: int) -> tuple[float, float] | None:
        """Gives the day of the restart that holds on this day, and the moon's age to count from."""
        now, years = self.year_of(day).ordinal, years_of(restart.years)
        for year in range(now, now - RAREST_RESTART - 1, -1):
            if not holds(years, year):
                continue
            if restart.holds == "next year" and year == now:
                return None
            since = self.anniversary(restart.date, year)
            if since <= day or restart.holds != "date":
                return since, restart.age + restart.gain * (now - year)
        return None

    def _month_parts(self, months: Iterable[Month]) -> Iterator[tuple[Years, int]]:
        for month in months:
            years = self._rules[month.years]
            if not month.festival:
                yield years, month.days
            for leap in month.leap_days:
                if leap.in_week:
                    yield both(years, self._rules[leap.years]), leap.days

    @cached_property
    def _month_days(self) -> RunningTotal:
        return RunningTotal(self._month_parts(self.months))

    def _column(self, day: int) -> int | None:
        year, found = self.year_of(day), self.year_day(day)
        if found.weekdays_before is None:
            return None
        month = self.months[found.month]
        week = month.week or self.week
        if month.starts_on or month.week or self.week_restarts == "month":
            counts = (year.layout.days[i].weekdays_before for i in year.layout.months[found.month])
            shift = -next(count for count in counts if count is not None)
            shift += week.index(month.starts_on) if month.starts_on else 0
        else:
            shift = self.week_shift + year.weekdays_before * (self.week_restarts == "never")
        return (found.weekdays_before + shift) % len(week)

    def _true_months(self, year: Year) -> list[int]:
        return [index for index in year.layout.months if not self.months[index].festival]

    @cached_property
    def _latest(self) -> list[Year | None]:
        return [None]

    @cached_property
    def _rules(self) -> dict[str, Years]:
        rules = {month.years for month in self.months}
        rules |= {leap.years for month in self.months for leap in month.leap_days}
        return {rule: years_of(rule) for rule in rules}

    @cached_property
    def _layout(self) -> Callable[[tuple[bool, ...]], YearLayout]:
        months, rules = self.months, self._rules

        @lru_cache(maxsize=32)
        def layout(holding: tuple[bool, ...]) -> YearLayout:
            due = dict(zip(rules, holding, strict=True))
            return YearLayout(
                (index, month, [leap for leap in month.leap_days if due[leap.years]])
                for index, month in enumerate(months)
                if due[month.years]
            )

        return layout

    @cached_property
    def _parts(self) -> list[tuple[Years, int, bool]]:
        """The months and leap days, each with its years, its days, and whether in the week."""
        parts = []
        for month in self.months:
            years = self._rules[month.years]
            parts.append((years, month.days, month.has_weekdays))
            for leap in month.leap_days:
                in_week = month.has_weekdays and leap.in_week
                parts.append((both(years, self._rules[leap.years]), leap.days, in_week))
        return parts

    @cached_property
    def _days(self) -> RunningTotal:
        return RunningTotal((years, days) for years, days, _ in self._parts)

    @cached_property
    def _weekdays(self) -> RunningTotal:
        return RunningTotal((years, days) for years, days, in_week in self._parts if in_week)

    @cached_property
    def _months(self) -> RunningTotal:
        return RunningTotal(
            (self._rules[month.years], 1) for month in self.months if not month.festival
        )

    @cached_property
    def _festivals(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for festival in self.festivals:
            names.setdefault(festival.date, []).append(festival.name)
        return names
