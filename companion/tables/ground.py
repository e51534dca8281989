"""What the weather has left on the ground: the figures that are kept, and what is said of them."""

from bisect import bisect
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from companion.tables.terrain import Terrain


class Ground(Struct, frozen=True, array_like=True, gc=False):
    """The state after one check. The next check's follows from it and from that check's weather.

    With no figures given, it is ground of which there is nothing to say.
    """

    snow: int = 0  # mm deep
    soil: int = 200  # tenths of a mm of water in the topsoil
    river: int = 300  # tenths of a mm of water on its way to the sea
    frost: int = 0  # tenths of a degree-day that the surface has frozen by
    ice: int = 0  # mm thick, on still water
    flood: int = 0  # thirds of a day that are left of a flood which a table has declared


# The most that each figure can be. An endless winter stops here, and so it can also end.
MOST = Ground(snow=2500, soil=600, river=4000, frost=60, ice=1000, flood=250)


def packed(ground: Ground) -> int:
    """Gives the figures as one number. Those that are mostly 0 go on top, which keeps it short."""
    usual = ground.soil | ground.river << 10 | ground.frost << 22
    return usual | ground.ice << 28 | ground.snow << 38 | ground.flood << 50


def unpacked(number: int) -> Ground:
    soil, river, frost = number & 1023, number >> 10 & 4095, number >> 22 & 63
    ice, snow, flood = number >> 28 & 1023, number >> 38 & 4095, number >> 50 & 255
    return Ground(snow, soil, river, frost, ice, flood)


class Going(StrEnum):
    DUST = "dust"
    FIRM = "firm"
    SOFT = "soft"
    MUD = "mud"
    FROZEN = "frozen"


class Rivers(StrEnum):
    LOW = "low"
    USUAL = "usual"
    HIGH = "high"
    FLOOD = "in flood"


class Ice(StrEnum):
    NONE = "none"
    THIN = "thin"
    PERSON = "bears a person"
    CART = "bears a cart"


class Underfoot(Struct, frozen=True, cache_hash=True):
    """The ground as a traveller finds it. What a land does not have, such as rivers, is None."""

    snow_cm: int = 0
    going: Going | None = None
    rivers: Rivers | None = None
    ice: Ice | None = None


COVERED_CM = 5  # of snow, which hides the soil
BEARS_A_PERSON = 100  # mm of ice
EBB = 3  # thirds of a day for which rivers stay high after a declared flood
_FROZEN_AT = 10
_ICE_MARKS = (10, BEARS_A_PERSON, 250)
_FLOOD_MARKS = (1, EBB + 1)

# Where dust turns firm, soft and to mud, and where low rivers turn usual, high and to flood.
# A wet land has the rivers for its rain, and a desert's run after one storm.
_MARKS = dict.fromkeys(Terrain, ((30, 330, 480), (110, 750, 1100))) | {
    Terrain.FOREST: ((0, 360, 520), (110, 750, 1100)),
    Terrain.MOUNTAINS: ((10, 400, 560), (110, 750, 1100)),
    Terrain.MARSH: ((0, 60, 420), (110, 750, 1100)),
    Terrain.JUNGLE: ((10, 360, 540), (110, 900, 1300)),
    Terrain.DESERT: ((80, 330, 480), (0, 450, 600)),
    Terrain.POLAR: ((0, 330, 480), (110, 750, 1100)),
}


def underfoot(ground: Ground, terrain: Terrain) -> Underfoot:
    """Says what the figures mean in one kind of country.

    The sea has no ground. A desert has no ice, and has rivers only while its dry beds run.
    """
    soil_marks, river_marks = _MARKS[terrain]
    return _graded(
        terrain,
        (ground.snow + 5) // 10,
        ground.frost >= _FROZEN_AT,
        bisect(soil_marks, ground.soil),
        bisect(river_marks, ground.river),
        ground.flood and bisect(_FLOOD_MARKS, ground.flood),
        ground.ice and bisect(_ICE_MARKS, ground.ice),
    )


@lru_cache(maxsize=10_000)
def _graded(
    terrain: Terrain, snow_cm: int, is_frozen: bool, soil: int, river: int, flood: int, ice: int
) -> Underfoot:
    if terrain is Terrain.SEA:
        return Underfoot()
    going = list(Going)[soil]
    if is_frozen:
        going = Going.FROZEN
    elif snow_cm >= COVERED_CM:
        going = Going.SOFT
    elif snow_cm and going is Going.DUST:
        going = Going.FIRM
    rivers = list(Rivers)[max(river, flood + 1) if flood else river]
    if terrain is Terrain.DESERT:
        return Underfoot(snow_cm, going, None if rivers is Rivers.USUAL else rivers)
    return Underfoot(snow_cm, going, rivers, list(Ice)[ice])
