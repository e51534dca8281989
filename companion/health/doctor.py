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
from companion.home import FileKind, is_bundled
from companion.language import ENGLISH
from companion.languages.own_files import own_files, with_own_files
from companion.messages import Message, number, plural
from companion.notify import sender
from companion.portability import backups
from companion.rallyman.board_file import board_file, read_board
from companion.remedy import Remedy
from companion.settings import SECRETS
from companion.store import backup, campaigns
from companion.store.last_good_copies import read_file
from companion.views.daemon import state_text
from companion.views.doctor import TOPICS, Diagnosis, Finding

LEAST_ROOM = 50_000_000  # bytes

Findings = Iterator[Finding]


def examine(app: App, installed: bool) -> Diagnosis:
    """Checks each part, and skips with a note those that need a part which is broken."""
    parts: dict[str, tuple[Callable[[App], Findings], tuple[str, ...]]] = {
        "settings": (_settings, ()),
        "tables": (lambda app: _files(app, "tables"), ()),
        "calendars": (lambda app: _files(app, "calendars"), ()),
        "race board": (_board, ()),
        "languages": (_languages, ()),
        "disk": (_disk, ()),
        "database": (_database, ()),
        "backups": (_backups, ()),
        "campaigns": (_campaigns, ("database",)),
        "Open-Meteo": (open_meteo_findings, ("database", "settings")),
        "daemon": (lambda app: _daemon(app, installed), ()),
        "posts": (_posts, ("database",)),
        "publishing": (_publishing, ("database",)),
    }
    if _has_bot(app):
        parts["Discord bot"] = _bot, ("database",)
    findings: list[Finding] = []
    for topic, (look, needs) in parts.items():
        problems = [each for each in findings if each.level == "problem"]
        found = []
        if broken := [each.topic for each in problems if each.topic in needs]:
            skipped = Message("not checked; first mend this: {topic}.", topic=TOPICS[broken[0]])
            found.append(Finding("note", skipped))
        else:
            try:
                found.extend(look(app))
            except Exception as error:
                found.append(Finding("problem", sentence(error)))
        told = {each.text for each in problems}
        findings += [replace(each, topic=topic) for each in found if each.text not in told]
    return Diagnosis(all(each.level != "problem" for each in findings), findings)


def _settings(app: App) -> Findings:
    path, settings = app.home.settings, app.settings
    yield Finding("ok", str(path) if path.exists() else Message("all at their defaults"))
    if any(getattr(settings, name) for name in SECRETS):
        yield from _kept_private(path)


def _files(app: App, kind: FileKind) -> Findings:
    """Reads the GM's own files. The bundled ones that are in use are read with the campaigns."""
    faults = []
    for name in (names := app.home.files(kind)):
        try:
            if not is_bundled(path := app.home.find(kind, name)):
                read_file(kind, path)
        except CompanionError as error:
            faults.append(Finding("problem", error.message))
    sound = len(names) - len(faults)
    if kind == "tables":
        yield Finding(
            "ok", plural("{count} table set in order", "{count} table sets in order", sound)
        )
    else:
        yield Finding(
            "ok", plural("{count} calendar in order", "{count} calendars in order", sound)
        )
    yield from faults


def _board(app: App) -> Findings:
    path = board_file(app.home)
    read_board(path)
    yield Finding("ok", str(path) if path.parent == app.home.config else Message("the bundled one"))


def _languages(app: App) -> Findings:
    folder = app.home.languages
    languages = dict.fromkeys(each or ENGLISH for each in own_files(folder).values())
    problems = (each for code in languages for each in with_own_files(code, folder).problems)
    yield from (Finding("problem", each) for each in dict.fromkeys(problems))


def _disk(app: App) -> Findings:
    folder = next(each for each in app.home.database.parents if each.exists())
    free = shutil.disk_usage(folder).free
    if free < LEAST_ROOM:
        yield Finding(
            "problem",
            Message(
                "Only {free} MB is free for {folder}; free some space.",
                free=f"{free / 1e6:.0f}",
                folder=folder,
            ),
        )
    elif not os.access(folder, os.W_OK):
        yield Finding(
            "problem", Message("{folder} cannot be written; check its permissions.", folder=folder)
        )
    else:
        yield Finding("ok", Message("{free} GB free", free=number(free / 1e9, ",.1f")))


def _database(app: App) -> Findings:
    path = app.db.path
    with app.db.write() as db:  # which also shows that it can be written
        sound = backup.is_sound(path) and not db.exec_driver_sql("PRAGMA foreign_key_check").first()
    if not sound:
        raise CompanionError("{path} is damaged; use {restore}.", path=path, restore=Remedy.RESTORE)
    yield Finding("ok", Message("{path} passes its integrity check", path=path))
    yield from _kept_private(path)


def _backups(app: App) -> Findings:
    if paths := backups.on_hand(app.home):
        yield Finding(
            "ok",
            Message(
                "{count:,} on hand; the latest is {paths}", count=len(paths), paths=paths[0].name
            ),
        )
    else:
        yield Finding(
            "note",
            Message(
                "none yet; one is made on each day of use, or by {back_up}.", back_up=Remedy.BACK_UP
            ),
        )


def _campaigns(app: App) -> Findings:
    with app.db.read() as db:
        checks, troubles = next_checks(app, db)
        total = len(campaigns.names(db))
    yield Finding(
        "ok",
        plural(
            "{count} campaign, {number:,} following real time",
            "{count} campaigns, {number:,} following real time",
            total,
            number=len(checks),
        ),
    )
    yield from (Finding("problem", trouble) for trouble in troubles)


def _daemon(app: App, installed: bool) -> Findings:
    status = pulse(app, installed)
    # Many tables never want one.
    if status.state in ("never run", "stopped") and not installed:
        yield Finding("note", status.problems[0])
    else:
        yield Finding("ok", state_text(status))
        yield from (Finding("problem", problem) for problem in status.problems)


def _posts(app: App) -> Findings:
    backlog = sender.backlog(app)
    waiting = sum(owed.count for owed in backlog)
    if waiting:
        yield Finding(
            "note",
            plural(
                "{count} undelivered; the background program sends it.",
                "{count} undelivered; the background program sends them.",
                waiting,
            ),
        )
    else:
        yield Finding("ok", Message("none waiting"))
    yield from (Finding("problem", sender.failing(owed)) for owed in backlog if owed.error)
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
        yield Finding("note", Message("It is bound nowhere yet; see {bot}.", bot=Remedy.BOT))
    yield from (Finding("problem", problem) for problem in status.problems)


def _kept_private(path: Path) -> Findings:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        yield Finding(
            "note",
            Message("other users can read the secrets in it; run `chmod 600 {path}`", path=path),
        )
