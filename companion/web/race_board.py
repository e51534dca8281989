"""All that the race link opens. It knows of no campaign."""

# ruff: noqa: B008 (orders are frozen, and a default makes the body optional)

from typing import Annotated

from fastapi import Query, Response

from companion.race import garage, moves
from companion.race.odds import MOST_ROUNDS, race_odds
from companion.rules.rallyman import D10
from companion.rules.rallyman_race import USUAL_ROUNDS, crash_brings_check
from companion.store import races
from companion.views.race import phase
from companion.views.race_data import LoggedMove, Status, log_data, status_data
from companion.views.race_odds import OddsData, odds_data
from companion.web import charts, orders
from companion.web.doors import AsDriver, Json, race
from companion.web.html import html
from companion.web.orders import RaceOrder


@race.page("")
def board(app: AsDriver) -> Response:
    """The race board."""
    with app.db.read() as db:
        current = races.current(db)
    if current is None:
        return html("race.html", status=None, faces=D10)
    odds = odds_data(race_odds(current)) if phase(current.state) == "racing" else None
    return html(
        "race.html",
        status=status_data(current),
        faces=D10,
        crash_checks=crash_brings_check(current.state.round),
        log=log_data(current),
        odds=odds,
        wet=charts.wet(odds) if odds else None,
    )


@race.get("status", Status)
def status(app: AsDriver) -> Json:
    """The board, track, bag and next check."""
    return Json(status_data(garage.find_race(app)))


@race.get("odds", OddsData)
def odds(
    app: AsDriver,
    rounds: Annotated[int, Query(ge=1, le=MOST_ROUNDS)] = USUAL_ROUNDS,
    crash_rate: Annotated[
        str, Query(max_length=20, description="The chance of a crash check in a round.")
    ] = "0",
) -> Json:
    """The exact chance of a wet track in each coming round."""
    return Json(odds_data(race_odds(garage.find_race(app), rounds, crash_rate)))


@race.get("log", list[LoggedMove])
def log(app: AsDriver) -> Json:
    """Every move of the current race. Its seed is left out, since that foretells the draws."""
    return Json(log_data(garage.find_race(app)).moves)


@race.post("new", Status)
def new(app: AsDriver, order: orders.NewRace = orders.NewRace()) -> Json:
    """Set up a race, putting an unfinished one aside."""
    return Json(status_data(garage.new_race(app, **order.model_dump()).race))


@race.post("start", Status)
def start(app: AsDriver, order: orders.StartRace = orders.StartRace()) -> Json:
    """End qualifying and roll the forecast."""
    return Json(status_data(moves.start(app, order.forecast, order.expected)))


@race.post("round", Status)
def next_round(app: AsDriver, order: orders.Round = orders.Round()) -> Json:
    """Flip the round marker, and check when it turns white."""
    return Json(status_data(moves.next_round(app, **order.model_dump())))


@race.post("crash", Status)
def crash(app: AsDriver, order: orders.Crash = orders.Crash()) -> Json:
    """Check the weather after a crash."""
    return Json(status_data(moves.crash(app, **order.model_dump())))


@race.post("undo", Status)
def undo(app: AsDriver, order: RaceOrder = RaceOrder()) -> Json:
    """Take back the last move."""
    return Json(status_data(moves.undo(app, order.expected).race))


@race.post("finish", Status)
def finish(app: AsDriver, order: RaceOrder = RaceOrder()) -> Json:
    """End the race."""
    return Json(status_data(moves.finish(app, order.expected)))
