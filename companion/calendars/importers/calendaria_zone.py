"""The active climate zone of a Calendaria calendar, as twelve months of figures."""

import re
from statistics import fmean
from typing import Any

from msgspec import field

from companion.calendars.file import converted
from companion.calendars.importers.calendaria_fields import normalised
from companion.calendars.importers.draft import CalendarDraft, ClimateZone, ZoneMonth, tidy
from companion.calendars.importers.fields import CamelFields, Few, Name, Real
from companion.calendars.model import Calendar
from companion.calendars.season_tables import FOUR_SEASONS, tables_for
from companion.errors import CompanionError
from companion.messages import Message
from companion.tables.precipitation import kinds_falling
from companion.text import fold

_MIDDLE_MONTHS = {"spring": 3, "summer": 6, "autumn": 9, "winter": 0}
_USUAL = 10.0, 22.0  # °C; Calendaria's, for a season that has no figures
_COLDEST, _HOTTEST = -90, 70


class _Degrees(CamelFields):
    """A bound is a figure in °C, or a change to the season's own, written as 5+ or 5-."""

    min: Real | str | None = None
    max: Real | str | None = None

    @property
    def is_given(self) -> bool:
        return self.min is not None or self.max is not None


class _Preset(CamelFields):
    id: str = ""
    chance: Real | str = 0
    enabled: bool = True


class _SeasonClimate(CamelFields):
    temperatures: _Degrees = field(default_factory=_Degrees)
    presets: Few[_Preset] = []


class _ZoneFields(CamelFields):
    id: Name = ""
    temperatures: dict[str, _Degrees] = field(default_factory=dict)
    season_overrides: dict[str, _SeasonClimate] = field(default_factory=dict)


class _ZoneSettings(CamelFields):
    active_zone: Name = ""
    zones: Few[_ZoneFields] = []


class _ZoneSeason(CamelFields):
    climate: _SeasonClimate = field(default_factory=_SeasonClimate)


class _ZoneSeasons(CamelFields):
    values: Few[_ZoneSeason] = []


class _ZoneSource(CamelFields):
    weather: _ZoneSettings = field(default_factory=_ZoneSettings)
    seasons: _ZoneSeasons = field(default_factory=_ZoneSeasons)


def add_zone(draft: CalendarDraft, data: Any) -> None:
    """Gives the draft its zone, and notes the others. A faulty zone does not stop the import."""
    try:
        source = converted(data, _ZoneSource)
    except CompanionError:
        draft.notes.append(Message("Dropped its climate zones, which cannot be read."))
        return
    zones = source.weather.zones
    active = next((zone for zone in zones if zone.id == source.weather.active_zone), None)
    active = active or next(iter(zones), None)
    if active and (months := _months(draft.calendar, active, source.seasons.values)):
        draft.zone = ClimateZone(tidy(active.name or active.id, "Zone"), months)
    draft.drop(
        Message("Dropped climate zones that are not active, or have no usable figures: {names}."),
        (zone.name or zone.id for zone in zones if zone is not active or not draft.zone),
    )


def _months(calendar: Calendar, zone: _ZoneFields, seasons: list[_ZoneSeason]) -> list[ZoneMonth]:
    """Gives each month the figures of the seasons that lie nearest to it in a northern year."""
    climates = {_key(season.name): season.climate for season in seasons}
    tables = tables_for(calendar.seasons, FOUR_SEASONS, 0)
    names = [
        (_key(s.name), table.season) for s, table in zip(calendar.seasons, tables, strict=True)
    ]
    known = [
        (_MIDDLE_MONTHS[quarter], figures)
        for name, quarter in names or [(quarter, quarter) for quarter in _MIDDLE_MONTHS]
        if (figures := _figures(zone, name, climates.get(name, _SeasonClimate())))
    ]
    months = []
    for month in range(12) if known else ():
        # A month that lies halfway between two seasons goes with the earlier.
        gaps = [abs((middle - month + 6.1) % 12 - 6) for middle, _ in known]
        months.append(_blended([known[i][1] for i, gap in enumerate(gaps) if gap == min(gaps)]))
    return months


def _blended(seasons: list[ZoneMonth]) -> ZoneMonth:
    coldest, hottest = fmean(s.coldest for s in seasons), fmean(s.hottest for s in seasons)
    wet = [season.wet for season in seasons if season.wet is not None]
    return ZoneMonth(coldest, hottest, fmean(wet) if wet else None)


def _figures(zone: _ZoneFields, season: str, own: _SeasonClimate) -> ZoneMonth | None:
    """Finds a season's figures, in the order in which Calendaria looks for them."""
    by_season = {_key(name): degrees for name, degrees in zone.temperatures.items()}
    overrides = {_key(name): climate for name, climate in zone.season_overrides.items()}
    override = overrides.get(season, _SeasonClimate())
    places = (
        override.temperatures,
        by_season.get(season),
        own.temperatures,
        zone.temperatures.get("_default"),
    )
    degrees = next((each for each in places if each and each.is_given), None)
    if degrees is None:
        return None
    coldest, hottest = sorted(
        (
            _figure(degrees.min, _figure(own.temperatures.min, _USUAL[0])),
            _figure(degrees.max, _figure(own.temperatures.max, _USUAL[1])),
        )
    )
    if coldest < _COLDEST or hottest > _HOTTEST:
        return None
    return ZoneMonth(coldest, hottest, _wet_share(override.presets, own.presets))


def _wet_share(presets: list[_Preset], seasons_own: list[_Preset]) -> float | None:
    chances = {preset.id: _figure(preset.chance, 0) for preset in seasons_own}
    for preset in presets:
        chance = _figure(preset.chance, chances.get(preset.id, 0))
        chances[preset.id] = chance if preset.enabled else 0
    chances = {name: chance for name, chance in chances.items() if chance > 0}
    wet = sum(chance for name, chance in chances.items() if kinds_falling(name, ""))
    return wet / sum(chances.values()) if chances else None


def _figure(value: float | str | None, base: float) -> float:
    if not isinstance(value, str):
        return base if value is None else value
    found = re.fullmatch(r"([+-]?\d{1,9}(?:\.\d+)?)([+-]?)", value.strip())
    if not found:
        return base
    return base + float(found[1]) * int(f"{found[2]}1") if found[2] else float(found[1])


def _key(season: Name) -> str:
    return fold(tidy(normalised(season, "name"), ""))
