"""One campaign's rows, out of this database and into another. Only the campaign's id changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from types import GenericAlias
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace
from sqlalchemy import Column, Connection, Date, Table, Text

from companion.model import Pin
from companion.model.actions import Amended, WeatherEdit
from companion.model.record import NEVER, Check
from companion.rules import D12, MODIFIERS, ROWS, Period
from companion.store import campaigns, checks, edits, schema
from companion.store.check_rows import digest_of
from companion.store.columns import Json
from companion.store.engine import driver_of
from companion.tables.weather import Weather
from companion.text import fold

Row = Sequence[Any]

# Parents before their children. Posts and web links are secrets, and stay behind.
TABLES = (
    schema.campaigns,
    schema.regions,
    schema.segments,
    schema.overrides,
    schema.pins,
    schema.actions,
    schema.frozen_readings,
    schema.snapshots,
    schema.checks,
)

# Columns that mean nothing elsewhere.
_LOCAL = (
    "id",
    "campaign",
    "current",
    "folded_name",
    "position",
    "on_hold",
    "publishing_tag",
    "amendments",
)
_BATCH = 5000
_WHOLE = Annotated[int, Meta(ge=-(2**62), le=2**62)]
_FLAG = Annotated[int, Meta(ge=0, le=1)]
_COUNT = Annotated[int, Meta(ge=0, le=checks.LAST.day)]
_DIE = Annotated[int, Meta(ge=D12[0], le=D12[-1])]
_BY_NAME = {
    **dict.fromkeys(("number", "day", "attempt", "spell_start", "lingers_until", "lag"), _COUNT),
    **dict.fromkeys(("ahead", "covered", "weird", "secret"), _FLAG),
    **dict.fromkeys(("die", "reroll"), _DIE),
    "latitude": Annotated[float, Meta(ge=-90, le=90)],
    "period": Annotated[int, Meta(ge=0, le=len(Period) - 1)],
    "row": Annotated[int, Meta(ge=ROWS[0], le=ROWS[-1])],
    **dict.fromkeys(("modifier", "add"), Annotated[int, Meta(ge=MODIFIERS[0], le=MODIFIERS[-1])]),
    "visible_at": Annotated[int, Meta(ge=-NEVER, le=NEVER)],
}
_OF_TABLES = (
    "SELECT digest, json FROM snapshots WHERE campaign = ? AND json_extract(json, '$.tables') = ?"
)
_REKEY = "UPDATE OR REPLACE snapshots SET digest = ?, json = ? WHERE campaign = ? AND digest = ?"


def columns(db: Connection, table: str) -> list[str]:
    """Lists the columns that travel.

    They are read from the file, whose schema may be an older one.
    """
    return [name for name in _all_columns(db, table) if name not in _LOCAL]


def _all_columns(db: Connection, table: str) -> list[str]:
    return list(db.exec_driver_sql("SELECT name FROM pragma_table_info(?)", (table,)).scalars())


def batches(db: Connection, table: Table, campaign: int) -> Iterator[list[Row]]:
    """Yields the rows as SQLite holds them, in the order of their key."""
    key = [column.name for column in table.primary_key]
    query = f"SELECT {_quoted(columns(db, table.name))} FROM {table.name} WHERE {key[0]} = ?"
    with db.exec_driver_sql(f"{query} ORDER BY {_quoted(key)}", (campaign,)) as rows:
        for batch in rows.partitions(_BATCH):
            yield list(map(tuple, batch))


def decoded(table: Table, names: list[str], lines: Iterable[str]) -> Iterator[Row]:
    """Reads rows from JSON. One that the table cannot hold raises ValueError."""
    wanted = [table.c[name] for name in names]
    decode = msgspec.json.Decoder(GenericAlias(tuple, tuple(map(_kind, wanted)))).decode
    texts = [
        (index, _reader(column))
        for index, column in enumerate(wanted)
        if isinstance(column.type, Json | Date)
    ]
    for line in lines:
        row = decode(line)
        for index, read in texts:
            if row[index] is not None:
                read(row[index])
        yield row


def add_campaign(db: Connection, values: dict[str, Any]) -> int:
    values = values | {"current": False, "folded_name": fold(values["name"])}
    if "publishing_tag" in _all_columns(db, "campaigns"):  # an older export's schema has none
        values["publishing_tag"] = campaigns.new_tag()
    insert = f"INSERT INTO campaigns ({_quoted(values)}) VALUES ({', '.join('?' * len(values))})"
    return db.exec_driver_sql(insert, tuple(values.values())).lastrowid


def add(db: Connection, table: str, campaign: int, rows: Iterable[Row]) -> None:
    """Stores rows. They go straight to the driver, which needs only one in memory at a time."""
    names = columns(db, table)
    places = ", ".join("?" * len(names))
    insert = f"INSERT INTO {table} (campaign, {_quoted(names)}) VALUES ({campaign}, {places})"
    driver_of(db).executemany(insert, rows)


def rename_tables(db: Connection, campaign: int, old: str, new: str) -> None:
    """Renames a table set throughout a campaign.

    Past checks are renamed too, or the next check would take the new name for a change of table.
    """
    for region in campaigns.regions_of(db, campaign):
        if region.tables == old:
            campaigns.update_region(db, campaign, replace(region, tables=new))

    def renamed(pin: Pin) -> Pin:
        if pin.weather and pin.weather.tables == old:
            return replace(pin, weather=replace(pin.weather, tables=new))
        return pin

    def on_new_tables(check: Check) -> Check:
        tables = new if check.weather.tables == old else check.weather.tables
        return replace(check, weather=replace(check.weather, tables=tables))

    edits.set_pins(db, campaign, map(renamed, edits.pins_of(db, campaign)), days=None)
    actions = schema.actions
    for _, number, action in db.execute(
        actions.select().where(actions.c.campaign == campaign)
    ).all():
        if isinstance(action, Amended):
            action = replace(action, checks=tuple(map(on_new_tables, action.checks)))
        elif isinstance(action, WeatherEdit):
            was = action.was and replace(action.was, pins=tuple(map(renamed, action.was.pins)))
            check = action.replaced and on_new_tables(action.replaced)
            action = replace(action, replaced=check, was=was)
        update = actions.update().where(actions.c.campaign == campaign, actions.c.number == number)
        db.execute(update, {"action": action})
    # A snapshot's key is the digest of its text, so the checks that point to it must follow.
    moved = {}
    for digest, json in db.exec_driver_sql(_OF_TABLES, (campaign, old)).all():
        text = msgspec.json.encode(replace(msgspec.json.decode(json, type=Weather), tables=new))
        moved[digest] = digest_of(text)
        db.exec_driver_sql(_REKEY, (moved[digest], text.decode(), campaign, digest))
    driver_of(db).create_function("moved", 1, lambda digest: moved.get(digest, digest))
    db.exec_driver_sql("UPDATE checks SET weather = moved(weather) WHERE campaign = ?", (campaign,))


def _kind(column: Column[Any]) -> Any:
    is_text = isinstance(column.type, Text | Json | Date)
    kind: Any = str if is_text else _BY_NAME.get(column.name, _WHOLE)
    return kind | None if column.nullable else kind


def _reader(column: Column[Any]) -> Callable[[str], object]:
    if isinstance(column.type, Json):
        return msgspec.json.Decoder(column.type.kind).decode
    return date.fromisoformat


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
