"""A real place on Earth."""

from datetime import date, datetime
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from companion.errors import CompanionError
from companion.text import fold, valid_name


class Place(Struct, frozen=True):
    name: str  # in full, such as "Vancouver, British Columbia, Canada"
    latitude: float
    longitude: float
    timezone: str

    @property
    def key(self) -> str:
        """Places with one key share their normals and forecasts."""
        return f"{self.latitude:.2f},{self.longitude:.2f},{self.timezone}"

    @property
    def short_name(self) -> str:
        return self.name.partition(",")[0]

    def date_at(self, instant: datetime) -> date:
        return instant.astimezone(ZoneInfo(self.timezone)).date()


def place_at(latitude: float, longitude: float, timezone: str, name: str = "") -> Place:
    """Makes a place. Two decimals are close enough for weather, and too coarse to find a house."""
    if not -90 <= latitude <= 90:
        raise CompanionError(
            "Latitude {latitude} is not on Earth; give one from -90 to 90.",
            latitude=f"{latitude:g}",
        )
    if not -180 <= longitude <= 180:
        raise CompanionError(
            "Longitude {longitude} is not on Earth; give one from -180 to 180.",
            longitude=f"{longitude:g}",
        )
    north_south = f"{abs(latitude):.2f}°{'S' if latitude < 0 else 'N'}"
    east_west = f"{abs(longitude):.2f}°{'W' if longitude < 0 else 'E'}"
    name = name or f"{north_south} {east_west}"
    full_name = ", ".join(valid_name(part) for part in name.split(",") if part.strip())
    return Place(full_name, round(latitude, 2), round(longitude, 2), zone_named(timezone))


def zone_named(text: str) -> str:
    wanted = fold(text).replace(" ", "_")
    for zone in available_timezones():
        if zone.casefold() == wanted:
            return zone
    raise CompanionError(
        "'{text}' is not a time zone; give a name such as America/Vancouver.", text=text
    )
