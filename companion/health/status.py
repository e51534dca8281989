"""Finds out whether checks and posts are being made.

It makes no check itself, since that would hide a dead daemon.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec.structs import replace
from sqlalchemy import Connection

from companion import __version__, locks
from companion.app import App
from companion.campaign.engine import Game, find_campaign
from companion.campaign.engine.trust import clock_trouble
from companion.errors import placed
from companion.health import heartbeat
from companion.health.daemon_log import log_file, sentence
from companion.health.heartbeat import Heartbeat
from companion.messages import Message
from companion.notify import sender
from companion.remedy import Remedy
from companion.sky.cache import stock
from companion.sky.cache.needs import HOLD
from companion.store import campaigns, publications, published_regions
from companion.views.daemon import DaemonState, DaemonStatus, LastFetch, NextCheck, ago

SILENT = timedelta(minutes=10)  # a long tick, with downloads, stays well within this
RARELY = timedelta(minutes=65)  # so that an hourly `daemon once` counts as alive


def daemon_status(app: App, installed: bool) -> DaemonStatus:
    found = pulse(app, installed)
    with app.db.read() as db:
        checks, troubles = next_checks(app, db)
        fetches = [
            LastFetch(place.short_name, cache.fetched, cache.error)
            for place in campaigns.places_in_use(db)
            for cache in [stock.status(db, place)]
        ]
    # On a full disk the heartbeat cannot tell of the fault, but the checks show it.
    late = [check for check in checks if found.now - check.at > HOLD + SILENT]
    if late and found.state == "running" and not (found.problems or troubles):
        troubles.append(
            Message(
                "A check of {campaign} fell due {ago} and is not made; use {run_once} to see why.",
                campaign=late[0].campaign,
                ago=ago(late[0].at, found.now),
                run_once=Remedy.RUN_ONCE,
            )
        )
    backlog = sender.backlog(app)
    troubles += [sender.failing(owed) for owed in backlog if owed.error]
    troubles += sender.given_up(app)
    # The heartbeat has most of them already, when the daemon is alive.
    problems = list(dict.fromkeys(found.problems + troubles))
    return replace(
        found,
        healthy=not problems,
        next_checks=checks,
        fetches=fetches,
        undelivered=sum(owed.count for owed in backlog),
        problems=problems,
        warnings=secrets_mentioned(app),
    )


def secrets_mentioned(app: App) -> list[Message]:
    """Names the GM's own files in the kept folders that mention a region which is now secret."""
    with app.db.read() as db:
        kept = [each.publication for each in publications.all_updated(db)]
    records = (published_regions.find(app.home, each.folder, each.markdown) for each in kept)
    return [
        Message(
            "{region} is secret, but what you wrote in {folder} still mentions it, in {files}.",
            region=mention.region,
            folder=record.folder,
            files=", ".join(mention.files),
        )
        for record in filter(None, records)
        for mention in record.mentions
    ]


def pulse(app: App, installed: bool = False) -> DaemonStatus:
    """Gives the part of the status that needs no database. An `installed` daemon has to run."""
    now, beat = app.now(), heartbeat.read(app.home)
    state = _state(beat, locks.is_running(app.home))
    pid = beat.pid if beat and state == "running" and not beat.stopped else None
    last, log = beat.at if beat else None, str(log_file(app.home))
    problems = list(_problems(state, beat, now))
    if installed and state != "running":
        problems = [
            Message(
                "The background program is installed, but is not running; look for the reason "
                "in {log}, and start it again with {start}.",
                log=log,
                start=Remedy.START_DAEMON,
            )
        ]
    return DaemonStatus(not problems, now, state, pid, last, log, problems)


def next_checks(app: App, db: Connection) -> tuple[list[NextCheck], list[Message]]:
    """Lists the next checks, and what is wrong with any campaign, such as a broken table."""
    checks, troubles = [], []
    for campaign, name in campaigns.names(db).items():
        try:
            game = Game(app, db, find_campaign(db, campaign))
            for region in game.regions:
                game.seasons.on(region, game.clock.today)
            if due := game.clock.next_check_at:
                checks.append(NextCheck(name, game.clock.upcoming.period.key, due))
            if trouble := clock_trouble(game):
                troubles.append(trouble)
        except Exception as error:
            troubles.append(placed(name, sentence(error)))
    return sorted(checks, key=lambda check: check.at), [*troubles, *app.copies.troubles.values()]


def _state(beat: Heartbeat | None, running: bool) -> DaemonState:
    if running:
        return "running"
    if beat is None:
        return "never run"
    return "stopped" if beat.stopped else "dead" if beat.pid else "once"


def _problems(state: DaemonState, beat: Heartbeat | None, now: datetime) -> Iterator[Message]:
    if state in ("never run", "stopped"):
        yield Message(
            "The background program is not running, so checks wait until you next look; start it "
            "with {start}.",
            start=Remedy.START_DAEMON,
        )
    elif state == "dead":
        yield Message(
            "The background program ended without being stopped; start it with {start}.",
            start=Remedy.START_DAEMON,
        )
    elif not beat or beat.stopped or (state == "running" and not beat.pid):
        yield Message(
            "The background program has given no heartbeat yet; if this lasts a minute, check "
            "the disk's room, or restart it."
        )
    else:
        last = ago(beat.at, now)
        if state == "running" and abs(now - beat.at) > SILENT:
            yield Message(
                "The background program's last heartbeat was {last}; check the disk's room, or "
                "restart it.",
                last=last,
            )
        if state == "once" and abs(now - beat.at) > RARELY:
            yield Message(
                "The background program last ran {last}; schedule it, or start it with {start}.",
                last=last,
                start=Remedy.START_DAEMON,
            )
        if state == "running" and beat.version != __version__:
            yield Message(
                "The background program is version {running}, and this is {version}; restart it.",
                running=beat.version,
                version=__version__,
            )
        yield from beat.faults
