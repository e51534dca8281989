"""Backups, exports and imports."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.campaign.setup.sharing_review import SharingReview
from companion.page import Grid, Line, Page, Title
from companion.portability.backups import BackupFile
from companion.portability.restore import Restored
from companion.portability.transfer import Transferred
from companion.text import counted, listed, some_of


def backup_page(made: BackupFile) -> Page:
    yield Line(f"Backed up every campaign, race and file of yours to {made.file} ({_size(made)}).")
    yield Line("Keep it private: it holds the dice seeds and any webhook URLs.")


def backups_page(backups: list[BackupFile]) -> Page:
    if not backups:
        yield Line("There are no backups yet; make one with `companion backup`.")
        return
    yield Line(f"In {Path(backups[0].file).parent}:")
    rows = [
        (Path(each.file).name, f"{each.written:%Y-%m-%d %H:%M}", _size(each)) for each in backups
    ]
    yield Grid(("File", "Written", "Size"), rows)


def restored_page(restored: Restored) -> Page:
    yield Line(f"Restored {restored.file}, with {some_of(restored.campaigns or ['no campaigns'])}.")
    if restored.replaced:
        yield Line(f"The database that it replaced is kept as {restored.replaced}.")
    yield from map(Line, files_said(restored))
    yield from map(Line, restored.still_hidden)
    if restored.still_revoked:
        yield Line("These may have been withdrawn after the backup, and do not come back:")
        yield from (Line(words, indent=2) for words in restored.still_revoked)
        yield Line(
            "Share again with `companion notify add`, `companion bot bind` or `companion serve`."
        )
    for name in restored.on_hold:
        yield Line(
            f"{name} is on hold until you have seen what players will get; look it over with "
            f"`companion share --campaign {_quoted(name)}`."
        )


def files_said(restored: Restored) -> Iterator[str]:
    if restored.files_put_back:
        yield f"These files of yours are put back: {listed(restored.files_put_back)}."
    if restored.files_set_aside:
        yield f"The files that were in their way are kept as {listed(restored.files_set_aside)}."
    if not restored.holds_files:
        yield "This backup is too old to hold your own files, so those here stay as they are."


def review_page(review: SharingReview) -> Page:
    yield Title(f"What players get from {review.campaign}")
    yield from (Line(text, label) for label, text in review_facts(review))


def review_facts(review: SharingReview) -> Iterator[tuple[str, str]]:
    yield "Regions", listed(review.public_regions)
    if review.secret_regions:
        yield "Kept secret", listed(review.secret_regions)
    if review.catches_up_to:
        yield (
            "Weather",
            f"Up to {review.seen_to}, and then every day to {review.catches_up_to}. If the game "
            "has not run all that time, pause it first.",
        )
    else:
        yield "Weather", f"Up to {review.seen_to}"
    yield "Forecasts", f"Up to the skill {review.players_skill}"
    for post in review.posts:
        yield "Posts", f"To {post.url}, with the GM's secrets" if post.gm else f"To {post.url}"
    if review.discord_places:
        yield "Discord bot", f"In {counted(review.discord_places, 'place')}"


def fresh_start_page() -> Page:
    yield Line("The database is new and empty; start a campaign with `companion init NAME`.")
    yield Line("Backups of the old one are kept until you delete them.")


def exported_page(moved: Transferred) -> Page:
    yield Line(f"Exported {moved.campaign}, with {counted(moved.checks, 'check')}, to {moved.file}")
    yield Line("Keep it from players: it holds the dice seed, pins and days played ahead.")


def imported_page(moved: Transferred) -> Page:
    yield Line(f"Imported {moved.campaign}, with {counted(moved.checks, 'check')}.")
    yield from map(Line, moved.notes)
    yield Line("Posts and web links do not travel; set them up with `notify` and `serve`.")
    if not moved.current:
        yield Line(f"Make it current with: companion campaign use {_quoted(moved.campaign)}")


def _quoted(name: str) -> str:
    # The Command Prompt knows only double quotes.
    return f'"{name}"' if sys.platform == "win32" else shlex.quote(name)


def _size(backup: BackupFile) -> str:
    return f"{max(backup.bytes / 1e6, 0.1):,.1f} MB"
