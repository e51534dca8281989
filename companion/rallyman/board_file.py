"""rallyman.toml: the weather board and the forecast bags, which a player may replace."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from companion.errors import CompanionError, within
from companion.files import read_text, read_toml
from companion.home import Home, bundled, file_name
from companion.messages import Message, Text
from companion.rallyman.rules import components
from companion.rallyman.rules.components import Board, Cell, RaceForecast, Token, Track
from companion.text import one_of, valid_name
from companion.writing import write_text

T = TypeVar("T")
Fields = dict[str, Any]

FILE = "rallyman.toml"
_MOST_OF_A_TOKEN = components.LARGEST_BAG // len(Token)
_Count = Annotated[int, msgspec.Meta(ge=0, le=_MOST_OF_A_TOKEN)]
_TRACKS = {track.value: track for track in Track}


def board_file(home: Home) -> Path:
    own = home.config / FILE
    return own if own.exists() else bundled("config") / FILE


def load_board(home: Home) -> Board:
    return read_board(board_file(home))


def copy_board(home: Home) -> None:
    """Gives the player a file of her own to edit."""
    own = home.config / FILE
    if own.exists():
        raise CompanionError(
            "{own} is already there; edit it, or delete it to start again.", own=own
        )
    write_text(own, read_text(bundled("config") / FILE))


def read_board(path: Path) -> Board:
    document = read_toml(path)
    with within(path):
        fields = _fields(document, "cells", "forecasts")
        return Board(_each(fields, "cells", _cell), _each(fields, "forecasts", _forecast))


def _each(fields: Fields, key: str, read: Callable[[Fields], T]) -> tuple[T, ...]:
    entries = []
    for number, entry in enumerate(
        _value(fields, key, list[Fields], Message("a list of { tables }")), 1
    ):
        with within(Message("entry {number} of {key}", number=number, key=key)):
            entries.append(read(entry))
    return tuple(entries)


def _cell(entry: Fields) -> Cell:
    fields = _fields(entry, "start", "condition", "track", "advanced")
    track = _word(fields, "track", _TRACKS)
    arriving = {**_TRACKS, "as it was": None}
    return Cell(
        condition=_name(fields, "condition"),
        track=track,
        advanced=_word(fields, "advanced", arriving) if "advanced" in fields else track,
        start=_face(fields, "start") if "start" in fields else None,
    )


def _forecast(entry: Fields) -> RaceForecast:
    fields = _fields(entry, "roll", "name", *Token)
    count = Message("a count from 0 to {most_of_a_token}", most_of_a_token=_MOST_OF_A_TOKEN)
    # Always in the order of Token, so that a seed draws the same however the file is arranged.
    bag = tuple(
        token
        for token in Token
        if token in fields
        for _ in range(_value(fields, token, _Count, count))
    )
    if not bag:
        raise CompanionError("The bag is empty; give it a token, such as stable = 1.")
    return RaceForecast(_face(fields, "roll"), _name(fields, "name"), bag)


def _fields(entry: Fields, *known: str) -> Fields:
    """Gives the entry with its keys in their usual spellings."""
    fields = {}
    for key, value in entry.items():
        name = file_name(key)
        if name not in known:
            raise CompanionError(
                "There is no key '{key}'; choose {choices}.", key=key, choices=one_of(known)
            )
        if name in fields:
            raise CompanionError("The key {name} is there twice; keep one.", name=name)
        fields[name] = value
    return fields


def _value(fields: Fields, key: str, kind: Any, wanted: Text) -> Any:
    if key not in fields:
        raise CompanionError(
            "The key {key} is missing; add it as {wanted}.", key=key, wanted=wanted
        )
    try:
        return msgspec.convert(fields[key], kind, strict=False)
    except msgspec.ValidationError:
        raise CompanionError(
            "{key} cannot be {fields}; give {wanted}.",
            key=key,
            fields=f"{fields[key]!r:.40}",
            wanted=wanted,
        ) from None


def _face(fields: Fields, key: str) -> int:
    return int(_value(fields, key, components.Face, Message("a face of the die, 0 to 9")))


def _name(fields: Fields, key: str) -> str:
    typed = _value(fields, key, str, Message("a name in quotes"))
    with within(key):
        return valid_name(typed)


def _word(fields: Fields, key: str, meanings: dict[str, T]) -> T:
    wanted = one_of(f'"{word}"' for word in meanings)
    typed = _value(fields, key, str, wanted)
    word = file_name(typed).replace("-", " ")
    if word not in meanings:
        raise CompanionError(
            "{key} cannot be {typed}; give {wanted}.",
            key=key,
            typed=f"{typed!r:.40}",
            wanted=wanted,
        )
    return meanings[word]
