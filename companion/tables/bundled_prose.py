"""Tells the bundled lands' words from a GM's own, wherever they have been copied or stored.

Parsing one land takes longer than a whole briefing, so this searches the files' bytes. That is
sound because they have no escapes, and no two weathers with one name. A test sees to both.
"""

import re
from functools import cache, lru_cache

from companion.home import bundled

_NEXT_SECTION = b"\n["


@lru_cache(maxsize=20_000)
def is_bundled_prose(words: str) -> bool:
    """Says whether a bundled land has these very words as a whole value, after any marks."""
    return bool(words) and any(_find(value) >= 0 for value in (f'"{words}"', f'] {words}"'))


@lru_cache(maxsize=1000)
def own_line(name: str) -> str:
    """Gives the one line of a weird or natural twin that is translated, with its marks.

    That is its first line that is always true, or else its first.
    """
    section = _section(f'.weird]\nname = "{name}"') or _section(f'.natural]\nname = "{name}"')
    if not section:
        return ""
    [text] = re.findall(r'(?m)^text = (".*"|\[(?:\s*"[^"]*",?)+)', section)  # one line or a list
    lines: list[str] = re.findall(r'"([^"]*)"', text)
    return next((line for line in lines if not line.startswith("[")), lines[0])


def _section(opening: str) -> str:
    """Gives the section that opens with this text, or nothing if there is none."""
    start = _find(opening)
    return _files()[start : _files().index(_NEXT_SECTION, start)].decode() if start >= 0 else ""


def _find(text: str) -> int:
    return _files().find(text.encode(errors="replace"))


@cache
def _files() -> bytes:
    paths = sorted((bundled("config") / "tables").glob("*.toml"))
    joined = _NEXT_SECTION.join([*(path.read_bytes() for path in paths), b""])
    return joined.replace(b"\r", b"")  # Git for Windows checks files out with CRLF
