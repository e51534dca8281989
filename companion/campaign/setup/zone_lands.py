"""Makes a land of the climate zone that came with a calendar."""

from companion.app import App
from companion.calendars.importers.draft import ClimateZone, ZoneMonth
from companion.campaign.setup import lands
from companion.messages import Message
from companion.remedy import Remedy
from companion.tables.climate.months import ClimateMonth
from companion.text import LONGEST_NAME


def install_zone(app: App, calendar: str, zone: ClimateZone) -> str:
    """Installs the land, and returns its name. It has the calendar's, since zones share names."""
    name = f"{calendar} {zone.name}"[-LONGEST_NAME:].strip()
    return lands.from_months(app, name, list(map(_month, zone.months))).name


def zone_note(app: App, zone: ClimateZone, tables: str) -> Message:
    """Says what became of a zone or, with no `tables`, what an import would make of it."""
    said = Message("An import makes a land of its climate zone {zone}, from {low} to {high}.")
    if tables:
        said = Message(
            "Its climate zone {zone}, from {low} to {high}, is now the land {name}. A new "
            "campaign on this calendar gets it unless you choose another, and {give} gives it to "
            "a region."
        )
    return said.given(
        zone=zone.name,
        low=app.units.temperature(min(month.coldest for month in zone.months)),
        high=app.units.temperature(max(month.hottest for month in zone.months)),
        name=tables,
        give=Remedy.USE_TABLES,
    )


def _month(month: ZoneMonth) -> ClimateMonth:
    """Puts the means of dawn and midday within the extremes that a zone gives."""
    margin = (month.hottest - month.coldest) / 5
    return ClimateMonth(
        high=month.hottest - margin, low=month.coldest + margin, wet=month.wet, spread=1
    )
