"""Odds and trial runs. They use the campaign's tables and rules, if any, and store nothing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.app import App
from companion.calendars.dates import parse_span
from companion.calendars.file import read_calendar
from companion.calendars.model import Calendar
from companion.calendars.seasons import season_on
from companion.campaign.engine import Walk, read_game, stored_game, turns_until
from companion.campaign.engine.season_change import landing_rows, marker_on
from companion.campaign.setup.tables import look_up
from companion.errors import CompanionError
from companion.rules import MARKERS, Marker, Rules
from companion.rules.odds import ways
from companion.rules.simulation import Tally, Trial, tally
from companion.store import campaigns
from companion.tables.model import Table, TableSet

MOST_DAYS = 4_000_000
SAMPLE_DAYS = 60


class Situation(NamedTuple):
    marker: Marker
    modifier: int = 0
    boost: bool = False
    rules: Rules = Rules()
    table: Table | None = None  # to name the rows

    @property
    def ways(self) -> dict[Marker, int]:
        return ways(self.marker, self.modifier, self.boost, self.rules)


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
    seasons: list[tuple[Table, Tally]]
    opening: list[Marker]  # one for each of the first days


def house_rules(app: App) -> Rules:
    if not _has_campaign(app):
        return Rules()
    with stored_game(app) as game:
        return game.campaign.options.rules


def situation(app: App, row: int | None, region: str | None, **changes: Any) -> Situation:
    """Starts from a row or the campaign's next check. `changes` are to inputs and house rules."""
    start = Situation(Marker(row), rules=house_rules(app)) if row else _next_situation(app, region)
    return start._replace(
        marker=Marker(start.marker.row, changes.pop("weird") or start.marker.weird),
        modifier=changes.pop("modifier", start.modifier),
        boost=changes.pop("weird_day") or start.boost,
        rules=start.rules._replace(**changes),
    )


def _next_situation(app: App, region_name: str | None) -> Situation:
    """What the campaign's next check will start from."""
    if not _has_campaign(app):
        raise CompanionError("There is no campaign to take a row from; give one with --row.")
    with read_game(app, sky=True) as game:
        region = game.regions.named(region_name)
        [turn] = turns_until(game, game.clock.upcoming)
        walk, table = Walk(game, [turn]), game.seasons.on(region, turn.slot.day).table
        inputs = walk.source.inputs(region, turn)
        boost = inputs.weird_day and (region.number, turn.real_date) not in walk.spent
        marker = marker_on(table, region, game.record.weather_in(region))
        return Situation(marker, inputs.modifier, boost, inputs.rules, table)


def simulate(app: App, conditions: Conditions, changes: Mapping[str, Any]) -> Simulation:
    """Plays many days. `changes` are to the house rules."""

    tables = look_up(app, conditions.tables, conditions.season)
    calendar, today, south = _year(app)
    days = parse_span(calendar, conditions.span, today)
    if days is None or not 1 <= days <= MOST_DAYS:
        raise CompanionError(
            "Cannot simulate '{span}'; give a span such as 90d, 6 months or 100y, of at most "
            "{most_days:,} days.",
            span=conditions.span,
            most_days=MOST_DAYS,
        )
    rules = house_rules(app)._replace(**changes)
    trial = Trial(Marker(6), conditions.modifier, conditions.weird_days, rules, conditions.seed)
    checks_a_day = 1 if conditions.downtime else 3
    paths: dict[str, list[bytes]] = {}
    opening, day, end = b"", today, today + days
    table: Table | None = None
    while day < end:
        season = season_on(calendar, tables, day, south)
        if table and season.table is not table:
            trial.turn_season(landing_rows(table.season, season.table))
        table, last = season.table, min(season.last, end - 1)
        path = trial.run(last - day + 1, checks_a_day)
        paths.setdefault(table.season, []).append(path)
        opening = (opening + path[checks_a_day // 2 :: checks_a_day][:SAMPLE_DAYS])[:SAMPLE_DAYS]
        day = last + 1
    seasons = [(each, tally(paths[each.season])) for each in tables.tables if each.season in paths]
    return Simulation(tables, conditions, days, seasons, [MARKERS[at] for at in opening])


def _has_campaign(app: App) -> bool:
    if app.campaign is not None:
        return True
    if not app.home.database.exists():
        return False
    with app.db.read() as db:
        return campaigns.named(db, None) is not None


def _year(app: App) -> tuple[Calendar, int, bool]:
    """The calendar to try, today's day in it, and whether the land is southern."""

    if not _has_campaign(app):
        return read_calendar(app.home.find("calendars", "gregorian")), app.now().toordinal(), False
    with stored_game(app) as game:
        return (
            game.dates.calendar,
            game.dates.ordinal(game.clock.today),
            game.seasons.is_south(game.regions.first),
        )
