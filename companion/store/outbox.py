"""Posts that wait to be sent, written in the same transaction as the checks they tell of."""

from sqlalchemy import Connection

from companion.rules.slots import Slot


def queue(db: Connection, campaign: int, first: Slot, region: int | None = None) -> None:
    """The checks from `first` on have just been stored."""


def retract(db: Connection, campaign: int, first: Slot, region: int | None = None) -> None:
    """The checks from `first` on are about to be removed, by undo, reroll or pin."""
