"""Looks at each part by itself, so that one that is broken hides nothing about the others."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from companion.app import App
from companion.bot import setup as bot_setup
from companion.bot.pages import bot_state
from companion.errors import CompanionError
from companion.health.daemon_log import sentence
from companion.health.open_meteo import open_meteo_findings
from companion.health.status import next_checks, pulse, secrets_mentioned
from companion.home import KIND_NAMES, FileKind
from companion.notify import sender
from companion.notify.sender import failing
from companion.portability import backups
from companion.rallyman.board_file import board_file, read_board
from companion.settings import SECRETS
from companion.store import backup, campaigns
from companion.store.last_good_copies import read_file
from companion.text import counted
from companion.views.daemon import state_text
from companion.views.doctor import Diagnosis, Finding

LEAST_ROOM = 50_000_000  # bytes

Findings = Iterator[Finding]


def examine(app: App) -> Diagnosis:
    """What rests on broken settings or a broken database is skipped, and says so."""
    parts: dict[str, tuple[Callable[[App], Findings], tuple[str, ...]]] = {
        "settings": (_settings, ()),
        "tables": (lambda app: _files(app, "tables"), ()),
        "calendars": (lambda app: _files(app, "calendars"), ()),
        "race board": (_board, ()),
        "disk": (_disk, ()),
        "database": (_database, ()),
        "backups": (_backups, ()),
        "campaigns": (_campaigns, ("database",)),
        "Open-Meteo": (open_meteo_findings, ("database", "settings")),
        "daemon": (_daemon, ()),
        "posts": (_posts, ("database",)),
        "publishing": (_publishing, ("database",)),
    }
    if _has_bot(app):
        parts["Discord bot"] = _bot, ("database",)
    findings: list[Finding] = []
    for topic, (look, needs) in parts.items():
        broken = [
            each.topic for each in findings if each.level == "problem" and each.topic in needs
        ]
        found = [Finding("note", f"not checked; mend the {broken[0]} first.")] if broken else []
        try:
            found += [] if broken else look(app)
        except Exception as error:
            found.append(Finding("problem", sentence(error)))
        told = {each.text for each in findings if each.level == "problem"}
        findings += [replace(each, topic=topic) for each in found if each.text not in told]
    return Diagnosis(all(each.level != "problem" for each in findings), findings)


def _settings(app: App) -> Findings:
    path, settings = app.home.settings, app.settings
    yield Finding("ok", str(path) if path.exists() else "all at their defaults")
    if any(getattr(settings, name) for name in SECRETS):
        yield from _kept_private(path)


def _files(app: App, kind: FileKind) -> Findings:
    faults = []
    for name in (names := app.home.files(kind)):
        try:
            read_file(kind, app.home.find(kind, name))
        except CompanionError as error:
            faults.append(Finding("problem", str(error)))
    yield Finding("ok", f"{counted(len(names) - len(faults), KIND_NAMES[kind])} in order")
    yield from faults


def _board(app: App) -> Findings:
    path = board_file(app.home)
    read_board(path)
    yield Finding("ok", str(path) if path.parent == app.home.config else "the bundled one")


def _disk(app: App) -> Findings:
    folder = next(each for each in app.home.database.parents if each.exists())
    free = shutil.disk_usage(folder).free
    if free < LEAST_ROOM:
        yield Finding("problem", f"Only {free / 1e6:.0f} MB is free for {folder}; free some space.")
    elif not os.access(folder, os.W_OK):
        yield Finding("problem", f"{folder} cannot be written; check its permissions.")
    else:
        yield Finding("ok", f"{free / 1e9:,.1f} GB free")


def _database(app: App) -> Findings:
    path = app.db.path
    with app.db.write() as db:  # which also shows that it can be written
        sound = backup.is_sound(path) and not db.exec_driver_sql("PRAGMA foreign_key_check").first()
    if not sound:
        raise CompanionError(f"{path} is damaged; use `companion backup --restore FILE`.")
    yield Finding("ok", f"{path} passes its integrity check")
    yield from _kept_private(path)


def _backups(app: App) -> Findings:
    if paths := backups.on_hand(app.home):
        yield Finding("ok", f"{len(paths):,} on hand; the latest is {paths[0].name}")
    else:
        yield Finding("note", "none yet; one is made on each day of use, or by `companion backup`.")


def _campaigns(app: App) -> Findings:
    with app.db.read() as db:
        checks, troubles = next_checks(app, db)
        total = len(campaigns.names(db))
    yield Finding("ok", f"{counted(total, 'campaign')}, {len(checks):,} on a running live clock")
    yield from (Finding("problem", trouble) for trouble in troubles)


def _daemon(app: App) -> Findings:
    status = pulse(app)
    # Many tables never want one.
    if status.state in ("never run", "stopped"):
        yield Finding("note", status.problems[0])
    else:
        yield Finding("ok", state_text(status))
        yield from (Finding("problem", problem) for problem in status.problems)


def _posts(app: App) -> Findings:
    backlog = sender.backlog(app)
    waiting = sum(owed.count for owed in backlog)
    if waiting:
        yield Finding("note", f"{waiting:,} undelivered; the daemon sends them.")
    else:
        yield Finding("ok", "none waiting")
    yield from (Finding("problem", failing(owed)) for owed in backlog if owed.error)
    yield from (Finding("problem", words) for words in sender.given_up(app))


def _publishing(app: App) -> Findings:
    yield from (Finding("note", words) for words in secrets_mentioned(app))


def _has_bot(app: App) -> bool:
    try:
        return bool(app.settings.discord_token)
    except CompanionError:  # which is told under settings
        return False


def _bot(app: App) -> Findings:
    status = bot_setup.status(app)
    yield Finding("ok" if status.state == "connected" else "note", bot_state(status))
    if not status.bindings:
        yield Finding("note", "It is bound nowhere yet; see `companion bot`.")
    yield from (Finding("problem", problem) for problem in status.problems)


def _kept_private(path: Path) -> Findings:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        yield Finding("note", f"other users can read the secrets in it; run chmod 600 on {path}")
