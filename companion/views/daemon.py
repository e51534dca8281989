"""How the daemon stands, and what one tick did."""

from datetime import datetime
from typing import Literal, NamedTuple

import msgspec

from companion.text import counted
from companion.views.page import GAP, Line, Page

MOST_SHOWN = 8  # campaigns, places or problems; the JSON has them all

State = Literal["running", "once", "stopped", "dead", "never run"]


class NextCheck(msgspec.Struct, frozen=True):
    campaign: str
    period: str
    at: datetime  # in the campaign's zone


class Fetch(msgspec.Struct, frozen=True):
    place: str
    at: datetime | None
    error: str | None


class Status(NamedTuple):
    now: datetime
    state: State
    pid: int | None
    heartbeat: datetime | None
    next_checks: list[NextCheck]  # soonest first
    fetches: list[Fetch]
    undelivered: int
    log: str
    problems: list[str]


def status_json(status: Status) -> dict[str, object]:
    return {"healthy": not status.problems} | status._asdict()


def status_page(status: Status) -> Page:
    now = status.now
    yield Line(state_text(status), "Daemon")
    checks = [
        f"{check.campaign}: {check.period}, {check.at:%a} {check.at.day} {check.at:%b %H:%M %Z}"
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
    if status.problems:
        yield from _listed("Unhealthy", status.problems, "red")
    else:
        yield Line("All is well.")


def state_text(status: Status) -> str:
    last = ago(status.heartbeat, status.now) if status.heartbeat else "still to come"
    process = f" as process {status.pid}" if status.pid else ""
    return {
        "running": f"running{process}; heartbeat {last}",
        "once": f"not resident; `daemon once` ran {last}",
        "stopped": f"stopped {last}",
        "dead": f"not running; last heartbeat {last}",
        "never run": "not running",
    }[status.state]


def tick_page(checks: int, posts: int) -> Page:
    yield Line(f"Made {counted(checks, 'check')} and sent {counted(posts, 'post')}.")


def ago(then: datetime, now: datetime) -> str:
    seconds = int(abs(now - then).total_seconds())
    units = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next((each for each in units if seconds >= 2 * each[1]), units[-1])
    return f"{counted(seconds // size, unit)} {'ago' if then <= now else 'ahead of the clock'}"


def _listed(label: str, lines: list[str], style: str = "") -> Page:
    more = [f"and {len(lines) - MOST_SHOWN:,} more"] * (len(lines) > MOST_SHOWN)
    for number, line in enumerate(lines[:MOST_SHOWN] + more):
        yield Line(line, "" if number else label, style)
