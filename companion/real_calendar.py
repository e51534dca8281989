"""Real dates and times in the reader's words. `strftime` would give the machine's."""

from datetime import date, datetime

from companion.messages import Message

MONTHS = (
    Message("January"), Message("February"), Message("March"), Message("April"),
    Message("May"), Message("June"), Message("July"), Message("August"),
    Message("September"), Message("October"), Message("November"), Message("December"),
)  # fmt: skip
_WEEKDAYS = (
    Message("Monday"), Message("Tuesday"), Message("Wednesday"), Message("Thursday"),
    Message("Friday"), Message("Saturday"), Message("Sunday"),
)  # fmt: skip
_SHORT = 3  # letters


def day_and_month(day: date) -> Message:
    return Message("{day} {month}", day=day.day, month=MONTHS[day.month - 1])


def full_date(day: date) -> Message:
    return Message("{day} {month} {year}", day=day.day, month=MONTHS[day.month - 1], year=day.year)


def weekday(day: date) -> Message:
    return _WEEKDAYS[day.weekday()]


def with_weekday(day: date) -> Message:
    return Message("{weekday} {date}", weekday=weekday(day), date=full_date(day))


def short_month(day: date) -> str:
    return str(MONTHS[day.month - 1])[:_SHORT]


def short_weekday(day: date) -> str:
    return str(weekday(day))[:_SHORT]


def short_date(day: date) -> Message:
    return Message("{day} {month}", day=day.day, month=short_month(day))


def short_time(at: datetime) -> Message:
    """Words an instant as 'Sat 26 Jun 06:00'."""
    return Message(
        "{weekday} {date} {time}",
        weekday=short_weekday(at),
        date=short_date(at),
        time=f"{at:%H:%M}",
    )
