"""Backups, exports and imports."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.campaign.setup.sharing_review import SharingReview
from companion.figures import number
from companion.messages import Message, Text, _, _n
from companion.page import Grid, Line, Page, Title
from companion.phrases import SKILLS
from companion.portability.backups import BackupFile
from companion.portability.restore import Restored
from companion.portability.transfer import Transferred
from companion.text import listed, some_of


def backup_page(made: BackupFile) -> Page:
    yield Line(
        _(
            "Backed up every campaign, race and file of yours to {file} ({size}).",
            file=made.file,
            size=backup_size(made),
        )
    )
    yield Line(_("Keep it private: it holds the dice seeds and any webhook URLs."))


def backups_page(backups: list[BackupFile]) -> Page:
    if not backups:
        yield Line(_("There are no backups yet; make one with `companion backup`."))
        return
    yield Line(_("In {parent}:", parent=Path(backups[0].file).parent))
    rows = [
        (Path(each.file).name, f"{each.written:%Y-%m-%d %H:%M}", backup_size(each))
        for each in backups
    ]
    yield Grid((_("File"), _("Written"), _("Size")), rows)


def restored_page(restored: Restored) -> Page:
    yield Line(
        _(
            "Restored {file}, with {names}.",
            file=restored.file,
            names=some_of(restored.campaigns or [Message("no campaigns")]),
        )
    )
    if restored.replaced:
        yield Line(
            _("The database that it replaced is kept as {replaced}.", replaced=restored.replaced)
        )
    yield from map(Line, files_said(restored))
    yield from map(Line, restored.still_hidden)
    if restored.still_revoked:
        yield Line(_("These may have been withdrawn after the backup, and do not come back:"))
        yield from (Line(words, indent=2) for words in restored.still_revoked)
        yield Line(
            _("Share again with `companion notify add`, `companion bot bind` or `companion serve`.")
        )
    for name in restored.on_hold:
        yield Line(
            _(
                "{name} is on hold until you have seen what players will get; look it over with "
                "`companion share --campaign {quoted}`.",
                name=name,
                quoted=_quoted(name),
            )
        )


def files_said(restored: Restored) -> Iterator[str]:
    if restored.files_put_back:
        yield _(
            "These files of yours are put back: {names}.", names=listed(restored.files_put_back)
        )
    if restored.files_set_aside:
        yield _(
            "The files that were in their way are kept as {names}.",
            names=listed(restored.files_set_aside),
        )
    if not restored.holds_files:
        yield _("This backup is too old to hold your own files, so those here stay as they are.")


def review_page(review: SharingReview) -> Page:
    yield Title(_("What players get from {campaign}", campaign=review.campaign))
    yield from (Line(text, label) for label, text in review_facts(review))


def review_facts(review: SharingReview) -> Iterator[tuple[str, Text]]:
    yield _("Regions"), listed(review.public_regions)
    if review.secret_regions:
        yield _("Kept secret"), listed(review.secret_regions)
    if review.catches_up_to:
        yield (
            _("Weather"),
            _(
                "Up to {seen_to}, and then every day to {catches_up_to}. If the game has not run "
                "all that time, pause it first.",
                seen_to=review.seen_to,
                catches_up_to=review.catches_up_to,
            ),
        )
    else:
        yield _("Weather"), _("Up to {seen_to}", seen_to=review.seen_to)
    yield (
        _("Forecasts"),
        _("Up to the skill {players_skill}", players_skill=SKILLS[review.players_skill]),
    )
    for post in review.posts:
        yield (
            _("Webhook {number}", number=post.number),
            _("To {url}, with the GM's secrets", url=post.url)
            if post.gm
            else _("To {url}", url=post.url),
        )
    if review.discord_places:
        yield _("Discord bot"), _n("In {count} place", "In {count} places", review.discord_places)


def fresh_start_page() -> Page:
    yield Line(_("The database is new and empty; start a campaign with `companion init NAME`."))
    yield Line(_("Backups of the old one are kept until you delete them."))


def exported_page(moved: Transferred) -> Page:
    yield Line(
        _n(
            "Exported {campaign}, with {count} check, to {file}",
            "Exported {campaign}, with {count} checks, to {file}",
            moved.checks,
            campaign=moved.campaign,
            file=moved.file,
        )
    )
    yield Line(_("Keep it from players: it holds the dice seed, pins and days played ahead."))


def imported_page(moved: Transferred) -> Page:
    yield Line(
        _n(
            "Imported {campaign}, with {count} check.",
            "Imported {campaign}, with {count} checks.",
            moved.checks,
            campaign=moved.campaign,
        )
    )
    yield from map(Line, moved.notes)
    yield Line(_("Posts and web links do not travel; set them up with `notify` and `serve`."))
    if not moved.current:
        yield Line(
            _(
                "Make it current with: companion campaign use {quoted}",
                quoted=_quoted(moved.campaign),
            )
        )


def _quoted(name: str) -> str:
    # The Command Prompt knows only double quotes.
    return f'"{name}"' if sys.platform == "win32" else shlex.quote(name)


def backup_size(backup: BackupFile) -> str:
    return _("{most} MB", most=number(max(backup.bytes / 1000000.0, 0.1), ",.1f"))
