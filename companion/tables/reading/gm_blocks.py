"""A hidden sheet, or a table titled as the GM's, read as notes on the weather that it speaks of."""

from collections.abc import Callable
from typing import NamedTuple

from companion.tables.reading.blocks import Block
from companion.tables.reading.fields import Heading
from companion.tables.reading.rolls import rolls_in
from companion.tables.reading.vocabulary import season_in
from companion.text import fold


class Placed(NamedTuple):
    """A weather that has been read, with the numbers that it had in its own table."""

    season: str
    name: str
    rolls: range
    is_twin: bool
    add: Callable[[Heading, object], None]


def add_as_notes(block: Block, weathers: list[Placed]) -> bool:
    """Matches lines by name, or by number if both tables have the same. Returns whether any fit."""
    title = block.titles[-1]
    weathers = [each for each in weathers if each.season == season_in(title)] or weathers
    numbers = {rolls_in(cell) for line in block.lines for cell in line.filled[:2]}
    has_same_die = all(each.rolls in numbers for each in weathers)
    fitted = False
    for line in block.lines:
        said = set(map(fold, line.filled))
        near = [each for each in weathers if each.season in said] or weathers
        found = [each for each in near if fold(each.name) in said]
        if not found and has_same_die:
            rolls = next(filter(None, map(rolls_in, line.filled[:2])), None)
            found = [each for each in near if each.rolls == rolls and not each.is_twin]
        for weather in found:
            known = (fold(weather.name), weather.season)
            rest = [c for c in line.filled if fold(c) not in known and rolls_in(c) != weather.rolls]
            weather.add(Heading("notes", column=title), rest)
            weather.add(Heading("notes"), [each.text for each in line.asides])
            fitted = True
    return fitted
