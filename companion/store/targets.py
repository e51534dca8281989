"""Where a campaign's posts go, and how sending to each place stands."""

from datetime import date, datetime, time
from enum import StrEnum
from typing import Any, NamedTuple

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
    func,
    select,
)

from companion.store.campaigns import in_region, owner, segments
from companion.store.columns import Instant, Json, metadata


class Every(StrEnum):
    CHECK = "check"
    CHANGE = "change"
    DAY = "day"
    NEVER = "never"  # for a target that takes only the briefing


class Message(NamedTuple):
    """As much of a post as its service takes at once."""

    title: str
    body: str


class Unfinished(NamedTuple):
    """The rest of a long post whose beginning has arrived."""

    since: datetime
    messages: list[Message]


class Key(NamedTuple):
    campaign: int
    number: int


class Target(Struct, frozen=True):
    campaign: int
    number: int
    url: str  # a secret: show `masked`
    masked: str
    region: int | None  # or all of them
    gm: bool
    every: Every
    briefing: time | None
    briefed_on: date | None = None
    failures: int = 0  # in a row
    retry_at: datetime | None = None
    error: str | None = None
    unfinished: Unfinished | None = None

    @property
    def key(self) -> Key:
        return Key(self.campaign, self.number)


class Alarm(NamedTuple):
    """When a target takes its briefing."""

    hour: time
    briefed_on: date | None
    zone: str


targets = Table(
    "targets",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("url", Text, nullable=False),
    Column("masked", Text, nullable=False),
    Column("region", Integer),
    Column("gm", Boolean, nullable=False),
    Column("every", Json(Every), nullable=False),
    Column("briefing", Json(time)),
    Column("briefed_on", Date),
    Column("failures", Integer, nullable=False),
    Column("retry_at", Instant),
    Column("error", Text),
    Column("unfinished", Json(Unfinished)),
    in_region(),
)

SOUND = {"failures": 0, "retry_at": None, "error": None}  # a target that has just taken a post

_ONE = targets.c.campaign == bindparam("id"), targets.c.number == bindparam("which")
_FIND = select(targets).where(*_ONE)
_UPDATE = targets.update().where(*_ONE)
_ZONE = (
    select(func.json_extract(segments.c.segment, "$.zone"))
    .where(segments.c.campaign == targets.c.campaign)
    .order_by(segments.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
_ALARMS = select(*targets.c["campaign", "number", "briefing", "briefed_on"], _ZONE).where(
    targets.c.briefing.is_not(None)
)


def of(db: Connection, campaign: int) -> list[Target]:
    query = select(targets).where(targets.c.campaign == campaign).order_by(targets.c.number)
    return [Target(*row) for row in db.execute(query)]


def find(db: Connection, key: Key) -> Target | None:
    row = db.execute(_FIND, _which(key)).first()
    return Target(*row) if row else None


def add(db: Connection, target: Target) -> None:
    db.execute(targets.insert(), asdict(target))


def update(db: Connection, key: Key, **values: Any) -> None:
    db.execute(_UPDATE, values | _which(key))


def delete(db: Connection, key: Key) -> None:
    db.execute(targets.delete().where(*_ONE), _which(key))


def alarms(db: Connection) -> dict[Key, Alarm]:
    return {Key(campaign, number): Alarm(*rest) for campaign, number, *rest in db.execute(_ALARMS)}


def retries(db: Connection) -> dict[Key, datetime]:
    """The targets whose last try did not succeed, and when each may be tried again."""
    query = select(*targets.c["campaign", "number", "retry_at"])
    rows = db.execute(query.where(targets.c.retry_at.is_not(None)))
    return {Key(campaign, number): retry_at for campaign, number, retry_at in rows}


def _which(key: Key) -> dict[str, int]:
    return {"id": key.campaign, "which": key.number}
