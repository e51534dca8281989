"""Playing the current race.

Each move takes `expected`, the position that the caller last saw. If the race has changed since,
nothing happens and `Overtaken` is raised, so two taps on the same round advance it once.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from companion.app import App
from companion.errors import CompanionError
from companion.rules.rallyman import Token
from companion.rules.rallyman_race import Kind, Move, Step, play
from companion.store import races
from companion.store.races import Race

MOST_MOVES = 500


class Overtaken(CompanionError):
    """Someone else moved first."""


class Undone(NamedTuple):
    race: Race
    step: Step


def start(app: App, forecast: int | None = None, expected: int | None = None) -> Race:
    """End qualifying and roll the forecast."""
    return _make_move(app, Move(Kind.START, forecast=forecast), expected)


def next_round(
    app: App, token: Token | None = None, skip: bool = False, expected: int | None = None
) -> Race:
    return _make_move(app, Move(Kind.ROUND, token=token, skipped=skip), expected)


def crash(
    app: App,
    weather_damage: int = 1,
    token: Token | None = None,
    skip: bool = False,
    expected: int | None = None,
) -> Race:
    wish = Move(Kind.CRASH, weather_damage=weather_damage, token=token, skipped=skip)
    return _make_move(app, wish, expected)


def finish(app: App, expected: int | None = None) -> Race:
    return _make_move(app, Move(Kind.FINISH), expected)


def undo(app: App, expected: int | None = None) -> Undone:
    with app.db.write() as db:
        race = current(db, expected)
        if not race.steps:
            raise CompanionError(
                "This race has no move to undo; for another set-up, run `companion race new`."
            )
        return Undone(races.drop_step(db, race), race.steps[-1])


def _make_move(app: App, wish: Move, expected: int | None) -> Race:
    with app.db.write() as db:
        return played(db, current(db, expected), wish)


def played(db: Connection, race: Race, wish: Move) -> Race:
    step = play(race.setup, race.state, wish)
    if len(race.steps) >= MOST_MOVES and wish.kind is not Kind.FINISH:
        raise CompanionError(
            f"A race can have {MOST_MOVES} moves; start another with `companion race new`."
        )
    return races.add_step(db, race, step)


def current(db: Connection, expected: int | None = None) -> Race:
    race = races.current(db)
    if race is None:
        raise CompanionError("There is no race yet; set one up with `companion race new`.")
    if expected not in (None, race.position):
        raise Overtaken("Someone else has just moved; look at the race again before you do.")
    return race
