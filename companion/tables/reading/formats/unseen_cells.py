"""The hidden rows, hidden columns and comments of a workbook, of which calamine tells nothing."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZipFile

from companion.tables.reading.blocks import MOST_COLUMNS, Aside


@dataclass
class Unseen:
    """What one sheet keeps out of sight. Rows count from 1, and columns from 0."""

    rows: list[range] = field(default_factory=list)
    columns: set[int] = field(default_factory=set)
    comments: dict[int, list[Aside]] = field(default_factory=lambda: defaultdict(list))

    def hide_columns(self, first: int, count: int) -> None:
        self.columns.update(range(first, min(first + count, MOST_COLUMNS)))


def unseen_by_sheet(archive: ZipFile) -> dict[str, Unseen]:
    if "content.xml" in archive.namelist():
        tables = _parsed(archive, "content.xml").iter("table")
        return {table.attrib["name"]: _in_ods(table) for table in tables}
    book = next(path for _, kind, path in _links(archive, "") if kind == "officeDocument")
    paths = {key: path for key, _, path in _links(archive, book)}
    sheets = _parsed(archive, book).iter("sheet")
    return {sheet.attrib["name"]: _in_xlsx(archive, paths[sheet.attrib["id"]]) for sheet in sheets}


def _parsed(archive: ZipFile, path: str) -> Element:
    """Drops the prefixes of names, which differ from one program to the next."""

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
    if listing in archive.namelist():
        for link in _parsed(archive, listing):
            target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
            yield link.attrib["Id"], posixpath.basename(link.attrib["Type"]), target.lstrip("/")


def _in_xlsx(archive: ZipFile, path: str) -> Unseen:
    unseen, sheet, number = Unseen(), _parsed(archive, path), 0
    for column in sheet.iter("col"):
        if _is_hidden(column, "width"):
            first, last = int(column.attrib["min"]), int(column.attrib["max"])
            unseen.hide_columns(first - 1, last - first + 1)
    for row in sheet.iter("row"):
        number = int(row.get("r", number + 1))
        if _is_hidden(row, "ht"):
            unseen.rows.append(range(number, number + 1))
    for _, kind, part in _links(archive, path):
        if kind == "comments":
            for comment in _parsed(archive, part).iter("comment"):
                letters, digits = re.findall(r"[A-Z]+|\d+", comment.attrib["ref"])[:2]
                words = "".join(run.text or "" for run in comment.iter("t"))
                unseen.comments[int(digits)].append(Aside(words, _column_index(letters)))
    return unseen


def _is_hidden(line: Element, size: str) -> bool:
    """A row or column that has been dragged shut is as good as hidden."""
    return line.get("hidden") in ("1", "true") or float(line.get(size, 1)) < 0.5


def _column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def _in_ods(table: Element) -> Unseen:
    unseen, index, number = Unseen(), 0, 1
    for column in table.iter("table-column"):
        count = int(column.get("number-columns-repeated", 1))
        if column.get("visibility", "visible") != "visible":
            unseen.hide_columns(index, count)
        index += count
    for row in table.iter("table-row"):
        count, index = int(row.get("number-rows-repeated", 1)), 0
        if row.get("visibility", "visible") != "visible":
            unseen.rows.append(range(number, number + count))
        for cell in row:
            for paragraph in cell.iterfind("annotation//p"):
                unseen.comments[number].append(Aside("".join(paragraph.itertext()), index))
            index += int(cell.get("number-columns-repeated", 1))
        number += count
    return unseen
