"""For the OpenAPI document: the shapes of the replies that the views build as dicts.

The tests decode real replies into these, so that the document cannot drift from the views.
"""

from datetime import date, datetime

from msgspec import Struct, field

from companion.campaign.almanac import DayPage
from companion.campaign.scene import Lingering
from companion.campaign.shapes import Rolled, Seen
from companion.campaign.weather_lore import Guess, Skill
from companion.rules.rallyman_card import Card
from companion.sky.place import Place
from companion.sky.reading import Figures, Kind
from companion.store import record
from companion.store.campaigns import Clock


class Refusal(Struct):
    """One sentence with the cause and the remedy. Nothing was changed."""

    error: str


class SeenNow(Seen, frozen=True):
    lingering: list[Lingering]


class RolledNow(Rolled, frozen=True):
    lingering: list[Lingering]


class RolledToday(RolledNow, frozen=True):
    later: list[Rolled]


class SkyReason(Struct):
    kind: Kind
    text: str


class SkyDay(Struct):
    """The figures are metric, whatever the units setting."""

    date: date
    modifier: int
    weird: bool
    reasons: list[SkyReason]
    figures: Figures
    normal: Figures
    band: tuple[float, float] | None
    rank: float
    pool: int
    left_out: list[str]


class Outside(Struct):
    regions: list[str]
    place: Place | None
    modifier: int
    weird_day: bool
    source: str
    lack: record.Lack | None
    boost_spent: dict[str, str]
    sky: SkyDay | None


class Tomorrow(Struct):
    hotter_or_same: float
    weird: float


class ClockFace(Struct):
    campaign: str
    clock: Clock
    downtime: bool
    zone: str
    day: int
    date: str
    next_period: str
    next_at: datetime | None
    played_ahead_to: str | None


class PlayersBriefing(Struct):
    campaign: str
    today: DayPage
    regions: list[SeenNow]
    last_week: list[float]


class Briefing(Struct):
    campaign: str
    today: DayPage
    regions: list[RolledToday]
    last_week: list[float]
    outside: list[Outside]
    tomorrow: Tomorrow | None
    clock: ClockFace
    race_card: Card | None
    troubles: list[str]
    position: str


class Explained(Rolled, frozen=True):
    before: Rolled | None
    sky: SkyDay | None
    override: record.Override | None
    attempt: int
    steps: list[str]


class Chance(Struct):
    row: int
    weird: bool
    weather: str
    p: float


class ForecastDay(Struct):
    region: str
    day: int
    date: str
    modifier: int
    weird_day: bool
    source: str
    pinned: bool
    weird: float
    midday: list[Chance]


class LoreDay(Guess, frozen=True):
    region: str
    skill: Skill


class Pin(Struct):
    region: str
    day: int
    date: str
    period: str
    row: int
    weird: bool
    weather: str


class PrepDay(DayPage, frozen=True):
    checks: list[RolledNow]


class Prep(Struct):
    campaign: str
    days: list[PrepDay]
    later_pins: list[Pin]


class OverrideNote(Struct, kw_only=True):
    first: date = field(name="from")
    until: date
    modifier: int | None
    weird: bool | None
    note: str
    region: str | None


class OverrideSet(OverrideNote, kw_only=True):
    already_made: int


class Undone(Struct):
    undone: str
