"""Tells the bundled lands' words from a GM's own, wherever they have been copied or stored.

Parsing one land takes longer than a whole briefing, so this searches the files' bytes. They have
no escapes, and no two weathers with one name. A test sees to that.
"""

import re
from functools import cache, lru_cache

from companion.home import bundled

_HEADING = b"\n["  # begins one, and so ends the keys before it


@lru_cache(maxsize=20_000)
def is_bundled_prose(words: str) -> bool:
    """Says whether a bundled land has these very words as a whole value, after any marks."""
    wanted = words.encode(errors="replace") + b'"'
    return bool(words) and (b'"' + wanted in _files() or b"] " + wanted in _files())


@lru_cache(maxsize=1000)
def own_line(name: str) -> str:
    """Gives the one line of a weird or natural twin that is translated, with its marks."""
    openings = (f'.{kind}]\nname = "{name}"' for kind in ("weird", "natural"))
    heading = max(_files().find(each.encode(errors="replace")) for each in openings)
    if heading < 0:
        return ""
    keys = _files()[heading : _files().index(_HEADING, heading)]
    [text] = re.findall(r'(?m)^text = (".*"|\[(?:\s*"[^"]*",?)+)', keys.decode())
    lines: list[str] = re.findall(r'"([^"]*)"', text)
    return min(lines, key=lambda line: line.startswith("["))


@cache
def _files() -> bytes:
    paths = sorted((bundled("config") / "tables").glob("*.toml"))
    joined = _HEADING.join([*(path.read_bytes() for path in paths), b""])
    return joined.replace(b"\r", b"")  # Git for Windows checks files out with CRLF
