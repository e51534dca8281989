"""Names and words as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from companion.errors import CompanionError
from companion.messages import Message, Text, plural

LONGEST_NAME = 80

# Terminal controls, the overrides that reverse text, and bytes that were not text at all.
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def plain(text: Text) -> str:
    """Gives text that can only be read: nothing in it moves a cursor or starts a line."""
    words = str(text)
    return words if words.isprintable() else re.sub(_CONTROLS, " ", words)


def fold(text: str) -> str:
    """Gives the form in which two spellings of one name compare equal."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def valid_name(text: str) -> str:
    name = " ".join(plain(text).split())
    if not name:
        raise CompanionError(
            "The name is empty; give one of 1 to {most} characters.", most=LONGEST_NAME
        )
    if len(name) > LONGEST_NAME:
        raise CompanionError("A name can have {most} characters; shorten it.", most=LONGEST_NAME)
    return name


def listed(items: Iterable[Text]) -> Text:
    """Lists things as 'a, b and c'."""
    *most, last = list(items) or [Message("none")]
    return Message("{most} and {last}", most=tuple(most), last=last) if most else last


def one_of(items: Iterable[Text]) -> Text:
    """Lists choices as 'a, b or c'."""
    *most, last = list(items) or [Message("none")]
    return Message("{most} or {last}", most=tuple(most), last=last) if most else last


def looks_like_formula(cell: str) -> bool:
    """Spots text that a spreadsheet would run. In CSV it goes behind an apostrophe."""
    return cell.lstrip("'").startswith(("=", "+", "-", "@"))


def formula_proof(cell: str) -> str:
    """Gives text that a spreadsheet will not run."""
    return f"'{cell}" if looks_like_formula(cell) else cell


def some_of(names: Iterable[Text]) -> Text:
    """Lists the first few, as 'A, B, C and 997 more'."""
    every = tuple(names)
    if len(every) <= 4:
        return listed(every)
    return plural(
        "{names} and {count} more", "{names} and {count} more", len(every) - 3, names=every[:3]
    )


def sentences(first: Message, *rest: Message) -> Message:
    """Puts whole sentences one after another."""
    # Translators: two whole sentences. Japanese and Chinese leave the space out.
    return Message("{sentence} {next}", sentence=first, next=sentences(*rest)) if rest else first


def capitalised(text: Text) -> str:
    """Raises the first letter, and unlike `str.capitalize` leaves the rest as they are."""
    words = str(text)
    return words[:1].upper() + words[1:]


def dotted(*parts: Text) -> str:
    return " · ".join(map(str, filter(None, parts)))
