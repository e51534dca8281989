"""The plain voice's sentences, by the numbers under which the record holds them."""

from functools import cache, lru_cache
from zlib import crc32

from companion.figures import spaced
from companion.language import catalogue
from companion.messages import Message

_GROUP_SIZE = 16  # at most


@cache
def group(name: str) -> tuple[int, ...]:
    """Gives the numbers of a group's sentences, or none if there is no such group."""
    return _numbers(name) if name in groups() else ()


def spoken(numbers: tuple[int | str, ...]) -> str:
    """Words a description in the reader's language."""
    return _spoken(numbers, catalogue())


@cache
def groups() -> dict[str, tuple[Message, ...]]:
    # A table with lines of its own never needs these.
    from companion.tables.voice.air_phrases import AIR
    from companion.tables.voice.sky_phrases import SKY

    return {**SKY, **AIR}


@cache
def sentences() -> dict[int | str, Message]:
    return {
        number: sentence
        for name, its in groups().items()
        for number, sentence in zip(_numbers(name), its, strict=True)
    }


def _numbers(name: str) -> tuple[int, ...]:
    """Numbers a group from its name, below 0, where no digest of a table's own line can be."""
    first = (crc32(name.encode()) % 2**19) * _GROUP_SIZE + 1
    return tuple(-(first + place) for place in range(len(groups()[name])))


@lru_cache(maxsize=20_000)
def _spoken(numbers: tuple[int | str, ...], language: object) -> str:
    """Leaves out any sentence that only a later release has."""
    return spaced(sentences().get(number, "") for number in numbers)
