"""Campaigns, regions, places and settings."""

from pathlib import Path
from zoneinfo import ZoneInfo

from companion.campaign.reports.sky import PlaceStatus
from companion.campaign.setup.campaigns import CampaignInfo
from companion.campaign.setup.options import MEANINGS, Setting
from companion.campaign.setup.regions import RegionInfo
from companion.figures import number
from companion.messages import Message, _, _n, plural
from companion.model import Hemisphere
from companion.page import GAP, Grid, Line, Link, Page
from companion.phrases import CLOCKS
from companion.sky.place import Place

GEONAMES = Link(Message("Places by GeoNames"), "https://www.geonames.org/")


def campaigns_page(campaigns: list[CampaignInfo]) -> Page:
    if not campaigns:
        yield Line(_("There is no campaign yet; start one with `companion init NAME`."))
        return
    rows = [
        (
            "*" if each.current else "",
            each.name,
            CLOCKS[each.clock],
            each.calendar,
            _short(each.place),
        )
        for each in campaigns
    ]
    yield Grid(("", _("Campaign"), _("Clock"), _("Calendar"), _("Place")), rows)


def regions_page(regions: list[RegionInfo]) -> Page:
    def name(region: RegionInfo) -> str:
        return _("{region} (secret)", region=region.name) if region.secret else region.name

    def season(region: RegionInfo) -> str:
        return (
            _("{season} (south)", season=region.season)
            if region.hemisphere is Hemisphere.SOUTH
            else region.season
        )

    def latitude(region: RegionInfo) -> str:
        degrees = number(round(abs(region.latitude), 1), "g")
        return (
            _("{degrees}°S", degrees=degrees)
            if region.latitude < 0
            else _("{degrees}°N", degrees=degrees)
        )

    rows = [
        (name(each), each.tables, season(each), latitude(each), _short(each.place), each.weather)
        for each in regions
    ]
    yield Grid(
        (_("Region"), _("Tables"), _("Season"), _("Latitude"), _("Own place"), _("Weather")), rows
    )
    for each in regions:
        if each.follows:
            follows = Message("{region} follows {other}.")
            if each.lag:
                follows = plural(
                    "{region} follows {other}, {count} check behind.",
                    "{region} follows {other}, {count} checks behind.",
                    each.lag,
                )
            yield Line(follows.given(region=each.name, other=each.follows))


def removed_page(sentence: str, backup: Path) -> Page:
    """Says that a campaign or a region is gone, and how to get it back."""
    yield Line(sentence)
    yield Line(
        _("To go back to this moment: companion backup --restore {backup}", backup=backup.name)
    )


def place_text(place: Place) -> str:
    return f"{place.name} ({place.latitude:.2f}, {place.longitude:.2f}; {place.timezone})"


def place_page(status: PlaceStatus) -> Page:
    zone, place, cache = status.timezone, status.place, status.cache
    if not place or not cache:
        yield Line(
            _(
                "No place is linked, so real weather is not in play. Time is kept in {zone}.",
                zone=zone,
            )
        )
        yield Line(_('Link one with: companion place set "Town, Country"'))
        return
    yield Line(place_text(place), _("Place"))
    yield Line(
        _n("{count} year", "{count} years", cache.years) if cache.years else _("still to come"),
        _("Normals"),
    )
    fetched = cache.fetched and cache.fetched.astimezone(ZoneInfo(zone))
    yield Line(
        _("fetched {fetched}", fetched=f"{fetched:%Y-%m-%d %H:%M}")
        if fetched
        else _("still to come"),
        _("Forecast"),
    )
    if cache.error:
        yield Line(f"{cache.error}.", _("Trouble"), "red")


def places_page(places: list[Place]) -> Page:
    yield Grid((), [(f"{n:>2}", place_text(place)) for n, place in enumerate(places, 1)])
    yield GEONAMES


def settings_page(settings: list[Setting]) -> Page:
    for campaign in dict.fromkeys(setting.campaign for setting in settings):
        if campaign:
            yield GAP
        yield Line(
            _("For {campaign}", campaign=campaign) if campaign else _("For all campaigns"),
            style="bold",
        )
        mine = (setting for setting in settings if setting.campaign == campaign)
        yield Grid((), [(s.name, f"{value_text(s) or '-':8} ({MEANINGS[s.name]})") for s in mine])


def value_text(setting: Setting) -> str:
    value = setting.value
    return str(value).lower() if isinstance(value, bool) else str(value)


def _short(place: Place | None) -> str:
    return place.short_name if place else "-"
