"""What the real sky says to the game on one date, and how a campaign tunes the question."""

import re
from datetime import date
from enum import StrEnum

from msgspec import Struct, structs

from companion.errors import CompanionError
from companion.messages import Message
from companion.text import fold, one_of

HEAVIEST_WEIGHT = 100
_OTHER_NAMES = {
    "temp": "temperature",
    "warmth": "temperature",
    "rain": "precipitation",
    "dryness": "precipitation",
    "clouds": "cloud",
    "gusts": "wind",
}
# A name, perhaps with a weight whose decimal mark is a point or a comma.
_TERM = r"([a-z]+)(?: ?[=:]? ?([-+]?(?:\d+(?:[.,]\d+)?|\.\d+)))?(?:[ ,;+]+|$)"


class Drivers(Struct, frozen=True):
    """Weights. Warm, dry, arid, clear and calm push the modifier up; a minus turns one round."""

    temperature: float = 1.0
    precipitation: float = 1.0
    humidity: float = 0.0
    cloud: float = 0.0
    wind: float = 0.0

    def weights(self) -> dict[str, float]:
        return {name: weight for name, weight in structs.asdict(self).items() if weight}

    def __str__(self) -> str:
        return ", ".join(f"{name}={weight:g}" for name, weight in self.weights().items())


def parse_drivers(text: str) -> Drivers:
    """Reads 'temperature=1, humidity=0.5' or bare names. A driver that is not named weighs 0."""
    names = Drivers.__struct_fields__
    typed = fold(text).replace("\u2212", "-").replace(" and ", " ").strip(" ,;")
    if typed == "default":
        return Drivers()
    weights: dict[str, float] = {}
    while typed:
        term = re.match(_TERM, typed)
        name = _OTHER_NAMES.get(term[1], term[1]) if term else ""
        if not term or name not in names:
            raise CompanionError(
                "'{typed}' is not a driver; name {choices}, as in 'temperature=1, humidity=0.5'.",
                typed=typed[:40],
                choices=one_of(names),
            )
        if name in weights:
            raise CompanionError("The driver {name} is named twice; give it one weight.", name=name)
        weights[name] = round(float((term[2] or "1").replace(",", ".")), 3)
        if abs(weights[name]) > HEAVIEST_WEIGHT:
            raise CompanionError(
                "The weight of {name} is too large; keep it within ±{heaviest_weight}.",
                name=name,
                heaviest_weight=HEAVIEST_WEIGHT,
            )
        typed = typed[term.end() :]
    if not any(weights.values()):
        raise CompanionError(
            "No driver has any weight; give some to {choices}.", choices=one_of(names)
        )
    return Drivers(**(dict.fromkeys(names, 0.0) | weights))


class Rarity(StrEnum):
    """How often the real weather makes a weird day."""

    RARE = "rare"
    NORMAL = "normal"
    COMMON = "common"


class Tuning(Struct, frozen=True):
    drivers: Drivers = Drivers()
    rarity: Rarity = Rarity.NORMAL


class Figures(Struct, frozen=True, omit_defaults=True):
    """One day's weather, in °C, mm, cm, km/h and %. None is unknown."""

    high: float | None = None
    low: float | None = None
    precipitation: float | None = None
    snow: float | None = None
    gusts: float | None = None
    cloud: float | None = None
    humidity: float | None = None


class WeirdKind(StrEnum):
    HEATWAVE = "heatwave"
    COLD_SNAP = "cold_snap"
    DELUGE = "deluge"
    GALE = "gale"
    SNOW = "snow"
    HAIL = "hail"
    ICE_STORM = "ice_storm"
    DUST = "dust"
    ECLIPSE = "eclipse"

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS = {
    WeirdKind.HEATWAVE: Message("heatwave"),
    WeirdKind.COLD_SNAP: Message("cold snap"),
    WeirdKind.DELUGE: Message("deluge"),
    WeirdKind.GALE: Message("gale"),
    WeirdKind.SNOW: Message("snow"),
    WeirdKind.HAIL: Message("hail"),
    WeirdKind.ICE_STORM: Message("ice storm"),
    WeirdKind.DUST: Message("dust"),
    WeirdKind.ECLIPSE: Message("eclipse"),
}


class Reason(Struct, frozen=True, omit_defaults=True):
    """Why a day is weird."""

    kind: WeirdKind
    figure: str  # what `value` measures: a field of Figures, or dust, sun or moon
    value: float
    usual: float = 0.0
    rivals: int = 0  # the days of the pool that went at least as far
    pool: int = 0


class Reading(Struct, frozen=True):
    date: date
    modifier: int
    weird: bool
    reasons: tuple[Reason, ...] = ()
    figures: Figures = Figures()
    normal: Figures = Figures()
    band: tuple[float, float] | None = None  # where the high falls on 8 such days in 10
    rank: float = 0.5  # the share of the pool that was colder or wetter, by the drivers
    pool: int = 0  # how many days it was compared with
    record: int = 0  # +1 if no high in the pool was higher, -1 if none was lower
    drivers: Drivers = Drivers()
    ranks: tuple[tuple[str, float], ...] = ()  # the same as `rank`, for each driver alone
    left_out: tuple[str, ...] = ()  # fields of Figures, for lack of a value or of normals
    days_ahead: int = 0  # how long before this date its forecast was fetched


DRY = 1.0  # mm; a day with less counts as dry
RANK_STEPS = (0.1, 0.3, 0.7, 0.9)


def modifier_at(rank: float) -> int:
    """Gives a rank's modifier. Of ten days, one is -2, two -1, four 0, two +1 and one +2."""
    return sum(rank > step for step in RANK_STEPS) - 2
