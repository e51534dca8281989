"""A calendar's dates and names as the reader's language writes them.

`Calendar.label` is the same in every language, and is what is stored and compared. This is what
is shown. The names of the bundled calendars are translated, and a GM's own are only put in order.
"""

from companion import real_calendar
from companion.calendars.bundled_names import BY_MONTHS
from companion.calendars.model import Calendar
from companion.calendars.months import Week, YearDay
from companion.calendars.weekdays import headings, is_numeral
from companion.messages import Message, fill
from companion.real_calendar import IN_MONTH, IN_YEAR, ON_WEEKDAY, day_number


class DateWording:
    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self.messages = BY_MONTHS.get(tuple(month.name for month in calendar.months), {})

    def name(self, name: str) -> str:
        """Words the name of a month, weekday, season, moon or festival."""
        return str(self.messages.get(name, name))

    def season(self, name: str) -> str | None:
        """Words a season of a bundled calendar. Gives None for any other, such as a land's."""
        is_bundled = name in self.messages and any(s.name == name for s in self.calendar.seasons)
        return self.name(name) if is_bundled else None

    def label(self, day: int) -> str:
        """Words a whole date, as in '15 March 2027'."""
        return _worded(IN_YEAR, date=self.short(day), year=self.calendar.year_of(day).number)

    def short(self, day: int) -> str:
        """Words a date less its year."""
        return self.year_day(self.calendar.year_day(day))

    def heading(self, day: int) -> str:
        """Words a date with its weekday, as in 'Monday 15 March'."""
        weekday, date = self.calendar.date(day).weekday, self.short(day)
        # A weekday that is only a number would read as part of the date.
        if not weekday or is_numeral(weekday):
            return date
        pattern = self.messages.get(f"{weekday} {{date}}", ON_WEEKDAY)
        return _worded(pattern, weekday=self.name(weekday), date=date)

    def stored(self, label: str) -> str:
        """Words the label of a day of the year, such as the one on which a season begins."""
        year = self.calendar.fullest
        return self.year_day(year.days[year.places[label]])

    def year_day(self, day: YearDay) -> str:
        month = self.calendar.months[day.month].name
        if day.number is None or day.label == month:
            return self.name(day.label)
        # Moved up against the day's number, a number in the month's name would run into it.
        if month[0].isdigit() or month[-1].isdigit():
            return day.label
        pattern = self.messages.get(f"{{day}} {month}", IN_MONTH)
        return _worded(pattern, day=day_number(day.number), month=month)

    def headings(self, week: Week) -> list[str]:
        """Gives the weekdays, cut short for the columns of a month."""
        if tuple(map(self.messages.get, week)) == real_calendar.WEEKDAYS:
            return real_calendar.short_weekdays()
        return headings([self.name(weekday) for weekday in week])


def _worded(pattern: Message, **values: object) -> str:
    return fill(pattern.translated(), values)
