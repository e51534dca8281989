"""Backups, export, import and restore."""

from pathlib import Path

from starlette.responses import Response

from companion.campaign.setup import campaigns, sharing_review
from companion.errors import CompanionError
from companion.messages import Message, Text, plural
from companion.portability import backups, restore, transfer
from companion.text import some_of
from companion.views.data import backup_size, files_said
from companion.web.fields import Word
from companion.web.owner.door import Visit
from companion.web.owner.uploads import LIMITS, download, received, scratch
from companion.web.routes import Routes

routes = Routes()


@routes.page("backups")
def all_backups(owner: Visit) -> Response:
    trouble = None
    try:
        campaigns.all_campaigns(owner.app)
    except CompanionError as error:
        trouble = error.message
    found = [(path.name, backups.describe(path)) for path in backups.on_hand(owner.app.home)]
    return owner.page("backups", found=found, size=backup_size, trouble=trouble, limits=LIMITS)


@routes.post("backups")
def make(owner: Visit) -> Response:
    return owner.done(
        Message("Backed up as {backup}.", backup=backups.make(owner.app).name),
        go=owner.at("backups"),
    )


@routes.page("download/backup")
def save_backup(owner: Visit, name: str | None = None) -> Response:
    """Sends the backup of that name, or a new one."""
    return download(_on_hand(owner, name) if name else backups.make(owner.app, scratch(owner)))


@routes.page("download/export")
def save_export(owner: Visit) -> Response:
    return download(Path(transfer.export(owner.app, scratch(owner)).file))


@routes.post("upload/import")
def import_campaign(owner: Visit, name: str | None = None) -> Response:
    moved = transfer.import_campaign(owner.app, received(owner, "campaigns"), name)
    owner.app.campaign = moved.campaign
    return owner.done(
        plural(
            "Imported {campaign}, with {count} weather check.",
            "Imported {campaign}, with {count} weather checks.",
            moved.checks,
            campaign=moved.campaign,
        ),
        *moved.notes,
        Message("Posts and links do not travel, so set those up again."),
        go=owner.at("./"),
    )


@routes.post("backups/restore")
def restore_on_hand(owner: Visit, name: Word) -> Response:
    return _restore(owner, _on_hand(owner, name))


@routes.post("upload/restore")
def restore_upload(owner: Visit) -> Response:
    return _restore(owner, received(owner, "campaigns"))


@routes.post("backups/start-afresh")
def start_afresh(owner: Visit) -> Response:
    restore.start_afresh(owner.app)
    return owner.done(Message("The old backups are kept."), go="./")


@routes.post("share")
def share(owner: Visit) -> Response:
    sharing_review.agree(owner.app)
    said = Message("It is shared again. The Links page has the links to give your players.")
    return owner.done(said, go=owner.at("./"))


def _restore(owner: Visit, file: Path) -> Response:
    restored = restore.restore(owner.app, file)
    said: list[Text] = [
        Message(
            "Restored {file}, with {names}.",
            file=file.name,
            names=some_of(restored.campaigns or [Message("no campaigns")]),
        )
    ]
    if restored.replaced:
        said.append(
            Message(
                "What it replaced is kept as the backup {backup}.",
                backup=Path(restored.replaced).name,
            )
        )
    said += [*files_said(restored), *restored.still_hidden]
    if restored.still_revoked:
        said.append(Message("These may have been withdrawn since, and do not come back:"))
    return owner.done(*said, *restored.still_revoked, go="./")


def _on_hand(owner: Visit, name: str) -> Path:
    for path in backups.on_hand(owner.app.home):
        if path.name == name:
            return path
    raise CompanionError("There is no backup of that name; choose one from the list.")
