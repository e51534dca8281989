"""Everything is stored in metric; this is where it becomes the reader's units."""

from enum import StrEnum

from companion.figures import number
from companion.messages import _, _n

FOOT, MILE = 0.3048, 1609.344  # metres


def fahrenheit_of(celsius: float) -> int:
    return round(celsius * 1.8 + 32)


class Units(StrEnum):
    METRIC = "metric"
    IMPERIAL = "imperial"
    BOTH = "both"  # a bare figure, as on a chart, is then metric

    def degrees(self, celsius: float) -> int:
        return fahrenheit_of(celsius) if self is Units.IMPERIAL else round(celsius)

    def degrees_apart(self, celsius: float) -> int:
        return round(celsius * 1.8 if self is Units.IMPERIAL else celsius)

    def temperature(self, celsius: float, fahrenheit: int | None = None) -> str:
        """Words a temperature. Give the °F of one that is already rounded, or 71 may become 72."""
        if fahrenheit is None:
            fahrenheit = fahrenheit_of(celsius)
        return self.choose(
            _("{degrees} °C", degrees=round(celsius)), _("{degrees} °F", degrees=fahrenheit)
        )

    def rain(self, mm: float) -> str:
        return self.choose(
            _("{mm} mm", mm=number(mm, ".0f")), _("{mm} in", mm=number(mm / 25.4, ".2f"))
        )

    def snow(self, cm: float) -> str:
        return self.choose(
            _("{cm} cm", cm=number(cm, ".0f")), _("{cm} in", cm=number(cm / 2.54, ".1f"))
        )

    def speed(self, kmh: float) -> str:
        return self.choose(
            _("{kmh} km/h", kmh=f"{kmh:.0f}"), _("{kmh} mph", kmh=f"{kmh * 1000 / MILE:.0f}")
        )

    def distance(self, metres: float) -> str:
        metric = (
            _("{figure} m", figure=_tidy(metres))
            if metres < 1000
            else _("{figure} km", figure=_tidy(metres / 1000))
        )
        imperial = _("{figure} ft", figure=_tidy(metres / FOOT))
        if metres >= MILE / 2:
            miles = _tidy(metres / MILE)
            whole = 1 if miles == "1" else max(round(metres / MILE), 2)  # a fraction is a plural
            # Translators: a figure with a fraction takes the form of the nearest whole from 2 up.
            imperial = _n("{figure} mile", "{figure} miles", whole, figure=miles)
        return self.choose(metric, imperial)

    def choose(self, metric: str, imperial: str) -> str:
        if self is Units.BOTH:
            return f"{metric} / {imperial}"
        return metric if self is Units.METRIC else imperial


def _tidy(figure: float) -> str:
    """Rounds to two figures, unless the figure was written in this unit."""
    as_written = abs(figure - round(figure, 0 if figure >= 10 else 2)) < 0.0001
    return number(round(figure, 2) if as_written else float(f"{figure:.2g}"), ",g")
