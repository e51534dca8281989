"""Campaigns, regions, places and settings."""

from zoneinfo import ZoneInfo

from companion.campaign import outside
from companion.campaign.options import MEANINGS, Setting
from companion.campaign.regions import RegionCard
from companion.sky.place import Place
from companion.store.campaigns import Campaign, Segment
from companion.text import counted
from companion.views.page import GAP, Grid, Line, Link, Page

GEONAMES = Link("Places by GeoNames", "https://www.geonames.org/")


def campaigns_page(campaigns: list[tuple[Campaign, Segment]]) -> Page:
    if not campaigns:
        yield Line("There is no campaign yet; start one with `companion init NAME`.")
        return
    rows = [
        ("*" * each.current, each.name, segment.clock, each.calendar, _short(each.place))
        for each, segment in campaigns
    ]
    yield Grid(("", "Campaign", "Clock", "Calendar", "Place"), rows)


def campaign_json(campaign: Campaign) -> dict[str, object]:
    """The seed is left out: whoever has it can foresee every die."""
    return {
        "name": campaign.name,
        "current": campaign.current,
        "place": campaign.place,
        "calendar": campaign.calendar,
    }


def regions_page(cards: list[RegionCard]) -> Page:
    rows = [
        (region.name, region.tables, season + " (south)" * south, _short(region.place), weather)
        for region, south, season, weather in cards
    ]
    yield Grid(("Region", "Tables", "Season", "Own place", "Weather"), rows)


def region_json(card: RegionCard) -> dict[str, object]:
    return {
        "name": card.region.name,
        "tables": card.region.tables,
        "hemisphere": "south" if card.south else "north",
        "place": card.region.place,
        "season": card.season,
        "weather": card.weather,
    }


def place_text(place: Place) -> str:
    return f"{place.name} ({place.latitude:.2f}, {place.longitude:.2f}; {place.timezone})"


def place_page(link: outside.Link) -> Page:
    zone, place, station = link
    if not place or not station:
        yield Line(f"No place is linked, so real weather is not in play. Time is kept in {zone}.")
        yield Line('Link one with: companion place set "Town, Country"')
        return
    yield Line(place_text(place), "Place")
    yield Line(counted(station.years, "year") if station.years else "still to come", "Normals")
    fetched = station.fetched and station.fetched.astimezone(ZoneInfo(zone))
    yield Line(f"fetched {fetched:%Y-%m-%d %H:%M}" if fetched else "still to come", "Forecast")
    if station.error:
        yield Line(f"{station.error}.", "Trouble", "red")


def place_json(link: outside.Link) -> dict[str, object]:
    station = link.station._asdict() if link.station else None
    return {"place": link.place, "timezone": link.zone, "station": station}


def places_page(places: list[Place]) -> Page:
    yield Grid((), [(f"{n:>2}", place_text(place)) for n, place in enumerate(places, 1)])
    yield GEONAMES


def settings_page(settings: list[Setting]) -> Page:
    for campaign in dict.fromkeys(setting.campaign for setting in settings):
        yield from [GAP] * bool(campaign)
        yield Line(f"For {campaign or 'all campaigns'}", style="bold")
        mine = (setting for setting in settings if setting.campaign == campaign)
        yield Grid((), [(s.name, f"{value_text(s) or '-':8} ({MEANINGS[s.name]})") for s in mine])


def value_text(setting: Setting) -> str:
    value = setting.value
    return str(value).lower() if isinstance(value, bool) else str(value)


def _short(place: Place | None) -> str:
    return place.short_name if place else "-"
