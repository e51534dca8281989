"""What a GM has said about how her file is read, where the file itself does not say."""

from typing import Literal

from msgspec import Struct


class Correction(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A change to what was understood. Results and tables go by their names."""

    season: str = ""  # the one that is meant, or else all of them
    table: str = ""  # words of the title of those that are meant, or else all of them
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
    fahrenheit: bool = False  # the GM's units were imperial when she added it
    corrections: tuple[Correction, ...] = ()
