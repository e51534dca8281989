"""Times one whole check in process, against one bare `randint`, and shows where the time goes.

python -m benchmarks.whole_check
"""

import random
import sys
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from msgspec.structs import astuple

from benchmarks.targets import Row, report, show
from companion.campaign.engine import Game, Walk, stored_game, turns_until
from companion.model import Check
from companion.page import Grid
from companion.rules import end_of
from companion.rules.dice import region_dice
from companion.tables.ground import underfoot
from companion.tables.ground_change import ground_after
from companion.tables.terrain import Terrain
from tests.conftest import User

DAYS = 10_000


def randints(work: Callable[[], object]) -> float:
    """Gives the cost of some work for each of the days' checks, in `randint` calls."""
    ours = timeit.Timer(work, timer=time.process_time)
    bare = timeit.Timer("randint(1, 12)", timer=time.process_time, globals=vars(random))
    rounds = [(ours.timeit(1), bare.timeit(3 * DAYS)) for _ in range(7)]
    least, reference = map(min, zip(*rounds, strict=True))
    return least / reference


def walk(game: Game) -> Iterator[Check]:
    return Walk(game, list(turns_until(game, end_of(DAYS - 1)))).checks(game.regions.first)


def started(folder: Path, voice: str) -> User:
    (folder / voice).mkdir(parents=True)
    user = User(folder / voice)
    user.run("init Bench --clock table")
    user.run(f"config set voice {voice}")
    return user


def rows(folder: Path) -> Iterator[Row]:
    for voice, words, target in (
        ("plain", "the plain voice", 7),
        ("table", "the bundled prose", 17.5),
    ):
        with stored_game(started(folder, voice).app()) as game:
            cost = randints(lambda: deque(walk(game), maxlen=0))
        yield f"A whole check in {words}, in randints", cost, target


def parts(folder: Path) -> Grid:
    """Times alone each part that a check needs before it has a temperature or a word."""
    with stored_game(started(folder, "plain").app()) as game:
        checks = list(walk(game))
        d12 = region_dice(game.campaign.seed, game.regions.first.dice)
        draws = [(check.slot, draw) for check in checks for draw in range(len(check.rolls))]
        steps = [(a.ground, b.weather, b.temperature, b.slot.period) for a, b in pairwise(checks)]
        fields, hills = list(map(astuple, checks)), Terrain.HILLS
        work: dict[str, Callable[[], object]] = {
            "Its place in time": lambda: list(turns_until(game, end_of(DAYS - 1))),
            "Its die, which is a hash": lambda: [d12(*each) for each in draws],
            "The ground after it": lambda: [ground_after(*each) for each in steps],
            "Grading that, for prose": lambda: [underfoot(each.ground, hills) for each in checks],
            "Building the result": lambda: [Check(*each) for each in fields],
        }
        costs = [(part, f"{randints(job):.1f}") for part, job in work.items()]
    return Grid(("A part of a check, alone", "randints"), costs)


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        missed = report(list(rows(Path(name, "whole"))))
        show(parts(Path(name, "parts")))
    return missed


if __name__ == "__main__":
    sys.exit(main())
