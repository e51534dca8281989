"""One weather while it is being read, whose fields arrive in any order."""

from collections import defaultdict
from typing import Any

from companion.errors import CompanionError
from companion.tables.condition import condition_named
from companion.tables.entry import ALL_LINES, Aftermath, Entry, Grades, Note
from companion.tables.gm_notes import in_order
from companion.tables.precipitation import kinds_falling, means_nothing
from companion.tables.reading import degrees, fields, measures
from companion.tables.reading.degrees import Figure
from companion.tables.reading.fields import Heading
from companion.text import fold

MOST_LINES = 50  # of one kind, in one entry
USUAL_AFTERMATH = 3  # days


class EntryDraft:
    def __init__(self) -> None:
        self.said: dict[str, str] = {}
        self.lists: dict[str, list[str]] = defaultdict(list)
        self.grades: dict[str, Any] = {}
        self.temperatures: list[Figure] = []
        self.days = 0
        self.notes: list[Note] = []
        self.has_only_notes = True

    def add(self, heading: Heading, value: object) -> None:
        field = heading.field
        self.has_only_notes &= field == "notes"
        if field == "notes":
            self.notes += (Note(line, heading.column) for line in fields.note_lines(value))
        elif field in fields.LISTS:
            self.lists[field] += fields.lines(value, field)
            if len(self.lists[field]) > MOST_LINES:
                raise CompanionError(
                    "{field} has over {most_lines} lines; remove some.",
                    field=field,
                    most_lines=MOST_LINES,
                )
        elif field.endswith("temperature"):
            self.temperatures += fields.figures(value, heading)
            if len(self.temperatures) > 4:  # two may yet turn out to repeat the others in °F
                raise degrees.too_many()
        elif field in self.said or field in self.grades or (field == "after days" and self.days):
            raise CompanionError("{field} is given twice; remove one.", field=field)
        elif field == "after days":
            self.days = fields.days(value)
        elif field in measures.READERS:
            self.grades[field] = measures.READERS[field](value)
        elif field in ("name", "after"):
            self.said[field] = fields.short_name(value, field)
        else:
            self.said[field] = fields.one_line(value, field)

    def is_snowy(self, name: str = "") -> bool:
        """Says whether snow falls. A dice table's result keeps its `name` apart until the end."""
        said = self.said
        return "snow" in kinds_falling(said.get("name", name), said.get("precipitation", ""))

    def finished(self, unit: str, needs_name: bool = True) -> Entry:
        said = defaultdict(str, self.said)
        if needs_name and not said["name"]:
            raise CompanionError("the weather has no name; give it one.")
        ended_by = tuple(measures.names(self.lists["after ended by"]))
        if (self.days or said["after effect"] or ended_by) and not said["after"]:
            raise CompanionError("the aftermath has no name; give it one, such as 'flood'.")
        falling, figures = fold(said["precipitation"]), degrees.in_celsius(self.temperatures, unit)
        after = Aftermath(
            said["after"], self.days or USUAL_AFTERMATH, said["after effect"], ended_by
        )
        return Entry(
            name=said["name"],
            temperature=(min(figures), max(figures)) if figures else None,
            wind=said["wind"],
            precipitation="none" if means_nothing(falling) else falling,
            visibility=said["visibility"],
            grades=Grades(**self.grades),
            effects=tuple(self.lists["effects"]),
            phase=tuple(self.lists["phase"]),
            rumour=said["rumour"],
            spell=said["spell"],
            after=after if after.name else None,
            notes=in_order(self.notes),
            condition=condition_named(sky) if (sky := said["sky condition"]) else None,
            **{kind: tuple(self.lists[kind]) for kind in ALL_LINES},
        )
