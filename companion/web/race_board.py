"""All that the race link opens. It knows of no campaign."""

from typing import Annotated

from msgspec import Meta
from starlette.responses import Response

from companion.app import App
from companion.rallyman import moves, races
from companion.rallyman.odds import race_odds
from companion.rallyman.rules.components import D10
from companion.rallyman.rules.plan import MOST_ROUNDS
from companion.rallyman.rules.race import Move, MoveKind, crash_brings_check
from companion.rallyman.views import pages, words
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
from companion.web.fields import about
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
from companion.web.replies import JsonResponse, html
from companion.web.routes import Routes

routes = Routes()

EARLIER_RACES = 10  # that the board offers to go back to

Rounds = Annotated[
    Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None, about("Default: those left, or 14.")
]
CrashRate = Annotated[
    Annotated[str, Meta(max_length=20)] | None, about("The chance of a crash check in a round.")
]


@routes.page("")
def board(app: App) -> Response:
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
        names=words,
        faces=D10,
        most_rounds=MOST_ROUNDS,
    )


@routes.get("status", RaceStatus)
def status(app: App) -> JsonResponse:
    """The board, track, bag and next check."""
    return JsonResponse(status_data(races.find_race(app)))


@routes.get("odds", OddsData)
def odds(app: App, rounds: Rounds = None, crash_rate: CrashRate = None) -> JsonResponse:
    """The exact chance of a wet track in each coming round."""
    return JsonResponse(odds_data(race_odds(races.find_race(app), rounds, crash_rate)))


@routes.get("log", list[LoggedMove])
def log(app: App) -> JsonResponse:
    """Every move of the current race. Its seed is left out, since that foretells the draws."""
    return JsonResponse(log_data(races.find_race(app)).moves)


@routes.get("list", list[ListedRace])
def list_races(app: App) -> JsonResponse:
    """Every race, the current one first."""
    return JsonResponse(list_data(races.all_races(app)))


@routes.post("resume", RaceStatus)
def resume(app: App, body: ResumeRaceBody) -> JsonResponse:
    """Go back to an earlier race, putting an unfinished one aside."""
    return JsonResponse(status_data(races.resume(app, body.number, body.expected).race))


@routes.post("plan", RaceStatus)
def plan(app: App, body: RacePlanBody) -> JsonResponse:
    """Change the length and crash rate that the odds and advice assume."""
    return JsonResponse(status_data(races.change_plan(app, **body.values())))


@routes.post("new", RaceStatus)
def new(app: App, body: NewRaceBody) -> JsonResponse:
    """Set up a race, putting an unfinished one aside."""
    return JsonResponse(status_data(races.new_race(app, **body.values()).race))


@routes.post("start", RaceStatus)
def start(app: App, body: StartRaceBody) -> JsonResponse:
    """End qualifying and roll the forecast."""
    wish = Move(MoveKind.START, body.forecast)
    return JsonResponse(status_data(moves.make_move(app, wish, body.expected)))


@routes.post("round", RaceStatus)
def next_round(app: App, body: RoundBody) -> JsonResponse:
    """Flip the round marker, and check when it turns white."""
    wish = Move(MoveKind.ROUND, token=body.token, skipped=body.skip)
    return JsonResponse(status_data(moves.make_move(app, wish, body.expected)))


@routes.post("crash", RaceStatus)
def crash(app: App, body: CrashBody) -> JsonResponse:
    """Check the weather after a crash."""
    wish = Move(MoveKind.CRASH, None, body.weather_damage, body.token, skipped=body.skip)
    return JsonResponse(status_data(moves.make_move(app, wish, body.expected)))


@routes.post("token", RaceStatus)
def mark(app: App, body: TokenBody) -> JsonResponse:
    """Keep a token from a real bag for the next check, on every screen."""
    return JsonResponse(status_data(moves.mark(app, body.token, body.expected)))


@routes.post("undo", RaceStatus)
def undo(app: App, body: RaceBody) -> JsonResponse:
    """Take back the last move."""
    return JsonResponse(undone_data(moves.undo(app, body.expected)))


@routes.post("finish", RaceStatus)
def finish(app: App, body: RaceBody) -> JsonResponse:
    """End the race."""
    return JsonResponse(status_data(moves.make_move(app, Move(MoveKind.FINISH), body.expected)))
