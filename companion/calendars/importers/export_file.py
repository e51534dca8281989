"""Reading an export's JSON. A parsed value takes many times its size, so they are counted."""

from pathlib import Path
from typing import Any

import msgspec

from companion.errors import CompanionError, within
from companion.files import parse
from companion.messages import Message

LARGEST_EXPORT = 20_000_000  # they hold years of notes too
MOST_VALUES = 1_500_000
MOST_BRACKETS = 400_000
DEEPEST = 12  # nothing that is read lies deeper
NO_EXPORT = Message(
    "it is no export of Calendaria, Calendarium, donjon, Fantasy-Calendar, Seasons & Stars or "
    "Simple Calendar; give one of those, or a .toml calendar."
)

# Every export has one of these keys. Looking for them builds nothing else.
_KEYS = (
    *("calendars", "calendar", "calendarData", "settings", "static_data", "static"),
    *("months", "month_len", "years", "translations", "baseCalendar", "monthSettings"),
)
_OUTLINE: Any = msgspec.defstruct("Outline", [(key, msgspec.Raw, msgspec.Raw()) for key in _KEYS])


def read_export(path: Path) -> dict[str, Any]:
    def loads(text: str) -> Any:
        with within(path):
            _require_export(text)
        return msgspec.json.decode(text)

    data = _filled(parse(path, loads, "JSON", LARGEST_EXPORT))
    return data if isinstance(data, dict) else {"calendars": data}


def _require_export(text: str) -> None:
    whole = msgspec.json.decode(text, type=msgspec.Raw)  # a fault of syntax is named first
    if text.count(",") > MOST_VALUES or text.count("{") + text.count("[") > MOST_BRACKETS:
        raise CompanionError(
            "it has over {most_values:,} values or {most_brackets:,} lists and tables, which no "
            "calendar needs; export it again without its notes.",
            most_values=MOST_VALUES,
            most_brackets=MOST_BRACKETS,
        )
    try:
        found = msgspec.json.decode(whole, type=_OUTLINE | list[_OUTLINE])
    except msgspec.ValidationError:
        raise CompanionError(NO_EXPORT) from None
    outlines = found if isinstance(found, list) else [found]
    if not any(any(msgspec.structs.astuple(outline)) for outline in outlines):
        raise CompanionError(NO_EXPORT)


def _filled(value: Any, depth: int = 0) -> Any:
    """Drops the blank fields, which these tools write as null or as '', or leave out."""
    if depth > DEEPEST:
        return None
    if isinstance(value, list):
        for index, item in enumerate(value):
            value[index] = _filled(item, depth + 1)
    elif isinstance(value, dict):
        for key in list(value):
            if value[key] in (None, ""):
                del value[key]
            else:
                value[key] = _filled(value[key], depth + 1)
    return value
