"""Finds the GM's own files that mention a region which was published and is now secret."""

import html
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion.campaign.engine import Game
from companion.model import Region
from companion.model.sharing import Mention, PublishedRegions
from companion.publish.folder import Folder, encoded
from companion.publish.note_file import owners_part
from companion.store import campaigns, published_regions
from companion.text import fold, plain

_UTF_16 = "\udcff\udcfe"  # how a file begins that Notepad saved as "Unicode"


class SecretRegions:
    """Follows which of one folder's regions have become secret."""

    def __init__(self, game: Game, folder: Folder, markdown: bool, published_before: bool) -> None:
        self._home, self._folder = game.app.home, folder
        self._stored = published_regions.find(self._home, str(folder.root), markdown)
        regions = campaigns.regions_of(game.db, game.id)
        last = self._stored if self._stored and self._stored.tag == folder.tag else None
        # Without a record, any region may have been published here.
        unknown = published_before and last is None
        names = {}
        for region in regions:
            earlier = last.names.get(region.number, []) if last else []
            now = [region.name] if earlier or unknown or not region.secret else []
            names[region.number] = sorted({*earlier, *now})
        public = [region for region in regions if not region.secret]
        in_use = {fold(region.name) for region in public}
        self.names = {
            region: secret_names
            for region in regions
            if region.secret
            and (secret_names := [n for n in names[region.number] if fold(n) not in in_use])
        }
        self._known = last.mentions if last and last.public == _numbers(public) else None
        self._record = PublishedRegions(
            game.id, folder.tag, str(folder.root), markdown, _numbers(public), names
        )

    def find_mentions(self, everywhere: bool) -> list[Mention]:
        """Searches the files that were named last time, or all of them if that will not do."""
        folder = self._folder
        files: Iterable[str] = {file for mention in self._known or () for file in mention.files}
        if everywhere or self._known is None or not all(map(folder.has, files)):
            files = _all_files(folder.root) if self.names else []
        found = _mentions(folder, files, self.names)
        record = replace(self._record, mentions=found)
        if record != self._stored:
            published_regions.save(self._home, record)
        return found


def _numbers(regions: Iterable[Region]) -> list[int]:
    return [region.number for region in regions]


def _mentions(
    folder: Folder, files: Iterable[str], names: Mapping[Region, list[str]]
) -> list[Mention]:
    patterns = {region: re.compile("|".join(map(_pattern, its))) for region, its in names.items()}
    found: dict[Region, list[str]] = {region: [] for region in names}
    for name in files:
        text = fold(_owners_words(folder, name))
        for region, pattern in patterns.items():
            if text and pattern.search(text):
                found[region].append(plain(name))
    return [Mention(region.name, sorted(its)) for region, its in found.items() if its]


def _pattern(name: str) -> str:
    """Matches a name in prose, in a link or in a property, as in the_wax_marches_weather."""
    words = re.findall(r"[^\W_]+", fold(name)) or [fold(name)]
    return r"(?<![a-z0-9])" + r"[\W_]*".join(map(re.escape, words)) + r"(?![a-z0-9])"


def _owners_words(folder: Folder, name: str) -> str:
    """Gives what the GM wrote of a file: her part of one of ours, or its name and its text."""
    text = ""
    with suppress(OSError):  # one that cannot be read is known by its name
        text = folder.text(name) or ""
    mark = folder.mark(name)
    if mark in text and not name.endswith(".md"):
        return ""
    if mark in text and (owners := owners_part(text, mark)):
        return "".join([*owners.properties, owners.above, owners.below])
    if text.startswith(_UTF_16):
        text = encoded(text).decode("utf-16", "replace")
    if "\0" in text:  # a picture, say
        text = ""
    return f"{name}\n{html.unescape(text)}" if folder.has(name) else ""


def _all_files(root: Path) -> Iterator[str]:
    """Walks a folder, but not the hidden ones in which Git and Obsidian keep their own records."""
    for parent, folders, files in os.walk(root):
        folders[:] = [each for each in folders if not each.startswith(".")]
        yield from (Path(parent, each).relative_to(root).as_posix() for each in files)
