"""Cells with commas, semicolons or tabs between them, as a spreadsheet saves or copies them."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from companion.errors import CompanionError
from companion.tables.reading.blocks import Block, Cells, filled_lines
from companion.tables.reading.columns import LATEST_HEADER, is_full_header, is_header
from companion.tables.reading.rolls import rolls_in


def separated_blocks(text: str) -> list[Block]:
    try:
        return [Block(list(_lines(text, _separator(text))))]
    except csv.Error:
        raise CompanionError(
            "it is not valid CSV; check that each quotation mark has its pair."
        ) from None


def is_separated(text: str) -> bool:
    """Tells a pasted spreadsheet from a list that has commas in its lines."""
    with suppress(csv.Error, CompanionError):
        separator = _separator(text)
        top = _top(text, separator)
        wide = [line for line in top if len(line.filled) > 1]
        numbered = [line for line in wide if rolls_in(line.filled[0])]
        return 2 * len(wide) > len(top) and (
            separator == "\t"
            or 2 * len(numbered) > len(top)
            or any(is_header(line.cells) or is_full_header(line.cells) for line in wide[:3])
        )
    return False


def _separator(text: str) -> str:
    """Finds the separator that makes a header appear, or else that divides the most lines."""
    for separator in sorted(",;\t", key=text.count, reverse=True):
        top = islice(_lines(text, separator), LATEST_HEADER)
        if any(is_full_header(line.cells) for line in top):
            return separator
    return max("\t;,", key=lambda each: sum(len(line.cells) > 1 for line in _top(text, each)))


def _top(text: str, separator: str) -> list[Cells]:
    return list(islice(_lines(text, separator), LATEST_HEADER))


def _lines(text: str, separator: str) -> Iterator[Cells]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return filled_lines(enumerate(reader, 1))
