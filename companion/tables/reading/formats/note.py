"""The tables and lists in a note, whether it is Markdown or plain text."""

import re
from collections import defaultdict
from itertools import groupby, islice
from typing import NamedTuple

from companion.errors import CompanionError
from companion.rules import ROWS
from companion.tables.reading.blocks import (
    MOST_COLUMNS,
    MOST_FILLED_LINES,
    Aside,
    Block,
    filled_lines,
)
from companion.tables.reading.columns import UNTITLED
from companion.tables.reading.fields import LONGEST_TEXT, heading_words
from companion.tables.reading.formats.markup import from_markdown
from companion.tables.reading.rolls import OR_BEYOND, rolls_in
from companion.tables.reading.secret_marks import marked_spans, without_secrets
from companion.tables.reading.vocabulary import (
    QUARTERS,
    WEATHER,
    WEIRD,
    has_word,
    is_private,
    season_in,
)
from companion.text import LONGEST_NAME

LONGEST_NOTE = 300_000  # characters

_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n---\n", re.DOTALL)
_QUOTE = re.compile(r"((?: {0,8}> ?)*)(\[!\w+\][+-]?)?")
_TABLE_LINE = re.compile(r"(?m)^[> \t]*+\|.*")
_LABELLED = re.compile(r"([^\W\d][\w-]*(?: [\w-]+){0,2}): (.+)", re.DOTALL)
_TOTALS = rf"(?:[<≤≥]=? ?)?\d+(?: ?(?:[-–—]|to) ?\d+|\+|(?:, ?[1-9]\d?){{1,20}}| {OR_BEYOND})?"
_NUMBERED = re.compile(rf"({_TOTALS})(?:[.):] *| +[-–—:=] +|\s+)(\S.*)", re.DOTALL)
_BELOW_ANY_HEADING = 7
_MOST_PROSE = 8  # lines on each side of a table
_LONGEST_CAPTION = 4  # words


class _Piece(NamedTuple):
    """One line of the note."""

    kind: str  # title, table, numbered, bullet, plain or blank
    number: int
    cells: list[str]
    level: int = _BELOW_ANY_HEADING
    asides: tuple[Aside, ...] = ()


def note_blocks(text: str) -> list[Block]:
    if len(text) > LONGEST_NOTE or text.count("\n") > 5 * MOST_FILLED_LINES:
        raise CompanionError(
            "the note is over {longest_note:,} characters or {most_filled_lines:,} lines; copy "
            "its weather table into a file of its own.",
            longest_note=LONGEST_NOTE,
            most_filled_lines=5 * MOST_FILLED_LINES,
        )
    titles: dict[int, str] = {}
    blocks: list[Block] = []
    prose: list[str] = []  # the latest lines of it, the nearest first
    section = 0  # the index of the first block under the latest heading
    for kind, run in _runs(_pieces(text)):
        is_caption = kind == "plain" and len(run) == 1
        if run[-1].level < _BELOW_ANY_HEADING:
            section = len(blocks)
        if kind in ("plain", "bullet", "title"):
            said = [piece.cells[0] for piece in run[-_MOST_PROSE:]]
            prose = [*said[::-1], *prose][:_MOST_PROSE]
            if blocks[section:] and len(blocks[-1].prose) < 2 * _MOST_PROSE:
                blocks[-1] = blocks[-1]._replace(prose=(*blocks[-1].prose, *said))
        if kind == "title" or is_caption:
            for piece in filter(_names_what_follows, run):
                level = piece.level + 1 if is_caption else piece.level
                titles = {above: title for above, title in titles.items() if above < level}
                titles[level] = piece.cells[0]
            continue
        if kind == "plain" and len(run) == len(ROWS) + 1 and has_word(run[0].cells[0], WEATHER):
            run = run[1:]  # a title with no gap below it
        if kind == "numbered" and len({piece.cells[0] for piece in run}) == 1:
            run = [piece._replace(cells=piece.cells[1:]) for piece in run]  # 1. 1. 1.
        asides = {piece.number: piece.asides for piece in run}
        filled = filled_lines((piece.number, piece.cells) for piece in run)
        lines = [line._replace(asides=asides[line.number]) for line in filled]
        headed = kind == "table" and len(run) > 1 and bool(run[0].cells) and not run[1].cells
        headed = headed and any(run[0].cells)
        blocks.append(Block(lines, tuple(titles.values()), headed, prose=tuple(prose)))
    return blocks


