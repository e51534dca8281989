"""A table set while it is being read: fields arrive in any order, and it is checked when whole."""

import re
from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from companion.errors import CompanionError, within
from companion.messages import Message, Text, plural
from companion.remedy import Remedy
from companion.rules import ROWS, Marker
from companion.tables.entry import ALL_LINES, SHARED_LINES, Aftermath, Entry, Grades, Note
from companion.tables.gm_notes import in_order
from companion.tables.model import SharedLines, Table, TableSet
from companion.tables.precipitation import kinds_falling, means_nothing
from companion.tables.reading import degrees, measures
from companion.tables.reading import fields as fields
from companion.tables.reading.degrees import Figure
from companion.tables.reading.fields import Heading
from companion.tables.reading.joins import joined
from companion.text import LONGEST_NAME, fold, listed
from companion.units import Units

MOST_SEASONS = 24
MOST_LINES = 50  # of one kind, in one entry
USUAL_AFTERMATH = 3  # days
ALL_YEAR = "all year"  # the season of a file that names none


def row_label(season: str, marker: Marker) -> Message:
    label = Message("{season}, weird row {row}") if marker.weird else Message("{season}, row {row}")
    return label.given(season=season, row=marker.row)


def row_number(text: str) -> int:
    row = fields.whole_number(fold(text).removeprefix("row").strip(" _"))
    if row is None or row not in ROWS:
        raise CompanionError(
            "{text} is not a row; number them {first} to {last}.",
            text=fields.quoted(text),
            first=ROWS[0],
            last=ROWS[-1],
        )
    return row


def row_span(text: str) -> range | None:
    """The rows that '3-5', '3 to 5' or 'all' means. None if it is no span."""
    if fold(text) == "all":
        return ROWS
    found = re.fullmatch(r"(?:rows?)?[ _]?(\d+)[ _]?(?:-|–|to)[ _]?(\d+)", fold(text))
    if not found:
        return None
    first, last = sorted(map(row_number, found.groups()))
    return range(first, last + 1)


def span_label(season: str, first: int, last: int) -> Message:
    return Message("{season}, rows {first} to {last}", season=season, first=first, last=last)


def _name(value: object, what: Text) -> str:
    name = fields.one_line(value, what)
    if len(name) > LONGEST_NAME:
        raise CompanionError(
            "{what} is over {longest_name} characters; shorten it.",
            what=what,
            longest_name=LONGEST_NAME,
        )
    return name


def season_name(text: str) -> str:
    return fold(_name(text, Message("a season's name"))) or ALL_YEAR


class _EntryDraft:
    def __init__(self) -> None:
        self.said: dict[str, str] = {}
        self.lists: dict[str, list[str]] = {field: [] for field in fields.LISTS}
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
        elif field in self.lists:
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
            self.said[field] = _name(value, field)
        else:
            self.said[field] = fields.one_line(value, field)

    def is_snowy(self) -> bool:
        return "snow" in kinds_falling(
            self.said.get("name", ""), self.said.get("precipitation", "")
        )

    def finished(self, unit: str) -> Entry:
        said = defaultdict(str, self.said)
        if not said["name"]:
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
            condition=None,
            **{kind: tuple(self.lists[kind]) for kind in ALL_LINES},
        )


