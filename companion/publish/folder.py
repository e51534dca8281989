"""A folder that is published to. Each file that we write bears a mark, and no other is touched."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from companion.files import LARGEST_FILE
from companion.text import plain
from companion.writing import patiently, replacing_from, sync_files, write_new

_DRAFT = ".companion-draft"
_MOST_READ = 50 * LARGEST_FILE  # far more than any file of ours
_MOST_UNSYNCED = 1000  # files
_FINDERS_NOTES = ".DS_Store"
# What file managers leave in a folder that they have shown.
_LITTER = re.compile(r"\.DS_Store|\._.*|\.directory|Thumbs\.db|desktop\.ini", re.IGNORECASE)

Content = str | bytes  # a site is hundreds of MB, so what is UTF-8 already stays so
Revision = Callable[[str | None], Content | None]  # a file's new content, given its present text


def digest(*values: object) -> str:
    return blake2b(msgspec.json.encode(values), digest_size=6).hexdigest()


class _SavedMeanwhile(Exception):
    """Someone else has changed the file since we read it."""


class Folder:
    """Reads and writes a folder's files, which are named from its root with forward slashes."""

    def __init__(self, root: Path, tag: str, may_stop: Callable[[], None]) -> None:
        self.root, self.tag, self._may_stop = root, tag, may_stop
        self.former_tags: set[str] = set()  # files with these are ours too, and get our mark
        self.written = self.removed = 0
        self.in_the_way: list[str] = []  # other people's files, where one of ours would go
        self._unsynced: list[Path] = []

    def mark(self, name: str) -> str:
        """Gives the mark for one name only, so that a copy that the owner makes is the owner's."""
        return _mark(self.tag, name)

    def has(self, name: str) -> bool:
        return os.path.lexists(f"{self.root}/{name}")

    def text(self, name: str) -> str | None:
        """Reads a plain file, whoever wrote it. Bytes that are not UTF-8 survive a rewrite."""
        self._may_stop()
        path = self.root / name
        if path.is_symlink() or not path.is_file() or path.stat().st_size > _MOST_READ:
            return None
        return path.read_bytes().decode(errors="surrogateescape")

    def read(self, name: str) -> str | None:
        """Reads a file if it is ours."""
        return self._if_ours(name, self.text(name))

    def is_in_the_way(self, name: str) -> bool:
        """Says whether something that we may not replace has this name."""
        found = self.text(name)
        return self.has(name) and self._if_ours(name, found) is None and not _is_blank(found)

    def tag_of(self, name: str) -> str | None:
        """Finds the tag of the campaign that published a file, if any did."""
        found = re.search(_mark(r"(\w+)", name), self.text(name) or "")
        return found[1] if found else None

    def write(self, name: str, content: Content) -> None:
        self.revise(name, lambda old: content)

    def remove(self, name: str) -> None:
        if self.read(name) is not None:
            self.revise(name, lambda old: "")

    def revise(self, name: str, revised: Revision) -> None:
        """Replaces a file of ours, or makes it, with what `revised` gives for its present text.

        An empty text removes the file, and None leaves it as one that is in the way. If the owner
        saves the file meanwhile, it all starts again from what was saved.
        """
        while True:
            self._may_stop()
            with suppress(_SavedMeanwhile):
                return (self._change if self.has(name) else self._create)(name, revised)

    def others(self, pattern: str, wanted: Collection[str] = ()) -> Iterator[str]:
        """Yields the names that match a pattern and are not wanted, whoever wrote them."""
        names = (path.relative_to(self.root).as_posix() for path in self.root.glob(pattern))
        return (name for name in names if unicodedata.normalize("NFC", name) not in wanted)

    def prune(self, folder: Path) -> None:
        """Removes a folder with only litter in it, and so its parents. A name may be a secret."""
        with suppress(OSError):  # it is gone already, or something has just been put in it
            while folder != self.root:
                files = list(folder.iterdir())
                if not all(_LITTER.fullmatch(file.name) for file in files):
                    return
                for file in files:
                    file.unlink()
                folder.rmdir()
                folder = folder.parent
                if folder != self.root:
                    (folder / _FINDERS_NOTES).unlink(missing_ok=True)  # it lists what was there

    def sync(self) -> None:
        """Waits until the new files are on the disk."""
        sync_files(self._unsynced)
        self._unsynced.clear()

    def clear_draft(self) -> None:
        """Removes what a kill may have left, since its weather may be a secret by now."""
        (self.root / _DRAFT).unlink(missing_ok=True)

    def _if_ours(self, name: str, text: str | None) -> str | None:
        if text is None:
            return None
        mark = self.mark(name)
        for tag in self.former_tags:
            text = text.replace(_mark(tag, name), mark)
        return text if mark in text else None

    def _create(self, name: str, revised: Revision) -> None:
        """Makes a file. Waiting for the disk after each would slow a first publication by half."""
        path = self.root / name
        if content := revised(None):
            if not self.has(name.rpartition("/")[0]):
                make_folder(path.parent)
            try:
                write_new(path, encoded(content), 0o644)  # for a web server, whatever the umask
            except FileExistsError:
                raise _SavedMeanwhile from None
            self.written += 1
            self._unsynced.append(path)
        if len(self._unsynced) >= _MOST_UNSYNCED:
            self.sync()

    def _change(self, name: str, revised: Revision) -> None:
        path, found = self.root / name, self.text(name)

        def check_unchanged() -> None:
            if self.text(name) != found:
                raise _SavedMeanwhile

        old = self._if_ours(name, found)
        new = revised(old) if old or _is_blank(found) else None
        if new is None:
            self.in_the_way.append(name)
        elif new and encoded(new) != encoded(found or ""):
            mode = path.stat().st_mode
            with replacing_from(self.root / _DRAFT, path, mode, check_unchanged) as file:
                file.write(encoded(new))
            self.written += 1
        elif old and not new:
            patiently(path.unlink, check_unchanged)
            self.removed += 1
            self.prune(path.parent)


def encoded(content: Content) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="surrogateescape")


def _is_blank(text: str | None) -> bool:
    """Spots a file with nothing to lose. A power cut leaves these, and so do Obsidian's links."""
    return text is not None and not text.strip("\0")


def make_folder(path: Path) -> None:
    """Makes a folder and any parents that it lacks, all open to a web server."""
    if path != path.parent and not path.is_dir():
        make_folder(path.parent)
        path.mkdir()
        with suppress(OSError):
            path.chmod(path.stat().st_mode | 0o755)


def _mark(tag: str, name: str) -> str:
    same_on_any_disk = unicodedata.normalize("NFC", plain(name))
    return f"weather-companion-{tag}-{digest(same_on_any_disk)}"
