"""The real sky over a campaign, day by day."""

from datetime import date
from typing import NamedTuple

from msgspec import Struct, field

from companion.app import App
from companion.campaign.edits.overrides import real_range
from companion.campaign.engine import Game, read_game, stored_game
from companion.campaign.engine.inputs import InputSource
from companion.errors import CompanionError
from companion.messages import Message, plural
from companion.model import Override
from companion.remedy import Remedy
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
    """Completes a range. One with a single end reaches to today, if today is on its open side."""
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
        overrides = [
            o
            for o in source.overrides
            if not o.slots and o.first <= last and o.region in (None, number)
        ]
        return SkyReport(place, game.clock.real_today, source.readings(place), overrides)


def _place(game: Game, region: str | None) -> Place:
    if place := game.regions.place_of(game.regions.named(region)):
        return place
    raise CompanionError(
        "{campaign} has no real place, so real weather is not in play; link one with {set_place}.",
        campaign=game.campaign.name,
        set_place=Remedy.SET_PLACE,
    )


def mention_gaps(app: App, sky: SkyReport, first: date | None, last: date | None) -> None:
    """Says why some of the dates asked for have no reading, and refuses if none has."""
    first, last = dates_asked(sky.today, first, last)
    with app.db.read() as db:
        state = stock.status(db, sky.place)
    missing = (last - first).days + 1 - len(sky.readings)
    if not missing:
        if state.failing_since and not app.offline:
            app.notice(Message("{cause}; this is the stored weather.", cause=state.error))
        return
    earliest, latest = reach(sky.today)
    if first < earliest or last > latest:
        why = Message("choose dates from {earliest} to {latest}", earliest=earliest, latest=latest)
    elif app.offline:
        why = Message("try again when you are not offline")
    elif state.error and state.lasting:
        why = state.error
    elif state.failing_since:
        why = Message("{cause}, so try again later", cause=state.error)
    else:
        why = Message("Open-Meteo has no figures for them, so choose others")
    if not sky.readings:
        fault = Message("There is no real weather for {place} from {first} to {last}; {why}.")
        if first == last:
            fault = Message("There is no real weather for {place} on {first}; {why}.")
        raise CompanionError(
            fault.given(place=sky.place.short_name, first=first, last=last, why=why)
        )
    app.notice(
        plural(
            "There is no real weather for {count} of those dates; {why}.",
            "There is no real weather for {count} of those dates; {why}.",
            missing,
            why=why,
        )
    )
