"""Reads the outbox for the sender, and notes in it what each target has heard."""

from sqlalchemy import Connection, bindparam, select

from companion.model.posts import PostedCheck, RegionQueue, TargetKey
from companion.rules import Period, Slot
from companion.store.outbox import PERIODS, retract, slot_number
from companion.store.sharing_schema import outbox

_READY = f"""
    SELECT campaign, number FROM targets
    WHERE unfinished IS NOT NULL OR (campaign, number) IN (
        SELECT campaign, target FROM outbox JOIN campaigns ON campaigns.id = campaign
        WHERE first IS NOT NULL AND (retracted
            OR first <= json_extract(seen, '$[0]') * {PERIODS} + json_extract(seen, '$[1]'))
    )
"""
_OF_TARGET = outbox.c.campaign == bindparam("id"), outbox.c.target == bindparam("which")
_FEEDS = (
    select(*outbox.c["region", "first", "revision", "posted", "amended"])
    .where(*_OF_TARGET, outbox.c.first.is_not(None))
    .order_by(outbox.c.region)
)
_UPDATE = outbox.update().where(*_OF_TARGET, outbox.c.region == bindparam("only"))
_UPDATE_IF_UNTOUCHED = _UPDATE.where(outbox.c.revision == bindparam("seen"))


def amend(db: Connection, campaign: int, region: int, was: PostedCheck, seen: Slot) -> None:
    """Notes that a check has been corrected. The checks between it and `seen` stay as told."""
    retract(db, campaign, seen.next_possible, region)
    mine = outbox.c.campaign == campaign, outbox.c.region == region
    for target, amended in db.execute(select(*outbox.c["target", "amended"]).where(*mine)).all():
        if all(each.slot != was.slot for each in amended):
            update = outbox.update().where(*mine, outbox.c.target == target)
            db.execute(update, {"amended": [*amended, was]})


def ready(db: Connection) -> list[TargetKey]:
    """Lists the targets that may have something to hear, in every campaign."""
    return [TargetKey(*row) for row in db.exec_driver_sql(_READY)]


def waiting(db: Connection, key: TargetKey) -> list[RegionQueue]:
    rows = db.execute(_FEEDS, {"id": key.campaign, "which": key.number})
    return [
        RegionQueue(region, Slot(first // PERIODS, Period(first % PERIODS)), *rest)
        for region, first, *rest in rows
    ]


def settle(db: Connection, key: TargetKey, queue: RegionQueue) -> None:
    """Stores a queue as a post left it. If the record moved meanwhile, it is looked at again."""
    which = {"id": key.campaign, "which": key.number, "only": queue.region}
    db.execute(_UPDATE, which | {"posted": queue.posted})
    done: dict[str, object] = {
        "first": queue.first and slot_number(queue.first),
        "retracted": False,
        "amended": [],
    }
    db.execute(_UPDATE_IF_UNTOUCHED, which | done | {"seen": queue.revision})
