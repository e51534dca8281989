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

from companion import stored_messages
from companion.errors import CompanionError, within
from companion.files import LARGEST_FILE
from companion.messages import Message
from companion.processes import run_module
from companion.tables.reading.blocks import Aside, Block, Cells, check_size, filled_lines
from companion.tables.reading.columns import is_header
from companion.tables.reading.formats.unseen_cells import Unseen, unseen_by_sheet
from companion.tables.reading.rolls import names_dice, rolls_in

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
    answer: list[Block] | bytes = msgpack.decode(child.stdout, type=list[Block] | bytes)
    if isinstance(answer, bytes):
        raise CompanionError(stored_messages.decode(answer, Message))
    return answer


def _answer(data: bytes) -> list[Block] | bytes:
    """Reads the workbook in the child process, or writes the message that says why it cannot."""
    try:
        return _sheets(data)
    except CompanionError as error:
        fault = error.message
    except ImportError as error:
        fault = Message(
            "{name} is not installed; install Weather Companion again.", name=error.name
        )
    except MemoryError:
        raise
    except Exception:  # each format has errors of its own
        fault = Message("it cannot be opened; save it again as .xlsx or .ods, with no password.")
    return stored_messages.encode(fault)


def _sheets(data: bytes) -> list[Block]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise CompanionError(
                "it unpacks to over {largest_unpacked} MB; copy the table into a new file.",
                largest_unpacked=LARGEST_UNPACKED // 1_000_000,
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
        line = line._replace(asides=tuple(unseen.comments[line.number]))
        seen = _as_seen(line, unseen.shown[line.number])
        is_blanked = seen.cells != line.cells and all(map(rolls_in, seen.filled))
        if is_blanked or any(line.number in rows for rows in unseen.rows):
            yield line._replace(hidden=frozenset(range(len(line.cells))))
        else:
            yield seen._replace(
                hidden=frozenset(unseen.columns.intersection(range(len(line.cells))))
            )


def _as_seen(line: Cells, shown: dict[int, str]) -> Cells:
    """Sets aside each cell that has invisible text, and leaves what can be seen of it.

    A header and a line's number are needed however they look, and players see neither.
    """
    if not shown or is_header(line.cells) or any(map(names_dice, line.cells[:1])):
        return line
    cells, asides = list(line.cells), list(line.asides)
    for index, cell in enumerate(line.cells):
        if index in shown and not (index < 2 and rolls_in(cell)):
            cells[index] = shown[index].strip()
            asides.append(Aside(cell, index))
    return line._replace(cells=cells, asides=tuple(asides))


def _check_size(blocks: list[Block]) -> None:
    check_size(blocks)
    lines = [line for block in blocks for line in block.lines]
    texts = (text for line in lines for text in (*line.cells, *(a.text for a in line.asides)))
    if sum(map(len, texts)) > LARGEST_FILE:
        raise CompanionError(
            "it holds over {largest_file} MB of text; remove some.",
            largest_file=LARGEST_FILE // 1_000_000,
        )


def _text(cell: object) -> str:
    """Gives a cell as the spreadsheet shows it. It makes 4-Mar of 3-4, and Nov-40 of 11-40."""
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
