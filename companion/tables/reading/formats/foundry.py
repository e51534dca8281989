"""Tables in JSON: Foundry's RollTables, which may link to each other, and those of 5etools."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec

from companion.errors import CompanionError
from companion.messages import Message
from companion.rules.formula import formula_in
from companion.tables.reading.blocks import (
    MOST_FILLED_LINES,
    Aside,
    Block,
    filled_lines,
    too_many_lines,
)
from companion.tables.reading.document import unwrapped
from companion.tables.reading.fields import LONGEST_TEXT, quoted
from companion.tables.reading.formats.five_etools import five_etools_blocks
from companion.tables.reading.formats.markup import from_html
from companion.tables.reading.formats.tags import from_foundry
from companion.tables.reading.secret_marks import without_marked
from companion.text import fold

Doubt = Callable[[Message], None]
MOST_AT_ONCE = 12  # results on one total
_LINK = re.compile(r"@(?:UUID\[[\w.-]*?RollTable\.|RollTable\[)([^\[\]]*+)\](?:\{([^{}]*+)\})?")


class _TableResult(msgspec.Struct, rename="camel"):
    """A result. Up to version 12 it has a text, and from 13 a name and a description."""

    range: tuple[int, int]
    text: str | None = None
    name: str | None = None
    description: str | None = None
    document_collection: str | None = None
    document_id: str | None = None
    document_uuid: str | None = None


class _RollTable(msgspec.Struct, rename={"id": "_id", "stats": "_stats"}):
    results: list[_TableResult]
    name: str = ""
    formula: str | None = None
    id: str | None = None
    stats: Any = None
    flags: Any = None


class _Drawn(NamedTuple):
    """One result, in plain words."""

    totals: range
    lines: list[str]
    secrets: list[str]
    link: str = ""  # the title of a table that was given
    is_only_link: bool = False


def json_blocks(texts: Sequence[str], doubt: Doubt) -> list[Block]:
    """Reads some files together, since the tables of one may link to those of another."""
    tables: list[_RollTable] = []
    blocks: list[Block] = []
    for each in texts:
        its_tables, its_blocks = _decoded(each)
        tables, blocks = tables + its_tables, blocks + its_blocks
    if sum(len(table.results) + 1 for table in tables) > MOST_FILLED_LINES:
        raise too_many_lines()
    titles = {key: table.name for table in tables for key in _keys(table)}
    return [block for table in tables if (block := _block(table, titles, doubt)).lines[1:]] + blocks


def _decoded(text: str) -> tuple[list[_RollTable], list[Block]]:
    try:
        document = msgspec.json.decode(unwrapped(text))
        if blocks := list(five_etools_blocks(document)):
            return [], blocks
        listed = document if isinstance(document, list) else [document]
        return msgspec.convert(listed, list[_RollTable], strict=False), []
    except (msgspec.ValidationError, RecursionError):
        raise CompanionError(
            "it is not JSON that we can read. These work: a Foundry RollTable (right-click it and "
            "choose Export Data), a 5etools table, a Markdown note, a spreadsheet, a plain list "
            "and TOML."
        ) from None
    except msgspec.DecodeError:
        raise CompanionError(
            "it is not valid JSON; check its commas, quotation marks and brackets, or right-click "
            "the table in Foundry and choose Export Data again."
        ) from None


def _keys(table: _RollTable) -> set[str]:
    """Lists what a link may call a table. An export has its id only where it says its source."""
    origin = msgspec.json.encode([table.stats, table.flags]).decode()
    sources = re.findall(r'"(?:uuid|sourceId|compendiumSource)":"[^"]*RollTable\.(\w+)"', origin)
    return {fold(table.name), table.id or "", *sources} - {""}


def _block(table: _RollTable, titles: dict[str, str], doubt: Doubt) -> Block:
    drawn = [_drawn(result, titles, doubt) for result in table.results]
    bounds = sorted({bound for each in drawn for bound in (each.totals.start, each.totals.stop)})
    # A link on every total is a table that is rolled together with this one.
    whole = range(bounds[0], bounds[-1]) if bounds else range(0)
    drawn = [each for each in drawn if not (each.is_only_link and each.totals == whole)]
    # The narrowest result names the weather, and any that span it add to it.
    drawn.sort(key=lambda each: (each.is_only_link, each.totals.stop - each.totals.start))
    dice = formula_in(table.formula or "")
    if table.formula and not dice:
        doubt(
            Message(
                "We cannot roll {formula}, so the dice of {title} are taken from its ranges.",
                formula=quoted(table.formula),
                title=quoted(table.name),
            )
        )
    header = [str(dice or "Roll"), "Name", "Text"]
    read = [(header, ()), *_rows(drawn, bounds, doubt)]
    lines = filled_lines(enumerate(cells for cells, _ in read))
    with_asides = [line._replace(asides=read[line.number][1]) for line in lines]
    return Block(with_asides, (table.name,), headed=True)


def _rows(
    drawn: list[_Drawn], bounds: list[int], doubt: Doubt
) -> Iterator[tuple[list[str], tuple[Aside, ...]]]:
    """Gives a line for each run of totals. Foundry draws every result whose range has the total."""
    for first, stop in pairwise(bounds):
        here = [each for each in drawn if first in each.totals]
        if len(here) > MOST_AT_ONCE:
            raise CompanionError(
                "{total} has over {most} results; give each its own range.",
                total=first,
                most=MOST_AT_ONCE,
            )
        if not here or stop <= 0:
            continue
        link, *unfollowed = [each.link for each in here if each.link] or [""]
        for title in unfollowed:
            doubt(
                Message(
                    "A result can lead to one table, so it leads to {title} and not to {other}.",
                    title=quoted(link),
                    other=quoted(title),
                )
            )
        said = [line for each in here if not each.is_only_link for line in each.lines]
        name, *rest = said or [link or "".join(here[0].lines[:1])]
        name = f"{name} → {link}" if said and link else name
        secrets = tuple(Aside(secret) for each in here for secret in each.secrets)
        yield [f"{max(first, 0)}-{stop - 1}", name, " ".join(rest)], secrets


def _drawn(result: _TableResult, titles: dict[str, str], doubt: Doubt) -> _Drawn:
    name, in_name = without_marked(result.name or "")
    description, in_description = without_marked(result.description or result.text or "")
    lines = list(dict.fromkeys(filter(None, map(_words, (name, description)))))
    totals = range(min(result.range), max(result.range) + 1)
    drawn = _Drawn(totals, lines, list(map(_words, in_name + in_description)))
    uuid = result.document_uuid or f"{result.document_collection}.{result.document_id}"
    label, key = "".join(lines[:1]), uuid.rpartition(".")[2]
    # A link into a compendium does not always say what kind of thing it leads to.
    if "RollTable." in uuid or (result.document_id and (key in titles or fold(label) in titles)):
        is_only_link = len(lines) < 2
    elif found := _LINK.search(f"{name} {description}"[: 5 * LONGEST_TEXT]):
        key, label = found[1], found[2] or found[1]
        is_only_link = not _words(_LINK.sub("", f"{name} {description}"))
    else:
        return drawn
    title = titles.get(key) or titles.get(fold(label), "")
    if not title:
        doubt(
            Message(
                "It links to the table {title}, which was not given, so that table is not rolled; "
                "export it too, and add the files together.",
                title=quoted(label or key),
            )
        )
    return drawn._replace(lines=lines or [label], link=title, is_only_link=is_only_link)


def _words(markup: str) -> str:
    return from_html(from_foundry(markup) if len(markup) <= 5 * LONGEST_TEXT else markup)
