"""Targets as their GM sees them. These are their JSON shapes too, and hold no whole URL."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from companion.model.posts import Every
from companion.page import Grid, Line, Page
from companion.text import counted, listed

_HOW_OFTEN = {Every.CHECK: "every check", Every.CHANGE: "each change", Every.DAY: "each dawn"}


class TargetInfo(Struct, frozen=True):
    number: int
    url: str  # masked
    audience: Literal["players", "gm"]
    region: str | None  # or all of them
    every: Every
    briefing: str | None
    zone: str
    error: str | None  # of the last try, if it failed
    waiting: int = 0
    gave_up_at: datetime | None = None  # when part of a post was last left out


class TrialPost(Struct, frozen=True):
    number: int
    url: str  # masked
    error: str | None


def targets_page(targets: Sequence[TargetInfo]) -> Page:
    if not targets:
        yield Line("Nothing is posted yet. Add a webhook with: companion notify add")
        return
    rows = [
        [str(target.number), target.url, _who(target), f"{target.waiting:,}", _what(target)]
        for target in targets
    ]
    yield Grid(["#", "URL", "For", "Waiting", "Posts"], rows)
    for target in targets:
        if target.error:
            yield Line(f"Target {target.number} failed last time: {target.error}.", style="red")
        if target.gave_up_at:
            number, day = target.number, target.gave_up_at.date()
            yield Line(
                f"Part of a post to target {number} could not be delivered, and was left out on "
                f"{day}. See what is missing there; `companion notify test {number}` clears this.",
                style="red",
            )


def added_page(target: TargetInfo, daemon_runs: bool) -> Page:
    yield Line(
        f"Added target {target.number} ({target.url}) for the {_who(target)}: {_what(target)}."
    )
    if target.audience == "gm":
        yield Line("Its posts show dice, pins and weather to come, so keep players out of it.")
    yield Line(f"Try it with: companion notify test {target.number}")
    if not daemon_runs:
        yield Line(
            "The daemon does the sending, and it is not running now. Set it up with "
            "`companion daemon install`, or send by hand with `companion notify send`.",
            style="yellow",
        )


def trials_page(trials: Sequence[TrialPost]) -> Page:
    for trial in trials:
        if not trial.error:
            yield Line(f"Target {trial.number} ({trial.url}) took the test post.")


def sent_page(sent: int, failed: bool) -> Page:
    if sent or not failed:
        yield Line(f"Sent {counted(sent, 'message')}." if sent else "Nothing is waiting.")


def _who(target: TargetInfo) -> str:
    return "GM" if target.audience == "gm" else "players"


def _what(target: TargetInfo) -> str:
    briefing = target.briefing and f"the briefing at {target.briefing} ({target.zone})"
    what = listed(filter(None, [_HOW_OFTEN.get(target.every), briefing]))
    return f"{what} in {target.region}" if target.region else what
