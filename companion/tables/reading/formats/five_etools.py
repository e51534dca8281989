"""The tables in a 5etools file, wherever they are among its entries."""

import re
from collections.abc import Iterator
from typing import Any

from companion.tables.reading.blocks import Block, filled_lines
from companion.tables.reading.formats.tags import from_5etools


def five_etools_blocks(node: object, titles: tuple[str, ...] = ()) -> Iterator[Block]:
    if isinstance(node, list):
        for each in node:
            yield from five_etools_blocks(each, titles)
    elif isinstance(node, dict):
        if title := _title(node):
            titles = (*titles, title)
        if _is_table(node):
            yield _block(node, titles)
        for key, value in node.items():
            if key != "_meta":
                yield from five_etools_blocks(value, titles)


def _title(node: dict[str, Any]) -> str:
    title = node.get("caption") or node.get("name")
    return from_5etools(title) if isinstance(title, str) else ""


def _is_table(node: dict[str, Any]) -> bool:
    is_marked = "colLabels" in node or "colLabelRows" in node or node.get("type") == "table"
    return is_marked and isinstance(node.get("rows"), list)


def _block(table: dict[str, Any], titles: tuple[str, ...]) -> Block:
    above = table.get("colLabelRows")
    labels = table.get("colLabels") or (above[-1] if isinstance(above, list) and above else None)
    rows = [row.get("row") if isinstance(row, dict) else row for row in (labels, *table["rows"])]
    lines = (list(map(_words, row)) if isinstance(row, list) else [] for row in rows)
    return Block(list(filled_lines(enumerate(lines))), titles, headed=bool(labels))


def _words(entry: object) -> str:
    match entry:
        case str():
            # The words that a link shows need not be its table's title, which the arrow gives.
            renamed = re.findall(r"\{@table ([^{}|]++)\|[^{}|]*+\|[^{}]++\}", entry)
            linked = renamed or re.findall(r"(?<=\S )\{@table ([^{}|]++)", entry)
            return " → ".join([from_5etools(entry), *linked[:1]])
        case int() | float():
            return str(entry)
        case list():
            return "\n".join(filter(None, map(_words, entry)))
        case {"roll": {"exact": total}}:
            return str(total or 100)
        case {"roll": {"min": first, "max": last}}:
            return f"{first}-{last or 100}"
        case dict() if _is_table(entry):
            return f"→ {_title(entry)}"
        case dict():
            body = _words([entry.get(key) for key in ("entry", "entries", "items")])
            return ": ".join(filter(None, (_title(entry).rstrip(".:"), body)))
    return ""
