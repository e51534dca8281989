"""Races, each with its own copy of the board, stored move by move."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Column, Connection, ForeignKey, Integer, Row, Table, func, select

from companion.rules.rallyman_race import Move, Setup, State, Step, first_state, steps
from companion.store.columns import Instant, Json, metadata

races = Table(
    "races",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("position", Integer, nullable=False, unique=True),
    Column("created_at", Instant, nullable=False),
    Column("setup", Json(Setup), nullable=False),
)
moves = Table(
    "race_moves",
    metadata,
    Column("race_id", Integer, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("move", Json(Move), nullable=False),
)
_LATEST_FIRST = select(races).order_by(races.c.position.desc())


class Race(NamedTuple):
    id: int
    # Every change to any race, an undo too, takes the next position. So the current race has the
    # highest, and a screen that quotes one can be told that it is behind.
    position: int
    created_at: datetime
    setup: Setup
    steps: tuple[Step, ...]

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else first_state(self.setup)


def current(db: Connection) -> Race | None:
    row = db.execute(_LATEST_FIRST.limit(1)).first()
    return _with_moves(db, row) if row else None


def numbered(db: Connection, number: int) -> Race | None:
    row = db.execute(select(races).where(races.c.id == number)).first()
    return _with_moves(db, row) if row else None


def latest_first(db: Connection) -> Iterator[Race]:
    return (_with_moves(db, row) for row in db.execute(_LATEST_FIRST).all())


def add_race(db: Connection, setup: Setup, now: datetime) -> Race:
    position = _next_position(db)
    added = db.execute(races.insert().values(position=position, created_at=now, setup=setup))
    return Race(added.lastrowid, position, now, setup, ())


def add_step(db: Connection, race: Race, step: Step) -> Race:
    db.execute(moves.insert().values(race_id=race.id, number=len(race.steps) + 1, move=step.move))
    return make_current(db, race._replace(steps=(*race.steps, step)))


def drop_step(db: Connection, race: Race) -> Race:
    db.execute(moves.delete().where(moves.c.race_id == race.id, moves.c.number == len(race.steps)))
    return make_current(db, race._replace(steps=race.steps[:-1]))


def make_current(db: Connection, race: Race) -> Race:
    position = _next_position(db)
    db.execute(races.update().where(races.c.id == race.id).values(position=position))
    return race._replace(position=position)


def _next_position(db: Connection) -> int:
    return (db.scalar(select(func.max(races.c.position))) or 0) + 1


def _with_moves(db: Connection, row: Row[int, int, datetime, Setup]) -> Race:
    made = select(moves.c.move).where(moves.c.race_id == row.id).order_by(moves.c.number)
    return Race(row.id, row.position, row.created_at, row.setup, steps(row.setup, db.scalars(made)))
