"""Which regions each published folder has shown, and where secret ones are still mentioned.

These are files beside the database, because they describe the folders, which a restore leaves
as they are.
"""

import os
from hashlib import blake2b
from pathlib import Path

import msgspec

from companion.home import Home
from companion.model.sharing import PublishedRegions
from companion.writing import write_text

_SUFFIX = ".regions"


def find(home: Home, folder: str, markdown: bool) -> PublishedRegions | None:
    return _read(_path(home, folder, markdown))


def of_campaign(home: Home, campaign: int) -> list[PublishedRegions]:
    """Lists those of a campaign's folders that are still there."""
    found = filter(None, map(_read, sorted(home.publishing_records.glob(f"*{_SUFFIX}"))))
    return [each for each in found if each.campaign == campaign and Path(each.folder).is_dir()]


def save(home: Home, record: PublishedRegions) -> None:
    write_text(_path(home, record.folder, record.markdown), msgspec.json.encode(record).decode())


def _path(home: Home, folder: str, markdown: bool) -> Path:
    key = blake2b(os.fsencode(os.path.normcase(folder)), digest_size=6).hexdigest()
    return home.publishing_records / f"{key}-{'notes' if markdown else 'site'}{_SUFFIX}"


def _read(path: Path) -> PublishedRegions | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=PublishedRegions)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
