"""Reading the record back."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from companion.campaign.engine import Game
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.parties import party_named, stays
from companion.campaign.reports.checks import CheckShaper, PlayerCheck
from companion.campaign.reports.game_rules import fahrenheit
from companion.errors import CompanionError, within
from companion.messages import Message
from companion.model import Check, Inputs, Lack, Region
from companion.model.party import Party
from companion.model.record import condition_at
from companion.rules import Period, Slot, Why, end_of, start_of
from companion.store.check_rows import Outline
from companion.store.checks import FIRST
from companion.tables.condition import condition_named
from companion.tables.weather import Weather, is_falling

JUST_AHEAD = 1 / 12  # of a year; a date so near is not taken for last year's


class Search(NamedTuple):
    first: str | None = None  # game dates, as typed
    last: str | None = None
    days: int | None = None  # so many from `first`, or else the latest so many
    region: str | None = None
    weird: bool | None = None
    precipitation: str | None = None
    journey: bool = False  # only what the current party met, or the one named
    party: str | None = None
    condition: str | None = None


class Throw(Struct, frozen=True, cache_hash=True):
    """How a check came about, which only the GM may know. The fields are `GmCheck`'s."""

    rolls: tuple[int, ...]
    modifier: int
    why: Why
    source: str
    lack: Lack | None
    hidden: bool


class LogLine(Struct, frozen=True, gc=False):
    """What a table or a chart shows of a check. The fields are `PlayerCheck`'s, but for one."""

    region: str
    day: int
    date: str
    period: str
    row: int
    weird: bool
    weather: str
    temperature_c: int | None
    temperature_f: int | None
    throw: Throw | None  # None for players


class Summary(NamedTuple):
    """One region's stretch of the record."""

    region: str
    checks: int
    weathers: list[tuple[str, int]]  # mundane, commonest first
    weird: list[tuple[str, int]]
    wet: int


def found(game: Game, search: Search) -> Iterator[PlayerCheck]:
    """Streams the checks that match, oldest first. Read them while the game is open."""
    parts = (game.record.between(*each, weird=search.weird) for each in _stretches(game, search))
    checks: Iterator[Check] = chain.from_iterable(parts)
    if is_wanted := _filter(game, search):
        checks = (c for c in checks if is_wanted(c.region, c.weather, c.slot.period))
    shaper = CheckShaper(game)
    return map(shaper.for_players if game.keeps_secrets else shaper.for_gm, checks)


def found_lines(game: Game, search: Search) -> Iterator[LogLine]:
    """Streams the same checks, with only what a table or a chart shows."""
    parts = (game.record.outlines(*each, weird=search.weird) for each in _stretches(game, search))
    checks: Iterator[Outline] = chain.from_iterable(parts)
    if is_wanted := _filter(game, search):
        checks = (c for c in checks if is_wanted(c.region, c.weather, c.period))
    names, visible = game.regions.names, game.clock.visible
    label, shown = lru_cache(1)(game.dates.label), cache(words_for(game).weather)

    @cache
    def throw(rolls: tuple[int, ...], why: Why, inputs: Inputs, hidden: bool) -> Throw:
        return Throw(rolls, inputs.modifier, why, inputs.source, inputs.lack, hidden)

    def line(check: Outline) -> LogLine:
        hidden = (check.day, check.period) > visible
        return LogLine(
            names[check.region],
            check.day,
            label(check.day),
            check.period.key,
            check.marker.row,
            check.marker.weird,
            shown(check.weather).name,
            check.temperature,
            fahrenheit(check),
            None if game.keeps_secrets else throw(check.rolls, check.why, check.inputs, hidden),
        )

    return map(line, checks)


def _stretches(game: Game, search: Search) -> list[tuple[Slot, Slot, int | None]]:
    """Lists the parts of the record to read, each as its first and last slot and its region."""
    first, last = span(game, search)
    region = game.regions.number_of(search.region)
    if not (search.journey or search.party):
        return [(first, last, region)]
    party = _traveller(game, search)
    legs = stays(game, party) if party else [(FIRST, last, game.regions.first.number)]
    return [
        (max(first, since), min(last, until), there)
        for since, until, there in legs
        if region in (None, there)
    ]


def _filter(game: Game, search: Search) -> Callable[[int, Weather, Period], bool] | None:
    """Makes the test of a check's region, weather and period, or gives None if all would pass."""
    falling, condition = search.precipitation, None
    if search.condition is not None:
        with within(Message("The search")):
            condition = condition_named(search.condition)

    @cache
    def is_wanted(region: int, weather: Weather, period: Period) -> bool:
        return (
            region in game.regions.names  # a game that keeps secrets knows no secret region
            and (not falling or is_falling(weather, falling))
            and condition in (None, condition_at(weather, period))
        )

    return is_wanted if game.keeps_secrets or falling or condition else None


def summary(game: Game, region: Region, first: Slot, last: Slot) -> Summary:
    """Counts the weathers of one region's stretch of the record."""
    mundane: Counter[str] = Counter()
    weird: Counter[str] = Counter()
    wet, words = 0, words_for(game)
    for weather, is_weird, count in game.record.weather_counts(first, last, region.number):
        (weird if is_weird else mundane)[words.name(weather.tables, weather)] += count
        if is_falling(weather, "any"):
            wet += count
    checks = mundane.total() + weird.total()
    return Summary(region.name, checks, mundane.most_common(), weird.most_common(), wet)


def span(game: Game, search: Search) -> tuple[Slot, Slot]:
    """Gives the first and last slots that a search covers."""
    newest = game.newest
    if party := _traveller(game, search):
        newest = game.clock.place_of(party)
    first = FIRST if search.first is None else start_of(recorded_day(game, search.first, newest))
    last = newest if search.last is None else end_of(recorded_day(game, search.last, newest))
    if search.first and search.last and last < first:
        last = end_of(game.dates.parse(search.last, game.clock.today))  # one still to come
        if last < first:
            raise CompanionError(
                "The end, {date}, is before the start, {day_date}; give a later end.",
                date=game.dates.label(last.day),
                day_date=game.dates.label(first.day),
            )
    if search.days is not None and search.first:
        last = min(last, end_of(first.day + search.days - 1))
    elif search.days is not None:
        first = max(first, start_of(min(last, newest).day - search.days + 1))
    return first, min(last, newest)


def has_own_dice(game: Game, regions: list[Region]) -> bool:
    """Says whether any of the regions rolls on a table that has no rows."""
    return any(table.dice for each in regions for table in game.seasons.as_written(each).tables)


def recorded_day(game: Game, text: str, by: Slot) -> int:
    """Reads a typed date. With no year, one that is well ahead is taken for last year's."""
    today = game.clock.today
    nearest, past = game.dates.parse(text, today), game.dates.parse(text, today, "past")
    return looked_up(game, nearest, past, max(by.day, today))


def looked_up(game: Game, nearest: int, past: int, latest: int) -> int:
    """Chooses between two years' readings of a date, for someone who looks in the record."""
    just_ahead = nearest - latest <= JUST_AHEAD * game.dates.calendar.mean_year
    return nearest if just_ahead or past < 0 else past


def _traveller(game: Game, search: Search) -> Party | None:
    if search.party:
        return party_named(game, search.party)
    return game.party if search.journey else None
