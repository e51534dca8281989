"""The GM's edits: overrides, pins, and the actions that `undo` can take back."""

from collections.abc import Collection, Iterable
from datetime import date

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, Table, bindparam, func, select

from companion.model import Action, Override, Pin
from companion.store.campaigns import next_number
from companion.store.check_rows import digest_of
from companion.store.columns import columns_for
from companion.store.schema import actions, campaigns, overrides, pins, snapshots
from companion.tables.entry import Entry

UNDO_DEPTH = 200


_OVERRIDES = (
    select(*columns_for(overrides, Override))
    .where(overrides.c.campaign == bindparam("id"))
    .where((overrides.c.last >= bindparam("since")) | overrides.c.slots.is_not(None))
    .order_by(overrides.c.number)
)
_PINS = (
    select(*columns_for(pins, Pin))
    .where(pins.c.campaign == bindparam("id"))
    .where((func.json_extract(pins.c.last, "$[0]") >= bindparam("since")) | (pins.c.season != ""))
    .order_by(pins.c.number)
)
# Plain SQL, since every `next` runs these, and Core would take 2 ms to compile them.
_LATEST = "(SELECT coalesce(max(number), 0) FROM actions WHERE campaign = :id)"
_PUSH = f"INSERT INTO actions (campaign, number, action) VALUES (:id, {_LATEST} + 1, :action)"
_DROP_OLD = f"DELETE FROM actions WHERE campaign = :id AND number <= {_LATEST} - :depth"


def overrides_of(db: Connection, campaign: int, since: date = date.min) -> list[Override]:
    """Lists those that last until `since` or later, and all that go by game days, oldest first."""
    return [Override(*row) for row in db.execute(_OVERRIDES, {"id": campaign, "since": since})]


def set_overrides(db: Connection, campaign: int, new: list[Override]) -> None:
    rows = [asdict(override) | {"number": number} for number, override in enumerate(new, 1)]
    _replace(db, overrides, campaign, rows)


def pins_of(db: Connection, campaign: int, since_day: int = 0) -> list[Pin]:
    """Lists those that last until that day or later, and all that hold a season, oldest first."""
    return [Pin(*row) for row in db.execute(_PINS, {"id": campaign, "since": since_day})]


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
    values = {"id": campaign, "action": msgspec.json.encode(action).decode(), "depth": UNDO_DEPTH}
    db.exec_driver_sql(_PUSH, values)
    db.exec_driver_sql(_DROP_OLD, values)


def forget_actions(db: Connection, campaign: int) -> None:
    _replace(db, actions, campaign, [])


def latest_action(db: Connection, campaign: int) -> Action | None:
    mine = select(actions.c.action).where(actions.c.campaign == campaign)
    action: Action | None = db.scalar(mine.order_by(actions.c.number.desc()).limit(1))
    return action


def pop_action(db: Connection, campaign: int) -> Action | None:
    action, number = latest_action(db, campaign), next_number(db, actions, campaign) - 1
    db.execute(actions.delete().where(actions.c.campaign == campaign, actions.c.number == number))
    return action


def mark_as_followed(db: Connection, campaign: int) -> None:
    """Notes that the latest action is no longer the last thing that the GM did."""
    if action := pop_action(db, campaign):
        push_action(db, campaign, replace(action, followed=True))


def set_pins(
    db: Connection, campaign: int, new: Iterable[Pin], days: Collection[int] | None
) -> None:
    """Stores pins in place of all that begin on those days, or on any day."""
    mine = pins.delete().where(pins.c.campaign == campaign)
    first_day = func.json_extract(pins.c.first, "$[0]")
    db.execute(mine if days is None else mine.where(first_day.in_(days)))
    if rows := [asdict(pin) | {"campaign": campaign} for pin in new]:
        db.execute(pins.insert(), rows)


def amendments(db: Connection, campaign: int) -> int:
    """Counts the changes to a campaign's past, which comparing its latest days would miss."""
    query = select(campaigns.c.amendments).where(campaigns.c.id == campaign)
    return int(db.execute(query).scalar_one())


def count_amendment(db: Connection, campaign: int) -> None:
    update = campaigns.update().where(campaigns.c.id == campaign)
    db.execute(update.values(amendments=campaigns.c.amendments + 1))
