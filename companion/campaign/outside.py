"""The real sky over a campaign, day by day."""

from datetime import date
from typing import NamedTuple

from companion.app import App
from companion.campaign.catch_up import watching
from companion.campaign.game import Game, opened
from companion.campaign.inputs import Outside
from companion.campaign.overrides import real_range
from companion.errors import CompanionError
from companion.sky.place import Place
from companion.sky.reading import Reading
from companion.station import stock
from companion.store.record import Override


class RealSky(NamedTuple):
    place: Place
    today: date
    readings: dict[date, Reading]
    overrides: list[Override]


class Link(NamedTuple):
    """A campaign's tie to the real world."""

    zone: str
    place: Place | None
    station: stock.StationStatus | None


def link(app: App) -> Link:
    with opened(app) as game:
        place = game.campaign.place
        return Link(game.segment.zone, place, stock.status(game.db, place) if place else None)


def dates_asked(today: date, first: date | None, last: date | None) -> tuple[date, date]:
    """A range with one end reaches to today, or is that one date if today is on its other side."""
    return first or min(last or today, today), last or max(first or today, today)


def real_sky(
    app: App, first: date | None = None, last: date | None = None, region: str | None = None
) -> RealSky:
    with watching(app) as game:
        place, number = _place(game, region), game.region(region).number
        first, last = real_range(game, *dates_asked(game.real_today, first, last))
    stock.refresh(app, place, first, last)
    with opened(app, campaign=game.id) as game:
        outside = Outside(game, first, last)
        overrides = [o for o in outside.overrides if o.first <= last and o.region in (None, number)]
        return RealSky(place, game.real_today, outside.readings(place), overrides)


def _place(game: Game, region: str | None) -> Place:
    if place := game.place_of(game.region(region)):
        return place
    raise CompanionError(
        f"{game.campaign.name} has no real place, so real weather is not in play; "
        'link one with `companion place set "Town, Country"`.'
    )
