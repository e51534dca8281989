"""A race in words: its moves, its status, its log."""

from fractions import Fraction
from typing import Literal

from companion.page import GAP, Drawing, Grid, Line, Page, Title, percent
from companion.rallyman.moves import UndoneMove
from companion.rallyman.races import OpenedRace
from companion.rallyman.rules import race as rules
from companion.rallyman.rules.components import Track
from companion.rallyman.rules.plan import RacePlan, crash_chance
from companion.rallyman.rules.race import MoveKind, Race, RaceSetup, RaceState, RaceStep
from companion.rallyman.views.board import bag_text, board_drawing, cell_text
from companion.text import counted

Phase = Literal["qualifying", "racing", "finished"]
_STYLES = {Track.DRY: "yellow", Track.WET: "cyan"}
_FIRST_STEPS = {  # by round
    0: "After qualifying, `companion race start` rolls the forecast.",
    1: "Choose tyres (`companion race odds` helps), then run `companion race play`.",
}


def phase(state: RaceState) -> Phase:
    return "finished" if state.finished else "racing" if state.round else "qualifying"


def announcement(track: Track) -> str:
    return f"THE TRACK IS NOW {track.upper()}: use the {track} side of the dashboards"


def step_text(setup: RaceSetup, step: RaceStep) -> str:
    move, state = step.move, step.after
    match move.kind:
        case MoveKind.START:
            assert state.forecast
            return f"Start: forecast {state.forecast.roll}, {state.forecast.name}."
        case MoveKind.ROUND:
            return f"Round {state.round}, {rules.marker(state.round)}: {_check_text(setup, step)}."
        case MoveKind.CRASH if not rules.crash_brings_check(state.round):
            return f"Crash: no check in {_stage(state)}."
        case MoveKind.CRASH:
            damage = move.weather_damage or "no"
            return f"Crash with {damage} Weather Damage: {_check_text(setup, step)}."
        case MoveKind.FINISH:
            return f"Finished in {_stage(state)}."


def log_text(setup: RaceSetup, step: RaceStep) -> str:
    return step_text(setup, step) + (" Drawn at the table." if step.move.real_token else "")


def setup_text(setup: RaceSetup) -> str:
    first = rules.first_state(setup)
    forecast = f"; forecast {first.forecast.roll}, {first.forecast.name}" if first.forecast else ""
    return f"Set up on {_where(setup, first)}{forecast}."


def crashes_text(rate: Fraction) -> str:
    return f"a crash check in {percent(float(rate))} of rounds" if rate else "no crashes"


def plan_text(plan: RacePlan) -> str:
    length = counted(plan.rounds, "round") if plan.rounds else "Length not set"
    return f"{length}, with {crashes_text(crash_chance(plan.crash_rate))}"


def plan_line(plan: RacePlan) -> Line:
    return Line(plan_text(plan), "Expected")


def real_token_line(race: Race) -> Line | None:
    token = None if race.state.finished else race.real_token
    return Line(f"{token.label}, for the next check", "Real token") if token else None


def status_page(race: Race, width: int) -> Page:
    yield race_title(race)
    yield GAP
    yield from board_drawing(race.setup.board, race.setup.advanced, race.state.weather.place, width)
    yield from status_lines(race)
    if race.steps:
        yield from step_lines(race.setup, race.steps[-1], width)


def race_title(race: Race) -> Title:
    state = race.state
    stage = _stage(state) + (f", {rules.marker(state.round)}" if state.round else "")
    board = "advanced" if race.setup.advanced else "basic"
    return Title(f"Race {race.id} · {'finished' if state.finished else stage} · {board} board")


def status_lines(race: Race) -> Page:
    state = race.state
    track = state.weather.track
    yield Line(f"{track.upper()} · {_where(race.setup, state)}", "Track", _STYLES[track])
    if state.forecast:
        yield Line(f"{state.forecast.name} ({state.forecast.roll})", "Forecast")
        yield Line(bag_text(state.forecast), "Bag")
    if phase(state) == "racing":
        crash = ", or on Weather Damage" if rules.crash_brings_check(state.round) else ""
        yield Line(f"As round {rules.next_check(state.round)} opens{crash}", "Next check")
    elif not state.finished:
        yield Line("Rolled at the start; until then the weather is fixed", "Forecast")
    if real_token := real_token_line(race):
        yield real_token
    if race.plan != RacePlan() and not state.finished:
        yield plan_line(race.plan)


def step_lines(setup: RaceSetup, step: RaceStep, width: int) -> Page:
    yield Line(log_text(setup, step), "Last move")
    if step.changed_track:
        yield from banner(step.after.weather.track, width)


def undone_lines(undone: UndoneMove, width: int) -> Page:
    yield Line(step_text(undone.race.setup, undone.step), "Undone")
    if undone.step.changed_track:
        yield from banner(undone.race.state.weather.track, width)


def undone_page(undone: UndoneMove, width: int) -> Page:
    yield race_title(undone.race)
    yield from status_lines(undone.race)
    yield from undone_lines(undone, width)


def opened_page(opened: OpenedRace, width: int) -> Page:
    yield from status_page(opened.race, width)
    state = opened.race.state
    if not state.finished and state.round in _FIRST_STEPS:
        yield from (GAP, Line(_FIRST_STEPS[state.round]))
    if number := opened.put_aside:
        yield Line(f"Race {number} is put aside; `companion race resume {number}` goes back to it.")


def log_page(race: Race) -> Page:
    setup = race.setup
    yield race_title(race)
    rows = [("", rules.first_state(setup).weather.track.value, setup_text(setup))]
    for number, step in enumerate(race.steps, 1):
        track = step.after.weather.track
        shown = f"now {track.upper()}" if step.changed_track else track
        rows.append((str(number), shown, log_text(setup, step)))
    yield Grid(("Move", "Track", "What happened"), rows)
    yield Line(f"Seed {setup.seed}", style="dim")


def list_page(races: list[Race]) -> Page:
    if not races:
        yield Line("There is no race yet; set one up with `companion race new`.")
        return
    rows = [
        (
            str(race.id),
            f"{race.created_at.astimezone():%Y-%m-%d %H:%M}",
            "finished" if race.state.finished else "current" if race is races[0] else "put aside",
            _stage(race.state),
            f"{race.state.weather.track}, {_where(race.setup, race.state)}",
        )
        for race in races
    ]
    yield Grid(("Race", "Set up", "State", "Reached", "Weather"), rows)


def _stage(state: RaceState) -> str:
    return f"round {state.round}" if state.round else "qualifying"


def _where(setup: RaceSetup, state: RaceState) -> str:
    return cell_text(setup.board.cells[state.weather.place])


def _check_text(setup: RaceSetup, step: RaceStep) -> str:
    token = step.move.token
    if not token:
        return "check skipped" if step.move.skipped else "no check"
    moved = step.after.weather.place - step.before.weather.place
    way = f"{counted(abs(moved), 'cell')} to" if moved else "stays on"
    return f"{token.label} drawn, {way} {_where(setup, step.after)}"


def banner(track: Track, width: int) -> Page:
    rule = Drawing(["=" * min(len(announcement(track)), width)])
    yield from (rule, Line(announcement(track), style=_STYLES[track]), rule)
