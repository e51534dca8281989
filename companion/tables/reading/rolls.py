"""The numbers beside a table's results, and how another die's results fill our eight rows."""

import re
from collections.abc import Sequence

from companion.rules import ROWS
from companion.tables.reading.fields import whole_number
from companion.text import fold

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_OPEN_END = r"\+|-|(?:or|and) (?:less|lower|under|below|more|higher|over|above|up)"


def rolls_in(text: str) -> range | None:
    """Reads '3', '3-4', '96-00', '1, 2', '12+', or '4-Mar' as a spreadsheet makes of 3-4."""
    typed = re.sub(r"^rows?", "", re.sub("[−–—‑]", "-", fold(text[:40]))).strip(" _")
    typed = re.sub(r"(?<![\d.,])00$", "100", typed)
    if (number := whole_number(typed)) is not None:
        return range(number, number + 1)
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", typed)]
    if re.fullmatch(rf"[≤≥] ?\d+|[<>]= ?\d+|\d+ ?(?:{_OPEN_END})", typed):
        return range(numbers[0], numbers[0] + 1)
    if re.fullmatch(r"[<>] ?\d+", typed):
        nearest = numbers[0] + (1 if typed.startswith(">") else -1)
        return range(nearest, nearest + 1)
    if re.fullmatch(r"\d\d?-[a-z]{3}|[a-z]{3}-\d\d?", typed):
        month = typed.strip("-0123456789")
        return _between([*numbers, _MONTHS.index(month) + 1]) if month in _MONTHS else None
    if re.fullmatch(r"\d+[ _]?(?:--?|to|\.\.)[ _]?\d+[.+]?", typed):
        return _between(numbers)
    if re.fullmatch(r"\d+(?: ?(?:,|/|&|or) ?\d+)+", typed):
        return _between(numbers) if len(_between(numbers)) == len(numbers) else None
    return None


def _between(numbers: list[int]) -> range:
    return range(min(numbers), max(numbers) + 1)


def span_text(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}-{numbers[-1]}"


def spread(weights: Sequence[int]) -> list[range]:
    """The rows of each result, in order. Spare rows go to the likeliest, then to the middle."""
    counts = [1] * len(weights)
    middle = (len(weights) - 1) / 2
    while sum(counts) < len(ROWS):
        neediest = max(
            range(len(weights)), key=lambda n: (weights[n] / (counts[n] + 0.5), -abs(n - middle))
        )
        counts[neediest] += 1
    firsts = [ROWS[0] + sum(counts[:index]) for index in range(len(counts))]
    return [range(first, first + count) for first, count in zip(firsts, counts, strict=True)]
