"""What a query string may ask for. Every range is bounded, since one request must stay quick."""

from typing import Annotated

from fastapi import Depends, Query

from companion.campaign import log
from companion.campaign.game import Game
from companion.campaign.shapes import Seen
from companion.errors import CompanionError

LONGEST_TEXT = 200
MOST_DAYS = 366  # of the record or the real sky, in one reply
MOST_DAYS_AHEAD = 31
RECENT_DAYS = 7

_Text = str | None
AnyRegion = Annotated[_Text, Query(max_length=LONGEST_TEXT, description="Only this region.")]
OneRegion = Annotated[_Text, Query(max_length=LONGEST_TEXT, description="Default: the first.")]
GameDate = Annotated[_Text, Query(max_length=LONGEST_TEXT, description="A game date.")]
Month = Annotated[
    _Text, Query(max_length=LONGEST_TEXT, description="A month, or a game date in it.")
]
DaysAhead = Annotated[int, Query(ge=1, le=MOST_DAYS_AHEAD, description="How many game days.")]


def _search(
    first: Annotated[
        _Text, Query(alias="from", max_length=LONGEST_TEXT, description="From this game date.")
    ] = None,
    last: Annotated[
        _Text, Query(alias="to", max_length=LONGEST_TEXT, description="Up to this game date.")
    ] = None,
    days: Annotated[
        int | None, Query(ge=1, le=MOST_DAYS, description="Only the latest so many days.")
    ] = None,
    region: AnyRegion = None,
    weird: Annotated[bool | None, Query(description="Only weird, or only mundane.")] = None,
    precipitation: Annotated[
        _Text, Query(max_length=LONGEST_TEXT, description="any, none, rain, snow or hail.")
    ] = None,
) -> log.Search:
    return log.Search(
        first, last, days or (None if first else RECENT_DAYS), region, weird, precipitation
    )


LogSearch = Annotated[log.Search, Depends(_search)]


def logged(game: Game, search: log.Search) -> list[Seen]:
    first, last = log.span(game, search)
    refuse_too_many(last.day - max(first.day, 0) + 1)
    return list(log.found(game, search))


def refuse_too_many(days: int) -> None:
    if days > MOST_DAYS:
        raise CompanionError(f"One request can cover {MOST_DAYS} days; ask for a shorter range.")
