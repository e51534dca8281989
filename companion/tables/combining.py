"""One weather out of several: a result with its sub-table's, or tables that are rolled together."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from companion.tables.condition import most_telling
from companion.tables.derived_condition import known_condition
from companion.tables.entry import Entry, Grades


def combined(entries: Sequence[Entry], between: str) -> Entry:
    """Makes one weather of several. Lists are joined, and the last figure that is given wins."""
    if len(entries) == 1:
        return entries[0]
    fields: dict[str, Any] = {}
    grades: dict[str, Any] = {}
    for entry in entries:
        grades |= _given(entry.grades)
        for field, value in _given(entry).items():
            is_list = isinstance(value, tuple) and field != "temperature"
            is_dry_beside_wet = value == "none" and field in fields
            if not is_dry_beside_wet:
                fields[field] = (*fields.get(field, ()), *value) if is_list else value
    fields["name"] = between.join(dict.fromkeys(entry.name for entry in entries if entry.name))
    fields["effects"] = tuple(dict.fromkeys(fields.get("effects", ())))
    # A check reads out one line, so that line has to tell of them all.
    told = " ".join(entry.text[0] for entry in entries if entry.text)
    fields |= {"text": (told,) if told else (), "grades": Grades(**grades)}
    if "condition" in fields:  # one that is set for the wind must not hide the rain
        fields["condition"] = most_telling(map(known_condition, entries))
    return Entry(**fields)


def _given(struct: Struct) -> dict[str, Any]:
    return {field: value for field, value in asdict(struct).items() if value not in (None, "", ())}
