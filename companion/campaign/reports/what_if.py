"""Odds and trial runs. They use the campaign's tables and rules, if any, and store nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from companion.app import App
from companion.calendars.dates import parse_span
from companion.calendars.file import read_calendar
from companion.calendars.model import Calendar
from companion.calendars.seasons import season_on
from companion.campaign.engine import Walk, read_game, stored_game, turns_until
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.pinned import Pinned
from companion.campaign.engine.season_change import marker_on, rolls_daily
from companion.campaign.engine.weirdness import as_played, refuse_if_off
from companion.campaign.setup.tables import look_up
from companion.errors import CompanionError
from companion.model import Options
from companion.rules import Marker, Rules
from companion.rules.odds import Chain, ways
from companion.rules.simulation import Tally, Trial
from companion.tables.dice_checks import MOST_OUTCOMES, MOST_TOGETHER
from companion.tables.model import Table, TableSet
from companion.tables.stepping import Ladder, likeliest

MOST_DAYS = 4_000_000
SAMPLE_DAYS = 60


class Situation(NamedTuple):
    marker: Marker
    modifier: int = 0
    boost: bool = False
    rules: Rules = Rules()
    table: Table | None = None  # to name the rows
    pinned: Pinned | None = None

    def name_of(self, marker: Marker) -> str:
        if self.pinned:
            return self.pinned.entry.name
        return self.table.entry(marker).name if self.table else ""

    @property
    def chances(self) -> dict[Marker, Fraction]:
        if self.pinned:
            return {self.pinned.marker: Fraction(1)}
        stepping = self.table.stepping if self.table else Ladder((), (), {})
        chains: Sequence[Chain] = stepping.chains
        by_chain = []
        for chain, marker in zip(chains, stepping.split(self.marker), strict=True):
            weights = ways(marker, self.modifier, self.boost, self.rules, chain)
            total = sum(weights.values())
            by_chain.append({to: Fraction(weight) / total for to, weight in weights.items()})
        return likeliest(stepping, by_chain, MOST_OUTCOMES)


class Conditions(NamedTuple):
    """What a trial run is asked to try."""

    span: str = "10y"
    tables: str | None = None
    season: str | None = None  # held throughout, instead of the year's
    modifier: int = 0
    weird_days: float = 0.0  # their share of all days
    downtime: bool = False
    seed: str | None = None


class Simulation(NamedTuple):
    tables: TableSet
    conditions: Conditions
    days: int
    seasons: list[tuple[Table, Tally]]  # of each chain's weathers, by themselves
    checks: Counter[Marker]  # of the whole weather, by row and weirdness
    opening: list[Marker]  # one for each of the first days


def _options(app: App) -> Options:
    if not app.has_campaign:
        return Options()
    with stored_game(app) as game:
        return game.campaign.options


def situation(app: App, row: int | None, region: str | None, **changes: Any) -> Situation:
    """Starts from a row or the campaign's next check. `changes` are to inputs and house rules."""
    if changes["weird"] or changes["weird_day"] or "reroll" in changes:
        refuse_if_off(_options(app))
    start = (
        Situation(Marker(row), rules=_options(app).rules) if row else _next_situation(app, region)
    )
    return start._replace(
        marker=start.marker._replace(weird=changes.pop("weird") or start.marker.weird),
        modifier=changes.pop("modifier", start.modifier),
        boost=changes.pop("weird_day") or start.boost,
        rules=start.rules._replace(**changes),
    )


def _next_situation(app: App, region_name: str | None) -> Situation:
    """Finds what the campaign's next check will start from."""
    if not app.has_campaign:
        raise CompanionError("There is no campaign to take a row from; give one with --row.")
    with read_game(app, sky=True) as game:
        region = game.regions.named(region_name)
        [turn] = turns_until(game, game.clock.upcoming)
        walk = Walk(game, [turn])
        inputs, table = walk.source.inputs(region, turn), walk.season(region, turn.slot.day).table
        spent = (region.number, inputs.boost_of(turn.real_date, turn.slot.day)) in walk.spent
        marker = marker_on(game, table, region, game.record.weather_in(region))
        boost, pinned = inputs.weird_day and not spent, walk.pin(region, turn.slot)
        words = words_for(game)
        table = words.table(region.tables, table)
        pinned = pinned and pinned._replace(entry=words.entry(region.tables, pinned.entry))
        return Situation(marker, inputs.modifier, boost, inputs.rules, table, pinned)


def simulate(app: App, conditions: Conditions, changes: Mapping[str, Any]) -> Simulation:
    """Plays many days. `changes` are to the house rules."""
    options, random = _options(app), Random(conditions.seed)
    if conditions.weird_days or "reroll" in changes:
        refuse_if_off(options)
    tables = as_played(look_up(app, conditions.tables, conditions.season), options.weird)
    calendar, today, south = _year(app)
    days = parse_span(calendar, conditions.span, today)
    if days is None or not 1 <= days <= MOST_DAYS:
        raise CompanionError(
            "Cannot simulate '{span}'; give a span such as 90d, 6 months or 100y, of at most "
            "{most_days:,} days.",
            span=conditions.span,
            most_days=MOST_DAYS,
        )
    rules = options.rules._replace(**changes)
    trials = [Trial(Marker(6), conditions.modifier, rules, random) for __ in range(MOST_TOGETHER)]
    tallies: dict[str, Tally] = defaultdict(Tally)
    checks: Counter[Marker] = Counter()
    opening: list[Marker] = []
    day, end = today, today + days
    table: Table | None = None
    marker = Marker(6)
    while day < end:
        season = season_on(calendar, tables, day, south)
        stepping, last = season.table.stepping, min(season.last, end - 1)
        if table and season.table is not table:
            marker = stepping.arrival(marker, table.season, table.stepping)
        table = season.table
        a_day = 1 if conditions.downtime or rolls_daily(options.rolls, table) else 3
        weird_days = [random.random() < conditions.weird_days for __ in range(day, last + 1)]
        chains: Sequence[Chain] = stepping.chains
        paths = []
        for trial, chain, at in zip(trials, chains, stepping.split(marker), strict=False):
            trial.marker = at
            paths.append(trial.run(weird_days, a_day, chain))
            tallies[table.season].add(paths[-1])
        path = paths[0] if len(paths) == 1 else list(map(stepping.join, zip(*paths, strict=True)))
        for at, count in Counter(path).items():
            checks[Marker(at.row, at.weird)] += count
        opening = (opening + path[a_day // 2 :: a_day][:SAMPLE_DAYS])[:SAMPLE_DAYS]
        marker, day = path[-1], last + 1
    seasons = [(each, tallies[each.season]) for each in tables.tables if each.season in tallies]
    return Simulation(tables, conditions, days, seasons, checks, opening)


def _year(app: App) -> tuple[Calendar, int, bool]:
    """Gives the calendar to try, today's day in it, and whether the land is southern."""
    if not app.has_campaign:
        return read_calendar(app.home.find("calendars", "gregorian")), app.now().toordinal(), False
    with stored_game(app) as game:
        return (
            game.dates.calendar,
            game.dates.ordinal(game.clock.today),
            game.seasons.is_south(game.regions.first),
        )
