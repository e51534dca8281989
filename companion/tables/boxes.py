"""One weather as the boxes of a form, all of them text."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from companion.tables.entry import Entry
from companion.tables.reading.fields import LISTS, Heading, known_heading, notes_by_title
from companion.units import Units, fahrenheit_of

Boxes = dict[str, str]  # by the field's heading. A list has an item on each line.


def as_boxes(entry: Entry) -> Boxes:
    values = asdict(entry)
    values |= asdict(values.pop("grades")) | notes_by_title(values.pop("notes"))
    if entry.grades.distance is not None:
        values["distance"] = f"{entry.grades.distance:.12g} m"
    if figures := values.pop("temperature"):
        values["dawn temperature"], values["midday temperature"] = map(_degrees, figures)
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


def _degrees(celsius: float) -> str:
    """Writes a temperature. A figure that is not whole was given in °F."""
    return f"{round(celsius)} °C" if celsius == round(celsius) else f"{fahrenheit_of(celsius)} °F"


def values_in(boxes: Boxes, units: Units) -> Iterator[tuple[Heading, object]]:
    """Reads boxes for a draft. A temperature with no unit is in the GM's own."""
    for key, text in boxes.items():
        if text.strip():
            heading = known_heading(key)
            if heading.field.endswith("temperature") and units is Units.IMPERIAL:
                heading = heading._replace(unit="f")
            yield heading, text.splitlines() if heading.field in LISTS else text
