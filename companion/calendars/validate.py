"""What must hold of any calendar, written or imported, before its days are counted."""

from collections.abc import Iterable

from companion.calendars.clock_time import hour_of
from companion.calendars.model import Calendar
from companion.calendars.months import LONGEST_YEAR, Month
from companion.calendars.names import words_of
from companion.calendars.years import years_of
from companion.errors import CompanionError, within
from companion.language import ENGLISH, speaking
from companion.messages import Message
from companion.text import LONGEST_NAME, fold, plain

MOST_RULES = 50
MOST_LEAP_DAYS = 200


def validate(calendar: Calendar) -> None:
    months = calendar.months
    leap_days = [leap for month in months for leap in month.leap_days]
    if not calendar.week:
        raise CompanionError("week is empty; name at least one weekday.")
    if all(month.years or month.festival for month in months):
        raise CompanionError("no month comes in every year; add one that does.")
    if sum(month.days for month in months) + sum(leap.days for leap in leap_days) > LONGEST_YEAR:
        raise CompanionError(
            "a year can have {longest_year:,} days; shorten the months.", longest_year=LONGEST_YEAR
        )
    if len(leap_days) > MOST_LEAP_DAYS:
        raise CompanionError(
            "a calendar can have {most_leap_days} leap days; remove some.",
            most_leap_days=MOST_LEAP_DAYS,
        )
    if len({month.years for month in months} | {leap.years for leap in leap_days}) > MOST_RULES:
        raise CompanionError(
            "a calendar can have {most_rules} leap rules; remove some.", most_rules=MOST_RULES
        )
    _readable("name", [calendar.name])
    _readable("week", calendar.week)
    _readable("months", (name for month in months for name in (month.name, *month.aliases)))
    _readable("seasons", (season.name for season in calendar.seasons))
    _readable("moons", (moon.name for moon in calendar.moons))
    _readable("festivals", (festival.name for festival in calendar.festivals))
    _distinct(
        (month.name for month in months), Message("two months are called '{name}'; rename one.")
    )
    for month in months:
        with within(Message("month {month}", month=month.name)):
            _validate_month(month, month.week or calendar.week)
    calendar.year(1)  # rules that are each simple enough may be too much together
    _distinct(
        (day.label for day in calendar.fullest.days),
        Message("two days are called '{name}'; rename one."),
    )
    _validate_seasons(calendar)
    with within("sun"):
        _validate_sun(calendar)
    for moon in calendar.moons:
        with within(Message("moon {moon}", moon=moon.name)):
            for restart in moon.restarts:
                years_of(restart.years)


def _validate_month(month: Month, week: tuple[str, ...]) -> None:
    _readable("week", month.week)
    _readable("leap_days", (leap.name for leap in month.leap_days if leap.name))
    years_of(month.years)
    if month.starts_on and month.starts_on not in week:
        raise CompanionError(
            "starts_on '{starts_on}' is no weekday; name one of the week.",
            starts_on=month.starts_on,
        )
    for leap in month.leap_days:
        years_of(leap.years)
        if not leap.numbered and (not leap.name or leap.days > 1):
            raise CompanionError("a leap day with no number is one day with a name; correct it.")
        if (leap.after or 0) > month.days:
            raise CompanionError(
                "it has no day {after} for a leap day to follow; lower it.", after=leap.after
            )


def _validate_seasons(calendar: Calendar) -> None:
    for season in (season for land in calendar.lands for season in land.seasons):
        _readable("lands", [season.name])
        if season.days or not season.begins:
            raise CompanionError(
                "lands, season {season}: give it `begins`, and no `days`.", season=season.name
            )
    for season in calendar.seasons:
        dated = bool(season.begins)
        if dated == bool(season.days) or dated != bool(calendar.seasons[0].begins):
            raise CompanionError(
                "season {season}: give every season `begins`, or every season `days`.",
                season=season.name,
            )


def _validate_sun(calendar: Calendar) -> None:
    for times in calendar.sun:
        if bool(times.date) == bool(times.season_day):
            raise CompanionError("give each line either a `date` or a `season_day`.")
        with speaking(ENGLISH):  # a file means the same in every language
            sunrise, sunset = hour_of(times.sunrise), hour_of(times.sunset)
        if sunset < sunrise:
            raise CompanionError(
                "the sun sets at {sunset}, before it rises at {sunrise}; use a 24-hour clock, "
                "with 24:00 for midnight.",
                sunset=times.sunset,
                sunrise=times.sunrise,
            )


def _readable(field: str, names: Iterable[str]) -> None:
    for name in names:
        if len(name) > LONGEST_NAME or name != plain(name) or not fold(name):
            raise CompanionError(
                "{field}: '{name}' is no name; give one line of 1 to {longest_name} characters.",
                field=field,
                name=name[:LONGEST_NAME],
                longest_name=LONGEST_NAME,
            )


def _distinct(names: Iterable[str], twice: Message) -> None:
    """Refuses names that cannot be typed, or that are typed alike, since a date means one day."""
    seen = set()
    for name in names:
        words = words_of(name)
        if not words:
            raise CompanionError(
                "'{name}' cannot be typed in a date; put a word in the name.", name=name
            )
        if words in seen:
            raise CompanionError(twice.given(name=name))
        seen.add(words)
