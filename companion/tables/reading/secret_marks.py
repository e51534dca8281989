"""The marks by which a GM sets part of a text aside for herself, in any app that she writes in."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.tables.reading.vocabulary import GAME_MASTER, SECRET

_TAG = re.compile(r"<(/?)([a-z][\w-]*+)([^<>]*+)>", re.IGNORECASE)
_MARK = re.compile(
    r"""<!--(.*?)(?:-->|\Z)
    | %%(.*?)(?:%%|\Z)                          # Obsidian's comment
    | \^\[((?:[^\[\]]|\[\[[^\[\]]*+\]\])*+)\]   # and its footnote
    | \|\|((?:[^|]|\|(?!\|))++)\|\|             # Discord's spoiler
    | (?<![\w"'/])>!(.*?)(?:!<|\Z)              # Reddit's
    | \[(?:spoiler|secret)(?:=[^\[\]]*+)?\](.*?)(?:\[/(?:spoiler|secret)\]|\Z)
    | ~~([^~\n]++)~~                            # struck out
    | <(?P<element>[a-z][\w-]*+)(?P<attributes>[^<>]*+)>""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_UNSEEN_ELEMENTS = ("details", "template", "script", "style", "del", "s", "secret", "spoiler")
_EMPTY_ELEMENTS = ("img", "br", "hr", "input")
_UNSEEN_ATTRIBUTES = re.compile(
    r"secret|spoiler|hidden|private|\b[gd]m(?:only|notes?)?\b|display: ?none"
    r"""|data-visibility=(?!["']?all)""",
    re.IGNORECASE,
)
_SECRET = "|".join(sorted(SECRET))
_GM = "(?:[gd]m|(?:game|dungeon)[ ]master)(?:['’]?s)?"
_ROLE = f"(?:{_GM}|(?:{'|'.join(sorted(GAME_MASTER))})(?:['’]?s)?)"  # a Keeper may be a weather
_FOR = "(?:(?:notes?|only|nur)[ ])?(?:(?:for|to|für)[ ](?:the[ ]|den[ ])?)?"
_KIND = rf"(?:[ -](?:eyes|only|not\w+|info|(?:tip|hint|effect|danger|rule|event)s?|{_SECRET}))"
_NOT_FOR_PLAYERS = r"(?:not|don['’]?t|do[ ]not|never)[ ][\w ]{0,20}players|behind[ ]the[ ]screen"
# Most labels must open a sentence, since 'The sun is hidden: it is dark' keeps nothing back.
_LABEL = re.compile(
    rf"""(?:
        (?: (?P<bracket>[(\[]) | (?:^|(?<=[\n.…!?;,:>)\]"”»。–—-]))[ ]? ) [*_]{{0,3}} {_FOR}
        (?: {_GM}(?:[ -][\w'’]++){{0,3}} | (?:{_ROLE}|{_SECRET}|my(?=[ ]eyes)){_KIND}{{0,2}}
          | {_NOT_FOR_PLAYERS} )
      | \b (?: (?-i:[GD]M)(?:['’]?s)?{_KIND}{{0,2}} | (?=(?-i:[A-Z])){_FOR}{_ROLE}{_KIND}{{1,2}} )
    )
    (?:[*_]{{1,3}}|</\w+>)? (?:[ ]\([^()]{{0,60}}\))? (?:[ ]?[:：–—]|[ ]-[ ])""",
    re.IGNORECASE | re.VERBOSE,
)
# Some words in brackets, or a heading within a text
_FLAG = re.compile(
    rf"""[(\[] {_FOR} (?:{_ROLE}|secrets?|spoilers?) {_KIND}{{0,2}} [)\]]
    | (?P<heading>^[*_]{{0,3}} {_FOR} {_ROLE} {_KIND}{{1,2}} [*_]{{0,3}} [ ]*\n)""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
# Every mark, label and flag has one of these, and most cells have none.
_MAY_BE_MARKED = re.compile(r"[<>%|~:：(\[–—\n]| - ")


class Marked(NamedTuple):
    start: int
    end: int
    words: str  # without the marks


def marked_spans(text: str) -> Iterator[Marked]:
    """Finds comments, spoilers and hidden HTML. One that is never closed runs to the end."""
    position = 0
    while found := _MARK.search(text, position):
        position = found.end()
        if not found["element"]:
            yield Marked(found.start(), position, "".join(filter(None, found.groups())))
        elif _is_unseen(element := found["element"].lower(), found["attributes"]):
            words_end, position = _closing_tag(text, element, position)
            yield Marked(found.start(), position, text[found.end() : words_end])


def _is_unseen(element: str, attributes: str) -> bool:
    is_marked = element in _UNSEEN_ELEMENTS or bool(_UNSEEN_ATTRIBUTES.search(attributes))
    return is_marked and element not in _EMPTY_ELEMENTS


def _closing_tag(text: str, element: str, position: int) -> tuple[int, int]:
    depth = 1
    for tag in _TAG.finditer(text, position):
        if tag[2].lower() == element:
            depth += -1 if tag[1] else 1
            if not depth:
                return tag.span()
    return len(text), len(text)


def _labelled_spans(text: str) -> Iterator[Marked]:
    """Finds 'GM note: ...', which runs to the end of the text unless it is in brackets."""
    position = 0
    while found := _LABEL.search(text, position):
        position = _closing_bracket(text, found.start()) if found["bracket"] else len(text)
        words = text[found.start() : position]
        yield Marked(found.start(), position, words.strip("()[]") if found["bracket"] else words)


def _flagged_span(text: str) -> Iterator[Marked]:
    """Finds '(GM only)', which may mean the sentence before it or the rest, and takes both."""
    if found := _FLAG.search(text):
        before = text[: found.start()].rstrip(".!? ")
        start = found.start() if found["heading"] else max(map(before.rfind, ".!?\n")) + 1
        yield Marked(start, len(text), text[start:])


def _closing_bracket(text: str, position: int) -> int:
    depth = 0
    for bracket in re.compile(r"[()\[\]]").finditer(text, position):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            return bracket.end()
    return len(text)


def without_marked(text: str) -> tuple[str, list[str]]:
    """Parts markup into what is in plain view, and each piece that its marks keep back."""
    return _without(text, list(marked_spans(text)))


def without_secrets(text: str) -> tuple[str, list[str]]:
    """Parts plain text into what players may read, and each piece that is the GM's.

    'Fog ||a hag|| (GM: DC 15)' gives 'Fog', and ['a hag', 'GM: DC 15'].
    """
    if not _MAY_BE_MARKED.search(text):
        return text.strip(), []
    text, marked = without_marked(text)
    text, labelled = _without(text, list(_labelled_spans(text)))
    text, flagged = _without(text, list(_flagged_span(text)))
    labelled += flagged
    return text.strip().rstrip(",;:–—- ") if labelled else text.strip(), marked + labelled


def _without(text: str, spans: list[Marked]) -> tuple[str, list[str]]:
    starts = [0, *(span.end for span in spans)]
    ends = [*(span.start for span in spans), len(text)]
    rest = "".join(text[start:end] for start, end in zip(starts, ends, strict=True))
    return rest, [span.words.strip() for span in spans]
