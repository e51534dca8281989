"""Sums a real place's days up as twelve months of figures."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from companion.errors import CompanionError
from companion.sky.climate.days import Day, Days
from companion.sky.climate.reading import DRY
from companion.sky.place import Place
from companion.tables.climate.months import MONTH_DAYS, MONTHS, ClimateMonth

FEWEST_DAYS = 84  # three years of a month. With fewer, a figure counts as missing.
SNOWFALL = 0.5  # cm, for a day to count as snowy


def months_at(place: Place, days: Days) -> list[ClimateMonth]:
    by_month = defaultdict(list)
    for when, day in days.items():
        by_month[when.month].append(day)
    return [_month(place, by_month[number]) for number in range(1, MONTHS + 1)]


def _month(place: Place, days: Sequence[Day]) -> ClimateMonth:
    def known(figure: str) -> list[float]:
        values = [value for day in days if (value := getattr(day, figure)) is not None]
        return values if len(values) >= FEWEST_DAYS else []

    highs, lows, falls, snows = map(known, ("high", "low", "precipitation", "snow"))
    means = [
        ((day.high + day.low) / 2, (day.precipitation or 0) >= DRY)
        for day in days
        if day.high is not None and day.low is not None
    ]
    if len(means) < FEWEST_DAYS:
        raise CompanionError(
            "{place} has too few years on record to make a land; try a town nearby.",
            place=place.short_name,
        )
    mean = sum(each for each, _ in means) / len(means)
    gusts = known("gusts")
    snowy = [
        day.snow >= SNOWFALL and (day.precipitation is None or day.precipitation >= DRY)
        for day in days
        if day.snow is not None
    ]
    return ClimateMonth(
        high=sum(highs) / len(highs),
        low=sum(lows) / len(lows),
        wet=_mean([fall >= DRY for fall in falls]),
        spread=sqrt(sum((each - mean) ** 2 for each, _ in means) / len(means)),
        rain=_mean([fall * MONTH_DAYS for fall in falls]),
        snow=_mean(snowy) if snows else None,
        cloud=_mean(known("cloud")),
        humidity=_mean(known("humidity")),
        gusts=_mean(gusts),
        wet_warmer=_mean([each - mean for each, is_wet in means if is_wet]) or 0,
        hottest=max(highs),
        coldest=min(lows),
        most_rain=max(falls, default=None),
        most_snow=max(snows, default=None),
        most_gusts=max(gusts, default=None),
    )


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
