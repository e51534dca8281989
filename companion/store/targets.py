"""Where a campaign's posts go, and how sending to each place stands."""

from datetime import datetime
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, func, select

from companion.model.posts import BriefingTime, Target, TargetKey
from companion.store.campaigns import next_number
from companion.store.schema import segments
from companion.store.sharing_schema import targets

WORKING = {"failures": 0, "retry_at": None, "error": None}  # a target that has just taken a post

_ONE = targets.c.campaign == bindparam("id"), targets.c.number == bindparam("which")
_FIND = select(targets).where(*_ONE)
_UPDATE = targets.update().where(*_ONE)
_GIVEN_UP = select(targets).where(targets.c.gave_up_at >= bindparam("since"))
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


def find(db: Connection, key: TargetKey) -> Target | None:
    row = db.execute(_FIND, _which(key)).first()
    return Target(*row) if row else None


def free_number(db: Connection, campaign: int) -> int:
    return next_number(db, targets, campaign)


def add(db: Connection, target: Target) -> None:
    db.execute(targets.insert(), asdict(target))


def update(db: Connection, key: TargetKey, **values: Any) -> None:
    db.execute(_UPDATE, values | _which(key))


def delete(db: Connection, key: TargetKey) -> None:
    db.execute(targets.delete().where(*_ONE), _which(key))


def briefing_times(db: Connection) -> dict[TargetKey, BriefingTime]:
    return {
        TargetKey(campaign, number): BriefingTime(*rest)
        for campaign, number, *rest in db.execute(_ALARMS)
    }


def retries(db: Connection) -> dict[TargetKey, datetime]:
    """Gives the targets whose last try failed, and when each may be tried again."""
    query = select(*targets.c["campaign", "number", "retry_at"])
    rows = db.execute(query.where(targets.c.retry_at.is_not(None)))
    return {TargetKey(campaign, number): retry_at for campaign, number, retry_at in rows}


def given_up_since(db: Connection, since: datetime) -> list[Target]:
    return [Target(*row) for row in db.execute(_GIVEN_UP, {"since": since})]


def _which(key: TargetKey) -> dict[str, int]:
    return {"id": key.campaign, "which": key.number}
