"""Table sets on the page: the list of them, one in full, and what a check found."""

from collections.abc import Iterator, Sequence

from companion.campaign.setup.tables import InstalledTables, SetUser, TablesReport
from companion.page import GAP, Grid, Line, Page, Title
from companion.rules import ROWS
from companion.tables.advice import temperature_span
from companion.tables.measures import day_and_month
from companion.tables.model import Entry, Lines, Table, TableSet, lines_by_kind
from companion.text import counted, listed
from companion.units import Units
from companion.views import weather

_LABELS = {"text": "Any time", "long": "Long spell"}  # for kinds of line whose key says too little


def list_page(reports: Sequence[TablesReport]) -> Page:
    yield Grid(("Tables", "From", "About"), [_listed(report) for report in reports])
    yield GAP
    yield Line("See one with `companion tables show NAME`; start one with `tables new NAME`.")


def _listed(report: TablesReport) -> tuple[str, str, str]:
    about = report.description or f"Tables for {listed(report.seasons)}."
    broken = "Cannot be read; `companion tables check` says why."
    return report.name, "you" if report.own else "bundled", broken if report.error else about


def set_page(tables: TableSet, units: Units, full: bool) -> Page:
    yield Title(tables.name)
    if tables.description:
        yield Line(tables.description)
    for table in tables.tables:
        yield GAP
        covers = f" (covers {listed(table.covers)})" if table.covers else ""
        begins = f", from {day_and_month(table.begins)}" if table.begins else ""
        yield Title(table.season.capitalize() + begins + covers)
        yield _overview(table, units)
        if full:
            for row, entry, twin in zip(ROWS, table.mundane, table.weird, strict=True):
                yield from _entry(f"{row} · {entry.name}", entry, units)
                yield from _entry(f"{row} weird · {twin.name}", twin, units)
            for shared in table.shared:
                yield from _section(f"Rows {shared.first} to {shared.last}", _lines(shared))


def _overview(table: Table, units: Units) -> Grid:
    columns = {
        "Row": [str(row) for row in ROWS],
        "Weather": [entry.name for entry in table.mundane],
        "Temperature": [_temperature(entry, units) for entry in table.mundane],
        "Falling": [_falling(entry) for entry in table.mundane],
        "Weird twin": [entry.name for entry in table.weird],
    }
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    return Grid(list(filled), list(zip(*filled.values(), strict=True)))


def _temperature(entry: Entry, units: Units) -> str:
    return temperature_span(entry.temperature, units) if entry.temperature else ""


def _falling(entry: Entry) -> str:
    return "" if entry.precipitation == "none" else entry.precipitation


def _entry(title: str, entry: Entry, units: Units) -> Page:
    after, grades = entry.after, entry.grades
    conditions = (
        _temperature(entry, units),
        entry.wind,
        weather.graded_wind(grades.force, grades.direction, units),
        weather.falling(_falling(entry), grades.strength),
        weather.sea(grades.sea, units),
    )
    parts: dict[str, Sequence[str]] = {
        "Weather": [", ".join(filter(None, conditions))],
        "Visibility": [weather.sight(entry.visibility, grades.distance, units)],
        **_lines(entry),
        "Effects": [" · ".join(entry.effects)],
        "In combat": entry.phase,
        "Rumour": [entry.rumour],
        "Spell": [entry.spell],
        "GM only": list(map(str, entry.notes)),
    }
    if after:
        ended = f", or until {listed(after.ended_by, 'or')}" if after.ended_by else ""
        parts["Afterwards"] = [f"{after.name} ({counted(after.days, 'day')}{ended})", after.effect]
    return _section(title, parts)


def _lines(source: Lines) -> dict[str, Sequence[str]]:
    kinds = lines_by_kind(source).items()
    return {_LABELS.get(kind, kind.capitalize()): lines for kind, lines in kinds}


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


def check_page(reports: Sequence[TablesReport]) -> Page:
    for report in reports:
        if report.error:
            yield Line(f"{report.name}: cannot be used.", style="red")
            yield Line(report.error, indent=2)
        else:
            doubts = counted(len(report.warnings), "warning") if report.warnings else "no faults"
            yield Line(f"{report.name}: {counted(len(report.seasons), 'season')}, {doubts}.")
        yield from (Line(note, indent=2) for note in report.notes)
        if report.gm_columns:
            command = f"companion tables give {report.name} COLUMN"
            yield Line(f"To give a column of your notes to players, run `{command}`.", indent=2)
        yield from (Line(warning, style="yellow", indent=2) for warning in report.warnings)


def installed_page(installed: InstalledTables) -> Page:
    report = installed.report
    yield from check_page([report])
    yield Line(report.file, "Edit")
    yield Line(f"companion tables check {report.name}", "Check")
    if installed.hides_bundled:
        yield Line(f"It takes the place of the bundled {report.name} in every campaign.", "Use")
    elif not installed.users:
        yield Line(f"companion region add NAME --tables {report.name}", "Use")
    yield from map(Line, reach(installed))


def given_page(saved: InstalledTables, column: str) -> Page:
    yield Line(given(column))
    yield from map(Line, reach(saved))


def given(column: str) -> str:
    return f"Players see '{column}' from the next check."


def reach(saved: InstalledTables) -> Iterator[str]:
    """Says which set holds an edit, and whose weather it changes."""
    name, original, users = saved.report.name, saved.instead_of, used_in(saved.users)
    if original:
        yield f"It is saved as your own copy, {name}, and {original} stays as it was."
    if saved.users:
        yield f"The change applies to {users}."


def used_in(users: Sequence[SetUser]) -> str:
    """'Vale (Home and Fen) and Isles (Home)'."""
    return listed(f"{campaign} ({listed(regions)})" for campaign, regions in users)
