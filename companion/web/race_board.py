"""All that the race link opens. It knows of no campaign."""

# ruff: noqa: B008 (bodies are frozen, and a default makes the body optional)
from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, Query, Response

from companion.app import App
from companion.errors import CompanionError
from companion.rallyman import moves, races
from companion.rallyman.odds import race_odds
from companion.rallyman.rules.components import D10
from companion.rallyman.rules.plan import MOST_ROUNDS
from companion.rallyman.rules.race import Move, MoveKind, crash_brings_check
from companion.rallyman.rules.refusal import RaceRefusal
from companion.rallyman.views import pages
from companion.rallyman.views.data import (
    ListedRace,
    LoggedMove,
    RaceStatus,
    list_data,
    log_data,
    status_data,
    undone_data,
)
from companion.rallyman.views.odds import OddsData, odds_data
from companion.web.html import html
from companion.web.race_bodies import (
    CrashBody,
    NewRaceBody,
    RaceBody,
    RacePlanBody,
    ResumeRaceBody,
    RoundBody,
    StartRaceBody,
    TokenBody,
)
from companion.web.roles import AsDriver, JsonResponse, race

EARLIER_RACES = 10  # that the board offers to go back to


def _with_plain_refusals(app: AsDriver) -> Iterator[App]:
    try:
        yield app
    except RaceRefusal as refusal:
        raise CompanionError(refusal.without_command) from None


OnPhone = Annotated[App, Depends(_with_plain_refusals)]


@race.page("")
def board(app: OnPhone) -> Response:
    """The race board."""
    latest = races.all_races(app, EARLIER_RACES + 1)
    current = latest[0] if latest else None
    racing = current and pages.phase(current.state) == "racing"
    return html(
        "race.html",
        race=current,
        status=status_data(current) if current else None,
        odds=odds_data(race_odds(current)) if current and racing else None,
        earlier=[each for each in list_data(latest) if not each.current],
        crash_checks=current and crash_brings_check(current.state.round),
        race_words=pages,
        faces=D10,
        most_rounds=MOST_ROUNDS,
    )


@race.get("status", RaceStatus)
def status(app: OnPhone) -> JsonResponse:
    """The board, track, bag and next check."""
    return JsonResponse(status_data(races.find_race(app)))


@race.get("odds", OddsData)
def odds(
    app: OnPhone,
    rounds: Annotated[
        int | None, Query(ge=1, le=MOST_ROUNDS, description="Default: those left, or 14.")
    ] = None,
    crash_rate: Annotated[
        str | None, Query(max_length=20, description="The chance of a crash check in a round.")
    ] = None,
) -> JsonResponse:
    """The exact chance of a wet track in each coming round."""
    return JsonResponse(odds_data(race_odds(races.find_race(app), rounds, crash_rate)))


@race.get("log", list[LoggedMove])
def log(app: OnPhone) -> JsonResponse:
    """Every move of the current race. Its seed is left out, since that foretells the draws."""
    return JsonResponse(log_data(races.find_race(app)).moves)


@race.get("list", list[ListedRace])
def list_races(app: OnPhone) -> JsonResponse:
    """Every race, the current one first."""
    return JsonResponse(list_data(races.all_races(app)))


@race.post("resume", RaceStatus)
def resume(app: OnPhone, body: ResumeRaceBody = ResumeRaceBody()) -> JsonResponse:
    """Go back to an earlier race, putting an unfinished one aside."""
    return JsonResponse(status_data(races.resume(app, body.number, body.expected).race))


@race.post("plan", RaceStatus)
def plan(app: OnPhone, body: RacePlanBody = RacePlanBody()) -> JsonResponse:
    """Change the length and crash rate that the odds and advice assume."""
    return JsonResponse(status_data(races.change_plan(app, **body.model_dump())))


@race.post("new", RaceStatus)
def new(app: OnPhone, body: NewRaceBody = NewRaceBody()) -> JsonResponse:
    """Set up a race, putting an unfinished one aside."""
    return JsonResponse(status_data(races.new_race(app, **body.model_dump()).race))


@race.post("start", RaceStatus)
def start(app: OnPhone, body: StartRaceBody = StartRaceBody()) -> JsonResponse:
    """End qualifying and roll the forecast."""
    wish = Move(MoveKind.START, body.forecast)
    return JsonResponse(status_data(moves.make_move(app, wish, body.expected)))


@race.post("round", RaceStatus)
def next_round(app: OnPhone, body: RoundBody = RoundBody()) -> JsonResponse:
    """Flip the round marker, and check when it turns white."""
    wish = Move(MoveKind.ROUND, token=body.token, skipped=body.skip)
    return JsonResponse(status_data(moves.make_move(app, wish, body.expected)))


@race.post("crash", RaceStatus)
def crash(app: OnPhone, body: CrashBody = CrashBody()) -> JsonResponse:
    """Check the weather after a crash."""
    wish = Move(MoveKind.CRASH, None, body.weather_damage, body.token, skipped=body.skip)
    return JsonResponse(status_data(moves.make_move(app, wish, body.expected)))


@race.post("token", RaceStatus)
def mark(app: OnPhone, body: TokenBody = TokenBody()) -> JsonResponse:
    """Keep a token from a real bag for the next check, on every screen."""
    return JsonResponse(status_data(moves.mark(app, body.token, body.expected)))


@race.post("undo", RaceStatus)
def undo(app: OnPhone, body: RaceBody = RaceBody()) -> JsonResponse:
    """Take back the last move."""
    return JsonResponse(undone_data(moves.undo(app, body.expected)))


@race.post("finish", RaceStatus)
def finish(app: OnPhone, body: RaceBody = RaceBody()) -> JsonResponse:
    """End the race."""
    return JsonResponse(status_data(moves.make_move(app, Move(MoveKind.FINISH), body.expected)))
