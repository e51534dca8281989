"""What the daemon does for all campaigns at once. Fetching is apart from making checks."""

from datetime import datetime, timedelta
from typing import NamedTuple

from companion.app import App
from companion.campaign.engine import catch_up
from companion.campaign.engine.game import stored_game
from companion.campaign.engine.trust import LONGEST_GAP, date_doubt
from companion.messages import Message
from companion.sky.cache import stock
from companion.sky.place import Place
from companion.store import campaigns

_ZONES_APART = timedelta(days=2)  # more than the dates of a campaign and its places can differ


class CaughtUp(NamedTuple):
    campaign: str
    checks: int
    latest: Message


def due_campaigns(app: App) -> list[int]:
    with app.db.read() as db:
        return campaigns.due_by(db, app.now())


def campaign_name(app: App, campaign: int) -> str | None:
    with app.db.read() as db:
        return campaigns.names(db).get(campaign)


def catch_up_from_stock(app: App, campaign: int) -> CaughtUp | Message | None:
    """Makes its due checks, unless they wait for a fetch. A message is a question for the GM."""
    with stored_game(app, write=True, campaign=campaign) as game:
        if catch_up.awaits_fetch(game):
            return None
        if doubt := date_doubt(game):
            return doubt
        if not (turns := catch_up.make_due_checks(game)):
            return None
        made = len(turns) * len(game.regions)
        return CaughtUp(game.campaign.name, made, game.dates.when(turns[-1].slot))


def date_in_doubt(app: App) -> bool:
    """Doubts the date if every campaign is far behind. One alone was imported or restored."""
    with app.db.read() as db:
        latest = campaigns.latest_due(db)
    return latest is not None and app.now() - latest > timedelta(LONGEST_GAP) + _ZONES_APART


def places_to_stock(app: App) -> dict[Place, datetime]:
    """Gives each place in use, and since when checks have waited for its weather."""
    now = app.now()
    with app.db.read() as db:
        due = campaigns.earliest_due(db)
        return {place: min(due.get(place.key, now), now) for place in campaigns.places_in_use(db)}


def stock_place(app: App, place: Place, since: datetime) -> stock.CacheStatus:
    first, last = place.date_at(since) - _ZONES_APART, place.date_at(app.now()) + _ZONES_APART
    stock.refresh(app, [place], first, last)
    with app.db.read() as db:
        return stock.status(db, place)
