"""Setting races up, finding them, and going back to one that was put aside."""

import os
from pathlib import Path
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from companion.app import App
from companion.errors import CompanionError, within
from companion.files import read_text
from companion.messages import Message
from companion.rallyman import storage
from companion.rallyman.board_file import load_board, read_board
from companion.rallyman.moves import current, ordering, played
from companion.rallyman.rules.components import roll_d10
from companion.rallyman.rules.plan import RacePlan
from companion.rallyman.rules.race import Move, Race, RaceSetup, first_state
from companion.remedy import Remedy
from companion.text import valid_name


class OpenedRace(NamedTuple):
    race: Race
    put_aside: int | None  # the unfinished race that was current until now


class _Log(msgspec.Struct):
    """What a replay needs of `race log --json`."""

    setup: RaceSetup
    moves: list[Move]
    plan: RacePlan = RacePlan()


def new_race(
    app: App,
    *,
    start: int | None = None,
    forecast: int | None = None,
    advanced: bool = False,
    qualifying: bool = False,
    seed: str | None = None,
    board_file: Path | None = None,
    rounds: int | None = None,
    crash_rate: str | None = None,
    expected: int | None = None,
) -> OpenedRace:
    plan = RacePlan().changed(rounds, crash_rate)
    seed = os.urandom(4).hex() if seed is None else valid_name(seed)
    setup = RaceSetup(
        seed=seed,
        start=roll_d10(seed, "race", "start") if start is None else start,
        forecast=roll_d10(seed, "race", "forecast") if forecast is None else forecast,
        advanced=advanced,
        qualifying=qualifying,
        board=read_board(board_file) if board_file else load_board(app.home),
    )
    first_state(setup)  # refuses a roll that is not on the die
    with ordering(app, expected) as db:
        put_aside = _unfinished(db)
        return OpenedRace(storage.add_race(db, setup, plan, app.now()), put_aside)


def change_plan(
    app: App, rounds: int | None, crash_rate: str | None, expected: int | None = None
) -> Race:
    """Changes the expected length or crash rate. What is not given stays as it is."""
    with ordering(app, expected) as db:
        race = current(db)
        plan = race.plan.changed(rounds, crash_rate)
        return race if plan == race.plan else storage.make_current(db, race._replace(plan=plan))


def replay(app: App, log_file: Path) -> OpenedRace:
    """Starts a race on a log's board, and makes each of the log's moves again under the rules."""
    text = read_text(log_file)
    try:
        with within(log_file):
            log = msgspec.json.decode(text, type=_Log)
            plan = RacePlan().changed(log.plan.rounds, log.plan.crash_rate)
    except (msgspec.DecodeError, RecursionError):
        raise CompanionError(
            "{file} is not a race log; write one with `companion race log --json`.", file=log_file
        ) from None
    with app.db.write() as db:
        put_aside = _unfinished(db)
        race = storage.add_race(db, log.setup, plan, app.now())
        for number, move in enumerate(log.moves, 1):
            with within(Message("{log_file}, move {number}", log_file=log_file, number=number)):
                race = played(db, race, move)
        return OpenedRace(race, put_aside)


def resume(app: App, number: int | None = None, expected: int | None = None) -> OpenedRace:
    """Makes a race current. With no number, it is the unfinished one that was played last."""
    with ordering(app, expected) as db:
        race = _latest_unfinished(db) if number is None else _numbered(db, number)
        left = _unfinished(db)
        return OpenedRace(storage.make_current(db, race), None if left == race.id else left)


def find_race(app: App, number: int | None = None) -> Race:
    """Finds the race of that number, or the current one."""
    with app.db.read() as db:
        return current(db) if number is None else _numbered(db, number)


def all_races(app: App, most: int | None = None) -> list[Race]:
    """Lists the races by when they were last played, so the current one is first."""
    with app.db.read() as db:
        return list(storage.latest_first(db, most))


def _numbered(db: Connection, number: int) -> Race:
    race = storage.numbered(db, number) if 0 < number < 2**63 else None
    if race is None:
        raise CompanionError(
            "There is no race {number}; look for it among the others with {list_races}.",
            number=number,
            list_races=Remedy.LIST_RACES,
        )
    return race


def _latest_unfinished(db: Connection) -> Race:
    for race in storage.latest_first(db):
        if not race.state.finished:
            return race
    raise CompanionError(
        "No race is unfinished; set one up with {new_race}.", new_race=Remedy.NEW_RACE
    )


def _unfinished(db: Connection) -> int | None:
    race = storage.current(db)
    return race.id if race and not race.state.finished else None
