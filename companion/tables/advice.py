"""What is allowed in a table but probably not meant, such as snow on a warm day."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from companion.errors import placed
from companion.messages import Message, _
from companion.rules import MARKERS, ROWS, Marker
from companion.tables.dice_text import totals_text
from companion.tables.entry import Entry, Lines, lines_by_kind
from companion.tables.marks import STATES, marked, unread_mark
from companion.tables.model import SharedLines, Table, TableSet
from companion.tables.precipitation import falls, is_understood, words
from companion.tables.reading.agreement import demands
from companion.tables.reading.degrees import HOTTEST_ON_EARTH
from companion.tables.reading.draft import natural_label, row_label, span_label
from companion.tables.reading.fields import quoted
from companion.text import fold, one_of
from companion.units import Units, fahrenheit_of

_HOURS = ("dawn", "midday", "dusk")
_HOUR_WORDS = {
    *("dawn", "daybreak", "sunrise", "morning", "noon", "midday", "afternoon"),
    *("dusk", "sunset", "twilight", "evening", "nightfall", "night", "tonight", "midnight"),
}
_FALLING_WORDS = {
    "rain": {"rain", "raining", "raindrops", "drizzle", "downpour"},
    "snow": {"snowing", "snowfall", "snowflakes", "blizzard"},
}
_RARE = r"\b(\w+-year|once in a|in living memory|of the century)\b"


def warnings(tables: TableSet, units: Units) -> Iterator[Message]:
    for table in tables.tables:
        yield from _dice_warnings(table) if table.dice else _ladder_warnings(table, units)


def _dice_warnings(table: Table) -> Iterator[Message]:
    """Checks dice tables. Their lines may name any hour, since one throw is for the whole day."""
    for dice in table.dice:
        lowest, highest = min(dice.formula.ways), max(dice.formula.ways)
        for number, result in enumerate(dice.results, 1):
            totals = str(number) if dice.walk else totals_text(result.first, result.last)
            place = tuple(filter(None, (table.season, dice.title, totals)))
            doubts = [*_odd_grades(result.entry), *_unread_marks(result.entry)]
            if not result.weird:
                doubts += _odd_precipitation(result.entry)
            if not dice.walk and (result.last < lowest or result.first > highest):
                doubts.append(
                    Message(
                        "{dice} never shows this, so it never comes; correct the dice or the "
                        "range.",
                        dice=dice.formula,
                    )
                )
            yield from (placed(place, doubt) for doubt in doubts)
    yield from _too_hot(table)


def _ladder_warnings(table: Table, units: Units) -> Iterator[Message]:
    for marker in MARKERS:
        entry = table.entry(marker)
        if marker.weird and entry == table.entry(Marker(marker.row)):
            continue
        doubts = _of_any_row(entry)
        if not marker.weird:
            doubts += [
                *_clashes(table, marker, units),
                *_too_rare(entry),
                *_odd_precipitation(entry),
            ]
        yield from (placed(row_label(table.season, marker), doubt) for doubt in doubts)
    for row, twin in zip(ROWS, table.natural, strict=False):
        if twin not in (table.entry(Marker(row)), table.entry(Marker(row, True))):
            label = natural_label(table.season, row)
            yield from (placed(label, doubt) for doubt in _of_any_row(twin))
    for shared in table.shared:
        label = span_label(table.season, shared.first, shared.last)
        doubts = [*_wrong_hours(shared), *_not_falling(table, shared), *_unread_marks(shared)]
        yield from (placed(label, doubt) for doubt in doubts)
    yield from _too_hot(table)
    yield from _out_of_order(table)
    yield from _without_twins(table)


def _of_any_row(entry: Entry) -> list[Message]:
    return [*_wrong_hours(entry), *_odd_grades(entry), *_unread_marks(entry)]


def temperature_span(temperature: tuple[float, float], units: Units) -> str:
    def span(dawn: int, midday: int, unit: str) -> str:
        return (
            f"{midday} {unit}"
            if dawn == midday
            else _("{dawn} to {midday} {unit}", dawn=dawn, midday=midday, unit=unit)
        )

    dawn, midday = temperature
    return units.choose(
        span(round(dawn), round(midday), "°C"),
        span(fahrenheit_of(dawn), fahrenheit_of(midday), "°F"),
    )


def _clashes(table: Table, marker: Marker, units: Units) -> Iterator[Message]:
    if temperature := table.entry(marker).temperature:
        for demand in demands(table, marker):
            if not demand.is_met(temperature):
                span = temperature_span(temperature, units)
                yield Message(
                    "{what} is unlikely at {span}; change one or the other.",
                    what=demand.what,
                    span=span,
                )
                return


def _wrong_hours(source: Lines) -> Iterator[Message]:
    """Finds lines that name an hour, and may be read at another. A long spell's may look back."""
    for kind, lines in lines_by_kind(source).items():
        if kind not in (*_HOURS, "long"):
            for line in lines:
                if named := words(marked(line).words) & _HOUR_WORDS:
                    yield Message(
                        "{line} says '{hour}', but may be read at another hour; reword it, or "
                        "move it to dawn, midday or dusk.",
                        line=quoted(line),
                        hour=min(named),
                    )


