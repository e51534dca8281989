"""Playing the current race.

Each move takes `expected`, the position that the caller last saw. If the race has changed since,
nothing happens and `Overtaken` is raised, so two taps on the same round advance it once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection

from companion.app import App
from companion.errors import CompanionError, Overtaken
from companion.messages import Message
from companion.rallyman import storage
from companion.rallyman.rules.components import Token
from companion.rallyman.rules.race import Move, MoveKind, Race, RaceStep
from companion.remedy import Remedy

MOST_MOVES = 500
OVERTAKEN = Message("Someone else has just moved; look at the race again before you do.")


class UndoneMove(NamedTuple):
    race: Race
    step: RaceStep


def undo(app: App, expected: int | None = None) -> UndoneMove:
    with ordering(app, expected) as db:
        race = current(db)
        if not race.steps:
            raise CompanionError(
                "This race has no move to undo; you can set up another with {new_race}.",
                new_race=Remedy.NEW_RACE,
            )
        return UndoneMove(storage.drop_step(db, race.taken_back()), race.steps[-1])


def make_move(app: App, wish: Move, expected: int | None = None) -> Race:
    """Makes a move, and rolls or draws whatever the wish leaves open, such as a token."""
    with ordering(app, expected) as db:
        return played(db, current(db), wish)


def mark(app: App, token: Token | None, expected: int | None = None) -> Race:
    """Keeps a token from a real bag for the next check, on every screen. None puts it back."""
    with ordering(app, expected) as db:
        race = current(db)
        marked = race.marking(token)
        return race if marked == race else storage.make_current(db, marked)


def played(db: Connection, race: Race, wish: Move) -> Race:
    moved = race.after(wish)
    if len(race.steps) >= MOST_MOVES and wish.kind is not MoveKind.FINISH:
        raise CompanionError(
            "A race can have {most_moves} moves; set up another with {new_race}.",
            most_moves=MOST_MOVES,
            new_race=Remedy.NEW_RACE,
        )
    return storage.add_step(db, moved)


def current(db: Connection) -> Race:
    race = storage.current(db)
    if race is None:
        raise CompanionError(
            "There is no race yet; set one up with {new_race}.", new_race=Remedy.NEW_RACE
        )
    return race


@contextmanager
def ordering(app: App, expected: int | None) -> Iterator[Connection]:
    """Opens the transaction of one order, which is refused if it is overtaken or late."""
    with app.db.write() as db:
        if expected not in (None, storage.latest_position(db)):
            raise Overtaken(OVERTAKEN)
        yield db
        app.refuse_if_late()
