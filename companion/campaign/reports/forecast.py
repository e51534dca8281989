"""The GM's forecast: exact odds for the coming days, with the real forecast's modifiers."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from math import prod

from msgspec import Struct

from companion.app import App
from companion.campaign.engine import Game, Walk, read_game, turns_until
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.season_change import marker_on
from companion.campaign.engine.walk import is_from
from companion.errors import CompanionError
from companion.model import Check, Region
from companion.rules import Marker, Slot, Why, end_of
from companion.rules.odds import DayOdds, PlannedCheck, odds_by_day
from companion.rules.slots import Period
from companion.tables.model import Table
from companion.tables.stepping import OwnDice, likeliest

MOST_DAYS = 366
MOST_CHANCES = 1000  # a day, for tables that are rolled together; the rarest are left out


class Chance(Struct, frozen=True):
    row: int
    weird: bool
    weather: str
    p: float


class ForecastDay(Struct, frozen=True):
    region: str
    day: int
    date: str
    heading: str
    period: str  # that the odds are for: midday, but dusk once today's midday has gone
    modifier: int
    weird_day: bool
    source: str
    pinned: bool
    weird: float
    midday: list[Chance]  # likeliest first
    own_dice: bool  # a `row` is then only a warmth
    rolled: bool = False  # already, for a party that is further on


def forecast(app: App, days: int = 7, region: str | None = None) -> list[ForecastDay]:
    with read_game(app, sky=True) as game:
        return forecasts(game, game.regions.chosen(region), days)


def forecasts(game: Game, regions: list[Region], days: int) -> list[ForecastDay]:
    """Looks ahead from the current party. What is already rolled is certain."""
    until = last_slot(game, game.clock.here, days)
    walk, found = Walk(game, list(turns_until(game, until))), []
    for region in regions:
        by_day = {day.day: day for day in _days(walk, region)} if walk.turns else {}
        for day in _rolled_days(game, region, until):
            if day.period != Period.DAWN.key or day.day not in by_day:
                by_day[day.day] = day
        found += [by_day[day] for day in sorted(by_day)]
    return found


def last_slot(game: Game, after: Slot, days: int) -> Slot:
    """Gives the end of so many days to come, of which the first may be the rest of today."""
    if not 1 <= days <= MOST_DAYS:
        raise CompanionError(
            "Cannot look {days} days ahead; ask for 1 to {most_days}.",
            days=days,
            most_days=MOST_DAYS,
        )
    return end_of(after.following(game.clock.segment.downtime).day + days - 1)


def odds_ahead(walk: Walk, region: Region, last: Check) -> Iterator[DayOdds]:
    """Yields the odds from `last` through the walk's turns. No die has a part in it."""
    game, first = walk.game, walk.turns[0]
    tables = {turn.slot.day: walk.season(region, turn.slot.day).table for turn in walk.turns}
    marker = marker_on(game, tables[first.slot.day], region, last)
    boost = walk.source.inputs(region, first).boost_of(first.real_date, first.slot.day)
    spent = (region.number, boost) in walk.spent
    # A table that has come into play since the day's roll is rolled afresh.
    afresh = None if is_from(last, region, tables[first.slot.day]) else first.slot
    by_chain = [
        odds_by_day(
            _part(tables[first.slot.day], marker, number),
            spent,
            _steps(walk, region, tables, number, afresh),
            game.campaign.options.rules,
        )
        for number in range(max(len(table.stepping.chains) for table in tables.values()))
    ]
    for days in zip(*by_chain, strict=True):
        table = tables[days[0].day]
        yield _together(table, days[: len(table.stepping.chains)])


