"""Table sets on the page: the list of them, one in full, and what a check found."""

from collections.abc import Iterator, Sequence

from companion.campaign.setup.table_installs import InstalledTables
from companion.campaign.setup.tables import SetUser, TablesReport
from companion.home import file_name
from companion.messages import Message, Text, _, _n, _p
from companion.page import GAP, Grid, Line, Page, Title
from companion.rules import ROWS
from companion.tables.advice import temperature_span
from companion.tables.condition import CONDITION_NAMES
from companion.tables.derived_condition import known_condition
from companion.tables.entry import Entry, Lines, lines_by_kind
from companion.tables.model import Table, TableSet
from companion.tables.summary import summary
from companion.text import dotted, listed, one_of
from companion.units import Units
from companion.views import facts
from companion.views.table_summary import filled_columns, season_page, season_title, summary_page

_LABELS = {
    "dawn": Message("Dawn"),
    "midday": Message("Midday"),
    "dusk": Message("Dusk"),
    "text": Message("Any time"),
    "daylight": Message("Daylight"),
    "early": Message("Early"),
    "late": Message("Late"),
    "warming": Message("Warming"),
    "cooling": Message("Cooling"),
    "arrives": Message("Arrives"),
    "long": Message("Long spell"),
    "ending": Message("Ending"),
}


def list_page(reports: Sequence[TablesReport]) -> Page:
    yield Grid(
        (_("Tables"), _p("source", "From"), _("About")), [_listed(report) for report in reports]
    )
    yield GAP
    yield Line(_("See one with `companion tables show NAME`; start one with `tables new NAME`."))


def _listed(report: TablesReport) -> tuple[Text, ...]:
    about = report.description or _("Tables for {names}.", names=listed(report.seasons))
    broken = _("Cannot be read; `companion tables check` says why.")
    return (
        report.name,
        _p("source", "you") if report.own else _p("source", "bundled"),
        broken if report.error else about,
    )


def set_page(tables: TableSet, units: Units, full: bool) -> Page:
    yield Title(tables.name)
    if tables.description:
        yield Line(tables.description)
    for table, season in zip(tables.tables, summary(tables), strict=True):
        yield GAP
        yield Title(season_title(season))
        if table.dice:
            yield from season_page(season, file_name(tables.name), units)
        else:
            yield _overview(table, units)
        if table.natural and table.natural != table.weird:
            twins = (f"{row} {twin.name}" for row, twin in zip(ROWS, table.natural, strict=True))
            yield Line(dotted(*twins), _("No magic"))
        if full:
            yield from _dice_in_full(table, units) if table.dice else _ladder_in_full(table, units)


def _dice_in_full(table: Table, units: Units) -> Page:
    for dice in table.dice:
        for result in dice.results:
            yield from _entry(dotted(dice.title, result.entry.name), result.entry, units)


def _ladder_in_full(table: Table, units: Units) -> Page:
    for place, (row, entry, twin) in enumerate(zip(ROWS, table.mundane, table.weird, strict=True)):
        yield from _entry(f"{row} · {entry.name}", entry, units)
        yield from _entry(_("{row} weird · {twin}", row=row, twin=twin.name), twin, units)
        if table.natural and (natural := table.natural[place]) not in (entry, twin):
            title = _("{row} natural · {twin}", row=row, twin=natural.name)
            yield from _entry(title, natural, units)
    for shared in table.shared:
        title = _("Rows {first} to {last}", first=shared.first, last=shared.last)
        yield from _section(title, _lines(shared))


def _overview(table: Table, units: Units) -> Grid:
    columns = {
        _("Row"): [str(row) for row in ROWS],
        _("Weather"): [entry.name for entry in table.mundane],
        _("Temperature"): [_temperature(entry, units) for entry in table.mundane],
        _("Falling"): [_falling(entry) for entry in table.mundane],
        _("Weird version"): [entry.name for entry in table.weird],
    }
    return filled_columns(columns)


def _temperature(entry: Entry, units: Units) -> str:
    return temperature_span(entry.temperature, units) if entry.temperature else ""


def _falling(entry: Entry) -> str:
    return "" if entry.precipitation == "none" else entry.precipitation


