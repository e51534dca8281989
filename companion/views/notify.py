"""Targets as their GM sees them. These are their JSON shapes too, and hold no whole URL."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from companion.messages import Message, Text, _, _n, _p
from companion.model.posts import Every
from companion.page import Grid, Line, Page
from companion.text import listed

_HOW_OFTEN = {
    Every.CHECK: Message("every check"),
    Every.CHANGE: Message("each change"),
    Every.DAY: Message("each dawn"),
}


class TargetInfo(Struct, frozen=True):
    number: int
    url: str  # masked
    audience: Literal["players", "gm"]
    region: str | None  # or all of them
    every: Every
    briefing: str | None
    zone: str
    error: Message | None  # of the last try, if it failed
    waiting: int = 0
    gave_up_at: datetime | None = None  # when part of a post was last left out
    silent: bool = False  # it is the players', and its region is a secret


class TrialPost(Struct, frozen=True):
    number: int
    url: str  # masked
    error: Message | None


def targets_page(targets: Sequence[TargetInfo]) -> Page:
    if not targets:
        yield Line(_("Nothing is posted yet. Add a webhook with: companion notify add"))
        return
    rows = [
        [str(target.number), target.url, _who(target), f"{target.waiting:,}", _what(target)]
        for target in targets
    ]
    yield Grid(["#", _("URL"), _p("for whom", "For"), _("Waiting"), _("Posts")], rows)
    for target in targets:
        if target.silent:
            yield Line(
                _(
                    "Webhook {number} gets no posts while its region is secret.",
                    number=target.number,
                ),
                style="yellow",
            )
        if target.error:
            yield Line(
                _(
                    "Webhook {number} failed last time: {error}.",
                    number=target.number,
                    error=target.error,
                ),
                style="red",
            )
        if target.gave_up_at:
            number, day = target.number, target.gave_up_at.date()
            yield Line(
                _(
                    "Part of a post to webhook {number} could not be delivered, and was left out "
                    "on {day}. See what is missing there; `companion notify test {number}` clears "
                    "this.",
                    number=number,
                    day=day,
                ),
                style="red",
            )


def added_page(target: TargetInfo, daemon_runs: bool) -> Page:
    added = Message("Added webhook {number} ({url}) for the players: {posts}.")
    if target.audience == "gm":
        added = Message("Added webhook {number} ({url}) for the GM: {posts}.")
    yield Line(added.given(number=target.number, url=target.url, posts=_what(target)))
    if target.audience == "gm":
        yield Line(_("Its posts show dice, pins and weather to come, so keep players out of it."))
    yield Line(_("Try it with: companion notify test {number}", number=target.number))
    if not daemon_runs:
        yield Line(
            _(
                "The daemon does the sending, and it is not running now. Set it up with "
                "`companion daemon install`, or send by hand with `companion notify send`."
            ),
            style="yellow",
        )


def trials_page(trials: Sequence[TrialPost]) -> Page:
    for trial in trials:
        if not trial.error:
            yield Line(
                _(
                    "Webhook {number} ({url}) took the test post.",
                    number=trial.number,
                    url=trial.url,
                )
            )


def sent_page(sent: int, failed: bool) -> Page:
    if sent or not failed:
        yield Line(
            _n("Sent {count} message.", "Sent {count} messages.", sent)
            if sent
            else _("Nothing is waiting.")
        )


def _who(target: TargetInfo) -> str:
    return _("GM") if target.audience == "gm" else _("players")


def _what(target: TargetInfo) -> Text:
    posts: list[Text] = [_HOW_OFTEN[target.every]] if target.every in _HOW_OFTEN else []
    if target.briefing:
        posts.append(_("the briefing at {time} ({zone})", time=target.briefing, zone=target.zone))
    return (
        _("{posts} in {region}", posts=listed(posts), region=target.region)
        if target.region
        else listed(posts)
    )
