"""Backups, export, import and restore."""

from pathlib import Path

from fastapi import Response

from companion.campaign.setup import campaigns, sharing_review
from companion.errors import CompanionError
from companion.portability import backups, restore, transfer
from companion.text import counted, some_of
from companion.views.data import files_said
from companion.web.owner.door import Owner, Visit, Word, order, page
from companion.web.owner.uploads import LIMITS, CampaignsUpload, Scratch, download


@page("backups")
def all_backups(owner: Owner) -> Response:
    trouble = None
    try:
        campaigns.all_campaigns(owner.app)
    except CompanionError as error:
        trouble = str(error)
    found = [(path.name, backups.describe(path)) for path in backups.on_hand(owner.app.home)]
    return owner.page("backups", found=found, trouble=trouble, limits=LIMITS)


@order("backups")
def make(owner: Owner) -> Response:
    return owner.done(f"Backed up as {backups.make(owner.app).name}.", go=owner.at("backups"))


@page("download/backup")
def save_backup(owner: Owner, folder: Scratch, name: str | None = None) -> Response:
    """With no name, a new one."""
    return download(_on_hand(owner, name) if name else backups.make(owner.app, folder))


@page("download/export")
def save_export(owner: Owner, folder: Scratch) -> Response:
    return download(Path(transfer.export(owner.app, folder).file))


@order("upload/import")
def import_campaign(owner: Owner, file: CampaignsUpload, name: str | None = None) -> Response:
    moved = transfer.import_campaign(owner.app, file, name)
    return owner.done(
        f"Imported {moved.campaign}, with {counted(moved.checks, 'check')}.",
        *moved.notes,
        "Posts and links do not travel, so set those up again.",
        go=owner.at("./", campaign=moved.campaign),
    )


@order("backups/restore")
def restore_on_hand(owner: Owner, name: Word) -> Response:
    return _restore(owner, _on_hand(owner, name))


@order("upload/restore")
def restore_upload(owner: Owner, file: CampaignsUpload) -> Response:
    return _restore(owner, file)


@order("backups/start-afresh")
def start_afresh(owner: Owner) -> Response:
    restore.start_afresh(owner.app)
    return owner.done("The old backups are kept.", go="./")


@order("share")
def share(owner: Owner) -> Response:
    sharing_review.agree(owner.app)
    said = "It is shared again. The Links page has the links to give your players."
    return owner.done(said, go=owner.at("./"))


def _restore(owner: Visit, file: Path) -> Response:
    restored = restore.restore(owner.app, file)
    said = [f"Restored {file.name}, with {some_of(restored.campaigns or ['no campaigns'])}."]
    if restored.replaced:
        said.append(f"What it replaced is kept as the backup {Path(restored.replaced).name}.")
    said += [*files_said(restored), *restored.still_hidden]
    if restored.still_revoked:
        said.append("These may have been withdrawn since, and do not come back:")
    return owner.done(*said, *restored.still_revoked, go="./")


def _on_hand(owner: Visit, name: str) -> Path:
    for path in backups.on_hand(owner.app.home):
        if path.name == name:
            return path
    raise CompanionError("There is no backup of that name; choose one from the list.")
