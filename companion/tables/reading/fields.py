"""The fields of one weather as people head and fill them, in TOML and spreadsheets alike."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from companion.errors import CompanionError
from companion.messages import Text
from companion.tables.entry import ALL_LINES, LONGEST_AFTERMATH, Note
from companion.tables.reading.degrees import COLDEST, HOTTEST, Figure, typed_figures
from companion.text import LONGEST_NAME, fold, plain

LONGEST_TEXT = 2000

# Each field, and the other headings that people give it.
_SPELLINGS = {
    "name": "weather, weather name, mundane, mundane weather, mundane name, normal, result",
    "text": "texts, description, read aloud, flavour, flavor, flavour text, flavor text",
    "dawn": "dawn text, morning",
    "midday": "midday text, noon",
    "dusk": "dusk text, evening",
    "daylight": "daylight text, daytime",
    "early": "early text, early season",
    "late": "late text, late season",
    "warming": "warming text",
    "cooling": "cooling text",
    "arrives": "arrives text, arrival",
    "long": "long text, long spell",
    "ending": "ending text, ends",
    "temperature": "temp, temperatures",
    "dawn temperature": "dawn temp, low, min, low temp, min temp, low temperature, min temperature",
    "midday temperature": "midday temp, high, max, high temp, max temp, high temperature, "
    "max temperature",
    "wind": "winds",
    "precipitation": "precip",
    "visibility": "sight",
    "force": "wind force, beaufort",
    "direction": "wind direction, wind from",
    "strength": "precipitation strength, intensity",
    "distance": "visibility distance",
    "sea": "sea state",
    "sky condition": "icon",
    "effects": "effect",
    "phase": "phases, combat",
    "rumour": "rumor, rumours, rumors",
    "spell": "spells, spell idea",
    "after": "after name, aftermath, aftermath name",
    "after days": "aftermath days, days",
    "after effect": "after effects, aftermath effect, aftermath effects",
    "after ended by": "aftermath ended by, ended by",
    "notes": "gm notes, note, comment, comments, remarks",
}
# The same in the nine other languages, for a weather's figures. Prose stays the GM's until she
# gives it to players.
_ABROAD = {
    "temperature": "temperatur, température, temperatura, температура, 気温, 气温, 温度",
    "wind": "vent, viento, vento, wiatr, ветер, 風, 风",
    "precipitation": "niederschlag, précipitation, précipitations, precipitación, precipitaciones, "
    "precipitação, precipitazioni, opad, opady, осадки, 降水",
    "visibility": "sicht, sichtweite, visibilité, visibilidad, visibilidade, visibilità, "
    "widoczność, видимость, 視程, 視界, 能见度",
}
FIELDS = tuple(_SPELLINGS)
LISTS = (*ALL_LINES, "effects", "phase", "after ended by", "notes")
_FIELD_OF = {
    spelling.replace(" ", ""): field
    for field, others in (*_SPELLINGS.items(), *_ABROAD.items())
    for spelling in (field, *others.split(", "))
}
_UNITS = {"f": "f", "fahrenheit": "f", "c": "c", "celsius": "c"}
_UNIT_WORDS = {"deg", "degrees", "in", *_UNITS}


class Heading(NamedTuple):
    field: str
    weird: bool = False  # it describes the twin
    unit: str = ""  # of temperature: c, f, or nothing if it does not say
    column: str = ""  # of notes: the heading that the GM knows them by

    def value_of(self, text: str) -> str | list[str]:
        """Reads a cell or a box under this heading. A list has an item on each line."""
        return text.splitlines() if self.field in LISTS else text


def heading_words(text: str) -> list[str]:
    """Gives a heading's words without digits, so that 'Text 2' and 'TEXT_3' both head text."""
    return re.findall(r"[^\W\d_]+", fold(text.replace("º", "°")))


@lru_cache(maxsize=256)
def heading(text: str) -> Heading | None:
    if found := re.fullmatch(r"(?is)\s*gm ?:(.+)", text):
        return notes_under(found[1])
    said = heading_words(text)
    rest = "".join(word for word in said if word not in _UNIT_WORDS and word != "twin")
    weird = "weird" in rest or "twin" in said
    field = _FIELD_OF.get(rest.replace("weird", "") or ("name" if weird else ""))
    if not field:
        return None
    if field in ("dawn", "midday") and _UNIT_WORDS.intersection(said):
        field += " temperature"
    return Heading(field, weird, next((_UNITS[word] for word in _UNITS if word in said), ""))


def notes_under(title: str, weird: bool = False) -> Heading:
    return Heading("notes", weird, column=" ".join(plain(title).split()).rstrip(": "))


