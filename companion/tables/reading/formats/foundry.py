"""A RollTable as Foundry exports it, or a list of them."""

import re

import msgspec

from companion.errors import CompanionError
from companion.tables.reading.blocks import (
    MOST_FILLED_LINES,
    Aside,
    Block,
    filled_lines,
    too_many_lines,
)
from companion.tables.reading.formats.markup import from_html
from companion.tables.reading.secret_marks import without_marked


class _TableResult(msgspec.Struct):
    """Up to version 12 a result has a text, and from 13 a name and a description."""

    range: tuple[int, int]
    text: str | None = None
    name: str | None = None
    description: str | None = None


class _RollTable(msgspec.Struct):
    results: list[_TableResult]
    name: str = ""


def foundry_blocks(text: str) -> list[Block]:
    try:
        found = msgspec.json.decode(text, type=_RollTable | list[_RollTable])
    except (msgspec.DecodeError, RecursionError):
        raise CompanionError(
            "it is not a Foundry RollTable; right-click the table in Foundry and choose Export "
            "Data."
        ) from None
    tables = found if isinstance(found, list) else [found]
    if sum(len(table.results) + 1 for table in tables) > MOST_FILLED_LINES:
        raise too_many_lines()
    return list(map(_block, tables))


def _block(table: _RollTable) -> Block:
    read = [(["Roll", "Name", "Text"], ()), *map(_cells, table.results)]
    lines = filled_lines(enumerate(cells for cells, _ in read))
    with_asides = [line._replace(asides=read[line.number][1]) for line in lines]
    return Block(with_asides, (table.name,), headed=True)


def _cells(result: _TableResult) -> tuple[list[str], tuple[Aside, ...]]:
    first, last = result.range
    name, in_name = without_marked(result.name or "")
    description, in_description = without_marked(result.description or result.text or "")
    name, description = _words(name), _words(description)
    said = [name, description if description != name else ""] if name else [description]
    secrets = tuple(Aside(_words(secret)) for secret in in_name + in_description)
    return [f"{max(first, 0)}-{last}", *said], secrets


def _words(markup: str) -> str:
    """A link or a roll, such as @UUID[...]{Fog} or [[/r 1d4]], is left as its label."""
    text = re.sub(r"(?:@\w+\[[^\[\]]*\]|\[\[[^\[\]]*\]\])\{([^{}]*)\}", r"\1", markup)
    return from_html(re.sub(r"\[\[(?:/\w+ )?([^\[\]]*)\]\]|@\w+\[([^\[\]]*)\]", r"\1\2", text))