def _names_what_follows(piece: _Piece) -> bool:
    """Tells a heading or a caption from a sentence such as 'Roll once each morning:'."""
    words = piece.cells[0]
    is_short = len(words.split()) <= _LONGEST_CAPTION and not words.endswith(".")
    return piece.level < _BELOW_ANY_HEADING or is_short


def _runs(pieces: list[_Piece]) -> list[tuple[str, list[_Piece]]]:
    """Groups lines of one kind. A list may have an empty line after each item."""
    runs: list[tuple[str, list[_Piece]]] = []
    was_single = False
    for kind, group in groupby(pieces, key=lambda piece: piece.kind):
        if kind == "blank":
            continue
        run = list(group)
        is_single = len(run) == 1
        is_loose = kind in ("bullet", "plain") and was_single and is_single
        if runs and runs[-1][0] == kind and (is_loose or _counts_on(runs[-1][1][-1], run[0])):
            runs[-1][1].extend(run)
        else:
            runs.append((kind, run))
        was_single = is_single
    return runs


def _counts_on(above: _Piece, piece: _Piece) -> bool:
    if piece.kind != "numbered":
        return False
    earlier, later = rolls_in(above.cells[0]), rolls_in(piece.cells[0])
    return bool(earlier and later and later.start >= earlier.start)


def _pieces(text: str) -> list[_Piece]:
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text, marked = _lift_marked(_TABLE_LINE.sub(_space_empty_cells, text))
    pieces: list[_Piece] = []
    margin = depth = 0  # the indent of the list that is being read, and how deeply it is quoted
    item: int | None = None  # the index of its latest item, or of a table's latest line
    for number, typed in enumerate(text.split("\n"), 1):
        quote = _QUOTE.match(typed)
        assert quote
        line, quoted = typed[quote.end() :].rstrip(), quote[1].count(">")
        piece = _piece(number, line.strip())
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        asides = marked.get(number, [])
        if piece.kind != "table":
            asides = [aside._replace(cell=None) for aside in asides]
        if piece.kind == "blank":  # a comment after an empty line is about something else
            is_under = item == len(pieces) - 1 and (number in marked or quoted > depth)
        else:
            is_under = item is not None and _is_under(
                pieces[item], piece, indent - margin, quoted - depth, item == len(pieces) - 1
            )
        if item is not None and is_under:
            below = (*pieces[item].asides, *_sub_item(line, quoted > depth), *asides)
            pieces[item:] = [pieces[item]._replace(asides=below)]
            continue
        if quote[2] and is_private(quote[2]) and piece.kind != "table":  # as in [!secret]
            piece = _Piece("plain", number, [" ".join([quote[2].strip("[!]+-"), *piece.cells])])
        if piece.kind != "blank":
            margin, depth = indent, quoted
            item = len(pieces) if piece.kind in ("numbered", "bullet", "table") else None
        pieces.append(piece._replace(asides=tuple(asides)))
    return pieces


def _space_empty_cells(line: re.Match[str]) -> str:
    """Puts a space into each empty cell, so that its two bars are not taken for a spoiler."""
    return re.sub(r"( \|\|[^|]+\|\|)|\|(?=\|)", lambda found: found[1] or "| ", line[0])