class SeasonDraft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.covers: list[str] = []
        self.begins: int | None = None
        self._entries: dict[Marker, _EntryDraft] = defaultdict(_EntryDraft)
        self._shared: dict[range, _EntryDraft] = defaultdict(_EntryDraft)

    def add(self, marker: Marker, heading: Heading, value: object) -> None:
        if _says_something(value):
            self._entries[marker].add(heading, value)

    def share(self, rows: range, heading: Heading, value: object) -> None:
        if not _says_something(value):
            return
        if heading.field == "notes":
            for row in rows:
                self.add(Marker(row, heading.weird), heading, value)
            return
        with within(span_label(self.name, rows[0], rows[-1])):
            if heading.weird or heading.field not in SHARED_LINES:
                raise CompanionError(
                    "rows can share only {names} lines; put {value} under one row.",
                    names=listed(SHARED_LINES),
                    value=Message("weird lines") if heading.weird else heading.field,
                )
            self._shared[rows].add(heading, value)

    def begin(self, value: object) -> None:
        day = measures.day_of_year(value)
        if self.begins not in (None, day):
            raise CompanionError("begins is given twice; remove one.")
        self.begins = day

    def cover(self, value: object) -> None:
        for name in map(season_name, measures.names(fields.lines(value, "covers"))):
            if name != self.name and name not in self.covers:
                self.covers.append(name)
            if len(self.covers) > MOST_SEASONS:
                raise CompanionError(
                    "covers names over {most_seasons} seasons; remove some.",
                    most_seasons=MOST_SEASONS,
                )

    def temperatures(self) -> list[degrees.Stated]:
        return [
            degrees.Stated(entry.temperatures, marker.weird, entry.is_snowy())
            for marker, entry in self._entries.items()
            if entry.temperatures
        ]

    def finished(self, unit: str) -> Table:
        if missing := [str(row) for row in ROWS if Marker(row) not in self._entries]:
            raise CompanionError(
                plural(
                    "{season}: row {rows} is missing; name a weather for each of {first} to "
                    "{last}.",
                    "{season}: rows {rows} are missing; name a weather for each of {first} to "
                    "{last}.",
                    len(missing),
                    season=self.name,
                    rows=listed(missing),
                    first=ROWS[0],
                    last=ROWS[-1],
                )
            )
        entries = {}
        for marker, draft in self._entries.items():
            if not (marker.weird and draft.has_only_notes):
                with within(row_label(self.name, marker)):
                    entries[marker] = draft.finished(unit)
        for marker in self._entries.keys() - entries.keys():  # notes on a twin that has no name
            mundane = entries[Marker(marker.row)]
            notes = in_order([*mundane.notes, *self._entries[marker].notes])
            entries[marker] = replace(mundane, notes=notes)
        return Table(
            self.name,
            mundane=tuple(entries[Marker(row)] for row in ROWS),
            # With no twin, the same weather turns weird, for the GM to embroider.
            weird=tuple(entries.get(Marker(row, True)) or entries[Marker(row)] for row in ROWS),
            covers=tuple(self.covers),
            begins=self.begins,
            shared=tuple(
                SharedLines(
                    rows[0], rows[-1], **{kind: tuple(draft.lists[kind]) for kind in SHARED_LINES}
                )
                for rows, draft in self._shared.items()
            ),
        )


def _says_something(value: object) -> bool:
    return not (value == [] or (isinstance(value, str) and not value.strip()))


class TableSetDraft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.description = ""
        self.drifts = False
        self.unit = "c"  # of the temperatures that give none
        self.notes: list[Message] = []  # how the file was understood, where that took a decision
        self.doubts: list[Message] = []
        self._seasons: dict[str, SeasonDraft] = {}

    def season(self, text: str) -> SeasonDraft:
        name = season_name(text)
        if name not in self._seasons:
            if len(self._seasons) == MOST_SEASONS:
                raise CompanionError(
                    "there are over {most_seasons} seasons; remove some.", most_seasons=MOST_SEASONS
                )
            self._seasons[name] = SeasonDraft(name)
        return self._seasons[name]

    def settle_unit(self, units: Units) -> None:
        stated = [each for season in self._seasons.values() for each in season.temperatures()]
        self.unit = degrees.unit_of_bare(stated, units)
        if any(each.is_bare for each in stated) and (self.unit == "f" or units is Units.IMPERIAL):
            self.notes.append(
                Message("Temperatures with no unit are read as °{unit}.", unit=self.unit.upper())
            )

    def finished(self) -> TableSet:
        if not self._seasons:
            raise CompanionError(
                "there is no weather in it; {new_tables} writes a start.",
                new_tables=Remedy.NEW_TABLES,
            )
        tables = [season.finished(self.unit) for season in self._seasons.values()]
        owners = {table.season: table.season for table in tables}
        for table in tables:
            for name in table.covers:
                if owners.setdefault(name, table.season) != table.season:
                    raise CompanionError(
                        "{season}: covers names {name}, which already uses the {owners} table; "
                        "remove it from one.",
                        season=table.season,
                        name=name,
                        owners=owners[name],
                    )
        _check_dates(tables)
        return TableSet(_name(self.name, "name"), joined(tables, self.drifts), self.description)


def _check_dates(tables: list[Table]) -> None:
    starts: dict[int, str] = {}
    for table in tables:
        if table.begins is None:
            if any(other.begins for other in tables):
                raise CompanionError(
                    "{season}: say when it begins, as other seasons do.", season=table.season
                )
        elif starts.setdefault(table.begins, table.season) != table.season:
            raise CompanionError(
                "{season}: {starts} begins on the same day; move one.",
                season=table.season,
                starts=starts[table.begins],
            )
