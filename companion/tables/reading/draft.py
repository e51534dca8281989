"""A table set while it is being read: fields arrive in any order, and it is checked when whole."""

import re
from collections import defaultdict

from msgspec.structs import replace

from companion.errors import CompanionError, within
from companion.home import file_name, has_bundled
from companion.messages import Message, plural
from companion.remedy import Remedy
from companion.rules import ROWS, Marker
from companion.rules.formula import Formula
from companion.tables.entry import SHARED_LINES
from companion.tables.gm_notes import in_order
from companion.tables.model import SharedLines, Table, TableSet
from companion.tables.reading import degrees, fields, measures
from companion.tables.reading.dice_draft import DiceDraft, finished_dice
from companion.tables.reading.entry_draft import EntryDraft
from companion.tables.reading.fields import Heading
from companion.tables.reading.joins import joined
from companion.tables.reading.model_land import setting_like
from companion.tables.terrain import Terrain
from companion.text import fold, listed
from companion.units import Units

MOST_SEASONS = 24
USUAL_LAND = "temperate"  # whose temperatures a shift moves, unless another is named
ALL_YEAR = "all year"  # the season of a file that names none


def row_label(season: str, marker: Marker) -> Message:
    label = Message("{season}, weird row {row}") if marker.weird else Message("{season}, row {row}")
    return label.given(season=season, row=marker.row)


def natural_label(season: str, row: int) -> Message:
    return Message("{season}, natural row {row}", season=season, row=row)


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
    """Reads the rows that '3-5', '3 to 5' or 'all' means. Any other text gives None."""
    if fold(text) == "all":
        return ROWS
    found = re.fullmatch(r"(?:rows?)?[ _]?(\d+)[ _]?(?:-|–|to)[ _]?(\d+)", fold(text))
    if not found:
        return None
    first, last = sorted(map(row_number, found.groups()))
    return range(first, last + 1)


def span_label(season: str, first: int, last: int) -> Message:
    return Message("{season}, rows {first} to {last}", season=season, first=first, last=last)


def season_name(text: str) -> str:
    return fold(fields.short_name(text, Message("a season's name"))) or ALL_YEAR


class SeasonDraft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.covers: list[str] = []
        self.begins: int | None = None
        self._entries: dict[Marker, EntryDraft] = defaultdict(EntryDraft)
        self._shared: dict[range, EntryDraft] = defaultdict(EntryDraft)
        self._natural: dict[int, EntryDraft] = defaultdict(EntryDraft)
        self._dice: list[DiceDraft] = []

    def dice(self, title: str, formula: Formula | None) -> DiceDraft:
        """Starts a dice table. With no formula, it takes the dice that show just its totals."""
        self._dice.append(DiceDraft(title, formula))
        return self._dice[-1]

    def add_natural(self, row: int, heading: Heading, value: object) -> None:
        """Adds to a row's twin for a game with no magic."""
        if fields.says_something(value):
            self._natural[row].add(heading, value)

    def add(self, marker: Marker, heading: Heading, value: object) -> None:
        if fields.says_something(value):
            self._entries[marker].add(heading, value)

    def share(self, rows: range, heading: Heading, value: object) -> None:
        if not fields.says_something(value):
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
        ] + [stated for table in self._dice for stated in table.temperatures()]

    def finished(self, unit: str, shift_unit: str, notes: list[Message]) -> Table:
        if not self._dice:
            return self._ladder(unit)
        with within(self.name):
            if self._entries or self._shared or self._natural:
                raise CompanionError("it has both dice and a ladder's rows; keep one of the two.")
            dice = finished_dice(self._dice, unit, shift_unit, notes)
        return Table(self.name, covers=tuple(self.covers), begins=self.begins, dice=dice)

    def _ladder(self, unit: str) -> Table:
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
        natural = {}
        for row, draft in self._natural.items():
            with within(natural_label(self.name, row)):
                natural[row] = draft.finished(unit)
        return Table(
            self.name,
            mundane=tuple(entries[Marker(row)] for row in ROWS),
            # With no twin of either kind, the same weather turns weird, for the GM to embroider.
            weird=tuple(
                entries.get(Marker(row, True)) or natural.get(row) or entries[Marker(row)]
                for row in ROWS
            ),
            natural=tuple(natural.get(row) or entries[Marker(row)] for row in ROWS if natural),
            covers=tuple(self.covers),
            begins=self.begins,
            shared=tuple(
                SharedLines(
                    rows[0], rows[-1], **{kind: tuple(draft.lists[kind]) for kind in SHARED_LINES}
                )
                for rows, draft in self._shared.items()
            ),
        )


class TableSetDraft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.description = ""
        self.drifts = False
        self.unit = "c"  # of the temperatures that give none
        self.shift_unit = "c"  # of a change, such as '10 degrees colder', that gives none
        self.usual = ""
        self.hemisphere = ""
        self.terrain: Terrain | None = None
        self.latitude: float | None = None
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
        self.shift_unit = "f" if units is Units.IMPERIAL else self.unit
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
        tables = [
            season.finished(self.unit, self.shift_unit, self.notes)
            for season in self._seasons.values()
        ]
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
        usual = self._usual_land(tables)
        terrain, latitude = setting_like(usual, self.name, self.description)
        return TableSet(
            fields.short_name(self.name, "name"),
            joined(tables, self.drifts),
            self.description,
            usual=usual,
            hemisphere=self.hemisphere,
            terrain=self.terrain or terrain,
            latitude=latitude if self.latitude is None else self.latitude,
        )

    def _usual_land(self, tables: list[Table]) -> str:
        if self.usual and not has_bundled("tables", file_name(self.usual)):
            raise CompanionError(
                "usual names {land}, which is not a bundled land; choose one from {list_tables}.",
                land=fields.quoted(self.usual),
                list_tables=Remedy.LIST_TABLES,
            )
        results = (result for table in tables for dice in table.dice for result in dice.results)
        is_needed = any(result.shift and not result.entry.temperature for result in results)
        return file_name(self.usual) if self.usual else USUAL_LAND if is_needed else ""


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
