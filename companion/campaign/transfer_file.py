"""An export: JSON Lines, from a heading that names the format's version to a closing checksum.

Every later release must read version 1. tests/data keeps a file of it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import IO, Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.errors import CompanionError
from companion.home import Kind
from companion.sky.place import Place
from companion.store.campaigns import Options

T = TypeVar("T")

FORMAT, VERSION = "weather-companion campaign", 1
LONGEST_LINE = 16_000_000  # characters; the largest table file fits, however it is escaped


class Heading(Struct, frozen=True):
    format: str
    version: int
    written_by: str = ""


class About(Struct, frozen=True):
    """The campaign's own row."""

    name: str
    seed: str
    place: Place | None
    calendar: str
    epoch: int
    options: Options
    due: Annotated[datetime, Meta(tz=True)] | None
    anchor: tuple[int, str] | None


class Source(Struct, frozen=True):
    """A table set or a calendar, as its file reads."""

    kind: Kind
    name: str
    suffix: Annotated[str, Meta(pattern=r"^\.(toml|csv|tsv)\Z")]
    bundled: bool
    text: str


class Section(Struct, frozen=True):
    """Opens a table, whose rows follow as arrays."""

    table: str
    columns: list[str]


class End(Struct, frozen=True):
    sha256: str  # of the lines before it, each with a line feed


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._sum, self._encoder = file, sha256(), msgspec.json.Encoder()

    def write(self, values: Iterable[object]) -> None:
        lines = self._encoder.encode_lines(values)
        self._sum.update(lines)
        self._file.write(lines)

    def end(self) -> None:
        self.write([End(self._sum.hexdigest())])


class Reader:
    """Raises ValueError at a line that is not what it should be."""

    def __init__(self, file: IO[str]) -> None:
        self._file, self._sum = file, sha256()
        self.number = 0  # of the line taken last
        self._lines_read = 0
        self._ahead = self._next_line()

    def take(self, kind: type[T]) -> T:
        return msgspec.json.decode(self._advance(), type=kind)

    def rows(self) -> Iterator[str]:
        while self._ahead.startswith("["):
            yield self._advance()

    def is_at(self, key: str) -> bool:
        return self._ahead.startswith(f'{{"{key}":')

    def is_whole(self) -> bool:
        expected = End(self._sum.hexdigest())
        return self.take(End) == expected and not self._ahead

    def _advance(self) -> str:
        line, self.number = self._ahead, self._lines_read
        if not line:
            raise EOFError
        self._sum.update(f"{line}\n".encode())
        self._ahead = self._next_line()
        return line

    def _next_line(self) -> str:
        while line := self._file.readline(LONGEST_LINE):
            self._lines_read += 1
            if line := line.strip():
                return line
        return ""


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """A reader that stands after the heading."""
    try:
        file = path.open(encoding="utf-8-sig")
    except OSError as error:
        raise CompanionError(f"Cannot read {path} ({error.strerror}); check the path.") from None
    with file:
        try:
            reader = Reader(file)
            heading = reader.take(Heading)
        except (ValueError, EOFError, RecursionError):
            heading = None
        if heading is None or heading.format != FORMAT or heading.version < 1:
            raise CompanionError(
                f"{path} is not a campaign as `companion export` writes it, in UTF-8; "
                "choose such a file, or use `companion backup --restore` if it is a backup."
            )
        if heading.version > VERSION:
            raise CompanionError(
                f"{path} is in export format {heading.version}, from a newer Weather Companion; "
                "upgrade to import it."
            )
        yield reader
