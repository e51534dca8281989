"""A GM's changes to the seasons, read from words such as 'summer=1 Reed' or 'Lull=winter'."""

from typing import NamedTuple

from companion.calendars.dates import date_words
from companion.calendars.model import Calendar
from companion.calendars.names import Names
from companion.calendars.season_tables import BEGINS, key_of
from companion.calendars.wording import DateWording
from companion.errors import CompanionError
from companion.messages import Text
from companion.tables.model import TableSet
from companion.tables.translation import season_title
from companion.text import LONGEST_NAME, one_of, valid_name

NO_TABLE = "none"  # removes the season


class SeasonChange(NamedTuple):
    """What the GM said of one season. An empty date or table stays as it is."""

    name: str
    begins: str = ""
    table: str = ""
    was: str = ""  # the date on which it began, which tells seasons of one name apart
    is_new: bool = False  # it must be added, never moved


def typed_change(text: str, calendar: Calendar, tables: TableSet) -> SeasonChange:
    """Reads NAME=VALUE. A table's name comes before a month's, so write '1 Winter' for a month."""
    name, equals, value = text.partition("=")
    if not equals or not value.strip():
        raise CompanionError(
            "'{text}' is no change; write SEASON=DATE or SEASON=TABLE, in quotes if it has spaces.",
            text=text[:LONGEST_NAME],
        )
    value = valid_name(value)
    if _table_called(value, tables):
        return SeasonChange(name, table=value)
    if _label(value, calendar):
        return SeasonChange(name, begins=value)
    raise CompanionError(
        "'{value}' is no day of the year and no table; give a date like '{example}', or {names}.",
        value=value,
        example=_example(calendar),
        names=_names_of(tables),
    )


def spelled(change: SeasonChange, calendar: Calendar, tables: TableSet) -> SeasonChange:
    """Spells a change's date and table as the calendar and the tables do."""
    begins = change.begins and _label(change.begins, calendar)
    if change.begins and not begins:
        raise CompanionError(
            "'{typed}' is no day of the year; give a date like '{example}'.",
            typed=change.begins[:LONGEST_NAME],
            example=_example(calendar),
        )
    table = change.table and _table_called(change.table, tables)
    if change.table and not table:
        typed, names = change.table[:LONGEST_NAME], _names_of(tables)
        raise CompanionError(
            "There is no table for '{typed}'; choose {names}.", typed=typed, names=names
        )
    was = change.was and _label(change.was, calendar)
    return change._replace(name=valid_name(change.name), begins=begins, table=table, was=was)


def _example(calendar: Calendar) -> str:
    return DateWording(calendar).year_day(calendar.fullest.days[0])


def _names_of(tables: TableSet) -> Text:
    return one_of(season_title(tables, table.season) for table in tables.tables)


def _table_called(text: str, tables: TableSet) -> str:
    """Finds a table by its name, as that is written or as it is shown."""
    for name in (NO_TABLE, *(table.season for table in tables.tables), *BEGINS):
        if key_of(text) in (key_of(name), key_of(season_title(tables, name))):
            return name
    return ""


def _label(text: str, calendar: Calendar) -> str:
    """Finds the day of the year that is meant, if any. A month alone means its first day."""
    names, words = Names(calendar), date_words(calendar, text)
    if label := names.label(words):
        return label
    month, year = names.month(words), calendar.fullest
    return "" if month is None else year.days[year.months[month].start].label
