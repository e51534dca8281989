"""The odds of one check, and the results of a trial run."""

from collections import Counter
from math import gcd

from msgspec import Struct

from companion.campaign.reports.what_if import Simulation, Situation
from companion.messages import Message, _, _n, plural
from companion.page import GAP, Drawing, Grid, Line, Page, Title, bar, signed
from companion.rules import MARKERS, ROWS, Marker
from companion.rules.odds import THROWS
from companion.rules.simulation import Tally
from companion.tables.model import Table
from companion.text import dotted
from companion.views import weather


def odds_page(situation: Situation) -> Page:
    marker, table, ways = situation.marker, situation.table, situation.ways
    boost = _("weird-day boost live") if situation.boost and not marker.weird else ""
    yield Title(
        dotted(
            _("From row {row}", row=_row(marker)),
            _("modifier {modifier}", modifier=signed(situation.modifier)),
            boost,
        )
    )
    rows = [
        (
            _row(to),
            *([table.entry(to).name] if table else []),
            _exact(count),
            f"{count / THROWS:6.1%}",
            bar(count / THROWS, 30),
        )
        for to, count in reversed(ways.items())
    ]
    yield Grid([_("Row"), *([_("Weather")] if table else []), _("Exact"), _("Chance"), ""], rows)


class NextChance(Struct, frozen=True):
    row: int
    weird: bool
    p: float
    exact: str


class CheckOdds(Struct, frozen=True):
    row: int
    weird: bool
    modifier: int
    weird_day: bool
    next: list[NextChance]


def odds_data(situation: Situation) -> CheckOdds:
    chances = [NextChance(*to, ways / THROWS, _exact(ways)) for to, ways in situation.ways.items()]
    return CheckOdds(*situation.marker, situation.modifier, situation.boost, chances)


def _row(marker: Marker) -> str:
    return _("{row} weird", row=marker.row) if marker.weird else str(marker.row)


def _exact(count: int) -> str:
    common = gcd(count, THROWS)
    return f"{count // common}/{THROWS // common}"


def simulation_page(run: Simulation) -> Page:
    checks, asked = _all_checks(run), run.conditions
    size = ", ".join(
        [
            _n("{count} day", "{count} days", run.days),
            _n("{count} check", "{count} checks", checks.total()),
        ]
    )
    yield Title(
        dotted(run.tables.name, size, _("modifier {modifier}", modifier=signed(asked.modifier)))
    )
    a_day = checks.total() / run.days
    for table, tally in run.seasons:
        yield GAP
        header = table.season, _("Share"), "", _("Spell"), _("Longest"), _("Weird twin")
        yield Grid(header, [_season_row(table, tally, row, a_day) for row in reversed(ROWS)])
    yield GAP
    spells = sum(n for __, tally in run.seasons for at, n in tally.spells.items() if at.weird)
    weird_share = Message("Weird at {share} of checks. Spells are in days.")
    if spells:
        weird_share = plural(
            "Weird at {share} of checks, in a spell every {count} day or so. Spells are in days.",
            "Weird at {share} of checks, in a spell every {count} days or so. Spells are in days.",
            round(run.days / spells),
        )
    yield Line(weird_share.given(share=f"{_weird_share(checks):.1%}"))
    yield Line(
        _n(
            "The first {count} day, with W under weird ones:",
            "The first {count} days, with W under weird ones:",
            len(run.opening),
        )
    )
    weird = "".join("W" if marker.weird else " " for marker in run.opening)
    yield Drawing([weather.sparkline(marker.row for marker in run.opening), weird])


def _season_row(table: Table, tally: Tally, row: int, a_day: float) -> tuple[str, ...]:
    mundane, twin, total = Marker(row), Marker(row, weird=True), tally.checks.total()
    share = tally.checks[mundane] / total
    spell = tally.checks[mundane] / max(tally.spells[mundane], 1) / a_day
    return (
        f"{row:>2} {table.entry(mundane).name}",
        f"{share:5.1%}",
        bar(share / (max(tally.checks.values()) / total), 7),
        f"{spell:5.1f}",
        f"{tally.longest[mundane] / a_day:7.1f}",
        f"{tally.checks[twin] / total:4.1%} {table.entry(twin).name}",
    )


class RowShare(Struct, frozen=True):
    row: int
    share: float


class WeatherTally(Struct, frozen=True):
    season: str
    weather: str
    row: int
    weird: bool
    checks: int
    spells: int
    longest: int


class SimulationData(Struct, frozen=True):
    tables: str
    days: int
    checks: int
    weird_share: float
    rows: list[RowShare]
    weathers: list[WeatherTally]


def simulation_data(run: Simulation) -> SimulationData:
    checks = _all_checks(run)
    total = checks.total()
    rows = [RowShare(r, (checks[Marker(r)] + checks[Marker(r, True)]) / total) for r in ROWS]
    weathers = [
        WeatherTally(table.season, table.entry(at).name, *at, made[at], spells[at], longest[at])
        for table, (made, spells, longest) in run.seasons
        for at in MARKERS
    ]
    return SimulationData(run.tables.name, run.days, total, _weird_share(checks), rows, weathers)


def _all_checks(run: Simulation) -> Counter[Marker]:
    return sum((tally.checks for __, tally in run.seasons), Counter[Marker]())


def _weird_share(checks: Counter[Marker]) -> float:
    return sum(count for marker, count in checks.items() if marker.weird) / checks.total()
