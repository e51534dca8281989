"""Gives the pins of releases 0.1.0 and 0.2.0, which had only a row, the weather that was shown.

The stored copies of the calendar and the tables tell. An export has no such copies, so there a pin
keeps just the name that migration 0009 found, or stays a row.
"""

from functools import cache, partial
from itertools import product

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from companion.calendars.model import Calendar
from companion.calendars.seasons import season_on
from companion.home import FileKind
from companion.model import Campaign, Hemisphere, Pin
from companion.model.edits import NamedWeather
from companion.rules import MARKERS
from companion.store import campaigns, edits
from companion.store.last_good_copies import stored
from companion.store.schema import actions
from companion.tables.entry import Entry
from companion.tables.model import TableSet


def give_weather(db: Connection) -> None:
    """Completes every pin, and those that undo would put back."""
    for campaign in campaigns.all_campaigns(db):
        completed = _PinCompleter(db, campaign).completed
        pins = edits.pins_of(db, campaign.id)
        edits.set_pins(db, campaign.id, map(completed, pins), days=None)
        mine = actions.c.campaign == campaign.id
        has_pins = func.json_array_length(actions.c.action, "$.was.pins") > 0
        query = select(actions.c.number, actions.c.action).where(mine, has_pins)
        for number, action in db.execute(query).all():
            was = replace(action.was, pins=tuple(map(completed, action.was.pins)))
            update = actions.update().where(mine, actions.c.number == number)
            db.execute(update, {"action": replace(action, was=was)})


class _PinCompleter:
    def __init__(self, db: Connection, campaign: Campaign) -> None:
        self._db, self._campaign = db, campaign
        self._regions = {each.number: each for each in campaigns.regions_of(db, campaign.id)}
        self._copy_of = cache(partial(_copy_of, db))

    def completed(self, pin: Pin) -> Pin:
        """Looks for the pin's name, or else its row, first in the table of its own day."""
        campaign, region = self._campaign, self._regions[pin.region]
        calendar, _ = self._copy_of("calendars", campaign.calendar)
        land, is_own = self._copy_of("tables", region.tables)
        if pin.own or not (isinstance(calendar, Calendar) and isinstance(land, TableSet)):
            return pin
        place = region.place or campaign.place
        south = region.hemisphere is Hemisphere.SOUTH
        if region.hemisphere is Hemisphere.AUTO and place:
            south = calendar.earth and place.latitude < 0
        todays = season_on(calendar, land, campaign.epoch + pin.first.day, south).table
        for table, marker in product((todays, *land.tables), (pin.marker, *MARKERS)):
            entry = table.entry(marker)
            if pin.weather is None or pin.weather.name == entry.name:
                key = edits.keep_entry(self._db, campaign.id, _figures(entry) if is_own else entry)
                named = NamedWeather(entry.name, region.tables, table.season, key)
                return replace(pin, weather=named)
        return pin


def _copy_of(db: Connection, kind: FileKind, name: str) -> tuple[TableSet | Calendar | None, bool]:
    """Gives the content of a stored copy, and whether it is of the GM's own file."""
    copy = stored(db, kind, name)
    return (copy.content(kind), copy.is_own) if copy else (None, False)


def _figures(entry: Entry) -> Entry:
    """Leaves out a GM's own words, since those releases read her secrets as text for players."""
    figures = "name", "temperature", "wind", "precipitation", "visibility", "grades"
    return Entry(**{field: getattr(entry, field) for field in figures})
