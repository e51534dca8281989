"""The campaign's game system. Its rules are looked up when a check is shown, and never stored."""

from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from companion.campaign.engine import Game
from companion.errors import CompanionError
from companion.files import read_bytes
from companion.messages import Message
from companion.model import Check
from companion.store.check_rows import Outline
from companion.systems.model import NO_SYSTEM, GameSystem
from companion.units import fahrenheit_of

_OPENED: WeakKeyDictionary[Game, GameSystem] = WeakKeyDictionary()


def game_system(game: Game) -> GameSystem:
    """Gives the campaign's system. Its file is read once for each game that is opened."""
    if game not in _OPENED:
        _OPENED[game] = _read(game)
    return _OPENED[game]


def fahrenheit(check: Check | Outline) -> int | None:
    """Gives a check's °F, which is worked out from °C if the check was stored without it."""
    if check.fahrenheit is None and check.temperature is not None:
        return fahrenheit_of(check.temperature)
    return check.fahrenheit


def _read(game: Game) -> GameSystem:
    """Reads the system's file. One that breaks or vanishes must not stop the weather."""
    name = game.campaign.options.system
    if name == NO_SYSTEM:
        return GameSystem()
    from companion.systems.file import find_system

    try:
        path = find_system(game.app.home, name)
        return _parsed(path, read_bytes(path))
    except CompanionError as error:
        game.app.notice(
            Message("{fault} Until then, the weather comes without rules.", fault=error.message)
        )
        return GameSystem()


@lru_cache(8)
def _parsed(path: Path, content: bytes) -> GameSystem:
    """Parses a file once for each `content` that it has, which saves a fifth of a bot's reply."""
    from companion.systems.file import read_system

    return read_system(path)
