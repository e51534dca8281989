"""One weather as the boxes of a form, all of them text."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from companion.tables.entry import Entry, Grades
from companion.tables.reading.fields import Heading, known_heading, notes_by_title
from companion.units import Units, fahrenheit_of

Boxes = dict[str, str]  # by the field's heading. A list has an item on each line.


def as_boxes(entry: Entry) -> Boxes:
    values = asdict(entry)
    values |= written_grades(values.pop("grades")) | notes_by_title(values.pop("notes"))
    if figures := values.pop("temperature"):
        values["dawn temperature"], values["midday temperature"] = map(written_degrees, figures)
    if after := entry.after:
        values["after"], values["after days"] = after.name, after.days
        values["after effect"], values["after ended by"] = after.effect, after.ended_by
    return filled(values)


def filled(values: Mapping[str, object]) -> Boxes:
    """Makes a box of each value that says something."""
    return {
        field: "\n".join(value) if isinstance(value, tuple) else str(value)
        for field, value in values.items()
        if value not in (None, "", ())
    }


def written_grades(grades: Grades) -> dict[str, object]:
    """Gives each grade as a GM would type it. One that is not given is empty."""
    written = {grade: "" if value is None else value for grade, value in asdict(grades).items()}
    if grades.distance is not None:
        written["distance"] = f"{grades.distance:.12g} m"
    return written


def written_degrees(celsius: float) -> str:
    """Writes a temperature. A figure that is not whole was given in °F."""
    return f"{round(celsius)} °C" if celsius == round(celsius) else f"{fahrenheit_of(celsius)} °F"


def values_in(boxes: Boxes, units: Units) -> Iterator[tuple[Heading, object]]:
    """Reads boxes for a draft. A temperature with no unit is in the GM's own."""
    for key, text in boxes.items():
        if text.strip():
            heading = known_heading(key)
            if heading.field.endswith("temperature") and units is Units.IMPERIAL:
                heading = heading._replace(unit="f")
            yield heading, heading.value_of(text)
