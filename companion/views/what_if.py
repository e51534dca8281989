"""The odds of one check, and the results of a trial run."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from companion.campaign.reports.what_if import Simulation, Situation
from companion.figures import commas, number, percentage
from companion.messages import Message, _, _n, _p, plural
from companion.page import GAP, Drawing, Grid, Line, Page, Title, bar, signed
from companion.rules import ROWS, Marker
from companion.rules.simulation import Tally
from companion.tables.model import Table
from companion.tables.stepping import OwnDice
from companion.text import dotted
from companion.views import weather


def odds_page(situation: Situation) -> Page:
    marker, table, chances = situation.marker, situation.table, situation.chances
    on_ladder = not (table and table.dice)
    is_live = situation.boost and not (on_ladder and marker.weird)
    yield Title(
        dotted(
            _("From row {row}", row=_row(marker)) if on_ladder else _("The next roll"),
            _("modifier {modifier}", modifier=signed(situation.modifier)),
            _("weird-day boost live") if is_live else "",
            _("pinned") if situation.pinned else "",
        )
    )
    listed = reversed(chances) if on_ladder else sorted(chances, key=lambda to: to.picks)
    rows = [
        (
            *([_row(to)] if on_ladder else []),
            *([situation.name_of(to)] if table else []),
            _exact(chances[to]),
            _share(float(chances[to]), 5),
            bar(float(chances[to]), 30),
        )
        for to in listed
    ]
    names = [*([_("Row")] if on_ladder else []), *([_("Weather")] if table else [])]
    yield Grid([*names, _("Exact"), _("Chance"), ""], rows)


class NextChance(Struct, frozen=True, omit_defaults=True):
    row: int
    weird: bool
    p: float
    exact: str
    weather: str = ""  # where the row does not say: on a table with dice of its own, or if pinned


class CheckOdds(Struct, frozen=True):
    row: int
    weird: bool
    modifier: int
    weird_day: bool
    next: list[NextChance]


def odds_data(situation: Situation) -> CheckOdds:
    marker = situation.marker
    chances = [
        NextChance(
            to.row,
            to.weird,
            float(p),
            _exact(p),
            situation.name_of(to) if to.picks or situation.pinned else "",
        )
        for to, p in sorted(situation.chances.items(), key=lambda each: each[0].picks)
    ]
    return CheckOdds(marker.row, marker.weird, situation.modifier, situation.boost, chances)


def _row(marker: Marker) -> str:
    return _("{row} weird", row=marker.row) if marker.weird else str(marker.row)


def _share(share: float, width: int) -> str:
    return percentage(100 * share, f"{width}.1f")


def _exact(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def simulation_page(run: Simulation) -> Page:
    checks, asked = run.checks, run.conditions
    size = commas(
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
        yield from _season_grids(table, tally, a_day)
    yield GAP
    spells = sum(n for __, tally in run.seasons for at, n in tally.spells.items() if at.weird)
    weird_share = Message("Weird at {share} of checks. Spells are in days.")
    if spells:
        weird_share = plural(
            "Weird at {share} of checks, in a spell every {count} day or so. Spells are in days.",
            "Weird at {share} of checks, in a spell every {count} days or so. Spells are in days.",
            round(run.days / spells),
        )
    yield Line(weird_share.given(share=percentage(100 * _weird_share(checks), ".1f")))
    yield Line(
        _n(
            "The first {count} day, with W under weird ones:",
            "The first {count} days, with W under weird ones:",
            len(run.opening),
        )
    )
    weird = "".join("W" if marker.weird else " " for marker in run.opening)
    yield Drawing([weather.sparkline(marker.row for marker in run.opening), weird])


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
    checks = run.checks
    total = checks.total()
    rows = [RowShare(r, (checks[Marker(r)] + checks[Marker(r, True)]) / total) for r in ROWS]
    weathers = [
        WeatherTally(
            table.season,
            table.entry(at).name,
            at.row,
            at.weird,
            tally.checks[at],
            tally.spells[at],
            tally.longest[at],
        )
        for table, tally in run.seasons
        for at in _weathers(table, tally)
    ]
    return SimulationData(run.tables.name, run.days, total, _weird_share(checks), rows, weathers)


def _weird_share(checks: Counter[Marker]) -> float:
    return sum(count for marker, count in checks.items() if marker.weird) / checks.total()


def _season_grids(table: Table, tally: Tally, a_day: float) -> Page:
    header = _("Share"), "", _p("run of days", "Spell"), _("Longest")
    if not isinstance(table.stepping, OwnDice):
        total = tally.checks.total()
        rows = [
            (
                f"{row:>2} {table.entry(Marker(row)).name}",
                *_figures(tally, Marker(row), total, a_day),
                f"{_share(tally.checks[twin] / total, 3)} {table.entry(twin).name}",
            )
            for row in reversed(ROWS)
            for twin in [Marker(row, weird=True)]
        ]
        if table.weird == table.mundane and not any(marker.weird for marker in tally.checks):
            yield Grid((table.season, *header), [row[:-1] for row in rows])
        else:
            yield Grid((table.season, *header, _("Weird version")), rows)
        return
    for chain in table.stepping.chains:
        its_own = [at for at in _weathers(table, tally) if chain.pick_of(at)]
        total = sum(tally.checks[at] for at in its_own)
        rows = [(table.entry(at).name, *_figures(tally, at, total, a_day)) for at in its_own]
        yield Grid((dotted(table.season, chain.table.title), *header), rows)


def _figures(tally: Tally, marker: Marker, total: int, a_day: float) -> tuple[str, ...]:
    checks = tally.checks[marker]
    return (
        _share(checks / total, 4),
        bar(checks / max(tally.checks.values()), 7),
        number(checks / max(tally.spells[marker], 1) / a_day, "5.1f"),
        number(tally.longest[marker] / a_day, "7.1f"),
    )


def _weathers(table: Table, tally: Tally) -> list[Marker]:
    """Lists all that the table has, and then the pairs that "roll twice" brought."""
    return list(dict.fromkeys([*table.stepping.markers(), *sorted(tally.checks)]))
