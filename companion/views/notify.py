"""Targets as their GM sees them. These are their JSON shapes too, and hold no whole URL."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.store.targets import Every
from companion.text import counted, listed
from companion.views.page import Grid, Line, Page

_HOW_OFTEN = {Every.CHECK: "every check", Every.CHANGE: "each change", Every.DAY: "each dawn"}


class TargetCard(Struct, frozen=True):
    number: int
    url: str  # masked
    audience: Literal["players", "gm"]
    region: str | None  # or all of them
    every: Every
    briefing: str | None
    zone: str
    error: str | None  # of the last try, if it failed
    waiting: int = 0


class Trial(Struct, frozen=True):
    number: int
    url: str  # masked
    error: str | None


def targets_page(cards: Sequence[TargetCard]) -> Page:
    if not cards:
        yield Line("Nothing is posted yet. Add a webhook with: companion notify add")
        return
    rows = [
        [str(card.number), card.url, _who(card), f"{card.waiting:,}", _what(card)] for card in cards
    ]
    yield Grid(["#", "URL", "For", "Waiting", "Posts"], rows)
    for card in cards:
        if card.error:
            yield Line(f"Target {card.number} failed last time: {card.error}.", style="red")


def added_page(card: TargetCard, daemon_runs: bool) -> Page:
    yield Line(f"Added target {card.number} ({card.url}) for the {_who(card)}: {_what(card)}.")
    if card.audience == "gm":
        yield Line("Its posts show dice, pins and weather to come, so keep players out of it.")
    yield Line(f"Try it with: companion notify test {card.number}")
    if not daemon_runs:
        yield Line(
            "The daemon does the sending, and it is not running now. Set it up with "
            "`companion daemon install`, or send by hand with `companion notify send`.",
            style="yellow",
        )


def trials_page(trials: Sequence[Trial]) -> Page:
    for trial in trials:
        if not trial.error:
            yield Line(f"Target {trial.number} ({trial.url}) took the test post.")


def sent_page(sent: int, failed: bool) -> Page:
    if sent or not failed:
        yield Line(f"Sent {counted(sent, 'message')}." if sent else "Nothing is waiting.")


def _who(card: TargetCard) -> str:
    return "GM" if card.audience == "gm" else "players"


def _what(card: TargetCard) -> str:
    briefing = card.briefing and f"the briefing at {card.briefing} ({card.zone})"
    what = listed(filter(None, [_HOW_OFTEN.get(card.every), briefing]))
    return f"{what} in {card.region}" if card.region else what
