"""What a query string may ask for. Every range is bounded, since one request must stay quick."""

from typing import Annotated

from msgspec import Meta

from companion.campaign.engine import Game
from companion.campaign.reports import log
from companion.campaign.reports.checks import PlayerCheck
from companion.errors import CompanionError
from companion.web.fields import AnyWord, Fields, about

MOST_DAYS = 366  # of the record or the real sky, in one reply
MOST_DAYS_AHEAD = 31
RECENT_DAYS = 7

AnyRegion = Annotated[AnyWord, about("Only this region.")]
OneRegion = Annotated[AnyWord, about("Default: the party's, or the first.")]
GameDate = Annotated[AnyWord, about("A game date, such as `29 June 2021` or `29 June`.")]
Hour = Annotated[AnyWord, about("An hour up to the next check, such as 02:00.")]
Month = Annotated[AnyWord, about("A month, or a game date in it.")]
DaysAhead = Annotated[int, Meta(ge=1, le=MOST_DAYS_AHEAD), about("How many game days.")]
_Days = Annotated[int, Meta(ge=1, le=MOST_DAYS)]


class LogQuery(Fields, rename={"first": "from", "last": "to"}):
    first: Annotated[AnyWord, about("From this game date, such as `1 June`.")] = None
    last: Annotated[AnyWord, about("Up to this game date, such as `7 June`.")] = None
    days: Annotated[_Days | None, about("So many from `from`, or the latest.")] = None
    region: AnyRegion = None
    weird: Annotated[bool | None, about("Only weird, or only ordinary.")] = None
    precipitation: Annotated[AnyWord, about("any, none, rain, snow or hail.")] = None
    condition: Annotated[AnyWord, about("Such as fog, cloudy, pouring or dust.")] = None

    def checks(self, game: Game) -> list[PlayerCheck]:
        days = self.days or (None if self.first else RECENT_DAYS)
        search = log.Search(**self.values("days"), days=days)
        first, last = log.span(game, search)
        refuse_too_many(last.day - max(first.day, 0) + 1)
        return list(log.found(game, search))


def refuse_too_many(days: int) -> None:
    if days > MOST_DAYS:
        raise CompanionError(
            "One request can cover {most_days} days; ask for a shorter range.", most_days=MOST_DAYS
        )
