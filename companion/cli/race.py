"""`companion race`: Dynamic Weather for Rallyman: GT."""

import sys
from pathlib import Path
from typing import Any

import click

from companion.app import App
from companion.cli import output
from companion.cli.base import group
from companion.errors import CompanionError
from companion.rallyman import moves, races
from companion.rallyman.board_file import board_file, copy_board, read_board
from companion.rallyman.rules.components import Token, token_named
from companion.rallyman.rules.race import Move, MoveKind, Race
from companion.rallyman.views import pages
from companion.rallyman.views.board import board_page
from companion.rallyman.views.card import card_page
from companion.rallyman.views.data import list_data, log_data, status_data, undone_data
from companion.text import one_of

_FILE = click.Path(path_type=Path)
_forecast = click.option("--forecast", type=int, metavar="N", help="A real die's forecast, 0 to 9.")
_token = click.option(
    "--token",
    metavar="T",
    callback=lambda ctx, option, text: None if text is None else token_named(text),
    shell_complete=lambda ctx, option, typed: [t.value for t in Token if t.startswith(typed)],
    help=f"Drawn from a real bag: {one_of(Token)}.",
)
_skip = click.option("--skip", is_flag=True, help="Log the check as missed.")
_length = click.option("--rounds", type=int, metavar="N", help="How many you expect in all.")
_crash_rate = click.option(
    "--crash-rate",
    metavar="CHANCE",
    help="The chance that a round has a crash check.",
)
_number = click.argument("number", type=int, required=False)


def _show(race: Race) -> None:
    output.show(status_data(race), pages.status_page(race, output.width()))


def _show_opened(opened: races.OpenedRace) -> None:
    output.show(status_data(opened.race), pages.opened_page(opened, output.width()))


@group("race", example="race new --advanced", default="status")
def race() -> None:
    """Dynamic Weather for Rallyman: GT, with no bag, die or weather boards."""


@race.command("new", example="race new --rounds 12 --advanced --qualifying")
@click.option("--start", type=int, metavar="N", help="A real die's start, 0 to 9.")
@_forecast
@_length
@_crash_rate
@click.option("--advanced", is_flag=True, help="Use the board on which grip changes late.")
@click.option("--qualifying", is_flag=True, help="Keep the weather fixed until `race start`.")
@click.option("--today", is_flag=True, help="Play the campaign's race card (a house rule).")
@click.option("--seed", metavar="TEXT", help="The same seed gives the same rolls and draws.")
@click.option(
    "--board", "board_file", type=_FILE, metavar="FILE", help="Use this board and these bags."
)
def new(app: App, start: int | None, forecast: int | None, today: bool, **given: Any) -> None:
    """Set up a race, putting an unfinished one aside."""
    if today:
        if (start, forecast) != (None, None):
            raise CompanionError(
                "The card sets both rolls; leave out either --today, or --start and --forecast."
            )
        from companion.campaign.reports.race_card import todays_card

        card = todays_card(app)
        start, forecast = card.start, card.forecast
    _show_opened(races.new_race(app, start=start, forecast=forecast, **given))


@race.command("start", example="race start --forecast 6")
@_forecast
def start(app: App, forecast: int | None) -> None:
    """End qualifying and roll the forecast."""
    started = moves.make_move(app, Move(MoveKind.START, forecast))
    _show_opened(races.OpenedRace(started, put_aside=None))


@race.command("round", example="race round --token rain")
@_token
@_skip
def next_round(app: App, token: Token | None, skip: bool) -> None:
    """Flip the round marker, and check when it turns white."""
    _show(moves.make_move(app, Move(MoveKind.ROUND, token=token, skipped=skip)))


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
def crash(app: App, weather_damage: int, token: Token | None, skip: bool) -> None:
    """Check the weather after a crash."""
    wish = Move(MoveKind.CRASH, weather_damage=weather_damage, token=token, skipped=skip)
    _show(moves.make_move(app, wish))


@race.command("token", example="race token rain")
@click.argument("name", metavar="TOKEN")
def mark(app: App, name: str) -> None:
    """Keep a token from a real bag for the next check. `none` puts it back."""
    _show(moves.mark(app, None if name.lower() == "none" else token_named(name)))


@race.command("status", example="race status")
def status(app: App) -> None:
    """Show the board, track, bag and next check."""
    _show(races.find_race(app))


@race.command("plan", example="race plan --rounds 12 --crash-rate 20%")
@_length
@_crash_rate
def plan(app: App, rounds: int | None, crash_rate: str | None) -> None:
    """Change the length and crash rate that the odds and advice assume."""
    changed = races.change_plan(app, rounds, crash_rate)
    output.show(changed.plan, [pages.race_title(changed), pages.plan_line(changed.plan)])


@race.command("odds", example="race odds --rounds 10 --crash-rate 20%")
@click.option("--rounds", type=int, metavar="N", help="How many more. Default: those left, or 14.")
@_crash_rate
def odds(app: App, rounds: int | None, crash_rate: str | None) -> None:
    """The exact chance of a wet track in each coming round."""
    from companion.rallyman.odds import race_odds
    from companion.rallyman.views.odds import odds_data, odds_page

    ahead = race_odds(races.find_race(app), rounds, crash_rate)
    output.show(odds_data(ahead), odds_page(ahead, output.width()))


@race.command("undo", example="race undo")
def undo(app: App) -> None:
    """Take back the last move."""
    undone = moves.undo(app)
    output.show(undone_data(undone), pages.undone_page(undone, output.width()))


@race.command("finish", example="race finish")
def finish(app: App) -> None:
    """End the race."""
    _show(moves.make_move(app, Move(MoveKind.FINISH)))


@race.command("play", example="race play", json=False)
def play(app: App) -> None:
    """Run the race on one screen, with single keys."""
    from companion.cli import race_play

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise CompanionError("`race play` needs a terminal; in a script, use `race round`.")
    race_play.play(app)
    _show(races.find_race(app))


@race.command("log", example="race log", markdown=True)
@_number
def log(app: App, number: int | None) -> None:
    """Every move of the current race, or of race NUMBER."""
    found = races.find_race(app, number)
    output.show(log_data(found), pages.log_page(found))


@race.command("list", example="race list")
def list_races(app: App) -> None:
    """Every race, the current one first."""
    found = races.all_races(app)
    output.show(list_data(found), pages.list_page(found))


@race.command("resume", example="race resume 1")
@_number
def resume(app: App, number: int | None) -> None:
    """Go back to race NUMBER, or to the last unfinished one."""
    _show_opened(races.resume(app, number))


@race.command("replay", example="race replay final.json")
@click.argument("file", type=_FILE)
def replay(app: App, file: Path) -> None:
    """Play a log from `race log --json` again, as a new race."""
    _show_opened(races.replay(app, file))


@race.command("card", example="race card")
def card(app: App) -> None:
    """Today's set-up, dealt by the real sky (a house rule)."""
    from companion.campaign.reports.race_card import todays_card

    today = todays_card(app)
    output.show(today, card_page(today.campaign, today.date, today))


@race.command("board", example="race board --copy")
@click.argument("file", type=_FILE, required=False)
@click.option("--copy", is_flag=True, help="Copy the bundled file to your folder, to edit.")
def board(app: App, file: Path | None, copy: bool) -> None:
    """Check and show the board and bags in use, or those in FILE."""
    if copy:
        copy_board(app.home)
    source = file or board_file(app.home)
    found = read_board(source)
    output.show(found, board_page(found, source, output.width()))
