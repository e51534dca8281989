"""The quantities that days are ranked on, worked out one way for the past and for today."""

import math
from collections.abc import Mapping

from companion.sky.reading import DRY, Figures

# Series whose level follows a curve. Gusts change by a factor, so theirs is of the logarithm.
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
    return math.log(max(value, 1)) if name == "gusts" else value


def series_of(day: Figures, spell: int, levels: Mapping[str, float]) -> dict[str, float]:
    """Every series that the day has the figures for."""
    series = {
        name: value
        for name in Figures.__struct_fields__
        if (value := getattr(day, name)) is not None
    }
    for name in LEVELLED:
        if name in series and name in levels:
            series[f"{name} anomaly"] = on_scale(name, series[name]) - levels[name]
    if "high anomaly" in series and "low anomaly" in series:
        series["warmth"] = (series["high anomaly"] + series["low anomaly"]) / 2
    if (wet := day.precipitation) is not None:
        series["precipitation"] = wet if wet >= DRY else 0.0
        series["dry spell"] = spell or -wet
    return series
