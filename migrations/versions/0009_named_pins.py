"""Gives each stored pin, which had only a row, the weather that the GM was shown for it.

The undo history has the name that she saw. Where it does not reach, the stored copies of the
calendar and the tables tell. An export has no such copies, so there a pin may stay a row.
"""

import json
from collections import defaultdict
from functools import cache, partial

import msgspec
from alembic import op

from companion.calendars.seasons import season_on
from companion.rules import MARKERS, Marker
from companion.store.checks import digest_of
from companion.store.last_good_copies import StoredCopy
from companion.tables.entry import Entry

revision, down_revision = "0009", "0008"

_PINS = 'SELECT region, day, period, "row", weird FROM pins WHERE campaign = ? AND own IS NULL'
_NAME_PIN = "UPDATE pins SET weather = ? WHERE (campaign, region, day, period) = (?, ?, ?, ?)"
_ACTIONS = "SELECT number, action FROM actions WHERE campaign = ? ORDER BY number DESC"
_REGION = """
    SELECT calendar, epoch, tables, hemisphere,
        json_extract(coalesce(regions.place, campaigns.place), '$.latitude')
    FROM regions JOIN campaigns ON id = campaign WHERE id = ? AND number = ?
"""


def upgrade():
    sql = op.get_bind().exec_driver_sql
    copy_of = cache(partial(_copy_of, sql))
    for campaign in sql("SELECT id FROM campaigns").scalars().all():
        pins = [
            {"region": region, "slot": [day, period], "marker": [row, bool(weird)]}
            for region, day, period, row, weird in sql(_PINS, (campaign,))
        ]
        actions = {number: json.loads(text) for number, text in sql(_ACTIONS, (campaign,))}
        for pin, name in _with_names(pins, actions.values()):
            pin["weather"] = _weather(sql, copy_of, campaign, pin, name)
        for pin in pins:
            if pin["weather"]:
                sql(_NAME_PIN, (json.dumps(pin["weather"]), campaign, pin["region"], *pin["slot"]))
        for number, action in actions.items():
            if action.get("pins"):
                values = json.dumps(action), campaign, number
                sql("UPDATE actions SET action = ? WHERE campaign = ? AND number = ?", values)


def _with_names(pins, actions):
    """Yields the pins, and those that undo would put back, each with its name if that is known.

    The actions come latest first. Each holds the pins as they were, so it made those that it lacks.
    """
    unnamed = defaultdict(list, {_key(pin): [pin] for pin in pins})
    for action in actions:
        if action.get("pins") is None:
            continue
        before = {_key(pin): pin for pin in action["pins"] if not pin.get("own")}
        days, words = action.get("pin_days"), action["words"]
        if words.startswith("pin ") and words != "pin --clear":
            made = [key for key in unnamed.keys() - before.keys() if not days or key[0] in days]
            for key in made:
                yield from ((pin, words.removeprefix("pin ")) for pin in unnamed.pop(key))
        for key, pin in before.items():
            unnamed[key].append(pin)
    yield from ((pin, None) for same in unnamed.values() for pin in same)


def _key(pin):
    return (*pin["slot"], pin["region"], *pin["marker"])


def _copy_of(sql, kind, name):
    """The content of a stored copy, and whether it is of the GM's own file."""
    row = sql("SELECT fingerprint, json FROM copies WHERE kind = ? AND name = ?", (kind, name))
    copies = [StoredCopy(*each) for each in row]
    return (copies[0].content(kind), copies[0].is_own) if copies else (None, False)


def _weather(sql, copy_of, campaign, pin, name):
    """The pin's NamedWeather as JSON has it, or None if nothing tells."""
    region = sql(_REGION, (campaign, pin["region"])).one()
    calendar_name, epoch, land, hemisphere, latitude = region
    calendar, _ = copy_of("calendars", calendar_name)
    tables, is_own = copy_of("tables", land)
    if calendar and tables:
        by_place = hemisphere == "auto" and calendar.earth and (latitude or 0) < 0
        south = hemisphere == "south" or by_place
        todays = season_on(calendar, tables, epoch + pin["slot"][0], south).table
        for table in (todays, *tables.tables):
            for marker in (Marker(*pin["marker"]), *MARKERS):
                entry = table.entry(marker)
                if name in (None, entry.name):
                    snapshot = _keep(sql, campaign, _figures(entry) if is_own else entry)
                    return [entry.name, land, table.season, snapshot]
    return name and [name, land, "", None]


def _figures(entry):
    """Earlier releases read a GM's secrets as text for players, so her own words are not kept."""
    figures = "name", "temperature", "wind", "precipitation", "visibility", "grades"
    return Entry(**{field: getattr(entry, field) for field in figures})


def _keep(sql, campaign, entry):
    text = msgspec.json.encode(entry)
    values = campaign, digest_of(text), text.decode()
    sql("INSERT OR IGNORE INTO snapshots (campaign, digest, json) VALUES (?, ?, ?)", values)
    return digest_of(text)