def _entry(title: str, entry: Entry, units: Units) -> Page:
    grades = entry.grades
    conditions = (
        _temperature(entry, units),
        entry.wind,
        facts.wind(grades.force, grades.direction, units).alone,
        facts.precipitation(_falling(entry), grades.strength).text,
        facts.sea(grades.sea, units).alone,
    )
    parts: dict[str, Sequence[str]] = {
        _("Weather"): [", ".join(filter(None, conditions))],
        _("Sky"): [str(CONDITION_NAMES[sky]) if (sky := known_condition(entry)) else ""],
        _("Visibility"): [facts.visibility(entry.visibility, grades.distance, units).text],
        **_lines(entry),
        _("Effects"): [dotted(*entry.effects)],
        _("In combat"): entry.phase,
        _("Rumour"): [entry.rumour],
        _p("magic", "Spell"): [entry.spell],
        _("GM only"): list(map(str, entry.notes)),
    }
    if after := entry.after:
        lasts = _n("{count} day", "{count} days", after.days)
        if after.ended_by:
            lasts = _("{days}, or until {causes}", days=lasts, causes=one_of(after.ended_by))
        parts[_("Afterwards")] = [f"{after.name} ({lasts})", after.effect]
    return _section(title, parts)


def _lines(source: Lines) -> dict[str, Sequence[str]]:
    return {str(_LABELS[kind]): lines for kind, lines in lines_by_kind(source).items()}


def _section(title: str, parts: dict[str, Sequence[str]]) -> Page:
    lines = [
        Line(text, "" if index else label)
        for label, texts in parts.items()
        for index, text in enumerate(filter(None, texts))
    ]
    if lines:
        yield GAP
        yield Title(title)
        yield from lines


def check_page(reports: Sequence[TablesReport], units: Units = Units.METRIC) -> Page:
    """Says how each set stands. One that is checked alone is shown as it was understood."""
    for report in reports:
        if report.error:
            yield Line(_("{report}: cannot be used.", report=report.name), style="red")
            yield Line(report.error, indent=2)
        else:
            doubts = (
                _n("{count} warning", "{count} warnings", len(report.warnings))
                if report.warnings
                else _("no faults")
            )
            seasons = _n("{count} season", "{count} seasons", len(report.seasons))
            yield Line(f"{report.name}: {seasons}, {doubts}.")
        yield from (Line(note, indent=2) for note in report.notes)
        if report.gm_columns:
            yield Line(
                _(
                    "To give a column of your notes to players, run `companion tables give {name} "
                    "COLUMN`.",
                    name=report.name,
                ),
                indent=2,
            )
        yield from (Line(warning, style="yellow", indent=2) for warning in report.warnings)
        if len(reports) == 1:
            yield from summary_page(report.understood, report.name, units)


def installed_page(installed: InstalledTables, units: Units = Units.METRIC) -> Page:
    report = installed.report
    yield from check_page([report], units)
    yield GAP
    yield Line(report.file, _("Edit"))
    yield Line(f"companion tables check {report.name}", _("Check"))
    if installed.hides_bundled:
        yield Line(
            _("It takes the place of the bundled {report} in every campaign.", report=report.name),
            _("Use"),
        )
    elif not installed.users:
        yield Line(f"companion region add NAME --tables {report.name}", _("Use"))
    yield from map(Line, reach(installed))


def given_page(saved: InstalledTables, column: str) -> Page:
    yield Line(given(column))
    yield from map(Line, reach(saved))


def given(column: str) -> str:
    return _("Players see '{column}' from the next check.", column=column)


def reach(saved: InstalledTables) -> Iterator[str]:
    """Says which set holds an edit, and whose weather it changes."""
    name, original, users = saved.report.name, saved.instead_of, used_in(saved.users)
    if original:
        yield _(
            "It is saved as your own copy, {name}, and {original} stays as it was.",
            name=name,
            original=original,
        )
    if saved.users:
        yield _("The change applies to {users}.", users=users)


def used_in(users: Sequence[SetUser]) -> Text:
    """Lists who uses a set, as in 'Vale (Home and Fen) and Isles (Home)'."""
    return listed(f"{campaign} ({listed(regions)})" for campaign, regions in users)
