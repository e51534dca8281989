"""A result laid out once, then written as terminal text or as Markdown.

Everything put on a page is text: this module alone adds colour and markup, and escapes the rest.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from companion.figures import percentage
from companion.messages import Text
from companion.text import plain

LABEL_WIDTH = 12
_ANSI = {"bold": 1, "dim": 2, "red": 31, "yellow": 33, "magenta": 35, "cyan": 36}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&@]")
_WIDE = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60]"
_NEVER_FIRST = (
    "[ 、。，．・：；？！）」』】〕》〉”’ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.:;?!)%]"
)
_NEVER_LAST = "[（「『【〔《〈“‘(]"
_BREAK = f"(?:(?<= )|(?<={_WIDE})|(?<!\\d)(?={_WIDE}))(?!{_NEVER_FIRST})(?<!{_NEVER_LAST})"
_TAKE_NO_ROOM = ("Mn", "Me", "Cf")  # Unicode's categories for accents and for joiners
_LIST_OPENER = re.compile(r"^(?:\d+(?=[.)]( |$))|(?=[-+=](?!\w)))")  # up to its sign


class Line(Struct, frozen=True):
    """A paragraph, wrapped to fit. A label stands in a column to its left."""

    text: Text = ""
    label: Text | None = None  # empty to line up under the label above
    style: str = ""
    indent: int = 0


class Title(Struct, frozen=True):
    text: Text


class Grid(Struct, frozen=True):
    """Rows in aligned columns. The last column wraps."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]


class Drawing(Struct, frozen=True):
    """Lines whose spacing matters, such as a chart."""

    lines: Sequence[str]


class Link(Struct, frozen=True):
    text: Text
    url: str


Block = Line | Title | Grid | Drawing | Link
Page = Iterable[Block]
GAP = Line()


def as_text(page: Page, width: int = 80, colour: bool = False) -> Iterator[str]:
    def styled(text: str, style: str) -> str:
        return f"\x1b[{_ANSI[style]}m{text}\x1b[0m" if colour and style and text else text

    for block in page:
        match block:
            case Title(text):
                yield from (styled(line, "bold") for line in _wrapped(text, width))
            case Link(text):
                yield from (styled(line, "dim") for line in _wrapped(text, width))
            case Drawing(lines):
                yield from (plain(line).rstrip() for line in lines)
            case Grid():
                for number, line in enumerate(_aligned(block, width)):
                    yield styled(line, "bold" if block.header and not number else "")
            case Line(text, label, style, indent):
                margin = indent if label is None else LABEL_WIDTH
                label = plain(label or "")
                if label and cells(label) >= margin:
                    yield from (styled(line, "bold") for line in _wrapped(label, width))
                    label = ""
                for line in _wrapped(text, width - margin):
                    padding = " " * (margin - cells(label))
                    yield (styled(label, "bold") + padding + styled(line, style)).rstrip()
                    label = ""


def as_markdown(page: Page) -> Iterator[str]:
    heading = "#"
    for block in page:
        match block:
            case Title(text):
                yield f"{heading} {escaped(text)}"
                heading = "##"
            case Link(text, url):
                yield f"[{escaped(text)}]({url})"
            case Drawing(lines):
                yield from (f"    {plain(line)}".rstrip() for line in lines)
            case Grid(header, rows):
                header = header or [""] * max(map(len, rows), default=1)
                yield f"| {' | '.join(map(escaped, header))} |"
                yield "|" + "---|" * len(header)
                yield from (f"| {' | '.join(map(escaped, row))} |" for row in rows)
            case Line("", None):
                continue
            case Line(text, label):
                yield f"**{escaped(label)}** {escaped(text)}" if label else escaped(text)
        yield ""


def escaped(text: Text) -> str:
    """Gives text that Markdown shows as it is."""
    words = backslashed(_MARKUP, plain(text).strip())
    return _LIST_OPENER.sub(lambda opener: f"{opener[0]}\\", words)


def backslashed(signs: re.Pattern[str], text: str) -> str:
    return signs.sub(lambda sign: f"\\{sign[0]}", text)


def cells(text: str) -> int:
    """Counts the columns that text takes up, which for some scripts is not its length."""
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    visible = (each for each in text if unicodedata.category(each) not in _TAKE_NO_ROOM)
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in visible)


def _wrapped(text: Text, width: int) -> list[str]:
    return _lines_of(str(text), width)


@lru_cache(maxsize=5000)  # a long prep sheet repeats most of its lines
def _lines_of(words: str, width: int) -> list[str]:
    text = plain(words)
    if cells(text) <= width:
        return [text]
    if cells(text) > len(text):
        return _wrapped_wide(text, max(width, 20))
    # Words stay whole, so that a path, link or command can be copied.
    return textwrap.wrap(text, max(width, 20), break_long_words=False, break_on_hyphens=False)


def _wrapped_wide(text: str, width: int) -> list[str]:
    """Wraps Japanese or Chinese, whose characters take two columns and need no space to part."""
    lines = [""]
    for piece in re.split(_BREAK, text):
        if lines[-1].strip() and cells(lines[-1] + piece.rstrip(" ")) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip(" ") for line in lines]


def _aligned(grid: Grid, width: int) -> Iterator[str]:
    """Lays a grid out column by column, and each text only once, since a long log repeats them."""
    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    if not rows:
        return
    *first, last = (list(map(str, column)) for column in zip(*rows, strict=True))
    starts, margin = [[""] * len(rows)], 0
    for column in first:
        sizes = {text: cells(text) for text in set(column)}
        wide = max(sizes.values()) + 2
        padded = {text: plain(text) + " " * (wide - size) for text, size in sizes.items()}
        starts.append([padded[text] for text in column])
        margin += wide
    wrapped = {text: _wrapped(text, width - margin) for text in set(last)}
    for start, text in zip(map("".join, zip(*starts, strict=True)), last, strict=True):
        for line in wrapped[text]:
            yield (start + line).rstrip()
            start = " " * margin


def bar(share: float, width: int = 20) -> str:
    eighths = round(share * width * 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def percent(share: float) -> str:
    """Writes a chance, rounded, but never to a certainty that is not one."""
    if 0 < share < 0.005:
        return f"<{percentage(1)}"
    return f">{percentage(99)}" if 0.995 <= share < 1 else percentage(100 * share)


def signed(modifier: int) -> str:
    return f"{modifier:+d}" if modifier else "0"
