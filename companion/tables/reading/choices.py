"""What a GM has said about how her file is read, where the file itself does not say.

An installed sheet holds these choices in a line of its own, so that no copy is without them.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.remedy import Remedy

# It has no quotation mark, separator or accent, so a spreadsheet saves it as it found it.
_LABEL = "Keep this line. It says how this sheet is read."
_MARK = "weather-companion-choices:"
_LINE = re.compile(rf"(?<![^,;\t\n])[^,;\t\n]*{_MARK}([\w=-]*)[^,;\t\n]*", re.ASCII)

Keepable = Literal["effects", "text"]


class TableCorrection(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A change to what was understood. Results and tables go by their names."""

    season: str = ""  # the one that is meant, or else all of them
    table: str = ""  # the number or words of the title of those that are meant, or else all
    dice: str = ""  # such as 2d6
    rolls: tuple[tuple[str, str], ...] = ()  # a result, and totals that now give it
    hot: Literal["first", "last", "neither"] | None = None  # the end of the table that is hot
    weird: tuple[str, ...] = ()
    mundane: tuple[str, ...] = ()
    seasons: tuple[str, ...] = ()  # those for which the season's tables now serve
    usual: str = ""  # the bundled land that lends its temperatures
    give: tuple[str, ...] = ()  # columns of the GM's notes that players now see
    keep: tuple[Keepable, ...] = ()  # what they no longer see


class ReadingChoices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    picks: tuple[str, ...] = ()  # each is a candidate's number, or words of a title
    stepping: Literal["dice", "ladder"] | None = None  # or else the table's numbers decide
    one_throw: bool = False  # columns such as Wind and Rain are read across, from one throw
    as_seasons: bool = False  # each table that is picked is a season, whatever its title
    plain_ladder: bool = False  # by the rules under which releases up to 0.2.0 installed sheets
    fahrenheit: bool = False  # the GM's units were imperial when she added it
    corrections: tuple[TableCorrection, ...] = ()


NO_CHOICES = ReadingChoices()
PLAIN_LADDER = ReadingChoices(plain_ladder=True)


def with_choices(text: str, choices: ReadingChoices | None) -> str:
    """Ends a sheet with the line that holds its choices, if it has any."""
    if choices is None:
        return text
    code = urlsafe_b64encode(msgspec.json.encode(choices)).decode()
    return text.removesuffix("\n") + f"\n{_LABEL} {_MARK}{code}\n"


def without_choices(text: str) -> str:
    """Takes that line out. Where it was not the last, the others keep their numbers."""
    if not has_choices(text):
        return text
    return re.sub(r"\n[,;\t]*\n?\Z", "\n", _LINE.sub("", text))


def has_choices(text: str) -> bool:
    return _MARK in text


def choices_in(text: str, given: ReadingChoices) -> ReadingChoices:
    """Joins the choices that a sheet holds with those given now. Its corrections always stand."""
    for code in _LINE.findall(text):
        try:
            held = msgspec.json.decode(urlsafe_b64decode(code), type=ReadingChoices)
        except (ValueError, RecursionError):
            raise CompanionError(
                "the line that says how to read it is damaged; put it back as it was, or delete "
                "it and add the sheet with {replace}.",
                replace=Remedy.REPLACE_TABLES,
            ) from None
        is_open = replace(given, corrections=()) in (NO_CHOICES, PLAIN_LADDER)
        given = replace(
            held if is_open else given, corrections=held.corrections + given.corrections
        )
    return given
