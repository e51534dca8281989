"""What a workbook keeps out of sight, of which calamine tells nothing: rows, columns and text."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZipFile

from companion.tables.reading.blocks import MOST_COLUMNS, MOST_FILLED_LINES, Aside
from companion.tables.reading.formats.invisible_text import OdsLooks, XlsxLooks


@dataclass
class Unseen:
    """What one sheet keeps out of sight. Rows count from 1, and columns from 0."""

    rows: list[range] = field(default_factory=list)
    columns: set[int] = field(default_factory=set)
    comments: dict[int, list[Aside]] = field(default_factory=lambda: defaultdict(list))
    # By row and column, what can be seen of each cell that has invisible text
    shown: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))


def unseen_by_sheet(archive: ZipFile) -> dict[str, Unseen]:
    if "content.xml" in archive.namelist():
        content = _parsed(archive, "content.xml")
        styles = OdsLooks([_parsed(archive, "styles.xml"), content])
        return {table.attrib["name"]: _in_ods(table, styles) for table in content.iter("table")}
    book = next(path for _, kind, path in _links(archive, "") if kind == "officeDocument")
    paths = {key: path for key, _, path in _links(archive, book)}
    parts = {kind: path for _, kind, path in _links(archive, book)}
    looks = XlsxLooks(*(_parsed(archive, parts.get(kind)) for kind in ("styles", "sharedStrings")))
    return {
        sheet.attrib["name"]: _in_xlsx(archive, paths[sheet.attrib["id"]], looks)
        for sheet in _parsed(archive, book).iter("sheet")
    }


def _parsed(archive: ZipFile, path: str | None) -> Element:
    """Parses a part, if it is there, without the prefixes that differ between programs."""
    if not path or path not in archive.namelist():
        return Element("")

    def bare(name: str) -> str:
        return name.rpartition(":")[2]

    tree, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = lambda name, attributes: tree.start(
        bare(name), {bare(key): value for key, value in attributes.items()}
    )
    parser.EndElementHandler = lambda name: tree.end(bare(name))
    parser.CharacterDataHandler = tree.data
    parser.Parse(archive.read(path), True)
    return tree.close()


def _links(archive: ZipFile, path: str) -> Iterator[tuple[str, str, str]]:
    """Gives the id, kind and path of each part that a part of an .xlsx file refers to."""
    folder, name = posixpath.split(path)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    for link in _parsed(archive, listing):
        target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
        yield link.attrib["Id"], posixpath.basename(link.attrib["Type"]), target.lstrip("/")


def _in_xlsx(archive: ZipFile, path: str, looks: XlsxLooks) -> Unseen:
    unseen, sheet, number = Unseen(), _parsed(archive, path), 0
    for column in sheet.iter("col"):
        if _is_hidden(column, "width"):
            first, last = int(column.attrib["min"]), int(column.attrib["max"])
            unseen.columns.update(_columns(first - 1, last - first + 1))
    for row in sheet.iter("row"):
        number = int(row.get("r", number + 1))
        if _is_hidden(row, "ht"):
            unseen.rows.append(range(number, number + 1))
        index = -1
        for cell in row.iter("c"):
            index = _column_index(cell.attrib["r"]) if "r" in cell.attrib else index + 1
            if len(cell) and (shown := looks.shown(cell)) is not None:
                unseen.shown[number][index] = shown
    for _, kind, part in _links(archive, path):
        if kind == "comments":
            for comment in _parsed(archive, part).iter("comment"):
                letters, digits = re.findall(r"[A-Z]+|\d+", comment.attrib["ref"])[:2]
                words = "".join(run.text or "" for run in comment.iter("t"))
                unseen.comments[int(digits)].append(Aside(words, _column_index(letters)))
    return unseen


def _is_hidden(line: Element, size: str) -> bool:
    """Says whether a row or column is hidden, or has been dragged shut."""
    return line.get("hidden") in ("1", "true") or float(line.get(size, 1)) < 0.5


def _columns(first: int, count: int) -> range:
    return range(first, min(first + count, MOST_COLUMNS))


def _column_index(cell: str) -> int:
    letters = cell.rstrip("0123456789")
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def _in_ods(table: Element, looks: OdsLooks) -> Unseen:
    unseen, index, number = Unseen(), 0, 1
    styles: dict[int, str | None] = {}  # of each column's cells, unless they have their own
    for column in table.iter("table-column"):
        count = int(column.get("number-columns-repeated", 1))
        if column.get("visibility", "visible") != "visible":
            unseen.columns.update(_columns(index, count))
        styles |= dict.fromkeys(_columns(index, count), column.get("default-cell-style-name"))
        index += count
    for row in table.iter("table-row"):
        count, index = int(row.get("number-rows-repeated", 1)), 0
        if row.get("visibility", "visible") != "visible":
            unseen.rows.append(range(number, number + count))
        for cell in row:
            for paragraph in cell.iterfind("annotation//p"):
                unseen.comments[number].append(Aside("".join(paragraph.itertext()), index))
            width = int(cell.get("number-columns-repeated", 1))
            for column_index in _columns(index, width) if len(cell) else ():
                style = row.get("default-cell-style-name", styles.get(column_index))
                if (shown := looks.shown(cell, style)) is not None:
                    for line in range(number, number + min(count, MOST_FILLED_LINES)):
                        unseen.shown[line][column_index] = shown
            index += width
        number += count
    return unseen
