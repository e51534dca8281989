"""A table set as the boxes of a form, all of them text, and back again with nothing lost."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import asdict

from companion.errors import CompanionError, within
from companion.rules import MARKERS, ROWS, Marker
from companion.tables.entry import Entry, lines_by_kind
from companion.tables.model import Table, TableSet
from companion.tables.reading.draft import TableSetDraft, row_label, season_name
from companion.tables.reading.fields import LISTS, Heading, known_heading, notes_by_title, one_line
from companion.tables.reading.measures import day_and_month
from companion.units import Units, fahrenheit_of

Boxes = dict[str, str]  # by the field's heading. A list has an item on each line.


class SharedForm(Struct):
    first: int
    last: int
    boxes: Boxes


class SeasonForm(Struct):
    name: str
    mundane: list[Boxes]  # rows 3 to 10
    weird: list[Boxes]  # empty where the mundane weather is its own twin
    begins: str = ""
    covers: str = ""
    shared: list[SharedForm] = []


class SetForm(Struct):
    name: str
    seasons: list[SeasonForm]
    description: str = ""
    drifts: bool = False


def as_form(tables: TableSet) -> SetForm:
    seasons = list(map(_season_form, tables.tables))
    return SetForm(tables.name, seasons, tables.description, tables.drifts)


def _season_form(table: Table) -> SeasonForm:
    pairs = zip(table.mundane, table.weird, strict=True)
    return SeasonForm(
        name=table.season,
        mundane=list(map(_boxes, table.mundane)),
        weird=[{} if twin == entry else _boxes(twin) for entry, twin in pairs],
        begins=day_and_month(table.begins) if table.begins else "",
        covers=", ".join(table.covers),
        shared=[
            SharedForm(lines.first, lines.last, _filled(lines_by_kind(lines)))
            for lines in table.shared
        ],
    )


def _boxes(entry: Entry) -> Boxes:
    values = asdict(entry)
    values |= asdict(values.pop("grades")) | notes_by_title(values.pop("notes"))
    if entry.grades.distance is not None:
        values["distance"] = f"{entry.grades.distance:.12g} m"
    if figures := values.pop("temperature"):
        values["dawn temperature"], values["midday temperature"] = map(_degrees, figures)
    if after := entry.after:
        values["after"], values["after days"] = after.name, after.days
        values["after effect"], values["after ended by"] = after.effect, after.ended_by
    return _filled(values)


def _filled(values: Mapping[str, object]) -> Boxes:
    return {
        field: "\n".join(value) if isinstance(value, tuple) else str(value)
        for field, value in values.items()
        if value not in (None, "", ())
    }


def _degrees(celsius: float) -> str:
    """A figure that is not whole was given in °F."""
    return f"{round(celsius)} °C" if celsius == round(celsius) else f"{fahrenheit_of(celsius)} °F"


def filled_in(form: SetForm, units: Units) -> TableSet:
    """Checked as a file is. A temperature with no unit is in the GM's own."""
    draft, seen = TableSetDraft(one_line(form.name, "name") or "My tables"), set()
    draft.description, draft.drifts = one_line(form.description, "description"), form.drifts
    for each in form.seasons:
        if (name := season_name(each.name)) in seen:
            raise CompanionError("Two seasons are called {name}; rename one.", name=name)
        seen.add(name)
        _fill_season(draft, each, units)
    return draft.finished()


def _fill_season(draft: TableSetDraft, form: SeasonForm, units: Units) -> None:
    season = draft.season(form.name)
    with within(season.name):
        if not len(form.mundane) == len(form.weird) == len(ROWS):
            raise CompanionError("it needs {count} rows, each with a twin.", count=len(ROWS))
        if any(not ROWS[0] <= lines.first <= lines.last <= ROWS[-1] for lines in form.shared):
            raise CompanionError("shared lines run from a lower row to a higher; correct them.")
        season.cover(form.covers)
        if form.begins.strip():
            season.begin(form.begins)
    for marker in MARKERS:
        with within(row_label(season.name, marker)):
            for heading, value in _values(_boxes_at(form, marker), units):
                season.add(marker, heading, value)
    for lines in form.shared:
        for heading, value in _values(lines.boxes, units):
            season.share(range(lines.first, lines.last + 1), heading, value)


def _boxes_at(form: SeasonForm, marker: Marker) -> Boxes:
    return (form.weird if marker.weird else form.mundane)[marker.row - ROWS[0]]


def _values(boxes: Boxes, units: Units) -> Iterator[tuple[Heading, object]]:
    for key, text in boxes.items():
        if text.strip():
            heading = known_heading(key)
            if heading.field.endswith("temperature") and units is Units.IMPERIAL:
                heading = heading._replace(unit="f")
            yield heading, text.splitlines() if heading.field in LISTS else text