def _steps(
    walk: Walk, region: Region, tables: dict[int, Table], number: int, afresh: Slot | None
) -> Iterator[PlannedCheck]:
    """Plans the checks of one chain. In a season that has fewer, it follows the last there is."""
    boost, table = None, tables[walk.turns[0].slot.day]
    for turn in walk.turns:
        inputs = walk.source.inputs(region, turn)
        before, table = table, tables[turn.slot.day]
        earlier, boost = boost, inputs.boost_of(turn.real_date, turn.slot.day)
        pinned, chains = walk.pin(region, turn.slot), table.stepping.chains
        yield PlannedCheck(
            turn.slot,
            inputs.modifier,
            inputs.weird_day,
            earlier not in (None, boost),
            None if table is before else partial(_landing, before, table, number),
            _part(table, pinned.marker, number) if pinned else None,
            walk.holds(region, turn.slot) and turn.slot != afresh,
            chains[min(number, len(chains) - 1)],
        )


def _part(table: Table, marker: Marker, number: int) -> Marker:
    parts = table.stepping.split(marker)
    return parts[min(number, len(parts) - 1)]


def _landing(before: Table, table: Table, number: int, marker: Marker) -> Marker:
    is_new = number >= len(before.stepping.chains)
    was = Marker(marker.row) if is_new else marker
    return _part(table, table.stepping.arrival(was, before.season, before.stepping), number)


def _together(table: Table, days: Sequence[DayOdds]) -> DayOdds:
    if len(days) == 1:
        return days[0]
    midday = likeliest(table.stepping, [day.midday for day in days], MOST_CHANCES)
    return DayOdds(days[0].day, midday, 1 - prod(1 - day.weird for day in days))


def _rolled_days(game: Game, region: Region, until: Slot) -> Iterator[ForecastDay]:
    ahead = game.record.between(game.clock.here.next_possible, until, region.number)
    for day, its in groupby(ahead, lambda check: check.day):
        checks = list(its)
        check = next((each for each in checks if each.slot.period is Period.MIDDAY), checks[-1])
        name = words_for(game).name(region.tables, check.weather)
        yield ForecastDay(
            region=region.name,
            day=day,
            date=game.dates.label(day),
            heading=game.dates.heading(day),
            period=check.slot.period.key,
            modifier=check.inputs.modifier,
            weird_day=check.inputs.weird_day,
            source=check.inputs.source,
            pinned=any(each.why is Why.PIN for each in checks),
            midday=[Chance(check.marker.row, check.marker.weird, name, 1.0)],
            weird=float(any(each.marker.weird for each in checks)),
            own_dice=bool(check.marker.picks),
            rolled=True,
        )


def _days(walk: Walk, region: Region) -> Iterator[ForecastDay]:
    game, words = walk.game, words_for(walk.game)
    turns = {turn.slot.day: turn for turn in walk.turns}
    pinned = {turn.slot.day for turn in walk.turns if walk.pin(region, turn.slot)}
    # The check that a day's odds are for: its midday, or else its last.
    told = {turn.slot.day: turn.slot for turn in walk.turns}
    told |= {turn.slot.day: turn.slot for turn in walk.turns if turn.slot.period is Period.MIDDAY}
    for day, midday, weird in odds_ahead(walk, region, game.record.weather_in(region)):
        table, pin = walk.season(region, day).table, walk.pin(region, told[day])
        if not pin and walk.holds(region, told[day]):
            dawn = walk.pin(region, Slot(day, Period.DAWN))
            pin = dawn if dawn and list(midday) == [dawn.marker] else None
        chances = [
            Chance(
                marker.row,
                marker.weird,
                words.name(region.tables, pin.entry if pin else table.entry(marker)),
                p,
            )
            for marker, p in midday.items()
        ]
        inputs = walk.source.inputs(region, turns[day])
        yield ForecastDay(
            region=region.name,
            day=day,
            date=game.dates.label(day),
            heading=game.dates.heading(day),
            period=told[day].period.key,
            modifier=inputs.modifier,
            weird_day=inputs.weird_day,
            source=inputs.source,
            pinned=day in pinned,
            midday=sorted(chances, key=lambda chance: -chance.p),
            weird=weird,
            own_dice=isinstance(table.stepping, OwnDice),
        )
