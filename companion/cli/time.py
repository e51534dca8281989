"""next, advance, pause, resume, downtime and clock."""

import click

from companion.app import App
from companion.campaign import clock, moves
from companion.cli import options, output
from companion.cli.base import choice, command, group, pass_app
from companion.cli.stretch import show_stretch
from companion.store.campaigns import Clock
from companion.views.clock import clock_json, clock_page


def _show(face: clock.ClockFace) -> None:
    output.show(clock_json(face), clock_page(face))


@command("next", example="next --roll 6,12", markdown=True)
@options.roll
@click.option("--region", metavar="NAME", help="The region that --roll is for. Default: the first.")
@pass_app
def next_check(app: App, roll: str | None, region: str | None) -> None:
    """Make the next check in every region. On the live clock this plays ahead."""
    thrown = () if roll is None else moves.dice_from(roll)
    show_stretch(app, moves.next_check(app, thrown, region))


@command("advance", example="advance 2w --downtime", markdown=True)
@click.argument("how_far", nargs=-1, metavar="[SPAN | to DATE]")
@click.option("--to", metavar="DATE", help="The same as `to DATE`.")
@click.option("--period", type=options.CHECK_TIME, help="Stop at this check of the last day.")
@click.option("--downtime", is_flag=True, help="One check a day, and a summary.")
@pass_app
def advance(
    app: App, how_far: tuple[str, ...], to: str | None, period: str | None, downtime: bool
) -> None:
    """Move game time by a span (3d, 2w, 1 month) or to the dawn of a date. Default: one day.

    On the live clock this plays ahead.
    """
    if to and how_far:
        raise click.UsageError("Give a span or --to, not both")
    words = how_far[1:] if how_far and how_far[0].lower() in ("to", "until", "by") else how_far
    text = to or " ".join(words) or "1d"
    show_stretch(app, moves.advance(app, text, downtime, options.period_named(period)))


@command("pause", example="pause")
@pass_app
def pause(app: App) -> None:
    """Stop the live clock. The days of a pause are never rolled."""
    _show(clock.pause(app))


@command("resume", example="resume")
@pass_app
def resume(app: App) -> None:
    """Start the live clock again, from the check at which it stopped."""
    _show(clock.resume(app))


@command("downtime", example="downtime on")
@click.argument("state", type=choice("on", "off"), default="on")
@pass_app
def downtime(app: App, state: str) -> None:
    """One check a day (on) or three (off), from the next day that has not begun."""
    _show(clock.set_downtime(app, state == "on"))


@group("clock", example="clock table", default="show")
def clock_group() -> None:
    """Show the clock, or switch between live and table."""


@clock_group.command("show", example="clock show")
@pass_app
def show(app: App) -> None:
    """The game date, the clock, and when the next check falls."""
    _show(clock.show(app))


@clock_group.command("live", example="clock live")
@pass_app
def live(app: App) -> None:
    """Let game time follow real time, from here on."""
    _show(clock.switch(app, Clock.LIVE))


@clock_group.command("table", example="clock table")
@click.option("--reveal", is_flag=True, help="Let players see any days played ahead.")
@pass_app
def table(app: App, reveal: bool) -> None:
    """Let game time move only when you move it."""
    _show(clock.switch(app, Clock.TABLE, reveal))


@clock_group.command("catch-up", example="clock catch-up")
@pass_app
def catch_up(app: App) -> None:
    """Roll all missed days, even after a gap of years."""
    _show(clock.roll_gap(app))


@clock_group.command("skip", example="clock skip")
@pass_app
def skip(app: App) -> None:
    """Go on from the last check without rolling the missed days."""
    _show(clock.skip_gap(app))
