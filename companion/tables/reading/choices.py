"""What a GM has said about how her file is read, where the file itself does not say."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from companion.errors import CompanionError
from companion.files import read_text
from companion.home import choices_file
from companion.remedy import Remedy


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
    keep: tuple[Literal["effects", "text"], ...] = ()  # what they no longer see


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


def choices_beside(sheet: Path) -> ReadingChoices:
    """Reads the choices for an installed sheet. One that has none is a ladder."""
    path = choices_file(sheet)
    if not path.exists():
        return PLAIN_LADDER
    try:
        return msgspec.json.decode(read_text(path), type=ReadingChoices)
    except (msgspec.DecodeError, RecursionError):
        raise CompanionError(
            "{path} is damaged; add the sheet again with {replace}.",
            path=path,
            replace=Remedy.REPLACE_TABLES,
        ) from None


def choices_text(choices: ReadingChoices | None) -> str:
    """Writes choices as the file beside a sheet has them. With none, there is no such file."""
    return msgspec.json.format(msgspec.json.encode(choices).decode()) + "\n" if choices else ""
