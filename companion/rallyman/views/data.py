"""A race as JSON, for scripts and the web page."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.rallyman.moves import UndoneMove
from companion.rallyman.rules import race as rules
from companion.rallyman.rules.components import Cell, Token, Track
from companion.rallyman.rules.plan import RacePlan
from companion.rallyman.rules.race import MoveKind, Race, RaceSetup, RaceState, RaceStep
from companion.rallyman.views.pages import Phase, announcement, phase, step_text
from companion.rallyman.views.words import board_name


class Standing(Struct, frozen=True):
    """Where a race stands."""

    round: int  # 0 in qualifying
    marker: str
    cell: int | None  # its printed number
    condition: str
    track: Track
    forecast: int | None  # None in qualifying
    place: int  # of the marker among the cells, from 0


class LoggedMove(Standing, frozen=True):
    """A move, and where it left the race."""

    kind: MoveKind
    weather_damage: int
    token: Token | None
    drawn: bool
    skipped: bool
    track_changed: bool
    text: str


class RaceStatus(Standing, frozen=True):
    race: int
    position: int  # quote it with a move, and the move is made only if nothing has changed
    phase: Phase
    advanced: bool
    forecast_name: str | None
    bag: dict[Token, int]
    next_check: int | None  # the round that it opens
    real_token: Token | None  # from a real bag, for the next check
    moves: int
    last_move: LoggedMove | None
    announcement: str | None  # when the last move changed the track
    cells: tuple[Cell, ...]
    plan: RacePlan


class RaceLog(Struct, frozen=True):
    race: int
    created_at: datetime
    moves: list[LoggedMove]
    setup: RaceSetup
    plan: RacePlan


class ListedRace(Standing, frozen=True):
    race: int
    created_at: datetime
    phase: Phase
    current: bool


def status_data(race: Race) -> RaceStatus:
    state, last = race.state, race.steps[-1] if race.steps else None
    return RaceStatus(
        **_standing(race.setup, state),
        race=race.id,
        position=race.position,
        phase=phase(state),
        advanced=race.setup.advanced,
        forecast_name=board_name(state.forecast.name) if state.forecast else None,
        bag=state.forecast.counts() if state.forecast else {},
        next_check=rules.next_check(state.round) if phase(state) == "racing" else None,
        real_token=race.real_token,
        moves=len(race.steps),
        last_move=_logged(race.setup, last) if last else None,
        announcement=announcement(state.weather.track) if last and last.changed_track else None,
        cells=tuple(
            replace(cell, condition=board_name(cell.condition)) for cell in race.setup.board.cells
        ),
        plan=race.plan,
    )


def undone_data(undone: UndoneMove) -> RaceStatus:
    """Gives the status, announcing what the undo changed and not what the move before did."""
    track = undone.race.state.weather.track
    news = announcement(track) if undone.step.changed_track else None
    return replace(status_data(undone.race), announcement=news)


def log_data(race: Race) -> RaceLog:
    moves = [_logged(race.setup, step) for step in race.steps]
    return RaceLog(race.id, race.created_at, moves, race.setup, race.plan)


def list_data(races: list[Race]) -> list[ListedRace]:
    return [
        ListedRace(
            **_standing(race.setup, race.state),
            race=race.id,
            created_at=race.created_at,
            phase=phase(race.state),
            current=race is races[0],
        )
        for race in races
    ]


def _standing(setup: RaceSetup, state: RaceState) -> dict[str, Any]:
    place, track = state.weather
    cell = setup.board.cells[place]
    forecast = state.forecast.roll if state.forecast else None
    colour = rules.marker(state.round)
    return asdict(
        Standing(
            state.round, colour, cell.start, board_name(cell.condition), track, forecast, place
        )
    )


def _logged(setup: RaceSetup, step: RaceStep) -> LoggedMove:
    return LoggedMove(
        **_standing(setup, step.after),
        kind=step.move.kind,
        weather_damage=step.move.weather_damage,
        token=step.move.token,
        drawn=step.move.drawn,
        skipped=step.move.skipped,
        track_changed=step.changed_track,
        text=step_text(setup, step),
    )
