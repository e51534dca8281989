"""A note that we share with its owner: our part is replaced, and all the rest is kept.

Our text lies between two comments. The second holds a short digest of each line and property
that we wrote, so whatever has no digest there is the owner's, wherever it stands.
"""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec import Struct

from companion.publish.folder import encoded
from companion.text import plain

Value = str | int | bool | tuple[str, ...] | None
BlockNames = Mapping[tuple[str, int], str]  # by a line's sign, and how many like it came before

_BOM = "\ufeff"
_FENCED = re.compile(r"^---[ \t]*\n(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_NEW_PROPERTY = re.compile(r"^(?=[^\s-]|-\S)", re.MULTILINE)
_KEY = re.compile(r"[^\s#>][^\s:]* *:")
# Obsidian adds a name to a line that is linked to, and below a quotation. It goes with the line.
_BLOCK_NAME = re.compile(r"[ \n]\n?\^[\w-]+ *\Z")
_LINE_END = re.compile(r"\n(?!\n?\^[\w-]+ *\n)")
_CLOSING = re.compile(r"<!-- end of the weather \w+ ([\w+/]*) -->")
# What release 0.2.0 left out of a property before it made the digest.
_UNSIGNED_BEFORE = re.compile(r"""^[ \t]*- |[\s"'\\\[\],]""", re.MULTILINE)
_NOT_YAML = re.compile("[\u2028\u2029\ufeff\ufffe\uffff]")


class Passage(NamedTuple):
    """Whole lines of Markdown, with their digests. One that recurs need be made only once."""

    text: bytes
    signs: str


def passage(*lines: str) -> Passage:
    text = encoded("\n".join([*lines, ""]))
    return Passage(text, "".join(map(_sign, filter(None, lines))))


class WeatherNote(NamedTuple):
    properties: Mapping[str, Value]  # those without a value are left out
    passages: Sequence[Passage]


class OwnersPart(Struct, frozen=True):
    properties: Sequence[str] = ()  # each as it was written
    above: str = "\n"
    below: str = "\n"
    block_names: BlockNames = {}

    @property
    def is_empty(self) -> bool:
        return not "".join([*self.properties, self.above, self.below]).strip()


class _Signed:
    """The lines and properties that a closing comment lists. Each is recognised only once."""

    def __init__(self, signs: str) -> None:
        self._left = Counter(re.findall("....", signs))
        self.block_names: dict[tuple[str, int], str] = {}

    def owners_lines(self, text: str) -> str:
        lines = _LINE_END.split(text)
        signs = [_sign(_BLOCK_NAME.sub("", line)) for line in lines]
        spare, is_hers = Counter(signs) - self._left, False
        found: list[str] = []
        ours: list[str] = []
        for line, sign in zip(lines, signs, strict=True):
            # Of two lines that are alike, hers is the one that goes on from her own text.
            goes_on = is_hers and found[-1].strip() != "" and spare[sign] > 0
            if is_hers := goes_on or not self._take([sign]):
                spare[sign] -= 1
                found.append(line)
            else:
                if name := _BLOCK_NAME.search(line):
                    self.block_names[sign, ours.count(sign)] = name[0]
                ours.append(sign)
        return "\n".join(found)

    def owners_properties(self, text: str) -> list[str]:
        pieces = filter(None, _NEW_PROPERTY.split(text))
        return [piece for piece in pieces if not self._take(_possible_signs(piece))]

    def _take(self, signs: Iterable[str]) -> bool:
        for sign in signs:
            if self._left[sign] > 0:
                self._left[sign] -= 1
                return True
        return False


def owners_part(text: str, mark: str) -> OwnersPart | None:
    """Finds what the owner wrote. Without both of our comments it cannot be told, which is None."""
    text = text.removeprefix(_BOM).replace("\r\n", "\n")
    head, opened, rest = text.partition(_opening(mark))
    closing = _CLOSING.search(rest)
    if not opened or not closing:
        return None
    signed = _Signed(closing[1])
    properties, above = _properties_and_text(head, signed)
    among_ours = signed.owners_lines(rest[: closing.start()])
    below = rest[closing.end() :]
    if among_ours.strip():
        below = "\n\n" + re.sub(r"\n{3,}", "\n\n", among_ours).strip("\n") + "\n" + below
    return OwnersPart(properties, above, below, signed.block_names)


def _properties_and_text(head: str, signed: _Signed) -> tuple[list[str], str]:
    """Sorts out what stands above our text. Our properties go, wherever they have been pushed."""
    properties, text, done, start = [], "", 0, 0
    while block := _FENCED.search(head, start):
        owners = signed.owners_properties(block[1])
        if block.start() == 0 or "".join(owners) != block[1]:
            properties += owners
            text += head[done : block.start()]
            done = start = block.end()
        else:  # the owner's text between two rules, of which the second may open our block
            start = block.start(1)
    return properties, "".join(signed.owners_properties(text + head[done:]))


def note_text(note: WeatherNote, mark: str, old: str | None = None) -> bytes | None:
    """Gives the file with this weather in it, or None if the old one has lost a comment of ours."""
    properties = {
        key: _property(key, value)
        for key, value in note.properties.items()
        if value not in (None, "", ())
    }
    texts, signs = zip(*properties.values(), *note.passages, strict=True)
    closing = f"<!-- end of the weather {crc32(b''.join(texts)):08x} {''.join(signs)} -->"
    if old and closing in old.partition(_opening(mark))[2]:
        return encoded(old)
    owners = OwnersPart() if old is None else owners_part(old, mark)
    if owners is None:
        return None

    taken = {each.partition(":")[0].strip("\"' ") for each in owners.properties}
    front = [each.text for key, each in properties.items() if key not in taken]
    front += map(encoded, owners.properties)
    pieces = [b"---\n", *front, b"---\n"] if front else []
    pieces.append(encoded(f"{owners.above}{_opening(mark)}\n\n"))
    pieces.append(_with_block_names(b"".join(texts[len(properties) :]), owners.block_names))
    pieces.append(encoded(f"\n{closing}{owners.below}"))
    text = b"".join(pieces)
    return text.replace(b"\n", b"\r\n") if old and "\r\n" in old else text


def _with_block_names(body: bytes, names: BlockNames) -> bytes:
    """Gives lines back their block names. One that is no longer written goes, name and all."""
    if not names:
        return body
    lines = body.decode().split("\n")
    signs = list(map(_sign, lines))
    places = ((sign, signs[:number].count(sign)) for number, sign in enumerate(signs))
    named = (line + names.get(place, "") for line, place in zip(lines, places, strict=True))
    return encoded("\n".join(named))


@lru_cache(maxsize=5000, typed=True)  # most properties recur
def _property(key: str, value: Value) -> Passage:
    text = property_text(key, value)
    return Passage(encoded(text), _property_sign(text))


def property_text(key: str, value: Value) -> str:
    return f"{key}:{_yaml(value)}\n"


def as_we_write_it(piece: str) -> str | None:
    """Lays a property out our way. Obsidian writes them all again, its own way, at any edit."""
    import yaml

    try:
        read = yaml.load(piece, yaml.BaseLoader)  # every value stays text, even "No" or "1:30"
    except (yaml.YAMLError, RecursionError):
        return None
    if not isinstance(read, dict) or len(read) != 1:
        return None
    [(key, value)] = read.items()
    if not all(isinstance(each, str) for each in (value if isinstance(value, list) else [value])):
        return None
    text = property_text(key, tuple(value) if isinstance(value, list) else value)
    has_comment = piece.count("#") > text.count("#")
    return None if has_comment else text


def _possible_signs(piece: str) -> Iterator[str]:
    """Yields the signs that a property may have been given, those that are quick to make first."""
    if not _KEY.match(piece):  # a heading of hers may be just like one in our text
        return
    yield _property_sign(piece)
    if "[[" not in piece:  # a link is the owner's, which those older signs cannot show
        yield _sign(_UNSIGNED_BEFORE.sub("", piece))
    if text := as_we_write_it(piece):
        yield _property_sign(text)


def _property_sign(text: str) -> str:
    return _sign(text.replace('"', ""))  # 2022 and "2022" are one value


def _opening(mark: str) -> str:
    return f"<!-- {mark} -->"


def _sign(text: str) -> str:
    """Gives a digest of four characters. An editor may add or trim the spaces at a line's end."""
    return b64encode(blake2b(encoded(text.rstrip()), digest_size=3).digest()).decode()


def _yaml(value: Value) -> str:
    """Gives what follows a property's colon."""
    if isinstance(value, tuple):
        return "".join([f"\n  - {_scalar(item)}" for item in value])
    return f" {_scalar(value)}"


def _scalar(value: str | int | bool | None) -> str:
    """Writes a value as JSON, whose strings, numbers and booleans are YAML's too."""
    if isinstance(value, str):
        value = _NOT_YAML.sub(" ", plain(value))
    return msgspec.json.encode(value).decode()
