"""The numbers beside a table's results, and how another die's results fill our eight rows."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from companion.rules import ROWS
from companion.rules.formula import Formula, formula_in
from companion.tables.dice_text import totals_text
from companion.tables.month_names import month_named
from companion.tables.reading.fields import whole_number
from companion.text import fold

OR_BEYOND = r"(?:or|and) (?:less|lower|under|below|more|higher|over|above|up)"
_DIE = r"\d{0,2}[dwktдк](?:\d{1,5}|%)"
_DICE = re.compile(rf"(?<![^\W_]){_DIE}(?: ?[+-] ?(?:{_DIE}|\d{{1,3}}))*(?![^\W_])", re.IGNORECASE)


@lru_cache(maxsize=4096)
def rolls_in(text: str) -> range | None:
    """Reads '3', '3-4', '96-00', '1, 2', '12+', or '4-Mar' as a spreadsheet makes of 3-4."""
    typed = re.sub(r"^rows?", "", re.sub("[−–—‑]", "-", fold(text[:40]))).strip(" _")
    typed = re.sub(r"(?<![\d.,])00$", "100", typed)
    if (number := whole_number(typed)) is not None:
        return range(number, number + 1)
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", typed)]
    if re.fullmatch(rf"[≤≥] ?\d+|[<>]= ?\d+|\d+ ?(?:\+|-|{OR_BEYOND})", typed):
        return range(numbers[0], numbers[0] + 1)
    if re.fullmatch(r"[<>] ?\d+", typed):
        nearest = numbers[0] + (1 if typed.startswith(">") else -1)
        return range(nearest, nearest + 1)
    if re.fullmatch(r"\d\d?-[a-z]{3}|[a-z]{3}-\d\d?", typed):
        month = month_named(typed.strip("-0123456789"))
        return _between([*numbers, month]) if month else None
    if re.fullmatch(r"\d+[ _]?(?:--?|to|\.\.)[ _]?\d+[.+]?", typed):
        return _between(numbers)
    if re.fullmatch(r"\d+(?: ?(?:,|/|&|or) ?\d+)+", typed):
        return _between(numbers) if len(_between(numbers)) == len(numbers) else None
    return None


def _between(numbers: list[int]) -> range:
    return range(min(numbers), max(numbers) + 1)


def span_text(numbers: range) -> str:
    return totals_text(numbers[0], numbers[-1])


def spread(weights: Sequence[int]) -> list[range]:
    """Gives each result its rows, in order. Spare rows go to the likeliest, then to the middle."""
    counts = [1] * len(weights)
    middle = (len(weights) - 1) / 2
    while sum(counts) < len(ROWS):
        neediest = max(
            range(len(weights)), key=lambda n: (weights[n] / (counts[n] + 0.5), -abs(n - middle))
        )
        counts[neediest] += 1
    firsts = [ROWS[0] + sum(counts[:index]) for index in range(len(counts))]
    return [range(first, first + count) for first, count in zip(firsts, counts, strict=True)]


def spans_in(text: str) -> list[range]:
    """Reads the totals beside a result on its own dice, which may lie apart, as in '2, 11-12'."""
    if found := re.fullmatch(r"([1-9]) ?[-–] ?0", text):  # the 0 of a d10
        return [range(int(found[1]), 11)]
    if rolls := rolls_in(text):
        return [rolls]
    spans = [rolls_in(part) for part in re.split(r"[,;/&]| or ", text[:200])]
    return [span for span in spans if span] if all(spans) else []


def open_ended(text: str, dice: Formula) -> list[range]:
    """Reads totals as `spans_in` does, with '18+' or '3 or less' running to the dice's end."""
    spans, typed = spans_in(text), fold(text)
    if re.search(r"[>≥]|\d ?\+$|more|higher|over|above|up", typed):
        return [range(spans[0].start, max(*dice.ways, spans[0][-1]) + 1)]
    if re.search(r"[<≤]|\d ?[-–]$|less|lower|under|below", typed):
        return [range(min(*dice.ways, spans[0].start), spans[0].stop)]
    return spans


def dice_in(text: str) -> Iterator[Formula]:
    """Finds the dice that a text names: each alone, and then their sum, as in 'a d12 and a d8'."""
    typed = _DICE.findall(text[:2000])[:6]
    return filter(None, map(formula_in, [*typed, "+".join(typed)]))


def names_dice(cell: str) -> bool:
    return bool(_DICE.fullmatch(cell))


def dice_that_fit(texts: Iterable[str], totals: Collection[int]) -> Formula | None:
    """Finds the first dice that run from the lowest of some totals to the highest."""
    ends = (min(totals), max(totals)) if totals else None
    return next((dice for text in texts for dice in dice_in(text) if _ends(dice) == ends), None)


def _ends(dice: Formula) -> tuple[int, int]:
    faces = [(times, sides * times) for sides, times in dice.dice]
    return dice.plus + sum(map(min, faces)), dice.plus + sum(map(max, faces))


def without_dice(title: str) -> str:
    """Gives 'Omens' for 'Omens (d4):'."""
    return re.sub(r"\(\s*\)", "", _DICE.sub("", title)).strip(" :-–") or title