def notes_title(column: str) -> str:
    """Gives the heading, key or box under which a column of the GM's notes is written."""
    return f"GM: {column}" if column else "GM notes"


def notes_by_title(notes: Iterable[Note]) -> dict[str, tuple[str, ...]]:
    columns = groupby(notes, key=lambda note: note.column)
    return {notes_title(column): tuple(note.text for note in its) for column, its in columns}


def known_heading(text: str) -> Heading:
    # In a sheet, a column that is headed Condition holds the weather's name.
    if found := heading("sky condition" if fold(text) == "condition" else text):
        return found
    if near := nearest_field(text):
        raise CompanionError("there is no key {key}; write '{near}'.", key=quoted(text), near=near)
    raise CompanionError(
        "there is no key {key}; put your own remarks under 'notes'.", key=quoted(text)
    )


def keyed_fields(key: str, value: object) -> list[tuple[Heading, object]]:
    """Reads one key of a weather in TOML. An aftermath holds several fields."""
    column = known_heading(key)
    if column.field == "after" and isinstance(value, dict):
        parts = ((known_heading(f"after.{part}"), said) for part, said in value.items())
        return [(part._replace(weird=column.weird), said) for part, said in parts]
    return [(column, value)]


def nearest_field(text: str) -> str:
    """Finds the field that a heading misspells, or has among its words."""
    typed = fold(text[:40])
    misspelt = get_close_matches(typed, FIELDS, n=1, cutoff=0.85)
    among_words = [_FIELD_OF[word] for word in heading_words(typed) if word in _FIELD_OF]
    alike = get_close_matches(typed, FIELDS, n=1)
    return next(iter(misspelt + among_words + alike), "")


def quoted(value: object) -> str:
    text = str(value)
    return f"'{text[:40]}{'...' if len(text) > 40 else ''}'"


def one_line(value: object, field: Text) -> str:
    if not (isinstance(value, str | float) or (type(value) is int and abs(value) < 10**9)):
        raise CompanionError(
            "{field} must be one piece of text; put it in quotation marks.", field=field
        )
    text = str(value)
    if len(text) > LONGEST_TEXT:
        raise CompanionError(
            "{field} is over {longest_text:,} characters; shorten it.",
            field=field,
            longest_text=LONGEST_TEXT,
        )
    return " ".join((text if text.isprintable() else plain(text)).split())


def short_name(value: object, what: Text) -> str:
    name = one_line(value, what)
    if len(name) > LONGEST_NAME:
        raise CompanionError(
            "{what} is over {longest_name} characters; shorten it.",
            what=what,
            longest_name=LONGEST_NAME,
        )
    return name


def says_something(value: object) -> bool:
    return not (value == [] or (isinstance(value, str) and not value.strip()))


def lines(value: object, field: str) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [line for each in values if (line := one_line(each, field))]


def note_lines(value: object) -> list[str]:
    """Reads notes of any length or kind, since a remark is no reason to refuse a table."""
    values = value if isinstance(value, list) else [value]
    typed = (line for each in values for line in str(each).splitlines())
    return [words for line in typed if (words := " ".join(plain(line).split()))]


def whole_number(text: str) -> int | None:
    """Reads 3 from '3', '03', '3.' or a spreadsheet's '3.0' and '3,00'."""
    found = re.fullmatch(r"(\d{1,9})(?:[.,]0*)?", text.strip())
    return int(found[1]) if found else None


def days(value: object) -> int:
    number = whole_number(re.sub(r"d(ays?)?$", "", fold(one_line(value, "after days"))))
    if not number or number > LONGEST_AFTERMATH:
        raise CompanionError(
            "an aftermath cannot last {value} days; give 1 to {longest_aftermath}.",
            value=quoted(value),
            longest_aftermath=LONGEST_AFTERMATH,
        )
    return number


def figures(value: object, under: Heading) -> list[Figure]:
    """Reads one or two temperatures, such as 4, [0, 4], '0 to 4', '32-40F' or '0 C (32 F)'."""
    if isinstance(value, list) and all(type(each) is int for each in value):
        found = [Figure(each, under.unit) for each in value]
    else:
        text = " to ".join(lines(value, "temperature"))
        if not (found := typed_figures(text, under.unit, under.field == "temperature")):
            raise CompanionError(
                "cannot read {text} as a temperature; write 4, 0 to 4, or 32 to 40 °F.",
                text=quoted(text),
            )
    if not 1 <= len(found) <= 2 or not all(COLDEST <= each.celsius() <= HOTTEST for each in found):
        raise CompanionError(
            "temperature must be one or two figures from {coldest} to {hottest} °C; correct it.",
            coldest=COLDEST,
            hottest=HOTTEST,
        )
    return found
