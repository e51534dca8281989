"""What makes a real day weird. Eclipses have their own module."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.sky.days import Day
from companion.sky.normals import Pool, quantile
from companion.sky.reading import DRY, Figures, Kind, Rarity, Reason

# The share of days given to extremes, which the kinds that a season can have divide among them.
SHARES = {Rarity.RARE: 0.016, Rarity.NORMAL: 0.044, Rarity.COMMON: 0.1}

# However rare a day is, it must also be one that people would notice. The lower figure of a pair
# holds where even the extremes are mild, as on the equator or in a desert.
DEGREES_FROM_NORMAL = (2.0, 4.0)
DELUGE_MM = (10.0, 20.0)
GALE_KMH = 62.0
SNOW_CM = 1.0
SNOW_WARMEST_LOW = 4.0

HAIL = 99  # 96 only marks a strong thunderstorm in most models
FREEZING_RAIN = frozenset({66, 67})
FREEZING_DRIZZLE = frozenset({56, 57})
FREEZING = 0.5
ICE_MM = 2.0

DUST_FLOOR = 150.0  # µg/m³
DUST_MEMORY = 60  # days
DUST_FEWEST_DAYS = 14


class Extreme(NamedTuple):
    """One way for a day to be at the far end of its pool."""

    kind: Kind
    figure: str
    series: str
    side: int
    floor: float


def extremes(pool: Pool, gust_level: float) -> list[Extreme]:
    """The ways that a pool has the data for."""
    ways = [
        Extreme(Kind.GALE, "gusts", "gusts anomaly", 1, math.log(GALE_KMH) - gust_level),
        Extreme(Kind.SNOW, "snow", "snow", 1, SNOW_CM),
    ]
    if rain := pool.values.get("precipitation"):
        floor = _within(DELUGE_MM, 4 * quantile(rain, 0.98))
        ways.insert(0, Extreme(Kind.DELUGE, "precipitation", "precipitation", 1, floor))
    for kind, figure, side in (
        (Kind.COLD_SNAP, "high", -1),
        (Kind.COLD_SNAP, "low", -1),
        (Kind.HEATWAVE, "high", 1),
    ):
        if values := pool.values.get(series := f"{figure} anomaly"):
            far = _within(DEGREES_FROM_NORMAL, quantile(values, 0.84) - quantile(values, 0.16))
            ways.insert(0, Extreme(kind, figure, series, side, quantile(values, 0.5) + side * far))
    return [way for way in ways if way.series in pool.values]


def _within(bounds: tuple[float, float], value: float) -> float:
    return min(max(value, bounds[0]), bounds[1])


def _reached(pool: Pool, way: Extreme, value: float) -> int:
    """How many days of the pool went at least this far."""
    values = pool.values[way.series]
    return len(values) - bisect_left(values, value) if way.side > 0 else bisect_right(values, value)


def _tail(pool: Pool, ways: Sequence[Extreme], rarity: Rarity) -> float:
    """How rare an extreme must be. A kind that seldom passes its floor leaves more to the rest."""
    left = SHARES[rarity]
    chances = sorted(_reached(pool, way, way.floor) / len(pool.values[way.series]) for way in ways)
    for done, chance in enumerate(chances):
        if chance >= (even := left / (len(chances) - done)):
            return min(even, SHARES[rarity] / 2)
        left -= chance
    return SHARES[rarity] / 2


def extreme_reasons(
    day: Day,
    normal: Figures,
    series: Mapping[str, float],
    pool: Pool,
    ways: Sequence[Extreme],
    rarity: Rarity,
) -> list[Reason]:
    reasons: dict[Kind, Reason] = {}
    for way in ways:
        value = series.get(way.series)
        if value is None or (value - way.floor) * way.side < 0:
            continue
        if way.kind is Kind.SNOW and (day.low is None or day.low > SNOW_WARMEST_LOW):
            continue
        rivals, size = _reached(pool, way, value), len(pool.values[way.series])
        if rivals <= _tail(pool, ways, rarity) * size:
            shown, usual = getattr(day, way.figure), getattr(normal, way.figure)
            reasons.setdefault(way.kind, Reason(way.kind, way.figure, shown, usual, rivals, size))
    return list(reasons.values())


def coded_reasons(day: Day) -> Iterator[Reason]:
    """Weather codes raise false alarms, so each counts only on a day whose figures allow it."""
    if day.precipitation is None or day.high is None or day.low is None:
        return
    if HAIL in day.codes and day.precipitation >= DRY and day.high > FREEZING:
        yield Reason(Kind.HAIL, "precipitation", day.precipitation)
    rain_froze = FREEZING_RAIN.intersection(day.codes) and day.low <= FREEZING
    drizzle_froze = FREEZING_DRIZZLE.intersection(day.codes) and day.high <= FREEZING
    if (rain_froze or drizzle_froze) and day.precipitation >= ICE_MM:
        yield Reason(Kind.ICE_STORM, "precipitation", day.precipitation)


def dust_reasons(peak: float, lately: Sequence[float]) -> Iterator[Reason]:
    """Dust counts against the place's own recent days, so that a desert city is not weird daily."""
    if len(lately) >= DUST_FEWEST_DAYS:
        usual, dusty = (quantile(sorted(lately), share) for share in (0.5, 0.9))
        if peak >= max(DUST_FLOOR, 3 * usual, 2 * dusty):
            yield Reason(Kind.DUST, "dust", peak, usual)
