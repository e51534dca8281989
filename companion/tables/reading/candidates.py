"""The tables of a file that may be the weather, and the question that asks the GM to choose."""

from msgspec import Struct

from companion.errors import CompanionError
from companion.messages import Message


class Candidate(Struct, frozen=True):
    """A table that may be the weather, numbered in the file's order."""

    number: int
    title: str
    results: tuple[str, ...]  # the first few
    taken: bool = False


class WhichTables(CompanionError):
    """Asks the GM which of a file's tables are the weather."""

    def __init__(self, message: Message, candidates: tuple[Candidate, ...]) -> None:
        super().__init__(message)
        self.candidates = candidates
        self.details = tuple(
            f"{each.number}. {each.title}: {' · '.join(each.results)}" for each in candidates
        )
