"""The GM's hand: overrides, pins, and the actions that `undo` can take back."""

from datetime import date

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Date,
    Integer,
    Table,
    Text,
    bindparam,
    select,
)

from companion.rules.check import Marker
from companion.rules.slots import Period, Slot
from companion.store.campaigns import in_region, next_number, owner
from companion.store.columns import Json, metadata
from companion.store.record import Check, Override

UNDO_DEPTH = 200


class Pin(Struct, frozen=True):
    region: int
    slot: Slot
    marker: Marker


class Action(Struct, frozen=True, omit_defaults=True):
    """Something the GM did, with what it takes to put things back."""

    words: str  # such as "advance 3d"
    before: Slot
    after: Slot
    replaced: Check | None = None
    pins: tuple[Pin, ...] | None = None  # all of them, as they were, if the action changed any
    overrides: tuple[Override, ...] | None = None
    fixed: tuple[tuple[str, date], ...] = ()  # readings that it was the first to use


overrides = Table(
    "overrides",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("first", Date, nullable=False),
    Column("last", Date, nullable=False),
    Column("modifier", Integer),
    Column("weird", Boolean),
    Column("note", Text, nullable=False),
    Column("region", Integer),
    in_region(),
)

pins = Table(
    "pins",
    metadata,
    owner(),
    Column("day", Integer, primary_key=True),
    Column("period", Integer, primary_key=True),
    Column("region", Integer, primary_key=True),
    Column("row", Integer, nullable=False),
    Column("weird", Boolean, nullable=False),
    in_region(),
)

actions = Table(
    "actions",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("action", Json(Action), nullable=False),
)

_OVERRIDES = (
    select(*overrides.c[2:])
    .where(overrides.c.campaign == bindparam("id"), overrides.c.last >= bindparam("since"))
    .order_by(overrides.c.number)
)
_PINS = (
    select(*pins.c[1:])
    .where(pins.c.campaign == bindparam("id"), pins.c.day >= bindparam("since"))
    .order_by(*pins.primary_key)
)


def overrides_of(db: Connection, campaign: int, since: date = date.min) -> list[Override]:
    """Those that last until `since` or later, oldest first."""
    return [Override(*row) for row in db.execute(_OVERRIDES, {"id": campaign, "since": since})]


def set_overrides(db: Connection, campaign: int, new: list[Override]) -> None:
    rows = [asdict(override) | {"number": number} for number, override in enumerate(new, 1)]
    _replace(db, overrides, campaign, rows)


def pins_of(db: Connection, campaign: int, since_day: int = 0) -> list[Pin]:
    rows = db.execute(_PINS, {"id": campaign, "since": since_day})
    return [
        Pin(region, Slot(day, Period(period)), Marker(row, weird))
        for day, period, region, row, weird in rows
    ]


def set_pins(db: Connection, campaign: int, new: list[Pin]) -> None:
    rows = [{"region": pin.region} | pin.slot._asdict() | pin.marker._asdict() for pin in new]
    _replace(db, pins, campaign, rows)


def _replace(db: Connection, table: Table, campaign: int, rows: list[dict[str, object]]) -> None:
    db.execute(table.delete().where(table.c.campaign == campaign))
    if rows:
        db.execute(table.insert(), [row | {"campaign": campaign} for row in rows])


def push_action(db: Connection, campaign: int, action: Action) -> None:
    number = next_number(db, actions, campaign)
    db.execute(actions.insert(), {"campaign": campaign, "number": number, "action": action})
    too_old = actions.c.number <= number - UNDO_DEPTH
    db.execute(actions.delete().where(actions.c.campaign == campaign, too_old))


def pop_action(db: Connection, campaign: int) -> Action | None:
    number = next_number(db, actions, campaign) - 1
    latest = actions.c.campaign == campaign, actions.c.number == number
    action: Action | None = db.scalar(select(actions.c.action).where(*latest))
    db.execute(actions.delete().where(*latest))
    return action


def forget_actions(db: Connection, campaign: int) -> None:
    _replace(db, actions, campaign, [])