def _lift_marked(text: str) -> tuple[str, dict[int, list[Aside]]]:
    """Takes out comments and spoilers, and lists them for each line that they were on."""
    lines, position = [""], 0
    marked: dict[int, list[Aside]] = defaultdict(list)
    for start, end, words in marked_spans(text):
        first, *rest = text[position:start].split("\n")
        lines[-1:] = [lines[-1] + first, *rest]
        bars = len(re.findall(r"(?<!\\)\|", _guard_links(lines[-1][:LONGEST_TEXT])))
        cell = max(bars - lines[-1].lstrip("> \t").startswith("|"), 0)
        marked[len(lines)].append(Aside(from_markdown(words), cell))
        for _ in range(text.count("\n", start, end)):
            lines.append("")
            marked[len(lines)] = []
        position = end
    return "\n".join(lines) + text[position:], marked


def _is_under(item: _Piece, piece: _Piece, indent: int, depth: int, adjoins: bool) -> bool:
    """Says whether a line belongs to a list's item. `indent` and `depth` are beyond the item's."""
    if item.kind == "table" or piece.level < _BELOW_ANY_HEADING:
        return False
    if not adjoins and (piece.kind == "table" or depth > 0):
        return False
    if piece.kind == "numbered":  # numbers may be lined up on the right
        return depth > 0 or indent > 1
    is_bullet_of_number = adjoins and (item.kind, piece.kind) == ("numbered", "bullet")
    return depth > 0 or indent > 0 or is_bullet_of_number


def _sub_item(line: str, is_callout: bool) -> list[Aside]:
    """Reads 'Travel: slow' as a column called Travel. What is marked as secret is in no column."""
    words = from_markdown(re.sub(r"^[-*+•]\s+", "", line.strip()))
    if is_callout:
        return [Aside(words)]
    words, secrets = without_secrets(words)
    found = _LABELLED.fullmatch(words)
    rest = Aside(found[2], column=found[1]) if found else Aside(words, column=UNTITLED)
    return [rest, *map(Aside, secrets)]


def _piece(number: int, line: str) -> _Piece:
    if re.fullmatch(r"[-=*_ ]*|```.*|\^[\w-]+|#[^\s#]+(?: #\S+)*", line):  # rules, fences and tags
        return _Piece("blank", number, [])
    if found := re.match(r"(#{1,6}) (.*)", line):
        return _Piece("title", number, [from_markdown(found[2])], len(found[1]))
    if cells := _table_cells(line):
        is_rule = all(re.fullmatch(r":?-+:?", cell) for cell in cells)
        return _Piece("table", number, [] if is_rule else cells)
    item = re.sub(r"^[-*+•]\s+", "", line)
    words = from_markdown(item)
    if (found := _NUMBERED.fullmatch(words)) and rolls_in(found[1]):
        return _Piece("numbered", number, list(found.groups()))
    if _is_title(words):
        return _Piece("title", number, [words])
    return _Piece("plain" if item == line else "bullet", number, [words])


def _table_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", _guard_links(line))
    if len(cells) == 1:
        return []
    inner = islice(cells, 1 if line.startswith("|") else 0, MOST_COLUMNS + 2)
    found = [from_markdown(cell.replace("\\|", "|")) for cell in inner]
    return found if found[-1] else found[:-1]


def _guard_links(line: str) -> str:
    """Escapes the bar in a link such as [[Fog|mist]], since it divides no cells."""
    return re.sub(r"\[\[[^\[\]]*\]\]", lambda link: re.sub(r"\\?\|", r"\\|", link[0]), line)


def _is_title(words: str) -> bool:
    """Tells a title such as 'Spring' or 'Coastal weather:' from a weather like 'Spring Rain'."""
    said = set(heading_words(words)) - {"d", "table", "early", "late", "season"}
    is_label = bool(said) and said <= QUARTERS | WEATHER | WEIRD | {"mundane"}
    is_season = "season" in heading_words(words) and season_in(words)
    return len(words) <= LONGEST_NAME and bool(is_label or is_season or words.endswith(":"))
