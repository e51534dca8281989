"""The real sky over a campaign, day by day."""

from datetime import date
from typing import NamedTuple

from msgspec import Struct, field

from companion.app import App
from companion.campaign.edits.overrides import real_range
from companion.campaign.engine import Game, read_game, stored_game
from companion.campaign.engine.inputs import InputSource
from companion.errors import CompanionError
from companion.model import Override
from companion.sky.cache import stock
from companion.sky.cache.needs import reach
from companion.sky.climate.reading import Reading
from companion.sky.place import Place


class SkyReport(NamedTuple):
    place: Place
    today: date
    readings: dict[date, Reading]
    overrides: list[Override]


class PlaceStatus(Struct, frozen=True):
    """A campaign's tie to the real world."""

    place: Place | None
    timezone: str
    cache: stock.CacheStatus | None = field(name="station")


def place_status(app: App) -> PlaceStatus:
    with stored_game(app) as game:
        place, zone = game.campaign.place, game.clock.segment.zone
        return PlaceStatus(place, zone, stock.status(game.db, place) if place else None)


def dates_asked(today: date, first: date | None, last: date | None) -> tuple[date, date]:
    """A range with one end reaches to today, or is that one date if today is on its other side."""
    return first or min(last or today, today), last or max(first or today, today)


def sky_report(
    app: App, first: date | None = None, last: date | None = None, region: str | None = None
) -> SkyReport:
    with read_game(app) as game:
        place, number = _place(game, region), game.regions.named(region).number
        first, last = real_range(game, *dates_asked(game.clock.real_today, first, last))
    stock.refresh(app, [place], first, last)
    with stored_game(app, campaign=game.id) as game:
        source = InputSource(game, first, last)
        overrides = [o for o in source.overrides if o.first <= last and o.region in (None, number)]
        return SkyReport(place, game.clock.real_today, source.readings(place), overrides)


def _place(game: Game, region: str | None) -> Place:
    if place := game.regions.place_of(game.regions.named(region)):
        return place
    raise CompanionError(
        f"{game.campaign.name} has no real place, so real weather is not in play; "
        'link one with `companion place set "Town, Country"`.'
    )


def mention_gaps(app: App, sky: SkyReport, first: date | None, last: date | None) -> None:
    """Says why some of the dates asked for have no reading, and refuses if none has."""
    first, last = dates_asked(sky.today, first, last)
    with app.db.read() as db:
        state = stock.status(db, sky.place)
    missing = (last - first).days + 1 - len(sky.readings)
    if not missing:
        if state.failing_since and not app.offline:
            app.warn(f"{state.error}; this is the stored weather.")
        return
    earliest, latest = reach(sky.today)
    if first < earliest or last > latest:
        why = f"choose dates from {earliest} to {latest}"
    elif app.offline:
        why = "try again without --offline"
    elif state.lasting:
        why = f"{state.error}"
    elif state.failing_since:
        why = f"{state.error}, so try again later"
    else:
        why = "Open-Meteo has no figures for them, so choose others"
    if not sky.readings:
        span = f"on {first}" if first == last else f"from {first} to {last}"
        raise CompanionError(f"There is no real weather for {sky.place.short_name} {span}; {why}.")
    app.warn(f"There is no real weather for {missing:,} of those dates; {why}.")
