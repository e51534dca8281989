"""Decides whose a published folder is. Each of its files is marked with one campaign's tag."""

from collections.abc import Callable
from pathlib import Path

from companion.campaign.engine import Game
from companion.publish import notes, site
from companion.publish.folder import Folder, digest
from companion.publish.names import seed_tag
from companion.store import campaigns, publications


def opened(game: Game, root: Path, may_stop: Callable[[], None] = lambda: None) -> Folder:
    """Opens a folder for a campaign, which then knows its own files there."""
    campaign = game.campaign
    # A campaign of release 0.2.0 has no stored tag, and marked its files by its seed alone.
    folder = Folder(root, campaign.publishing_tag or digest(campaign.id, campaign.seed), may_stop)
    if campaign.publishing_tag is None and _published_it_by_seed(game, folder):
        folder.former_tags.add(seed_tag(campaign))
    return folder


def other_tags(folder: Folder, markdown: bool) -> set[str]:
    """Finds the tags of other campaigns that have published this kind of file in a folder."""
    names = notes.telling_files(folder) if markdown else site.StaticSite.top_files
    return set(filter(None, map(folder.tag_of, names))) - {folder.tag, *folder.former_tags}


def _published_it_by_seed(game: Game, folder: Folder) -> bool:
    """Tells whether files with the seed's tag are this campaign's, and not an old copy's."""
    campaign = game.campaign
    copies = [
        each
        for each in campaigns.all_campaigns(game.db)
        if each.seed == campaign.seed and each.publishing_tag is None
    ]
    if len(copies) == 1:
        return True
    for updated in publications.all_updated(game.db):
        if Path(updated.publication.folder) == folder.root:
            return updated.publication.campaign == campaign.id
    return site.is_of(folder, campaign.name) or notes.are_of(folder, campaign.name)
