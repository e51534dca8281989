"""The GM's edits: overrides, pins, and the actions that `undo` can take back."""

from collections.abc import Collection, Iterable
from datetime import date

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Connection, Table, bindparam, select

from companion.model import Action, Override, Pin
from companion.rules import Marker, Period, Slot
from companion.store.campaigns import next_number
from companion.store.checks import digest_of
from companion.store.columns import columns_for
from companion.store.schema import actions, overrides, pins, snapshots
from companion.tables.entry import Entry

UNDO_DEPTH = 200


_OVERRIDES = (
    select(*columns_for(overrides, Override))
    .where(overrides.c.campaign == bindparam("id"), overrides.c.last >= bindparam("since"))
    .order_by(overrides.c.number)
)
_PINS = (
    select(*pins.c["day", "period", "region", "row", "weird", "anchor", "own", "weather", "picks"])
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
        Pin(region, Slot(day, Period(period)), Marker(row, weird, picks), anchor, own, weather)
        for day, period, region, row, weird, anchor, own, weather, picks in rows
    ]


def keep_entry(db: Connection, campaign: int, entry: Entry) -> int:
    """Stores a pinned weather among the campaign's snapshots, and returns its key."""
    json = msgspec.json.encode(entry)
    row = {"campaign": campaign, "digest": digest_of(json), "json": json.decode()}
    db.execute(snapshots.insert().prefix_with("OR IGNORE"), row)
    return digest_of(json)


def kept_entry(db: Connection, campaign: int, digest: int) -> Entry | None:
    which = snapshots.c.campaign == campaign, snapshots.c.digest == digest
    json = db.scalar(select(snapshots.c.json).where(*which))
    return msgspec.json.decode(json, type=Entry) if json else None


def _replace(db: Connection, table: Table, campaign: int, rows: list[dict[str, object]]) -> None:
    db.execute(table.delete().where(table.c.campaign == campaign))
    if rows:
        db.execute(table.insert(), [row | {"campaign": campaign} for row in rows])


def push_action(db: Connection, campaign: int, action: Action) -> None:
    number = next_number(db, actions, campaign)
    db.execute(actions.insert(), {"campaign": campaign, "number": number, "action": action})
    too_old = actions.c.number <= number - UNDO_DEPTH
    db.execute(actions.delete().where(actions.c.campaign == campaign, too_old))


def forget_actions(db: Connection, campaign: int) -> None:
    _replace(db, actions, campaign, [])


def pop_action(db: Connection, campaign: int) -> Action | None:
    number = next_number(db, actions, campaign) - 1
    latest = actions.c.campaign == campaign, actions.c.number == number
    action: Action | None = db.scalar(select(actions.c.action).where(*latest))
    db.execute(actions.delete().where(*latest))
    return action


def pins_on(db: Connection, campaign: int, days: Collection[int]) -> list[Pin]:
    return [pin for pin in pins_of(db, campaign, min(days)) if pin.slot.day in days]


def set_pins(
    db: Connection, campaign: int, new: Iterable[Pin], days: Collection[int] | None
) -> None:
    """In place of all pins on those days, or on any day."""
    mine = pins.delete().where(pins.c.campaign == campaign)
    db.execute(mine if days is None else mine.where(pins.c.day.in_(days)))
    rows = [
        {"campaign": campaign, "region": pin.region, "anchor": pin.anchor}
        | {"own": pin.own, "weather": pin.weather}
        | pin.slot._asdict()
        | pin.marker._asdict()
        for pin in new
    ]
    if rows:
        db.execute(pins.insert(), rows)
