"""What makes a real day weird. Eclipses have their own module."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.sky.climate.days import Day
from companion.sky.climate.normals import Pool, quantile
from companion.sky.climate.reading import DRY, Figures, Rarity, Reason, WeirdKind
from companion.sky.climate.series import Level

# The share of days given to extremes, which the kinds that a season can have divide among them.
SHARES = {Rarity.RARE: 0.012, Rarity.NORMAL: 0.04, Rarity.COMMON: 0.085}
MOST_FOR_ONE_KIND = 0.65

# However rare a day is, it must also be one that people would notice. The lower figure of a pair
# holds where even the extremes are mild, as on the equator or in a desert.
DEGREES_FROM_NORMAL = (2.0, 4.0)
DELUGE_MM = (10.0, 20.0)
GALE_KMH = 62.0
SNOW_CM = 1.0
SNOW_WARMEST_LOW = 4.0
SNOW_CM_PER_MM = 0.7  # as the service converts it

HAIL = 99  # 96 only marks a strong thunderstorm in most models
FREEZING_RAIN = frozenset({66, 67})
FREEZING_DRIZZLE = frozenset({56, 57})
FREEZING = 0.5
ICE_MM = 2.0

DUST_FLOOR = 150.0  # µg/m³
DUST_MEMORY = 60  # days
DUST_FEWEST_DAYS = 14

_TEMPERATURE_WAYS = (
    (WeirdKind.HEATWAVE, "high", 1),
    (WeirdKind.COLD_SNAP, "high", -1),
    (WeirdKind.COLD_SNAP, "low", -1),
)
_SIGMAS = 0.16, 0.5, 0.84  # the outer two lie two standard deviations apart


class Extreme(Struct, frozen=True):
    """One way for a day to be at the far end of its pool."""

    kind: WeirdKind
    figure: str
    series: str
    side: int
    floor: float


def _extremes(pool: Pool, levels: Mapping[str, Level]) -> Iterator[Extreme]:
    """Yields the ways to be extreme that a pool has the data for."""
    for kind, figure, side in _TEMPERATURE_WAYS:
        if values := pool.values.get(series := f"{figure} anomaly"):
            below, middle, above = (levels[figure].value(quantile(values, at)) for at in _SIGMAS)
            floor = middle + side * _within(DEGREES_FROM_NORMAL, above - below)
            yield Extreme(kind, figure, series, side, levels[figure].anomaly(floor))
    if rain := pool.values.get("precipitation"):
        floor = _within(DELUGE_MM, 4 * quantile(rain, 0.98))
        yield Extreme(WeirdKind.DELUGE, "precipitation", "precipitation", 1, floor)
    if "gusts anomaly" in pool.values:
        yield Extreme(
            WeirdKind.GALE, "gusts", "gusts anomaly", 1, levels["gusts"].anomaly(GALE_KMH)
        )
    if "snow" in pool.values:
        yield Extreme(WeirdKind.SNOW, "snow", "snow", 1, SNOW_CM)


def _within(bounds: tuple[float, float], value: float) -> float:
    return min(max(value, bounds[0]), bounds[1])


def _reached(pool: Pool, way: Extreme, value: float) -> int:
    """Counts the days of the pool that went at least this far."""
    values = pool.values[way.series]
    return len(values) - bisect_left(values, value) if way.side > 0 else bisect_right(values, value)


def _tail(pool: Pool, ways: Sequence[Extreme], rarity: Rarity) -> float:
    """Says how rare an extreme must be. A kind that seldom passes its floor leaves more over."""
    left, most = SHARES[rarity], SHARES[rarity] * MOST_FOR_ONE_KIND
    chances = sorted(_reached(pool, way, way.floor) / len(pool.values[way.series]) for way in ways)
    for done, chance in enumerate(chances):
        if chance >= (even := left / (len(chances) - done)):
            return min(even, most)
        left -= chance
    return most


def extreme_reasons(
    day: Day,
    normal: Figures,
    series: Mapping[str, float],
    pool: Pool,
    levels: Mapping[str, Level],
    rarity: Rarity,
) -> list[Reason]:
    reasons: dict[WeirdKind, Reason] = {}
    ways = list(_extremes(pool, levels))
    for way in ways:
        value = series.get(way.series)
        if value is None or (value - way.floor) * way.side < 0:
            continue
        if way.kind is WeirdKind.SNOW and day.low is None:
            continue
        rivals, size = _reached(pool, way, value), len(pool.values[way.series])
        if rivals <= _tail(pool, ways, rarity) * size:
            shown, usual = getattr(day, way.figure), getattr(normal, way.figure)
            reasons.setdefault(way.kind, Reason(way.kind, way.figure, shown, usual, rivals, size))
    if WeirdKind.SNOW in reasons and WeirdKind.DELUGE in reasons:
        rain = series["precipitation"] - series["snow"] / SNOW_CM_PER_MM
        if rain < DELUGE_MM[0]:
            del reasons[WeirdKind.DELUGE]
    return list(reasons.values())


def with_record(
    reasons: list[Reason], record: int, day: Day, normal: Figures, pool: Pool
) -> list[Reason]:
    """Adds a record high or cold that is well away from normal, whatever the climate's drift."""
    if not record or day.high is None or normal.high is None:
        return reasons
    kind = WeirdKind.HEATWAVE if record > 0 else WeirdKind.COLD_SNAP
    away = round((day.high - normal.high) * record, 1)
    if away < max(DEGREES_FROM_NORMAL) or any(reason.kind is kind for reason in reasons):
        return reasons
    highs = pool.values["high"]
    return [
        Reason(kind, "high", day.high, normal.high, highs.count(day.high), len(highs)),
        *reasons,
    ]


def without_warm_snow(day: Day) -> Day:
    """Drops the snow that the models sometimes report on a day too warm for any."""
    too_warm = day.low is not None and day.low > SNOW_WARMEST_LOW
    return replace(day, snow=0.0) if day.snow and too_warm else day


def coded_reasons(day: Day) -> Iterator[Reason]:
    """Yields hail and ice. Their codes raise false alarms, so the day's figures must agree."""
    if day.precipitation is None or day.high is None or day.low is None:
        return
    if HAIL in day.codes and day.precipitation >= DRY and day.high > FREEZING:
        yield Reason(WeirdKind.HAIL, "precipitation", day.precipitation)
    rain_froze = FREEZING_RAIN.intersection(day.codes) and day.low <= FREEZING
    drizzle_froze = FREEZING_DRIZZLE.intersection(day.codes) and day.high <= FREEZING
    if (rain_froze or drizzle_froze) and day.precipitation >= ICE_MM:
        yield Reason(WeirdKind.ICE_STORM, "precipitation", day.precipitation)


def dust_reasons(peak: float, lately: Sequence[float]) -> Iterator[Reason]:
    """Yields dust, judged by the place's own recent days so that a desert is not weird daily."""
    if len(lately) >= DUST_FEWEST_DAYS:
        usual, dusty = (quantile(sorted(lately), share) for share in (0.5, 0.9))
        if peak >= max(DUST_FLOOR, 3 * usual, 2 * dusty):
            yield Reason(WeirdKind.DUST, "dust", peak, usual)
