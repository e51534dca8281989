"""One race under Dynamic Weather: a set-up, then moves, from which every state follows."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.messages import Message
from companion.rallyman.rules.components import Board, Face, RaceForecast, RaceWeather, Token
from companion.rallyman.rules.plan import RacePlan
from companion.remedy import Remedy
from companion.text import listed, sentences

MOST_DAMAGE = 20  # Weather Damage tokens from one crash


class RaceSetup(Struct, frozen=True):
    seed: str
    start: Face
    forecast: Face  # with qualifying, what the start will reveal unless a real die is rolled then
    advanced: bool
    qualifying: bool
    board: Board


class MoveKind(StrEnum):
    START = "start"
    ROUND = "round"
    CRASH = "crash"
    FINISH = "finish"


class Move(Struct, frozen=True):
    kind: MoveKind
    forecast: int | None = None  # of a start
    weather_damage: int = 0  # of a crash
    token: Token | None = None
    drawn: bool = False  # by the program, not from a real bag
    skipped: bool = False

    @property
    def real_token(self) -> Token | None:
        return None if self.drawn else self.token


class RaceState(NamedTuple):
    round: int  # 0 in qualifying
    weather: RaceWeather
    forecast: RaceForecast | None  # None in qualifying
    crashes: int = 0  # in this round
    finished: bool = False


class RaceStep(NamedTuple):
    before: RaceState
    move: Move
    after: RaceState

    @property
    def changed_track(self) -> bool:
        return self.before.weather.track != self.after.weather.track


def marker(round: int) -> str:
    return "black" if round and round % 2 == 0 else "white"


def opens_with_check(round: int) -> bool:
    """Says whether the marker flips back to white as this round begins."""
    return round > 1 and marker(round) == "white"


def crash_brings_check(round: int) -> bool:
    return round > 1


def next_check(round: int) -> int:
    return next(later for later in range(round + 1, round + 4) if opens_with_check(later))


def first_state(setup: RaceSetup) -> RaceState:
    weather, forecast = setup.board.start(setup.start), setup.board.forecast(setup.forecast)
    return RaceState(0, weather, None) if setup.qualifying else RaceState(1, weather, forecast)


def steps(setup: RaceSetup, moves: Iterable[Move]) -> tuple[RaceStep, ...]:
    state, taken = first_state(setup), []
    for move in moves:
        taken.append(RaceStep(state, move, _after(setup, state, move)))
        state = taken[-1].after
    return tuple(taken)


def play(setup: RaceSetup, state: RaceState, wish: Move) -> RaceStep:
    """Makes a move if the rules allow it, rolling or drawing whatever the table did not."""
    move = _completed(setup, state, wish)
    return RaceStep(state, move, _after(setup, state, move))


def _after(setup: RaceSetup, state: RaceState, move: Move) -> RaceState:
    if move.token:
        state = state._replace(weather=setup.board.moved(state.weather, move.token, setup.advanced))
    match move.kind:
        case MoveKind.START:
            assert move.forecast is not None
            return state._replace(round=1, crashes=0, forecast=setup.board.forecast(move.forecast))
        case MoveKind.ROUND:
            return state._replace(round=state.round + 1, crashes=0)
        case MoveKind.CRASH:
            return state._replace(crashes=state.crashes + 1)
        case MoveKind.FINISH:
            return state._replace(finished=True)


def brings_check(state: RaceState, wish: Move) -> bool:
    return not _why_no_check(state, wish)


def _completed(setup: RaceSetup, state: RaceState, wish: Move) -> Move:
    _allow(state, wish)
    if no_check := _why_no_check(state, wish):
        if wish.token or wish.skipped:
            raise CompanionError(
                sentences(no_check, Message("Make the move with no token and no skip."))
            )
        if wish.kind is MoveKind.START and wish.forecast is None:
            return replace(wish, forecast=setup.forecast)
        return wish
    assert state.forecast
    if wish.token and wish.skipped:
        raise CompanionError("A skipped check draws no token; give the token or skip, not both.")
    if wish.token and wish.token not in state.forecast.bag:
        held = listed(token.label for token in state.forecast.counts())
        raise CompanionError(
            "The {forecast} bag has no {label} token; check the real bag, which should hold only "
            "{held}.",
            forecast=state.forecast.name,
            label=wish.token.label,
            held=held,
        )
    if wish.token or wish.skipped:
        return wish
    # A draw belongs to its occasion, so undo cannot fish for another and crashes shift no round's.
    crash = state.crashes + 1 if wish.kind is MoveKind.CRASH else 0
    token = state.forecast.draw(setup.seed, "race", state.round, crash)
    return replace(wish, token=token, drawn=True)


def _allow(state: RaceState, wish: Move) -> None:
    if state.finished:
        raise CompanionError(
            "The race is finished; undo the finish, or set up another with {new_race}.",
            new_race=Remedy.NEW_RACE,
        )
    if wish.kind is MoveKind.START and state.round:
        raise CompanionError(
            "The race has already started; go on to the next round with {next_round}.",
            next_round=Remedy.NEXT_ROUND,
        )
    if wish.kind is MoveKind.ROUND and not state.round:
        raise CompanionError(
            "The weather is fixed in qualifying; first start the race with {start_race}.",
            start_race=Remedy.START_RACE,
        )
    if not 0 <= wish.weather_damage <= MOST_DAMAGE:
        raise CompanionError(
            "A crash cannot draw {weather_damage} Weather Damage; give 0 to {most_damage}.",
            weather_damage=wish.weather_damage,
            most_damage=MOST_DAMAGE,
        )


def _why_no_check(state: RaceState, wish: Move) -> Message | None:
    match wish.kind:
        case MoveKind.ROUND if not opens_with_check(state.round + 1):
            return Message("Round {round} is black and has no check.", round=state.round + 1)
        case MoveKind.CRASH if not state.round:
            return Message("Qualifying has no check, even for a crash.")
        case MoveKind.CRASH if not crash_brings_check(state.round):
            return Message("Round 1 has no check, even for a crash.")
        case MoveKind.CRASH if not wish.weather_damage:
            return Message("A crash without Weather Damage has no check.")
        case MoveKind.START:
            return Message("The start has no check.")
        case MoveKind.FINISH:
            return Message("The finish has no check.")
    return None


class RealTokens(Struct, frozen=True):
    """Tokens that were drawn from a real bag, and that no move holds."""

    marked: Token | None = None  # for whichever check comes next
    undone: dict[int, Token] = {}  # by how many checks came before the one that was taken back


class Race(NamedTuple):
    id: int
    # Every change to any race, an undo too, takes the next position. So the current race has the
    # highest, and a screen that quotes one can be told that it is behind.
    position: int
    created_at: datetime
    setup: RaceSetup
    plan: RacePlan
    steps: tuple[RaceStep, ...] = ()
    real_tokens: RealTokens = RealTokens()

    @property
    def state(self) -> RaceState:
        return self.steps[-1].after if self.steps else first_state(self.setup)

    @property
    def checks(self) -> int:
        """Counts the checks that have drawn a token."""
        return sum(step.move.token is not None for step in self.steps)

    @property
    def real_token(self) -> Token | None:
        """Gives the token from a real bag that the next check uses, if there is one."""
        token = self.real_tokens.marked or self.real_tokens.undone.get(self.checks)
        forecast = self.state.forecast  # an undone start may have given way to another bag
        return token if forecast and token in forecast.bag else None

    def marking(self, token: Token | None) -> Self:
        """Marks a real token. None leaves the next check's draw to the program."""
        if token and not (self.state.forecast and token in self.state.forecast.bag):
            raise CompanionError("This race's bag has no {label} token.", label=token.label)
        undone = {at: kept for at, kept in self.real_tokens.undone.items() if at != self.checks}
        return self._replace(real_tokens=RealTokens(token, undone))

    def after(self, wish: Move) -> Self:
        """Makes a move. A check that is given no token uses the real one, if there is one."""
        if brings_check(self.state, wish) and not (wish.token or wish.skipped):
            wish = replace(wish, token=self.real_token)
        step, waiting = play(self.setup, self.state, wish), self.real_tokens
        if step.move.real_token == waiting.marked:
            waiting = replace(waiting, marked=None)
        return self._replace(steps=(*self.steps, step), real_tokens=waiting)

    def taken_back(self) -> Self:
        """Takes the last move back, and keeps what a real bag or a real die gave for it."""
        move, race = self.steps[-1].move, self._replace(steps=self.steps[:-1])
        if move.real_token:
            undone = self.real_tokens.undone | {race.checks: move.real_token}
            return race._replace(real_tokens=replace(self.real_tokens, undone=undone))
        if move.kind is MoveKind.START:
            return race._replace(setup=replace(self.setup, forecast=move.forecast))
        return race
