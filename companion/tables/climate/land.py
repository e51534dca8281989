"""Turns twelve months into the document of a table file, with a ladder for each month."""

from collections.abc import Sequence
from itertools import accumulate, product
from typing import Any

from companion.rules import ROWS
from companion.tables.climate.extremes import twins
from companion.tables.climate.months import MONTH_DAYS, MONTHS, ClimateMonth, FullMonth, filled
from companion.tables.climate.rows import rows_of
from companion.tables.climate.season_names import SEASONS, WINTERLESS
from companion.tables.climate.weathers import Keys, weathers
from companion.tables.reading.measures import day_and_month
from companion.tables.terrain import Terrain

_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_COVERS = {0: "winter", 3: "spring", 6: "summer", 9: "autumn"}
_NO_WINTER = 21  # °C, as the mean of the coldest month
_RAINY = 0.3  # of the days of the wettest month, in a land that has a wet season


def seasons_of(months: Sequence[ClimateMonth], south: bool = False) -> dict[str, Keys]:
    """Gives each season's keys, by its name. `months` are in order from January."""
    full, seasons = _from_midwinter(months, south), {}
    firsts = accumulate(_DAYS[:-1], initial=1)
    for index, (first, (name, covers)) in enumerate(zip(firsts, _names(full), strict=True)):
        before, month, after = full[index - 1], full[index], full[(index + 1) % MONTHS]
        # Each end of a month drifts halfway to its neighbour, and this is the mean of that.
        rows = rows_of(month, drift=(before.mean + after.mean - 2 * month.mean) / 8)
        keys: dict[str, Any] = {"begins": day_and_month(first)}
        if covers:
            keys["covers"] = covers
        for row, weather, twin in zip(ROWS, weathers(month, rows), twins(month, rows), strict=True):
            keys[str(row)] = weather | {"natural": twin}
        seasons[name] = keys
    return seasons


def season_names(months: Sequence[ClimateMonth], south: bool) -> tuple[str, ...]:
    return tuple(name for name, _ in _names(_from_midwinter(months, south)))


def terrain_of(months: Sequence[ClimateMonth]) -> Terrain:
    """Tells the kind of country from its warmth and its rain, much as Köppen's classes do."""
    full = list(map(filled, months))
    means = [month.mean for month in full]
    rain = sum(month.wet * month.fall * MONTH_DAYS for month in full)
    enough = 20 * sum(means) / MONTHS + 140  # mm in a year, below which the land is dry
    if max(means) < 10:
        return Terrain.POLAR
    if rain < enough:
        return Terrain.DESERT if rain < enough / 2 else Terrain.PLAINS
    if min(means) >= 18:
        return Terrain.JUNGLE if rain >= 1500 else Terrain.PLAINS
    is_boreal = sum(mean >= 10 for mean in means) < 4
    return Terrain.FOREST if is_boreal or rain >= 1500 else Terrain.HILLS


def _from_midwinter(months: Sequence[ClimateMonth], south: bool) -> list[FullMonth]:
    """Orders the months from midwinter, since tables are dated for the north."""
    first = MONTHS // 2 if south else 0
    return [filled(month) for month in (*months[first:], *months[:first])]


def _names(months: Sequence[FullMonth]) -> list[tuple[str, list[str]]]:
    """Names each month, and lists the seasons of a calendar that have it as their middle."""
    wet = [month.wet for month in months]
    rains = _rainy_season(wet)
    dry = [(rains[-1] + step) % MONTHS for step in range(1, MONTHS - len(rains) + 1)]
    names = list(SEASONS)
    covers = [[_COVERS[index]] if index in _COVERS else [] for index in range(MONTHS)]
    has_no_winter = min(month.mean for month in months) >= _NO_WINTER
    has_rains = max(wet) >= _RAINY
    for kind, run in (("wet", rains), ("dry", dry)):
        covers[run[len(run) // 2]].append(kind)
        if has_no_winter and has_rains:
            for number, index in enumerate(run, 1):
                names[index] = WINTERLESS[kind, number]
    return list(zip(names, covers, strict=True))


def _rainy_season(wet: Sequence[float]) -> list[int]:
    """Finds the run of months that is furthest above the year's mean."""
    mean = sum(wet) / MONTHS
    runs = (
        [(first + step) % MONTHS for step in range(length)]
        for first, length in product(range(MONTHS), range(2, MONTHS - 1))
    )
    return max(runs, key=lambda run: sum(wet[index] - mean for index in run))
