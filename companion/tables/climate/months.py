"""One month of a climate, and how the figures that it lacks are inferred."""

from collections.abc import Sequence
from math import erf, sqrt
from typing import NamedTuple

from companion.errors import CompanionError

MONTHS = 12
MONTH_DAYS = 365.25 / MONTHS
SNOWS_BELOW = 1  # °C, as a day's mean
_RECORD = 3.2  # spreads from the mean: about the one day in thirty years of a month


class ClimateMonth(NamedTuple):
    """A month's figures, in °C, mm, cm, km/h and %. None is unknown."""

    high: float
    low: float
    wet: float | None = None  # the share of days with 1 mm
    spread: float | None = None  # the standard deviation of a day's mean temperature
    rain: float | None = None  # in the whole month, with melted snow
    snow: float | None = None  # the share of days that are wet with snow
    cloud: float | None = None
    humidity: float | None = None
    gusts: float | None = None  # the strongest of a usual day
    wet_warmer: float = 0  # how much warmer a wet day is than the mean
    # The most that any one day has had
    hottest: float | None = None
    coldest: float | None = None
    most_rain: float | None = None
    most_snow: float | None = None
    most_gusts: float | None = None


class FullMonth(NamedTuple):
    """A month with its gaps filled. Only the wind cannot be told from the other figures."""

    high: float
    low: float
    wet: float
    spread: float
    fall: float  # on a wet day
    snow: float
    cloud: float
    humidity: float
    gusts: float | None
    wet_warmer: float
    hottest: float
    coldest: float
    most_rain: float
    most_snow: float
    most_gusts: float | None

    @property
    def mean(self) -> float:
        return (self.high + self.low) / 2


def check_months(months: Sequence[ClimateMonth]) -> None:
    for number, month in enumerate(months, 1):
        if month.low > month.high:
            raise CompanionError(
                "the low of month {number} is above its high; correct one of them.", number=number
            )


def filled(month: ClimateMonth) -> FullMonth:
    """Infers what a month lacks, by rules of thumb that hold in most of the world."""
    mean, swing = (month.high + month.low) / 2, month.high - month.low
    # Days differ most in the cold, and hardly at all in the tropics.
    spread = _or(month.spread, _within(4.5 - mean / 9, 1, 6))
    usual_fall = _within(5 + mean / 4, 2, 12)  # warm air holds more water
    if month.wet is not None:
        wet = month.wet
    elif month.rain is not None:
        wet = min(month.rain / usual_fall / MONTH_DAYS, 0.8)
    else:  # dry air lets the nights cool, and great heat needs a clear sky
        wet = _within(0.6 - swing / 30, 0.02, 0.45) * _within((42 - month.high) / 10, 0, 1)
    fall = month.rain / (wet * MONTH_DAYS) if month.rain and wet else usual_fall
    cold_enough = (1 + erf((SNOWS_BELOW - mean) / max(spread, 0.1) / sqrt(2))) / 2
    snow = _or(month.snow, wet * cold_enough)
    most_rain = _or(month.most_rain, fall * (3 + 8 * wet) if wet else 0)
    return FullMonth(
        high=month.high,
        low=month.low,
        wet=wet,
        spread=spread,
        fall=fall,
        snow=snow,
        cloud=_or(month.cloud, min(15 + 130 * wet, 85)),
        humidity=_or(month.humidity, _within(85 - 2.5 * swing + 30 * wet, 15, 85)),
        gusts=month.gusts,
        wet_warmer=month.wet_warmer,
        hottest=_or(month.hottest, month.high + _RECORD * spread),
        coldest=_or(month.coldest, month.low - _RECORD * spread),
        most_rain=most_rain,
        # A millimetre of water makes about a centimetre of snow.
        most_snow=_or(month.most_snow, most_rain * sqrt(cold_enough) if snow > 0.002 else 0),
        most_gusts=_or(month.most_gusts, 2.4 * month.gusts) if month.gusts else None,
    )


def _or(known: float | None, inferred: float) -> float:
    return inferred if known is None else known


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
