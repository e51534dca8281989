"""How the daemon stands."""

from datetime import datetime
from typing import Literal

import msgspec

from companion.page import GAP, Line, Page
from companion.phrases import TIME_OF_DAY
from companion.text import counted

MOST_SHOWN = 8  # campaigns, places or problems; the JSON has them all

DaemonState = Literal["running", "once", "stopped", "dead", "never run"]


class NextCheck(msgspec.Struct, frozen=True):
    campaign: str
    period: str
    at: datetime  # in the campaign's zone


class LastFetch(msgspec.Struct, frozen=True):
    place: str
    at: datetime | None
    error: str | None


class DaemonStatus(msgspec.Struct, frozen=True):
    healthy: bool
    now: datetime
    state: DaemonState
    pid: int | None
    heartbeat: datetime | None
    log: str
    problems: list[str]
    next_checks: list[NextCheck] = []  # soonest first
    fetches: list[LastFetch] = []
    undelivered: int = 0
    warnings: list[str] = []  # for the GM to judge, so the daemon is healthy all the same


def status_page(status: DaemonStatus) -> Page:
    now = status.now
    yield Line(state_text(status), "Daemon")
    checks = [
        f"{check.campaign}: {TIME_OF_DAY[check.period]}, "
        f"{check.at:%a} {check.at.day} {check.at:%b %H:%M %Z}"
        for check in status.next_checks
    ]
    yield from _listed("Next checks", checks or ["none, since no live clock is running"])
    fetches = [
        f"{fetch.place}: {ago(fetch.at, now) if fetch.at else 'nothing yet'}"
        for fetch in status.fetches
    ]
    yield from _listed("Last fetch", fetches or ["none, since no campaign has a place"])
    waiting = status.undelivered
    yield Line(f"{counted(waiting, 'post')} undelivered" if waiting else "none waiting", "Posts")
    yield Line(status.log, "Log")
    yield GAP
    yield from _listed("Look at", status.warnings, "yellow")
    if status.problems:
        yield from _listed("Unhealthy", status.problems, "red")
    elif not status.warnings:
        yield Line("All is well.")


def state_text(status: DaemonStatus) -> str:
    last = ago(status.heartbeat, status.now) if status.heartbeat else "still to come"
    process = f" as process {status.pid}" if status.pid else ""
    return {
        "running": f"running{process}; heartbeat {last}",
        "once": f"not resident; `daemon once` ran {last}",
        "stopped": f"stopped {last}",
        "dead": f"not running; last heartbeat {last}",
        "never run": "not running",
    }[status.state]


def ago(then: datetime, now: datetime) -> str:
    seconds = int(abs(now - then).total_seconds())
    units = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next(((unit, size) for unit, size in units if seconds >= 2 * size), units[-1])
    return f"{counted(seconds // size, unit)} {'ago' if then <= now else 'ahead of the clock'}"


def _listed(label: str, lines: list[str], style: str = "") -> Page:
    more = [f"and {len(lines) - MOST_SHOWN:,} more"] if len(lines) > MOST_SHOWN else []
    for number, line in enumerate(lines[:MOST_SHOWN] + more):
        yield Line(line, "" if number else label, style)
