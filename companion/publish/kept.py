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
from companion.model.sharing import Publication
from companion.store import publications
from companion.store.publications import KeptPublication
from companion.text import counted
from companion.units import Units

# For what the database does not show: a new day before its first check, or an edited calendar.
LOOK_EVERY = timedelta(minutes=5)
RETRY = timedelta(minutes=1)


class KeptFolder(Struct, frozen=True):
    campaign: str
    folder: str
    markdown: bool


class LastLook(NamedTuple):
    at: datetime
    kept: KeptPublication
    default_units: Units  # for an older campaign, which has none of its own
    fault: str | None


def kept_folders(app: App) -> list[KeptFolder]:
    """Those of every campaign."""
    with app.db.read() as db:
        return [_described(kept) for kept in publications.all_kept(db)]


def stop_keeping(app: App, where: str) -> KeptFolder:
    """The files stay as they are."""
    spellings = where, os.path.realpath(typed_path(where))
    with app.db.write() as db:
        for kept in publications.all_kept(db):
            if Path(kept.publication.folder) in map(Path, spellings):
                publications.remove(db, kept.publication.folder)
                return _described(kept)
    raise CompanionError(f"{where} is not kept up to date; see `companion publish --list`.")


def _described(kept: KeptPublication) -> KeptFolder:
    return KeptFolder(kept.campaign_name, kept.publication.folder, kept.publication.markdown)


class Upkeep:
    """Remembers its last look at each folder, so that most ticks open no campaign and no file."""

    def __init__(self, log: Callable[[str], None]) -> None:
        self._log = log
        self._looks: dict[Publication, LastLook] = {}

    def run(self, app: App, may_stop: Callable[[], None]) -> Iterator[tuple[str, str]]:
        """Yields each fault that stands, with its campaign's name."""
        with app.db.read() as db:
            every = publications.all_kept(db)
        units = app.settings.units
        for kept in every:
            look = self._looks.get(kept.publication)
            if (
                look is None
                or (look.kept, look.default_units) != (kept, units)
                or _is_stale(look, app.now())
            ):
                look = LastLook(app.now(), kept, units, self._publish(app, kept, may_stop))
                self._looks[kept.publication] = look
            if look.fault:
                yield look.fault, kept.campaign_name

    def _publish(self, app: App, kept: KeptPublication, may_stop: Callable[[], None]) -> str | None:
        from companion.publish.publisher import publish  # its templates cost memory

        folder, markdown = kept.publication.folder, kept.publication.markdown
        own = app.afresh(app.waiting)
        own.campaign, own.settings = kept.campaign_name, app.settings
        try:
            if not Path(folder).is_dir():  # it may be on a disk that is not plugged in
                return (
                    f"{folder} is gone, so nothing is published there; "
                    "bring it back, or end that with `companion publish --stop`."
                )
            done = publish(own, folder, markdown=markdown, may_stop=may_stop)
        except Exception as error:
            return sentence(error)
        if changed := done.written + done.removed:
            self._log(f"{done.campaign}: changed {counted(changed, 'file')} in {folder}.")
        return None


def _is_stale(look: LastLook, now: datetime) -> bool:
    """A check that is due is left to the daemon's own job, which then moves the campaign on."""
    check_is_due = look.kept.due is not None and look.kept.due <= now
    return abs(now - look.at) >= (RETRY if look.fault else LOOK_EVERY) and not check_is_due
