"""Reading the record back."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from companion.campaign.game import Game
from companion.campaign.shapes import Seen, Shaper
from companion.errors import CompanionError
from companion.rules.slots import Slot, end_of, start_of
from companion.store.campaigns import Region
from companion.store.checks import FIRST
from companion.world.precipitation import falls


class Search(NamedTuple):
    first: str | None = None  # game dates, as typed
    last: str | None = None
    days: int | None = None  # only the latest so many
    region: str | None = None
    weird: bool | None = None
    precipitation: str | None = None
    players: bool = False


class Summary(NamedTuple):
    """One region's stretch of the record."""

    region: str
    checks: int
    weathers: list[tuple[str, int]]  # mundane, commonest first
    weird: list[tuple[str, int]]
    wet: int


def found(game: Game, search: Search) -> Iterator[Seen]:
    """Oldest first. They stream, so read them while the game is open."""
    first, last = span(game, search)
    region = None if search.region is None else game.region(search.region).number
    checks = game.record.between(first, last, region, weird=search.weird)
    if wanted := search.precipitation:
        matches = cache(falls)
        checks = (c for c in checks if matches(c.weather.name, c.weather.precipitation, wanted))
    shaper = Shaper(game)
    return map(shaper.for_players if search.players else shaper.for_gm, checks)


def summary(game: Game, region: Region, first: Slot, last: Slot) -> Summary:
    mundane: Counter[str] = Counter()
    weird: Counter[str] = Counter()
    wet = 0
    for weather, is_weird, count in game.record.weather_counts(first, last, region.number):
        (weird if is_weird else mundane)[weather.name] += count
        wet += count * falls(weather.name, weather.precipitation, "any")
    checks = mundane.total() + weird.total()
    return Summary(region.name, checks, mundane.most_common(), weird.most_common(), wet)


def span(game: Game, search: Search) -> tuple[Slot, Slot]:
    """The first and last slots that a search covers."""
    newest = game.visible if search.players else game.cursor
    day_of = partial(game.recorded_day, by=newest)
    first = FIRST if search.first is None else start_of(day_of(search.first))
    last = newest if search.last is None else end_of(day_of(search.last))
    if search.last and last < max(first, FIRST):
        last = end_of(game.day_of(search.last))  # an end that is still to come
    if search.first and search.last and last < first:
        raise CompanionError(
            f"The end, {game.label(last.day)}, is before the start, {game.label(first.day)}; "
            "give a later end."
        )
    last = min(last, newest)
    if search.days is not None:
        first = max(first, start_of(last.day - search.days + 1))
    return first, last
