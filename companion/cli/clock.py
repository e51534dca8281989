import click

from companion.app import App
from companion.campaign.edits import clock, rewind
from companion.campaign.reports.clock import ClockStatus, read_clock
from companion.cli import options, output
from companion.cli.base import choice, command, group
from companion.messages import _, _n
from companion.model import Clock
from companion.model.pace import parse_pace
from companion.page import Line
from companion.views.clock import clock_page


def _show(status: ClockStatus) -> None:
    output.show(status, clock_page(status))


@command("pause", example="pause")
def pause(app: App) -> None:
    """Stop the live clock. The days of a pause are never rolled."""
    _show(clock.pause(app))


@command("resume", example="resume")
def resume(app: App) -> None:
    """Start the live clock again, from the check at which it stopped."""
    _show(clock.resume(app))


@command("downtime", example="downtime on")
@click.argument("state", type=choice("on", "off"), default="on")
def downtime(app: App, state: str) -> None:
    """One check a day (on) or three (off), from the next day that has not begun."""
    _show(clock.set_downtime(app, state == "on"))


@group("clock", example="clock table", default="show")
def clock_group() -> None:
    """Show the clock, or switch between live and table."""


@clock_group.command("show", example="clock show")
def show(app: App) -> None:
    """The game date, the clock, and when the next check falls."""
    _show(read_clock(app))


@clock_group.command("live", example="clock live --pace 2")
@options.pace
def live(app: App, pace: str | None) -> None:
    """Let game time follow real time from here on, or change its pace."""
    _show(clock.switch(app, Clock.LIVE, pace=None if pace is None else parse_pace(pace)))


@clock_group.command("table", example="clock table")
@click.option("--reveal", is_flag=True, help="Let players see any days played ahead.")
def table(app: App, reveal: bool) -> None:
    """Let game time move only when you move it."""
    _show(clock.switch(app, Clock.TABLE, reveal))


@clock_group.command("catch-up", example="clock catch-up")
def catch_up(app: App) -> None:
    """Roll all missed days, even after a gap of years."""
    _show(clock.roll_gap(app))


@clock_group.command("rewind", example="clock rewind --yes")
@options.yes
def rewind_clock(app: App, yes: bool) -> None:
    """Take back what was made while this machine's date was ahead. It asks, and backs up first."""
    days, today = rewind.days_too_early(app), app.now().astimezone().date()
    output.confirm(
        _n(
            "If today is {today}, take back {count} game day?",
            "If today is {today}, take back {count} game days?",
            days,
            today=today,
        ),
        yes,
    )
    done = rewind.rewind(app)
    said = (
        _("Players' weather now ends with {record_ends}.", record_ends=done.record_ends),
        _("The backup is {backup}", backup=done.backup),
    )
    output.show(done, map(Line, said))


@clock_group.command("skip", example="clock skip")
def skip(app: App) -> None:
    """Go on from the last check without rolling the missed days."""
    _show(clock.skip_gap(app))
