"""This machine's time beside Open-Meteo's, at its latest reply."""

from sqlalchemy import Connection, select

from companion.model.time_check import TimeCheck
from companion.store.schema import time_check


def latest(db: Connection) -> TimeCheck | None:
    row = db.execute(select(time_check)).first()
    return TimeCheck(*row) if row else None


def save(db: Connection, heard: TimeCheck) -> None:
    db.execute(time_check.delete())
    db.execute(time_check.insert(), heard._asdict())
