"""Which of a land's twelve monthly tables a calendar's own season runs through."""

from companion.calendars.season_tables import has_own_dates, year_shares
from companion.tables.model import Table, TableSet

_MONTHS = 12
_FURTHEST = 8  # months between two seasons. Beyond that, they are out of the year's order.


def is_monthly(tables: TableSet) -> bool:
    return len(tables.tables) == _MONTHS and has_own_dates(tables)


def months_around(tables: TableSet, before: Table, own: Table, after: Table) -> list[Table]:
    """Lists a season's months: those nearer to its own table than to its neighbours' tables."""
    months = [table for _, table in year_shares(tables)]
    order = [table.season for table in months]
    middle = order.index(own.season)
    gaps = middle - order.index(before.season), order.index(after.season) - middle
    back, ahead = (gap % _MONTHS if gap % _MONTHS <= _FURTHEST else 0 for gap in gaps)
    steps = range(-(max(back - 1, 0) // 2), ahead // 2 + 1)
    return [months[(middle + step) % _MONTHS] for step in steps]
