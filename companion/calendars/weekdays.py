"""Short headings for the columns of a month."""

import re
from collections.abc import Sequence

_LONGEST = 5


def is_numeral(name: str) -> bool:
    return bool(re.fullmatch(r"\d+\w{0,2}|[IVX]+", name))


def headings(week: Sequence[str]) -> list[str]:
    """Cuts weekdays as short as tells them apart, less any shared word. A numeral stays whole."""
    shared = set.intersection(*(set(name.split()) for name in week))
    names = [" ".join(w for w in name.split() if w not in shared) or name for name in week]
    for length in range(3, _LONGEST + 1):
        short = [_cut(name, length) for name in names]
        if len(set(short)) == len(short):
            return short
    return [str(number) for number in range(1, len(week) + 1)]


def _cut(name: str, length: int) -> str:
    first = name.split()[0]
    return first if is_numeral(first) else name[:length].strip()
