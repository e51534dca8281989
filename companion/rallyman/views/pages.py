"""A race in words: its moves, its status, its log."""

from fractions import Fraction
from typing import Literal

from companion.messages import Message, Text, _, _n, _p
from companion.page import GAP, Drawing, Grid, Line, Page, Title, cells, percent
from companion.rallyman.moves import UndoneMove
from companion.rallyman.races import OpenedRace
from companion.rallyman.rules import race as rules
from companion.rallyman.rules.components import Track
from companion.rallyman.rules.plan import RacePlan, crash_chance
from companion.rallyman.rules.race import MoveKind, Race, RaceSetup, RaceState, RaceStep
from companion.rallyman.views.board import bag_text, board_drawing, cell_text
from companion.rallyman.views.words import MARKERS, PHASES, TRACKS, board_name, shouted

Phase = Literal["qualifying", "racing", "finished"]
_STYLES = {Track.DRY: "yellow", Track.WET: "cyan"}
_FIRST_STEPS = {  # by round
    0: Message("After qualifying, `companion race start` rolls the forecast."),
    1: Message("Choose tyres (`companion race odds` helps), then run `companion race play`."),
}


def phase(state: RaceState) -> Phase:
    return "finished" if state.finished else "racing" if state.round else "qualifying"


def announcement(track: Track) -> str:
    if track is Track.DRY:
        return _("THE TRACK IS NOW DRY: use the dry side of the dashboards")
    return _("THE TRACK IS NOW WET: use the wet side of the dashboards")


def step_text(setup: RaceSetup, step: RaceStep) -> str:
    move, state, check = step.move, step.after, _check_text(setup, step)
    match move.kind:
        case MoveKind.START:
            assert state.forecast
            return _(
                "Start: forecast {roll}, {name}.",
                roll=state.forecast.roll,
                name=board_name(state.forecast.name),
            )
        case MoveKind.ROUND:
            return _(
                "Round {round}, {marker}: {check}.",
                round=state.round,
                marker=MARKERS[rules.marker(state.round)],
                check=check,
            )
        case MoveKind.CRASH if not state.round:
            return _("Crash: no check in qualifying.")
        case MoveKind.CRASH if not rules.crash_brings_check(state.round):
            return _("Crash: no check in round {round}.", round=state.round)
        case MoveKind.CRASH if not move.weather_damage:
            return _("Crash with no Weather Damage: {check}.", check=check)
        case MoveKind.CRASH:
            return _(
                "Crash with {damage} Weather Damage: {check}.",
                damage=move.weather_damage,
                check=check,
            )
        case MoveKind.FINISH if not state.round:
            return _("Finished in qualifying.")
        case MoveKind.FINISH:
            return _("Finished in round {round}.", round=state.round)


def log_text(setup: RaceSetup, step: RaceStep) -> str:
    said = step_text(setup, step)
    return _("{move} Drawn at the table.", move=said) if step.move.real_token else said


def setup_text(setup: RaceSetup) -> str:
    first = rules.first_state(setup)
    if forecast := first.forecast:
        return _(
            "Set up on {cell}; forecast {roll}, {name}.",
            cell=_where(setup, first),
            roll=forecast.roll,
            name=board_name(forecast.name),
        )
    return _("Set up on {cell}.", cell=_where(setup, first))


def crashes_text(rate: Fraction) -> str:
    return (
        _("a crash check in {share} of rounds", share=percent(float(rate)))
        if rate
        else _("no crashes")
    )


def plan_text(plan: RacePlan) -> str:
    crashes = crashes_text(crash_chance(plan.crash_rate))
    if not plan.rounds:
        return _("Length not set, with {crashes}", crashes=crashes)
    return _n(
        "{count} round, with {crashes}",
        "{count} rounds, with {crashes}",
        plan.rounds,
        crashes=crashes,
    )


def plan_line(plan: RacePlan) -> Line:
    return Line(plan_text(plan), _("Expected"))


def real_token_line(race: Race) -> Line | None:
    token = None if race.state.finished else race.real_token
    return (
        Line(_("{label}, for the next check", label=token.label), _("Real token"))
        if token
        else None
    )


def status_page(race: Race, width: int) -> Page:
    yield race_title(race)
    yield GAP
    yield from board_drawing(race.setup.board, race.setup.advanced, race.state.weather.place, width)
    yield from status_lines(race)
    if race.steps:
        step = race.steps[-1]
        yield Line(log_text(race.setup, step), _("Last move"))
        if step.changed_track:
            yield from banner(step.after.weather.track, width)