def _unread_marks(source: Lines) -> Iterator[Message]:
    others = (source.effects, source.phase) if isinstance(source, Entry) else ()
    for line in chain(*lines_by_kind(source).values(), *others):
        if mark := unread_mark(line):
            yield Message(
                "{mark} is not understood, so players will see it. Put a mark at the start of its "
                "line, and choose from {choices}.",
                mark=quoted(mark),
                choices=one_of(STATES),
            )


def _odd_precipitation(entry: Entry) -> Iterator[Message]:
    """Names a word that no rule or search would match. Weird weather may drop what it likes."""
    if entry.precipitation and not is_understood(entry.precipitation):
        yield Message(
            "{cell} is no precipitation that we know; write rain, snow or hail, or none if "
            "nothing falls. Until then it counts as something else that falls.",
            cell=quoted(entry.precipitation),
        )


def _too_rare(entry: Entry) -> Iterator[Message]:
    if re.search(_RARE, fold(entry.name)):
        yield Message(
            "{entry} sounds rare, but every row comes round most weeks; rename it.",
            entry=entry.name,
        )


def _odd_grades(entry: Entry) -> Iterator[Message]:
    if entry.grades.strength and entry.precipitation == "none":
        yield Message("it has a strength, but nothing falls; change one or the other.")


def _not_falling(table: Table, shared: SharedLines) -> Iterator[Message]:
    entries = {row: table.entry(Marker(row)) for row in range(shared.first, shared.last + 1)}
    for kind, its_words in _FALLING_WORDS.items():
        without = [
            str(row)
            for row, entry in entries.items()
            if not falls(entry.name, entry.precipitation, kind) and entry.precipitation
        ]
        for lines in lines_by_kind(shared).values():
            for line in lines:
                if without and words(marked(line).words) & its_words:
                    yield Message(
                        "{line} speaks of {kind}, but none falls on row {choices}; reword it, "
                        "or share it among fewer rows.",
                        line=quoted(line),
                        kind=kind,
                        choices=one_of(without),
                    )


def _too_hot(table: Table) -> Iterator[Message]:
    results = (each.entry for dice in table.dice for each in dice.results if not each.weird)
    hottest = max((max(e.temperature or [0]) for e in (*table.mundane, *results)), default=0)
    if hottest > HOTTEST_ON_EARTH:
        yield Message(
            "{season}: it reaches {hottest} °C; if you meant °F, write that.",
            season=table.season,
            hottest=round(hottest),
        )


def _out_of_order(table: Table) -> Iterator[Message]:
    warmth = [
        (row, sum(entry.temperature))
        for row, entry in zip(ROWS, table.mundane, strict=True)
        if entry.temperature
    ]
    for (lower, before), (row, after) in pairwise(warmth):
        if after < before:
            yield Message(
                "{row_label}: it is colder than row {lower}; rows should run from cold and "
                "wet up to hot and dry.",
                row_label=row_label(table.season, Marker(row)),
                lower=lower,
            )


def _without_twins(table: Table) -> Iterator[Message]:
    pairs = zip(ROWS, table.mundane, table.weird, strict=True)
    if bare := [str(row) for row, entry, twin in pairs if twin == entry]:
        fault = Message(
            "{season}: there is no weird version for row {rows}, so the weather stays as it is and "
            "is only marked as weird.",
            rows=one_of(bare),
        )
        if len(bare) == len(ROWS):
            fault = Message(
                "{season}: there is no weird version for any row, so the weather stays as it is "
                "and is only marked as weird."
            )
        yield fault.given(season=table.season)
