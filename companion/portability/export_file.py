"""An export: JSON Lines, from a header that names the format's version to a closing checksum.

Its rows are the database's, at the revision that the header names.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import IO, Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError, NoResultFound

from companion import __version__
from companion.campaign.setup.regions import MOST_REGIONS
from companion.errors import CompanionError, system_cause
from companion.home import FileKind
from companion.remedy import Remedy
from companion.store import transfer
from companion.store.engine import revisions

T = TypeVar("T")

FORMAT, VERSION = "weather-companion campaign", 2
LONGEST_LINE = 16_000_000  # characters; the largest table file fits, however it is escaped


UNSOUND = (
    ValueError,
    TypeError,
    LookupError,
    ArithmeticError,
    RecursionError,
    StopIteration,
    NoResultFound,
)


class ExportHeader(Struct, frozen=True):
    format: str
    version: int
    written_by: str = ""
    revision: str = "0005"  # format 1 named none


class SourceFile(Struct, frozen=True):
    """A table set, a calendar or a game system, as its file reads."""

    kind: Literal[FileKind, "systems"]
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


def write_export(file: IO[bytes], db: Connection, campaign: int, sources: list[SourceFile]) -> int:
    """Writes a campaign and its files. Returns the number of checks."""
    checksum, encoder, counts = sha256(), msgspec.json.Encoder(), Counter[str]()

    def write(values: Iterable[object]) -> None:
        lines = encoder.encode_lines(values)
        checksum.update(lines)
        file.write(lines)

    write([ExportHeader(FORMAT, VERSION, __version__, revisions()[-1]), *sources])
    for table in transfer.TABLES:
        write([Section(str(table.name), transfer.columns(db, table.name))])
        for rows in transfer.batches(db, table, campaign):
            write(rows)
            counts[table.name] += len(rows)
    write([End(checksum.hexdigest())])
    return counts["checks"]


class ExportReader:
    """Reads an export line by line. It raises ValueError at one that is not what it should be."""

    def __init__(self, file: IO[str]) -> None:
        self._file, self._sum = file, sha256()
        self.number = 0  # of the line taken last
        self._lines_read = 0
        self._ahead = self._next_line()
        self.header = self.take(ExportHeader)

    def take(self, kind: type[T]) -> T:
        return msgspec.json.decode(self._advance(), type=kind)

    def sources(self) -> list[SourceFile]:
        found: list[SourceFile] = []
        while self.is_at("kind") and len(found) < MOST_REGIONS + 2:  # a calendar and a system too
            found.append(self.take(SourceFile))
        return found

    def section(self, db: Connection) -> Section:
        """Reads the opening of the next table, which must be one of this database's."""
        section = self.take(Section)
        if not section.columns or section.columns != transfer.columns(db, section.table):
            raise ValueError(f"unknown table {section.table}")
        return section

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
def reading(path: Path) -> Iterator[ExportReader]:
    """Opens an export that this release can read, and gives a reader that is past its header."""
    try:
        file = path.open(encoding="utf-8-sig")
    except OSError as error:
        raise CompanionError(
            "Cannot read {path} ({cause}); check the path.", path=path, cause=system_cause(error)
        ) from None
    with file:
        try:
            reader = ExportReader(file)
            header = reader.header
        except (ValueError, EOFError, RecursionError):
            header = None
        if header is None or header.format != FORMAT or header.version < 1:
            raise CompanionError(
                "{path} is not a campaign as {export} writes it, in UTF-8; choose such a file, or "
                "use {restore} if it is a backup.",
                path=path,
                restore=Remedy.RESTORE,
                export=Remedy.EXPORT,
            )
        if header.version > VERSION or header.revision not in revisions():
            raise CompanionError(
                "{path} is from a newer Weather Companion; upgrade to import it.", path=path
            )
        yield reader


@contextmanager
def faults_named(file: Path, reader: ExportReader) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise CompanionError("{file} is cut short; copy or export it again.", file=file) from None
    except (*UNSOUND, sqlite3.IntegrityError, sqlite3.ProgrammingError, IntegrityError):
        raise CompanionError(
            "{file} is edited, damaged or cut short near line {number:,}; copy or export it again.",
            file=file,
            number=reader.number,
        ) from None


def changed_since(file: Path) -> CompanionError:
    return CompanionError(
        "{file} has been changed since it was exported; use the original, and make any changes "
        "after importing it.",
        file=file,
    )
