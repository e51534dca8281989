"""Everything is stored in metric; this is where it becomes the reader's units."""

from enum import StrEnum


class Units(StrEnum):
    METRIC = "metric"
    IMPERIAL = "imperial"

    def degrees(self, celsius: float) -> int:
        return round(celsius if self is Units.METRIC else celsius * 1.8 + 32)

    def degrees_apart(self, celsius: float) -> int:
        return round(celsius if self is Units.METRIC else celsius * 1.8)

    def temperature(self, celsius: float) -> str:
        return f"{self.degrees(celsius)} °{'C' if self is Units.METRIC else 'F'}"

    def rain(self, mm: float) -> str:
        return f"{mm:.0f} mm" if self is Units.METRIC else f"{mm / 25.4:.2f} in"

    def snow(self, cm: float) -> str:
        return f"{cm:.0f} cm" if self is Units.METRIC else f"{cm / 2.54:.1f} in"

    def speed(self, kmh: float) -> str:
        return f"{kmh:.0f} km/h" if self is Units.METRIC else f"{kmh / 1.609344:.0f} mph"
