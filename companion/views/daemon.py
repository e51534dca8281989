"""How the daemon stands."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import msgspec

from companion.messages import Message, Text, _, _n, plural
from companion.page import GAP, Line, Page
from companion.phrases import TIME_OF_DAY
from companion.real_calendar import short_time

MOST_SHOWN = 8  # campaigns, places or problems; the JSON has them all

DaemonState = Literal["running", "once", "stopped", "dead", "never run"]


class NextCheck(msgspec.Struct, frozen=True):
    campaign: str
    period: str
    at: datetime  # in the campaign's zone


class LastFetch(msgspec.Struct, frozen=True):
    place: str
    at: datetime | None
    error: Message | None


class DaemonStatus(msgspec.Struct, frozen=True):
    healthy: bool
    now: datetime
    state: DaemonState
    pid: int | None
    heartbeat: datetime | None
    log: str
    problems: list[Message]
    next_checks: list[NextCheck] = []  # soonest first
    fetches: list[LastFetch] = []
    undelivered: int = 0
    warnings: list[Message] = []  # for the GM to judge, so the daemon is healthy all the same


def status_page(status: DaemonStatus) -> Page:
    now = status.now
    yield Line(state_text(status), _("Daemon"))
    checks = [
        f"{check.campaign}: {TIME_OF_DAY[check.period]}, {short_time(check.at)} {check.at:%Z}"
        for check in status.next_checks
    ]
    yield from _listed(_("Next checks"), checks or [_("none, since no live clock is running")])
    fetches = [
        f"{fetch.place}: {ago(fetch.at, now) if fetch.at else _('nothing yet')}"
        for fetch in status.fetches
    ]
    yield from _listed(_("Last fetch"), fetches or [_("none, since no campaign has a place")])
    waiting = status.undelivered
    yield Line(
        _n("{count} post undelivered", "{count} posts undelivered", waiting)
        if waiting
        else _("none waiting"),
        _("Posts"),
    )
    yield Line(status.log, _("Log"))
    yield GAP
    yield from _listed(_("Look at"), status.warnings, "yellow")
    if status.problems:
        yield from _listed(_("Unhealthy"), status.problems, "red")
    elif not status.warnings:
        yield Line(_("All is well."))


def state_text(status: DaemonStatus) -> Message:
    running = Message("running; heartbeat {last}")
    if status.pid:
        running = Message("running as process {pid}; heartbeat {last}", pid=status.pid)
    states = {
        "running": running,
        "once": Message("not resident; it last ran {last}"),
        "stopped": Message("stopped {last}"),
        "dead": Message("not running; last heartbeat {last}"),
        "never run": Message("not running"),
    }
    return states[status.state].given(
        last=ago(status.heartbeat, status.now) if status.heartbeat else Message("still to come")
    )


def ago(then: datetime, now: datetime) -> Message:
    seconds = int(abs(now - then).total_seconds())
    if seconds >= 2 * 86400:
        span = plural("{count} day", "{count} days", seconds // 86400)
    elif seconds >= 2 * 3600:
        span = plural("{count} hour", "{count} hours", seconds // 3600)
    elif seconds >= 2 * 60:
        span = plural("{count} minute", "{count} minutes", seconds // 60)
    else:
        span = plural("{count} second", "{count} seconds", seconds)
    return (
        Message("{span} ago", span=span)
        if then <= now
        else Message("{span} ahead of the clock", span=span)
    )


def _listed(label: str, lines: Sequence[Text], style: str = "") -> Page:
    unshown = len(lines) - MOST_SHOWN
    more = [_n("and {count} more", "and {count} more", unshown)] if unshown > 0 else []
    for number, line in enumerate([*lines[:MOST_SHOWN], *more]):
        yield Line(line, "" if number else label, style)
