"""What a page with a calendar shows: a month, and one day of it in full."""

from typing import Annotated, Any

from msgspec import Meta

from companion.campaign.engine import Game
from companion.campaign.reports.month import day_in_full, day_meant, month_of, readers_today
from companion.errors import CompanionError
from companion.markup.rendering import query
from companion.web.fields import about

Day = Annotated[Annotated[int, Meta(ge=-(10**7), le=10**7)] | None, about("A game day, by number.")]


def month_view(
    game: Game, region: str | None, month: str | None, day: int | None, **kept: Any
) -> dict[str, Any]:
    """Shows the day or month asked for, or else today. `kept` stays in the address.

    If what was typed in `month` is no date, the page stays at `day` and says why.
    """
    asked, mistake, where = day, None, game.regions.followed(region)
    try:
        asked = day_meant(game, month, where) if month else day
    except CompanionError as error:
        mistake = month, error.message
    picked = readers_today(game) if asked is None else asked
    return {
        "almanac": month_of(game, picked, where),
        "mistake": mistake,
        "day": asked,
        "picked": picked,
        "picked_checks": day_in_full(game, picked, where),
        "address": lasting_address(game, region, day=asked, **kept),
    }


def lasting_address(game: Game, region: str | None, **kept: Any) -> str:
    """Gives an address with no name or date in it, which outlasts a renaming or a new calendar.

    A region that has gone stays in it, so that the page returns to the region if that comes back.
    """
    found = game.regions.find(region) if region else None
    return query(region=game.regions.tag(found) if found else region, **kept)
