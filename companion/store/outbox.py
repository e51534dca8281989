"""What each target has yet to hear, written in the same transaction as the checks themselves.

A row marks where a region's untold checks begin, so a century of them costs what one does.
The words are chosen when they are sent, from the record as it then stands.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    bindparam,
    select,
    text,
)

from companion.rules.slots import Period, Slot
from companion.store.campaigns import in_region, owner
from companion.store.columns import Json, metadata
from companion.store.targets import Key


class Said(NamedTuple):
    """A check as it was posted."""

    slot: Slot
    weather: str
    fingerprint: int


class Feed(NamedTuple):
    """One region's way to one target."""

    region: int
    first: Slot | None  # from here on, the record may differ from what the target has heard
    revision: int
    posted: list[Said]  # the latest, oldest first


outbox = Table(
    "outbox",
    metadata,
    owner(),
    Column("target", Integer, primary_key=True),
    Column("region", Integer, primary_key=True),
    Column("first", Integer),  # a slot as one number, so that SQL can take the lower of two
    Column("retracted", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("posted", Json(list[Said]), nullable=False),
    in_region(),
    ForeignKeyConstraint(
        ["campaign", "target"], ["targets.campaign", "targets.number"], ondelete="CASCADE"
    ),
    Index("waiting", "campaign", "target", sqlite_where=text("first IS NOT NULL")),
)

_PERIODS = len(Period)

# Plain SQL: every check runs the first, and Core would spend longer compiling it than running it.
_MARK = """
    INSERT INTO outbox
    SELECT t.campaign, t.number, r.number, :first, :retracted, 0, '[]'
    FROM targets t JOIN regions r ON r.campaign = t.campaign
    WHERE t.campaign = :campaign AND t.every != '"never"'
        AND r.number = coalesce(t.region, r.number) AND r.number = coalesce(:region, r.number)
    ON CONFLICT (campaign, target, region) DO UPDATE SET
        first = min(coalesce(first, :first), :first),
        retracted = retracted OR :retracted,
        revision = revision + 1
"""
# The time comes from the check itself, since a pause moves it.
_READY = f"""
    SELECT campaign, number FROM targets
    WHERE unfinished IS NOT NULL OR (campaign, number) IN (
        SELECT campaign, target FROM outbox o
        WHERE first IS NOT NULL AND (retracted OR (
            SELECT NOT ahead OR visible_at <= :now FROM checks c
            WHERE c.campaign = o.campaign AND c.region = o.region
                AND (day, period) >= (first / {_PERIODS}, first % {_PERIODS})
            ORDER BY day, period LIMIT 1
        ))
    )
"""
_OF_TARGET = outbox.c.campaign == bindparam("id"), outbox.c.target == bindparam("which")
_FEEDS = (
    select(*outbox.c["region", "first", "revision", "posted"])
    .where(*_OF_TARGET, outbox.c.first.is_not(None))
    .order_by(outbox.c.region)
)
_UPDATE = outbox.update().where(*_OF_TARGET, outbox.c.region == bindparam("only"))
_UPDATE_IF_UNTOUCHED = _UPDATE.where(outbox.c.revision == bindparam("seen"))


def queue(db: Connection, campaign: int, first: Slot, region: int | None = None) -> None:
    """The checks from `first` on have just been stored."""
    _mark(db, campaign, first, region, retracted=False)


def retract(db: Connection, campaign: int, first: Slot, region: int | None = None) -> None:
    """The checks from `first` on are about to be removed, by undo, reroll or pin."""
    _mark(db, campaign, first, region, retracted=True)


def ready(db: Connection, now: datetime) -> list[Key]:
    """The targets that may have something to hear, in every campaign."""
    return [Key(*row) for row in db.exec_driver_sql(_READY, {"now": int(now.timestamp())})]


def waiting(db: Connection, key: Key) -> list[Feed]:
    rows = db.execute(_FEEDS, {"id": key.campaign, "which": key.number})
    return [
        Feed(region, Slot(first // _PERIODS, Period(first % _PERIODS)), revision, posted)
        for region, first, revision, posted in rows
    ]


def settle(db: Connection, key: Key, feed: Feed) -> None:
    """Stores a feed as a post has left it. If the record moved meanwhile, it is looked at again."""
    which = {"id": key.campaign, "which": key.number, "only": feed.region}
    db.execute(_UPDATE, which | {"posted": feed.posted})
    done = {"first": feed.first and _number(feed.first), "retracted": False}
    db.execute(_UPDATE_IF_UNTOUCHED, which | done | {"seen": feed.revision})


def _mark(db: Connection, campaign: int, first: Slot, region: int | None, retracted: bool) -> None:
    values = {"campaign": campaign, "region": region, "retracted": retracted}
    db.exec_driver_sql(_MARK, values | {"first": _number(first)})


def _number(slot: Slot) -> int:
    return slot.day * _PERIODS + slot.period
