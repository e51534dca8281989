"""Writes a page as chat messages that fit the service, and whose text cannot ping or format."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from companion.figures import labelled
from companion.messages import Text
from companion.model.posts import ChatMessage
from companion.page import Block, Line, Link, Page, Title, escaped
from companion.text import plain

# A zero-width space after these reads the same, but no service finds a mention in it:
# @everyone, @name, <@123>, <!channel>, <#123>, <users/all>.
_CALL = re.compile(r"@|<(?=[!#/a-zA-Z])")
_EMOJI = re.compile(r":(?=[\w+-]+:)")


def size(text: str) -> int:
    """Measures text as escaped UTF-8, which is never less than any service's own count."""
    return len(html.escape(text, quote=False).encode())


class Style(NamedTuple):
    """What one service takes."""

    longest: int  # message, as `size` counts it
    longest_title: int  # or 0 if the title has to be the first line
    markdown: bool = False
    newline: str = "\n"
    opening: str = ""  # a post's first line, which goes as it is and so can ping
    size: Callable[[str], int] = size


class Part(NamedTuple):
    """One message of a post, and the numbers of the post's sections that have words in it."""

    message: ChatMessage
    sections: set[int]


def parts(sections: Iterable[Page], style: Style) -> list[Part]:
    """Lays out a post's sections one after another, in as few messages as will hold them."""
    title, lines = "", [(0, style.opening)]
    for number, section in enumerate(sections):
        for block in section:
            if isinstance(block, Title) and size(_inert(block.text)) <= style.longest_title:
                title = _inert(block.text)
            else:
                lines += [(number, line) for line in _block_lines(block, style)]
    return [
        Part(ChatMessage(title, body), within) for body, within in _packed(lines, style) if body
    ]


def _block_lines(block: Block, style: Style) -> list[str]:
    match block:
        case Title(text):
            return _lines(text, "", style)
        case Line(text, label):
            return _lines(label or "", text, style)
        case Link(text, url):
            return [f"[{text}](<{url}>)"] if style.markdown else _lines("", f"{text} {url}", style)
    return []


def _inert(text: Text) -> str:
    return _CALL.sub("\\g<0>\u200b", plain(text))


def _joined(label: str, text: str) -> str:
    return labelled(label, text) if label and text else label or text


def _lines(label: Text, text: Text, style: Style) -> list[str]:
    def written(words: str) -> str:
        return _EMOJI.sub(r"\\:", escaped(words)) if style.markdown else words.strip()

    label, text = _inert(label), _inert(text)
    head = f"**{written(label)}**" if style.markdown and label else label
    line = _joined(head, written(text))
    if style.size(line) <= style.longest:
        return [line]
    # Cut before escaping, so that no cut parts a backslash from what it guards.
    pieces = [_joined(label, text)]
    lines = []
    while pieces:
        piece = pieces.pop()
        if style.size(written(piece)) <= style.longest or len(piece) == 1:
            lines.append(written(piece))
        else:
            middle = len(piece) // 2
            cut = piece.rfind(" ", middle // 2, middle) + 1 or middle
            pieces += [piece[cut:], piece[:cut]]
    return lines


def _packed(lines: list[tuple[int, str]], style: Style) -> Iterator[tuple[str, set[int]]]:
    body, sections = "", set[int]()
    for section, line in lines:
        longer = body + style.newline + line if body else line
        if style.size(longer) > style.longest:
            yield body.strip(), sections
            longer, sections = line, set()
        body = longer
        if line:
            sections.add(section)
    yield body.strip(), sections
