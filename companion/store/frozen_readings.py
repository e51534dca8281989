"""Readings that a check has used. They never change, so dusk agrees with the morning briefing."""

from collections.abc import Iterable
from datetime import date

from sqlalchemy import Connection, bindparam, select

from companion.sky.climate.reading import Reading
from companion.store.schema import frozen_readings

_AT_PLACE = (
    frozen_readings.c.campaign == bindparam("id"),
    frozen_readings.c.place == bindparam("key"),
)
_BETWEEN = select(frozen_readings.c.reading).where(
    *_AT_PLACE, frozen_readings.c.date.between(bindparam("first"), bindparam("last"))
)
_FREEZE = frozen_readings.insert()


def between(
    db: Connection, campaign: int, place: str, first: date, last: date
) -> dict[date, Reading]:
    found = db.scalars(_BETWEEN, {"id": campaign, "key": place, "first": first, "last": last})
    return {reading.date: reading for reading in found}


def freeze(db: Connection, campaign: int, readings: dict[tuple[str, date], Reading]) -> None:
    rows = [
        {"campaign": campaign, "place": place, "date": day, "reading": reading}
        for (place, day), reading in readings.items()
    ]
    if rows:
        db.execute(_FREEZE, rows)


def release(db: Connection, campaign: int, readings: Iterable[tuple[str, date]]) -> None:
    for place, day in readings:
        delete = frozen_readings.delete().where(*_AT_PLACE, frozen_readings.c.date == day)
        db.execute(delete, {"id": campaign, "key": place})


def release_after(db: Connection, campaign: int, day: date) -> None:
    db.execute(
        frozen_readings.delete().where(
            frozen_readings.c.campaign == campaign, frozen_readings.c.date > day
        )
    )
