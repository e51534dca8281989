"""One weather on a table: its name, its figures and its words."""

from msgspec import Struct

from companion.tables.condition import SkyCondition

LONGEST_AFTERMATH = 60  # days


class Aftermath(Struct, frozen=True, omit_defaults=True):
    """What weather leaves behind, such as a flood, counted from the last day it held."""

    name: str
    days: int
    effect: str = ""
    ended_by: tuple[str, ...] = ()  # later weather that ends it early, such as rain or thaw


class Lines(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What there is to read aloud, by when it suits."""

    dawn: tuple[str, ...] = ()
    midday: tuple[str, ...] = ()
    dusk: tuple[str, ...] = ()
    text: tuple[str, ...] = ()  # at any hour
    daylight: tuple[str, ...] = ()  # at any hour but dusk
    early: tuple[str, ...] = ()  # in the first third of the season
    late: tuple[str, ...] = ()  # in the last third


class Grades(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The figures that a game's rules go by."""

    force: int | None = None  # of the wind, on the Beaufort scale
    direction: str = ""  # that the wind comes from
    strength: str = ""  # of what falls
    distance: float | None = None  # that one can see, in metres
    sea: int | None = None  # on the Douglas scale


class Note(Struct, frozen=True, omit_defaults=True):
    """A line about a weather that only the GM sees."""

    text: str
    column: str = ""  # the heading that it came under, by which she can give it to players

    def __str__(self) -> str:
        return f"{self.column}: {self.text}" if self.column else self.text


class Entry(Lines, frozen=True, omit_defaults=True):
    """One weather. Only the name is needed."""

    name: str
    temperature: tuple[float, float] | None = None  # °C at dawn and at midday; whole in °C or °F
    wind: str = ""
    precipitation: str = ""  # "none" when dry, empty when the table does not say
    visibility: str = ""
    grades: Grades = Grades()
    warming: tuple[str, ...] = ()  # read when it follows the row below
    cooling: tuple[str, ...] = ()  # when it follows the row above
    arrives: tuple[str, ...] = ()  # when it follows any other weather
    long: tuple[str, ...] = ()  # once it has lasted a day and a night
    ending: tuple[str, ...] = ()  # at the check after its last
    effects: tuple[str, ...] = ()
    phase: tuple[str, ...] = ()  # what it may do on its turn in a combat round
    rumour: str = ""
    spell: str = ""
    after: Aftermath | None = None
    notes: tuple[Note, ...] = ()
    condition: SkyCondition | None = None  # as its author set it, or else it comes from the figures


SHARED_LINES = Lines.__struct_fields__
ALL_LINES = (*SHARED_LINES, "warming", "cooling", "arrives", "long", "ending")


def lines_by_kind(lines: Lines) -> dict[str, tuple[str, ...]]:
    kinds = ALL_LINES if isinstance(lines, Entry) else SHARED_LINES
    return {kind: getattr(lines, kind) for kind in kinds}
