"""The TOML form of a season's dice tables."""

from collections.abc import Mapping

from companion.errors import CompanionError, within
from companion.messages import Message
from companion.tables.dice_text import dice_typed, shift_in, steps_in, totals_in
from companion.tables.reading.dice_draft import DiceDraft, ResultDraft
from companion.tables.reading.draft import SeasonDraft
from companion.tables.reading.fields import Heading, keyed_fields, one_line, quoted, whole_number
from companion.tables.reading.measures import yes_or_no
from companion.text import fold


def read_dice(season: SeasonDraft, tables: object) -> None:
    """Reads [[dice]], or a single [dice]."""
    for number, keys in enumerate(tables if isinstance(tables, list) else [tables], 1):
        with within(season.name):
            if not isinstance(keys, dict):
                raise CompanionError(
                    "start each dice table with a line [[dice]], and give its dice under 'roll'."
                )
            title = next((value for key, value in keys.items() if fold(key) == "title"), "")
            table = season.dice(one_line(title, "title"), None)
            with within(table.title or Message("table {number}", number=number)):
                _read_table(table, keys)


def _read_table(table: DiceDraft, keys: Mapping[str, object]) -> None:
    for key, value in keys.items():
        word = fold(key)
        if totals := totals_in(key):
            with within(key):
                _read_result(table.result(totals), value)
        elif word == "roll":
            table.formula = dice_typed(one_line(value, word))
        elif word == "order":
            table.order = one_line(value, word)
        elif word == "walk":
            if (walk := fold(one_line(value, word))) not in ("flower", "ladder"):
                raise CompanionError(
                    "{text} is no walk; write flower or ladder.", text=quoted(walk)
                )
            table.walk = "flower" if walk == "flower" else "ladder"
        elif word == "steps":
            table.steps = steps_in(value)
        elif word == "wraps":
            table.wraps = yes_or_no(value, word)
        elif word == "start":
            table.start = (whole_number(one_line(value, word)) or 0) - 1
        elif word != "title":
            raise CompanionError(
                "there is no key {key}; use title, roll, order, walk, steps, wraps, start, or "
                "totals such as 3-5.",
                key=quoted(key),
            )


def _read_result(result: ResultDraft, keys: object) -> None:
    """Reads plain text as it would be in a note. Keys are taken at their word."""
    if not isinstance(keys, dict):
        result.add(Heading("name"), keys)
        return
    result.literal = True
    for key, value in keys.items():
        word = fold(key)
        if word in ("weird", "same", "twice"):
            setattr(result, word, yes_or_no(value, word))
        elif word == "then":
            result.then = one_line(value, word)
        elif word == "shift":
            result.shift = shift_in(one_line(value, word))
        elif word == "steps":
            result.steps = steps_in(value)
        elif word == "warmth":
            if not (type(value) in (int, float) and abs(value) < 10**9):
                raise CompanionError(
                    "warmth must be a number; give a higher one to hotter weather."
                )
            result.warmth = value
        else:
            for column, said in keyed_fields(key, value):
                if column.weird:
                    raise CompanionError(
                        "a result of dice has no weird version; mark another result with "
                        "weird = true."
                    )
                result.add(column, said)
