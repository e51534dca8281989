"""Races, each with its own copy of the board, stored move by move."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import Column, Connection, ForeignKey, Integer, Row, Table, func, select

from companion.rallyman.rules import race as rules
from companion.rallyman.rules.plan import RacePlan
from companion.rallyman.rules.race import Move, Race, RaceSetup, RealTokens
from companion.store.columns import Instant, Json, metadata

races = Table(
    "races",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("position", Integer, nullable=False, unique=True),
    Column("created_at", Instant, nullable=False),
    Column("setup", Json(RaceSetup), nullable=False),
    Column("plan", Json(RacePlan)),
    Column("real_tokens", Json(RealTokens)),
)
moves = Table(
    "race_moves",
    metadata,
    Column("race_id", Integer, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("move", Json(Move), nullable=False),
)
_LATEST_FIRST = select(races).order_by(races.c.position.desc())


def current(db: Connection) -> Race | None:
    row = db.execute(_LATEST_FIRST.limit(1)).first()
    return _with_moves(db, row) if row else None


def numbered(db: Connection, number: int) -> Race | None:
    row = db.execute(select(races).where(races.c.id == number)).first()
    return _with_moves(db, row) if row else None


def latest_first(db: Connection, most: int | None = None) -> Iterator[Race]:
    return (_with_moves(db, row) for row in db.execute(_LATEST_FIRST.limit(most)).all())


def latest_position(db: Connection) -> int:
    """Gives the current race's position, or 0 before the first race."""
    return db.scalar(select(func.max(races.c.position))) or 0


def add_race(db: Connection, setup: RaceSetup, plan: RacePlan, now: datetime) -> Race:
    position = _next_position(db)
    added = db.execute(
        races.insert().values(position=position, created_at=now, setup=setup, plan=plan)
    )
    return Race(added.lastrowid, position, now, setup, plan)


def add_step(db: Connection, race: Race) -> Race:
    """Stores a race that has gained a move."""
    move = race.steps[-1].move
    db.execute(moves.insert().values(race_id=race.id, number=len(race.steps), move=move))
    return make_current(db, race)


def drop_step(db: Connection, race: Race) -> Race:
    """Stores a race that has lost a move."""
    db.execute(moves.delete().where(moves.c.race_id == race.id, moves.c.number > len(race.steps)))
    return make_current(db, race)


def make_current(db: Connection, race: Race) -> Race:
    """Stores all of a race but its moves, at the next position."""
    position = _next_position(db)
    db.execute(
        races.update()
        .where(races.c.id == race.id)
        .values(position=position, setup=race.setup, plan=race.plan, real_tokens=race.real_tokens)
    )
    return race._replace(position=position)


def _next_position(db: Connection) -> int:
    return latest_position(db) + 1


def _with_moves(db: Connection, row: Row[*tuple[Any, ...]]) -> Race:
    made = select(moves.c.move).where(moves.c.race_id == row.id).order_by(moves.c.number)
    steps = rules.steps(row.setup, db.scalars(made))
    plan, real_tokens = row.plan or RacePlan(), row.real_tokens or RealTokens()
    return Race(row.id, row.position, row.created_at, row.setup, plan, steps, real_tokens)
