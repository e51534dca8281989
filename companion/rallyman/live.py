"""A race as one screen follows and plays it, while other screens move too.

markup/static/race.js does the same for a phone.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.app import App
from companion.errors import CompanionError, Overtaken
from companion.messages import Message
from companion.rallyman import moves, races
from companion.rallyman.rules.components import Token
from companion.rallyman.rules.plan import MOST_ROUNDS, crash_chance
from companion.rallyman.rules.race import Move, MoveKind, Race, RaceStep

REPEAT = 2.0  # seconds after a move in which the same again is taken for a slip
REACTION = 0.5  # seconds after another screen's move in which a press was already on its way


class LiveRace:
    def __init__(self, app: App, clock: Callable[[], float] = time.monotonic) -> None:
        self.app, self.clock = app, clock
        self.race = races.find_race(app)
        self.undone: RaceStep | None = None  # by the latest change
        self.track_changed = False  # by the latest change
        self.warning: Message | None = None
        self._repeat_until: dict[str, float] = {}
        self._overtaken_until = 0.0
        self._moved_elsewhere = False

    def look(self) -> None:
        """Takes in whatever other screens have done."""
        with self._warning_of_refusals():
            race = races.find_race(self.app)
            if race.position != self.race.position:
                self._show(race)
                self._moved_elsewhere = True
                self._overtaken_until = self.clock() + REACTION

    def mark(self, token: Token | None) -> None:
        self._order("mark", lambda seen: moves.mark(self.app, token, seen))

    def move(self, wish: Move) -> None:
        self._order(_press(wish), lambda seen: moves.make_move(self.app, wish, seen))

    def undo(self) -> None:
        self._order("undo", lambda seen: moves.undo(self.app, seen).race)

    def change_length(self, by: int) -> None:
        plan, round = self.race.plan, self.race.state.round
        rounds = min(max(round + plan.rounds_after(round) + by, 1), MOST_ROUNDS)
        self._order("plan", lambda seen: races.change_plan(self.app, rounds, None, seen))

    def change_crash_rate(self, by_percent: int) -> None:
        percent = round(100 * crash_chance(self.race.plan.crash_rate)) + by_percent
        rate = f"{min(max(percent, 0), 100)}%"
        self._order("plan", lambda seen: races.change_plan(self.app, None, rate, seen))

    def _order(self, press: str, carry_out: Callable[[int], Race]) -> None:
        self.look()
        repeated = self.clock() < self._repeat_until.get(press, 0)
        if self.clock() < self._overtaken_until or (repeated and self._moved_elsewhere):
            self.warning = moves.OVERTAKEN
        elif repeated:
            self.warning = Message(
                "Two quick presses count once; wait a moment if you meant another."
            )
        else:
            with self._warning_of_refusals():
                self._show(carry_out(self.race.position))
                self._moved_elsewhere = False

    @contextmanager
    def _warning_of_refusals(self) -> Iterator[None]:
        try:
            yield
        except Overtaken as error:
            self.look()  # or the next look would clear the warning before it was read
            self.warning = error.message
        except CompanionError as error:
            self.warning = error.message

    def _show(self, race: Race) -> None:
        before, self.race = self.race, race
        self.track_changed = race.state.weather.track != before.state.weather.track
        self.undone = self.warning = None
        if race.id != before.id:
            self.warning = Message(
                "Race {id} has taken the place of race {before}.",
                id=race.id,
                before=before.id,
            )
        elif len(race.steps) < len(before.steps):
            self.undone = before.steps[len(race.steps)]
            self._repeat_until = {"undo": self.clock() + REPEAT}
        else:
            for step in race.steps[len(before.steps) :]:
                self._note(step.move)

    def _note(self, move: Move) -> None:
        self._repeat_until.pop("undo", None)
        self._repeat_until[_press(move)] = self.clock() + REPEAT


def _press(move: Move) -> str:
    """Names a move's key. One key starts the race and then turns its rounds."""
    return MoveKind.ROUND if move.kind is MoveKind.START else move.kind
