"""`companion race`: Dynamic Weather for Rallyman: GT."""

import sys
from pathlib import Path

import click

from companion.app import App
from companion.cli import output
from companion.cli.base import group, pass_app
from companion.errors import CompanionError
from companion.race import garage, moves
from companion.rules.rallyman import Token, token_named
from companion.rules.rallyman_race import USUAL_ROUNDS
from companion.store.races import Race
from companion.text import listed
from companion.views import race as pages
from companion.views.race_data import list_data, log_data, status_data

_FILE = click.Path(path_type=Path)
_forecast = click.option("--forecast", type=int, metavar="N", help="A real die's forecast, 0 to 9.")
_token = click.option(
    "--token",
    metavar="T",
    callback=lambda ctx, option, text: None if text is None else token_named(text),
    shell_complete=lambda ctx, option, typed: [t.value for t in Token if t.startswith(typed)],
    help=f"Drawn from a real bag: {listed(Token, 'or')}.",
)
_skip = click.option("--skip", is_flag=True, help="Log the check as missed.")
_number = click.argument("number", type=int, required=False)


def _show(race: Race) -> None:
    output.show(status_data(race), pages.status_page(race, output.width()))


def _show_opened(opened: garage.Opened) -> None:
    output.show(status_data(opened.race), pages.opened_page(opened, output.width()))


@group("race", example="race new --advanced", default="status")
def race() -> None:
    """Dynamic Weather for Rallyman: GT, with no bag, die or weather boards."""


@race.command("new", example="race new --advanced --qualifying")
@click.option("--start", type=int, metavar="N", help="A real die's start, 0 to 9.")
@_forecast
@click.option("--advanced", is_flag=True, help="Use the board on which grip changes late.")
@click.option("--qualifying", is_flag=True, help="Keep the weather fixed until `race start`.")
@click.option("--today", is_flag=True, help="Play the campaign's race card (a house rule).")
@click.option("--seed", metavar="TEXT", help="The same seed gives the same rolls and draws.")
@click.option("--board", type=_FILE, metavar="FILE", help="Use this board and these bags.")
@pass_app
def new(
    app: App,
    start: int | None,
    forecast: int | None,
    advanced: bool,
    qualifying: bool,
    today: bool,
    seed: str | None,
    board: Path | None,
) -> None:
    """Set up a race, putting an unfinished one aside."""
    if today:
        if (start, forecast) != (None, None):
            raise CompanionError(
                "The card sets both rolls; leave out either --today, or --start and --forecast."
            )
        from companion.campaign.card import todays_card

        card = todays_card(app).card
        start, forecast = card.start, card.forecast
    opened = garage.new_race(
        app,
        start=start,
        forecast=forecast,
        advanced=advanced,
        qualifying=qualifying,
        seed=seed,
        board_file=board,
    )
    _show_opened(opened)


@race.command("start", example="race start --forecast 6")
@_forecast
@pass_app
def start(app: App, forecast: int | None) -> None:
    """End qualifying and roll the forecast."""
    _show_opened(garage.Opened(moves.start(app, forecast), put_aside=None))


@race.command("round", example="race round --token rain")
@_token
@_skip
@pass_app
def next_round(app: App, token: Token | None, skip: bool) -> None:
    """Flip the round marker, and check when it turns white."""
    _show(moves.next_round(app, token, skip))


@race.command("crash", example="race crash --weather-damage 2")
@click.option(
    "--weather-damage",
    default=1,
    metavar="N",
    show_default=True,
    help="Weather Damage tokens drawn. Any number but 0 gives one check.",
)
@_token
@_skip
@pass_app
def crash(app: App, weather_damage: int, token: Token | None, skip: bool) -> None:
    """Check the weather after a crash."""
    _show(moves.crash(app, weather_damage, token, skip))


@race.command("status", example="race status")
@pass_app
def status(app: App) -> None:
    """Show the board, track, bag and next check."""
    _show(garage.find_race(app))


@race.command("odds", example="race odds --rounds 10 --crash-rate 20%")
@click.option("--rounds", default=USUAL_ROUNDS, show_default=True, metavar="N", help="How many.")
@click.option(
    "--crash-rate",
    default="0",
    metavar="CHANCE",
    help="The chance that a round has a crash with Weather Damage.",
)
@pass_app
def odds(app: App, rounds: int, crash_rate: str) -> None:
    """The exact chance of a wet track in each coming round."""
    from companion.race.odds import race_odds
    from companion.views.race_odds import odds_data, odds_page

    ahead = race_odds(garage.find_race(app), rounds, crash_rate)
    output.show(odds_data(ahead), odds_page(ahead, output.width()))


@race.command("undo", example="race undo")
@pass_app
def undo(app: App) -> None:
    """Take back the last move."""
    undone = moves.undo(app)
    output.show(status_data(undone.race), pages.undone_page(undone, output.width()))


@race.command("finish", example="race finish")
@pass_app
def finish(app: App) -> None:
    """End the race."""
    _show(moves.finish(app))


@race.command("play", example="race play", json=False)
@pass_app
def play(app: App) -> None:
    """Run the race on one screen, with single keys."""
    from companion.cli import race_play

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise CompanionError("`race play` needs a terminal; in a script, use `race round`.")
    race_play.play(app)
    _show(garage.find_race(app))


@race.command("log", example="race log", markdown=True)
@_number
@pass_app
def log(app: App, number: int | None) -> None:
    """Every move of the current race, or of race NUMBER."""
    found = garage.find_race(app, number)
    output.show(log_data(found), pages.log_page(found))


@race.command("list", example="race list")
@pass_app
def list_races(app: App) -> None:
    """Every race, the current one first."""
    races = garage.all_races(app)
    output.show(list_data(races), pages.list_page(races))


@race.command("resume", example="race resume 1")
@_number
@pass_app
def resume(app: App, number: int | None) -> None:
    """Go back to race NUMBER, or to the last unfinished one."""
    _show_opened(garage.resume(app, number))


@race.command("replay", example="race replay final.json")
@click.argument("file", type=_FILE)
@pass_app
def replay(app: App, file: Path) -> None:
    """Play a log from `race log --json` again, as a new race."""
    _show_opened(garage.replay(app, file))


@race.command("card", example="race card")
@pass_app
def card(app: App) -> None:
    """Today's set-up, dealt by the real sky (a house rule)."""
    from companion.campaign.card import todays_card
    from companion.views.race_card import card_data, card_page

    today = todays_card(app)
    output.show(
        card_data(today.campaign, today.date, today.day, today.card),
        card_page(today.campaign, today.date, today.card),
    )


@race.command("board", example="race board --copy")
@click.argument("file", type=_FILE, required=False)
@click.option("--copy", is_flag=True, help="Copy the bundled file to your folder, to edit.")
@pass_app
def board(app: App, file: Path | None, copy: bool) -> None:
    """Check and show the board and bags in use, or those in FILE."""
    from companion.views.race_board import board_page
    from companion.world.board import board_file, copy_board, read_board

    if copy:
        copy_board(app.home)
    source = file or board_file(app.home)
    found = read_board(source)
    output.show(found, board_page(found, source, output.width()))
