"""The quantities that days are ranked on, worked out one way for the past and for today."""

import math
from collections.abc import Mapping

from msgspec import Struct

from companion.sky.climate.reading import DRY, Figures

# The figures that are ranked as anomalies: against the middle and the spread of their own date.
LEVELLED = ("high", "low", "gusts")

# Each driver's series, and whether more of it pushes the modifier up or down.
DRIVEN_BY = {
    "temperature": ("warmth", 1),
    "precipitation": ("precipitation", -1),
    "dry spell": ("dry spell", 1),
    "humidity": ("humidity", -1),
    "cloud": ("cloud", -1),
    "wind": ("gusts anomaly", -1),
}


def on_scale(name: str, value: float) -> float:
    """Puts a figure on an even scale. Gusts differ by a factor, and temperatures by degrees."""
    return math.log(max(value, 1)) if name == "gusts" else value


class Level(Struct, frozen=True):
    """Where one figure stands on one date."""

    name: str
    middle: float
    spread: float

    def anomaly(self, value: float) -> float:
        return (on_scale(self.name, value) - self.middle) / self.spread

    def value(self, anomaly: float) -> float:
        scaled = self.middle + anomaly * self.spread
        return math.exp(scaled) if self.name == "gusts" else scaled


def series_of(day: Figures, spell: int, levels: Mapping[str, Level]) -> dict[str, float]:
    """Gives every series that the day has the figures for."""
    series = {
        name: value
        for name in Figures.__struct_fields__
        if (value := getattr(day, name)) is not None
    }
    for name, level in levels.items():
        if name in series:
            series[f"{name} anomaly"] = level.anomaly(series[name])
    if "high anomaly" in series and "low anomaly" in series:
        series["warmth"] = series["high anomaly"] + series["low anomaly"]
    if (wet := day.precipitation) is not None:
        series["precipitation"] = wet if wet >= DRY else 0.0
        series["dry spell"] = spell or -wet
    return series
