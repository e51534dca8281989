"""What each target has yet to hear, written in the same transaction as the checks themselves.

A row marks where a region's untold checks begin, so a century of them costs what one does.
The words are chosen when they are sent, from the record as it then stands, by way of
`delivery.py`.
"""

from sqlalchemy import Connection

from companion.rules import Period, Slot

PERIODS = len(Period)

# Plain SQL: every check runs it, and Core would spend longer compiling it than running it.
_MARK = """
    INSERT INTO outbox
    SELECT t.campaign, t.number, r.number, :first, :retracted, 0, '[]', '[]'
    FROM targets t JOIN regions r ON r.campaign = t.campaign
    WHERE t.campaign = :campaign AND t.every != '"never"'
        AND r.number = coalesce(t.region, r.number) AND r.number = coalesce(:region, r.number)
    ON CONFLICT (campaign, target, region) DO UPDATE SET
        first = min(coalesce(first, :first), :first),
        retracted = retracted OR :retracted,
        revision = revision + 1
"""


def add(db: Connection, campaign: int, first: Slot, region: int | None = None) -> None:
    """Notes that the checks from `first` on have just been stored."""
    _mark(db, campaign, first, region, retracted=False)


def retract(db: Connection, campaign: int, first: Slot, region: int | None = None) -> None:
    """Notes that undo, reroll or pin is about to remove the checks from `first` on."""
    _mark(db, campaign, first, region, retracted=True)


def _mark(db: Connection, campaign: int, first: Slot, region: int | None, retracted: bool) -> None:
    values = {"campaign": campaign, "region": region, "retracted": retracted}
    db.exec_driver_sql(_MARK, values | {"first": slot_number(first)})


def slot_number(slot: Slot) -> int:
    """Gives a slot as one number, so that SQL can take the lower of two."""
    return slot.day * PERIODS + slot.period
