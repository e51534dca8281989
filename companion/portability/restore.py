"""Puts a backup in the place of the database and the user's files, or starts afresh without one."""

import os
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from companion import locks
from companion.app import App
from companion.errors import CompanionError
from companion.home import Home
from companion.messages import Message
from companion.portability import backups, daily_backups, restored_files
from companion.portability.withdrawals import keep_withdrawn, sharing_now
from companion.remedy import Remedy
from companion.store import backup, campaigns
from companion.store.engine import connected, explained, has_content, revision_in
from companion.writing import unused_path

_LAST_UNRECORDED = "0005"  # the release with this schema kept no record of what was revoked


class Restored(Struct, frozen=True):
    file: str
    campaigns: list[str]
    replaced: str | None  # where the database that it replaced is kept
    still_revoked: list[Message]
    still_hidden: list[Message]  # what players are kept from, though the backup would show it
    on_hold: list[str]  # campaigns that share nothing until the GM agrees
    files_put_back: list[str]
    files_set_aside: list[str]
    holds_files: bool  # an older backup has only the last good copies of those in use


def restore(app: App, file: Path) -> Restored:
    """Restores a backup. It needs nothing of the database, since that may be what is broken."""
    from companion.store.migrate import migrate

    home = app.home
    name = f"before-restore-{app.now():%Y-%m-%d-%H%M%S}.db"
    aside = unused_path(backups.folder(home) / name)
    running = Message(
        "The background program is running; stop it with {stop}, restore, and start it again.",
        stop=Remedy.STOP_DAEMON,
    )
    with (
        locks.as_daemon(home, running),
        locks.ticking(home),
        backup.vetted(file, home.database) as copy,
    ):
        # All is made ready in a scratch home, so that a kill cannot leave a secret exposed.
        files = backup.take_files(copy)
        revision = migrate(copy)
        unrecorded = revision is not None and revision <= _LAST_UNRECORDED
        scratch = App(Home(copy.parent, copy.parent), now=app.now, offline=True)
        restored_files.unpack(files or {}, scratch.home)
        with closing(scratch), scratch.db.write() as db:
            kept = keep_withdrawn(scratch, db, sharing_now(app, file), unrecorded=unrecorded)
            restored_files.add_lost(db, scratch.home, home, holds_files=files is not None)
            restored = campaigns.all_campaigns(db)
            for campaign in restored:  # or a screen from before would seem to be up to date
                campaigns.update(db, campaign.id, position=os.urandom(8).hex())
        app.close()  # Windows moves no file that is open
        for record in home.publishing_records.glob("*.json"):  # any published day may now differ
            record.unlink(missing_ok=True)
        backup.keep_aside(home.database, aside, home.own_work())
        moved = restored_files.put_back(scratch.home, home, holds_files=files is not None)
        backup.put_back(copy, home.database)
    return Restored(
        file=str(file),
        campaigns=[campaign.name for campaign in restored],
        replaced=str(aside) if aside.exists() else None,
        still_revoked=kept.revoked,
        still_hidden=kept.hidden,
        on_hold=[campaign.name for campaign in restored if campaign.on_hold],
        files_put_back=moved.put_back,
        files_set_aside=moved.set_aside,
        holds_files=files is not None,
    )


def start_afresh(app: App) -> None:
    """Makes an empty database in the place of a lost one, whose backups are kept for good."""
    from companion.store.migrate import migrate

    database = app.home.database
    if has_content(database):
        with explained(database), connected(database) as db:
            if revision_in(db, database):
                raise CompanionError(
                    "{database} is not lost; for a new campaign, use {new_campaign}.",
                    database=database,
                    new_campaign=Remedy.NEW_CAMPAIGN,
                )
    daily_backups.keep_for_good(app.home, "before-fresh-start")
    database.parent.mkdir(parents=True, exist_ok=True)
    database.touch(0o600)
    database.chmod(0o600)
    migrate(database)