def race_title(race: Race) -> Title:
    state = race.state
    stage = (
        f"{_stage(state)}, {MARKERS[rules.marker(state.round)]}" if state.round else _stage(state)
    )
    board = _("advanced board") if race.setup.advanced else _("basic board")
    name = _("Race {number}", number=race.id)
    return Title(f"{name} · {PHASES['finished'] if state.finished else stage} · {board}")


def status_lines(race: Race) -> Page:
    state = race.state
    track = state.weather.track
    yield Line(f"{shouted(track)} · {_where(race.setup, state)}", _("Track"), _STYLES[track])
    if state.forecast:
        yield Line(
            f"{board_name(state.forecast.name)} ({state.forecast.roll})", _p("race", "Forecast")
        )
        yield Line(bag_text(state.forecast), _("Bag"))
    if phase(state) == "racing":
        when = Message("As round {round} opens")
        if rules.crash_brings_check(state.round):
            when = Message("As round {round} opens, or on Weather Damage")
        yield Line(
            when.given(round=rules.next_check(state.round)),
            _("Next check"),
        )
    elif not state.finished:
        yield Line(
            _("Rolled at the start; until then the weather is fixed"), _p("race", "Forecast")
        )
    if real_token := real_token_line(race):
        yield real_token
    if race.plan != RacePlan() and not state.finished:
        yield plan_line(race.plan)


def undone_page(undone: UndoneMove, width: int) -> Page:
    yield race_title(undone.race)
    yield from status_lines(undone.race)
    yield Line(step_text(undone.race.setup, undone.step), _("Undone"))
    if undone.step.changed_track:
        yield from banner(undone.race.state.weather.track, width)


def opened_page(opened: OpenedRace, width: int) -> Page:
    yield from status_page(opened.race, width)
    state = opened.race.state
    if not state.finished and state.round in _FIRST_STEPS:
        yield from (GAP, Line(_FIRST_STEPS[state.round]))
    if number := opened.put_aside:
        yield Line(
            _(
                "Race {number} is put aside; `companion race resume {number}` goes back to it.",
                number=number,
            )
        )


def log_page(race: Race) -> Page:
    setup = race.setup
    yield race_title(race)
    rows: list[tuple[str, Text, str]] = [
        ("", TRACKS[rules.first_state(setup).weather.track], setup_text(setup))
    ]
    for number, step in enumerate(race.steps, 1):
        track = step.after.weather.track
        shown = _("now {track}", track=shouted(track)) if step.changed_track else TRACKS[track]
        rows.append((str(number), shown, log_text(setup, step)))
    yield Grid((_p("race", "Move"), _("Track"), _("What happened")), rows)
    yield Line(_("Seed {seed}", seed=setup.seed), style="dim")


def list_page(races: list[Race]) -> Page:
    if not races:
        yield Line(_("There is no race yet; set one up with `companion race new`."))
        return
    rows = [
        (
            str(race.id),
            f"{race.created_at.astimezone():%Y-%m-%d %H:%M}",
            PHASES["finished"]
            if race.state.finished
            else _p("race", "current")
            if race is races[0]
            else _("put aside"),
            _stage(race.state),
            f"{TRACKS[race.state.weather.track]}, {_where(race.setup, race.state)}",
        )
        for race in races
    ]
    yield Grid(
        (_("Race"), _p("race", "Set up"), _p("race", "State"), _p("race", "Reached"), _("Weather")),
        rows,
    )


def _stage(state: RaceState) -> Text:
    return _("round {round}", round=state.round) if state.round else PHASES["qualifying"]


def _where(setup: RaceSetup, state: RaceState) -> str:
    return cell_text(setup.board.cells[state.weather.place])


def _check_text(setup: RaceSetup, step: RaceStep) -> str:
    token, cell = step.move.token, _where(setup, step.after)
    if not token:
        return _("check skipped") if step.move.skipped else _("no check")
    if moved := abs(step.after.weather.place - step.before.weather.place):
        return _n(
            "{token} drawn, {count} cell to {cell}",
            "{token} drawn, {count} cells to {cell}",
            moved,
            token=token.label,
            cell=cell,
        )
    return _("{token} drawn, stays on {cell}", token=token.label, cell=cell)


def banner(track: Track, width: int) -> Page:
    rule = Drawing(["=" * min(cells(announcement(track)), width)])
    yield from (rule, Line(announcement(track), style=_STYLES[track]), rule)
