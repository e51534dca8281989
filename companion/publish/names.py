"""Names and dates as parts of file names, safe on Windows, macOS and Linux and in a link."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from companion.home import file_name
from companion.model import Campaign, Region
from companion.rules.dice import roll

_LONGEST = 40  # characters, of up to four bytes
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these names for itself


def slug(name: str, kind: str) -> str:
    """Turns 'The Wax Marches' into the-wax-marches. `kind` goes before an unusable name."""
    stem = unicodedata.normalize("NFC", file_name(name))[:_LONGEST].strip("-")
    return f"{kind}-{stem}".strip("-") if not stem or _DEVICE.fullmatch(stem) else stem


def slugs(regions: Iterable[Region]) -> dict[Region, str]:
    """Gives each region its slug. A number tells apart two that come out alike."""
    found: dict[Region, str] = {}
    for region in regions:
        stem = slug(region.name, "region")
        choices = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        found[region] = next(each for each in choices if each not in found.values())
    return found


def seed_tag(campaign: Campaign) -> str:
    """Gives a short name that every copy of a campaign shares, and that hides its seed."""
    return f"{roll(2**30, campaign.seed, 'published'):08x}"


def year_name(year: int) -> str:
    """Writes a year with no leading hyphen, which a shell's commands would take for an option."""
    return f"minus{-year}" if year < 0 else str(year)
