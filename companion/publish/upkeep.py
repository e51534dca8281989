"""The folders that the daemon keeps up to date."""

import os
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from companion.app import App
from companion.errors import CompanionError
from companion.files import typed_path
from companion.health.daemon_log import sentence
from companion.messages import Message, plural
from companion.model.sharing import Publication
from companion.remedy import Remedy
from companion.store import publications
from companion.store.publications import UpdatedPublication
from companion.units import Units

# For what the database does not show: a new day before its first check, or an edited calendar.
LOOK_EVERY = timedelta(minutes=5)
RETRY = timedelta(minutes=1)


class UpdatedFolder(Struct, frozen=True):
    campaign: str
    folder: str
    markdown: bool


class LastLook(NamedTuple):
    at: datetime
    updated: UpdatedPublication
    default_units: Units  # for an older campaign, which has none of its own
    fault: Message | None


def updated_folders(app: App) -> list[UpdatedFolder]:
    """Lists the folders that are kept up to date, for every campaign."""
    with app.db.read() as db:
        return [_described(updated) for updated in publications.all_updated(db)]


def stop_updating(app: App, where: str) -> UpdatedFolder:
    """Stops keeping a folder up to date. Its files stay as they are."""
    spellings = where, os.path.realpath(typed_path(where))
    with app.db.write() as db:
        for updated in publications.all_updated(db):
            if Path(updated.publication.folder) in map(Path, spellings):
                publications.remove(db, updated.publication.folder)
                return _described(updated)
    raise CompanionError(
        "{where} is not kept up to date; see {list_published}.",
        where=where,
        list_published=Remedy.LIST_PUBLISHED,
    )


def _described(updated: UpdatedPublication) -> UpdatedFolder:
    return UpdatedFolder(
        updated.campaign_name, updated.publication.folder, updated.publication.markdown
    )


class Upkeep:
    """Remembers its last look at each folder, so that most ticks open no campaign and no file."""

    def __init__(self, log: Callable[[Message], None]) -> None:
        self._log = log
        self._looks: dict[Publication, LastLook] = {}

    def run(self, app: App, may_stop: Callable[[], None]) -> Iterator[tuple[Message, str]]:
        """Yields each fault that stands, with its campaign's name."""
        with app.db.read() as db:
            every = publications.all_updated(db)
        units = app.settings.units
        for updated in every:
            look = self._looks.get(updated.publication)
            if (
                look is None
                or (look.updated, look.default_units) != (updated, units)
                or _is_stale(look, app.now())
            ):
                look = LastLook(app.now(), updated, units, self._publish(app, updated, may_stop))
                self._looks[updated.publication] = look
            if look.fault:
                yield look.fault, updated.campaign_name

    def _publish(
        self, app: App, updated: UpdatedPublication, may_stop: Callable[[], None]
    ) -> Message | None:
        from companion.publish.publisher import publish  # its templates cost memory

        folder, markdown = updated.publication.folder, updated.publication.markdown
        own = app.afresh(app.waiting)
        own.campaign, own.settings = updated.campaign_name, app.settings
        try:
            if not Path(folder).is_dir():  # it may be on a disk that is not plugged in
                return Message(
                    "{folder} is gone, so nothing is published there; bring it back, or end that "
                    "with {stop_publishing}.",
                    folder=folder,
                    stop_publishing=Remedy.STOP_PUBLISHING,
                )
            done = publish(own, folder, markdown=markdown, may_stop=may_stop)
        except Exception as error:
            return sentence(error)
        app.notice(*own.notices)
        if changed := done.written + done.removed:
            self._log(
                plural(
                    "{campaign}: changed {count} file in {folder}.",
                    "{campaign}: changed {count} files in {folder}.",
                    changed,
                    campaign=done.campaign,
                    folder=folder,
                )
            )
        return None


def _is_stale(look: LastLook, now: datetime) -> bool:
    """Says whether to look again. A check that is due is left to the daemon's own job first."""
    check_is_due = look.updated.due is not None and look.updated.due <= now
    return abs(now - look.at) >= (RETRY if look.fault else LOOK_EVERY) and not check_is_due
