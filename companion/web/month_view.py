"""What a page with a calendar shows: a month, and one day of it in full."""

from typing import Annotated, Any

from fastapi import Query

from companion.campaign.engine import Game
from companion.campaign.reports.month import day_in_full, day_meant, month_of
from companion.markup.rendering import query

Day = Annotated[int | None, Query(ge=-(10**7), le=10**7, description="A game day, by number.")]


def month_view(
    game: Game, region: str | None, month: str | None, day: int | None, players: bool, **kept: Any
) -> dict[str, Any]:
    """Shows the day or month asked for, or else today. `kept` stays in the address."""
    asked = day_meant(game, month) if month else day
    picked, where = game.clock.today if asked is None else asked, game.regions.named(region)
    return {
        "almanac": month_of(game, picked, where, players),
        "day": asked,
        "picked": picked,
        "picked_checks": day_in_full(game, picked, where, players),
        "address": lasting_address(game, region, day=asked, **kept),
    }


def lasting_address(game: Game, region: str | None, **kept: Any) -> str:
    """Gives an address with no name or date in it, which outlasts a renaming or a new calendar."""
    return query(region=region and game.regions.tag(game.regions.named(region)), **kept)
