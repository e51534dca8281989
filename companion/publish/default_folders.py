"""Each campaign's default publishing folders. A web page uses these, as it may choose no path."""

from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from companion.app import App
from companion.campaign.engine import stored_game
from companion.errors import CompanionError
from companion.model import Campaign
from companion.model.sharing import Mention
from companion.publish import ownership
from companion.publish.folder import digest
from companion.publish.names import slug
from companion.publish.publisher import Published, publish
from companion.publish.upkeep import UpdatedFolder, stop_updating, updated_folders
from companion.store import published_regions


class DefaultFolder(NamedTuple):
    path: Path
    exists: bool
    kept: bool
    taken: bool  # another campaign, or another copy of this one, has published there


class Folders(NamedTuple):
    site: DefaultFolder
    notes: DefaultFolder
    others: dict[str, UpdatedFolder]  # kept by a command, each under a name that is no path
    mentions: list[tuple[str, Mention]]  # each with its folder


def folders_of(app: App) -> Folders:
    with stored_game(app) as game:
        campaign = game.campaign
        site, notes = _paths(app, campaign)
        site_is_taken = bool(ownership.other_tags(ownership.opened(game, site), markdown=False))
        notes_are_taken = bool(ownership.other_tags(ownership.opened(game, notes), markdown=True))
    updated = {
        Path(each.folder): each for each in updated_folders(app) if each.campaign == campaign.name
    }
    records = published_regions.of_campaign(app.home, campaign.id)
    return Folders(
        DefaultFolder(site, site.is_dir(), site in updated, site_is_taken),
        DefaultFolder(notes, notes.is_dir(), notes in updated, notes_are_taken),
        {digest(each.folder): each for path, each in updated.items() if path not in (site, notes)},
        [(record.folder, mention) for record in records for mention in record.mentions],
    )


def publish_default(
    app: App, *, markdown: bool, keep: bool = False, take_over: bool = False
) -> Published:
    folder = str(_path(app, markdown))
    return publish(app, folder, markdown=markdown, keep=keep, take_over=take_over)


def stop_default(app: App, *, markdown: bool) -> UpdatedFolder:
    return stop_updating(app, str(_path(app, markdown)))


def stop_other(app: App, name: str) -> UpdatedFolder:
    other = folders_of(app).others.get(name)
    if other is None:
        raise CompanionError("That folder is not kept up to date; choose one from the list.")
    return stop_updating(app, other.folder)


def zipped_site(app: App, into: Path) -> Path:
    """Zips the site. It is published first, so that nothing undone or secret is left in it."""
    done = publish_default(app, markdown=False)
    path, site = into / f"{slug(done.campaign, 'campaign')}-site.zip", Path(done.folder)
    # The usual level of compression takes twice as long.
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for file in sorted(site.rglob("*")):
            archive.write(file, file.relative_to(site))
    return path


def _path(app: App, markdown: bool) -> Path:
    with stored_game(app) as game:
        site, notes = _paths(app, game.campaign)
    return notes if markdown else site


def _paths(app: App, campaign: Campaign) -> tuple[Path, Path]:
    """Gives the site's folder and the notes'. A tag finds them again if the campaign is renamed."""
    tag = digest(campaign.id, campaign.seed)[:6]
    almanacs = app.home.almanacs.resolve()
    new = almanacs / f"{slug(campaign.name, 'campaign')}-{tag}"
    parent = min(almanacs.glob(f"*-{tag}"), default=new)
    return parent / "site", parent / "notes"
