"""The sheets of an .xlsx or .ods file.

They are read in a child process with little memory. Two cells far apart, in a file of 2 kB, make
the library ask for gigabytes to hold those between, and it aborts if it is refused.
"""

import io
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from msgspec import msgpack

from companion.errors import CompanionError, within
from companion.files import LARGEST_FILE
from companion.processes import run_module
from companion.tables.blocks import Block, Cells, check_size, filled_lines
from companion.tables.formats.unseen_cells import Unseen, unseen_by_sheet

LARGEST_UNPACKED = 20_000_000
_MOST_MEMORY = 300_000_000
_MOST_SECONDS = 20


def workbook_blocks(data: bytes) -> list[Block]:
    try:
        child = run_module(__name__, data, timeout=_MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise CompanionError(
            "its cells are too many or too far apart to read; copy the table into a new file."
        ) from None
    answer: list[Block] | str = msgpack.decode(child.stdout, type=list[Block] | str)
    if isinstance(answer, str):
        raise CompanionError(answer)
    return answer


def _answer(data: bytes) -> list[Block] | str:
    try:
        return _sheets(data)
    except CompanionError as error:
        return str(error)
    except ImportError as error:
        return f"{error.name} is not installed; install Weather Companion again."
    except MemoryError:
        raise
    except Exception as error:  # a damaged archive fails in a dozen ways
        return f"it cannot be opened ({error}); save it again as .xlsx or .ods, with no password."


def _sheets(data: bytes) -> list[Block]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise CompanionError(
                f"it unpacks to over {LARGEST_UNPACKED / 1e6:g} MB; copy the table into a new file."
            )
        unseen = unseen_by_sheet(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def lines(name: str) -> list[Cells]:
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        with within(name):
            filled = filled_lines(enumerate((list(map(_text, row)) for row in rows), 1))
            return list(_with_unseen(filled, unseen[name]))

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
    blocks = [Block(lines(s.name), (s.name,)) for s in sheets if s.name not in hidden]
    _check_size(blocks)
    for name in hidden:
        block = Block([], (name,), hidden=True)
        with suppress(CompanionError):  # one that is too large is left out, as the GM is told
            whole = block._replace(lines=lines(name))
            _check_size([*blocks, whole])
            block = whole
        blocks.append(block)
    return blocks


def _with_unseen(lines: Iterable[Cells], unseen: Unseen) -> Iterator[Cells]:
    for line in lines:
        is_hidden = any(line.number in rows for rows in unseen.rows)
        hidden = (n for n in range(len(line.cells)) if is_hidden or n in unseen.columns)
        yield line._replace(asides=tuple(unseen.comments[line.number]), hidden=frozenset(hidden))


def _check_size(blocks: list[Block]) -> None:
    check_size(blocks)
    lines = [line for block in blocks for line in block.lines]
    texts = (text for line in lines for text in (*line.cells, *(a.text for a in line.asides)))
    if sum(map(len, texts)) > LARGEST_FILE:
        raise CompanionError(f"it holds over {LARGEST_FILE / 1e6:g} MB of text; remove some.")


def _text(cell: object) -> str:
    """As the spreadsheet shows it. It makes 4-Mar of 3-4, and Nov-40 of 11-40."""
    if isinstance(cell, date):
        is_month = cell.day == 1 and cell.year < 2000
        return f"{cell:%b-%y}" if is_month else f"{cell.day}-{cell:%b}"
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS takes no such limit, and a lower one may be in force
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    sys.stdout.buffer.write(msgpack.encode(_answer(sys.stdin.buffer.read())))
