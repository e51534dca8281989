"""Finding a day of the year from the words that someone typed for it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from companion.calendars.model import Calendar
from companion.errors import CompanionError
from companion.text import fold, one_of

T = TypeVar("T")
Words = tuple[str, ...]

_IGNORED = r"[\u0300-\u036f'’`]|(?<=\d)(?:st|nd|rd|th)\b"
_WORD = r"(?<!\S)-\d+|\d+|[^\s\d,./:;()_–—、。-]+"


def words_of(text: str) -> Words:
    """Splits text into words, less what people vary: case, accents, punctuation, 'the 2nd of'."""
    bare = re.sub(_IGNORED, "", unicodedata.normalize("NFD", fold(text).replace("ł", "l")))
    words = (word for word in re.findall(_WORD, bare) if word not in ("the", "of"))
    return tuple(str(int(word)) if is_number(word) else word for word in words)


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"-?\d{1,9}", word))


def shortens(typed: Words, name: Words) -> bool:
    """Says whether these are a name's first words, the last perhaps cut short."""
    if not 0 < len(typed) <= len(name) or typed[:-1] != name[: len(typed) - 1]:
        return False
    last, word = typed[-1], name[len(typed) - 1]
    return last == word if is_number(last) else word.startswith(last)


class Names:
    """A calendar's months and named days, by their words."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        days = calendar.fullest.days
        self.numbered = {(day.month, day.number): day.label for day in days}
        self.months = [
            (words_of(name), month.name, index)
            for index, month in enumerate(calendar.months)
            for name in (month.name, *month.aliases)
        ]
        named = [(day.festival, day.label) for day in days if day.festival]
        named += [
            (alias, days[calendar.fullest.months[index].start].label)
            for index, month in enumerate(calendar.months)
            for alias in month.aliases
            if month.festival
        ]
        named += [(festival.name, festival.date) for festival in calendar.festivals]
        self.festivals = [(words_of(name), name, label) for name, label in named]
        alone = (day for day in days if day.festival or calendar.months[day.month].days == 1)
        self.exact = {words_of(day.label): day.label for day in alone}
        self.own_names = {words_of(month.name): i for i, month in enumerate(calendar.months)}

    def as_written(self, words: Words) -> str | None:
        """Finds the label that has just these words."""
        if words and is_number(words[0]) and words[1:] in self.own_names:
            label = self.numbered.get((self.own_names[words[1:]], int(words[0])))
            if label and words_of(label) == words:
                return label
        return self.exact.get(words)

    def label(self, words: Words) -> str | None:
        """Finds the label meant by a day and a month in either order, or by a festival's name."""
        if label := self.as_written(words):
            return label
        if any(words == name for name, _, _ in self.festivals):
            return _chosen(words, self.festivals)
        for number, name in ((words[:1], words[1:]), (words[-1:], words[:-1])):
            if name and is_number(number[0]) and (month := self.month(name, number[0])) is not None:
                return self.numbered.get((month, int(number[0])))
        months = self.calendar.months
        if any(shortens(words, name) and not months[i].festival for name, _, i in self.months):
            return None  # "Jun" is June without a day, whatever festival begins so
        return _chosen(words, self.festivals)

    def month(self, words: Words, number: str = "") -> int | None:
        """Finds a month.

        Of several that begin alike, one that alone has the day's number is meant.
        """
        if words in self.own_names:
            return self.own_names[words]
        alike = [month for month in self.months if shortens(words, month[0])]
        fitting = [month for month in alike if number and (month[2], int(number)) in self.numbered]
        return _chosen(words, fitting or alike)


def _chosen(typed: Words, choices: Iterable[tuple[Words, str, T]]) -> T | None:
    alike = [choice for choice in choices if shortens(typed, choice[0])]
    meant = {value: name for words, name, value in alike if words == typed}
    meant = meant or {value: name for _, name, value in alike}
    if len(meant) > 1:
        names = list(meant.values()) if len(set(meant.values())) > 1 else list(map(str, meant))
        raise CompanionError(
            "'{names}' could be {choices}; type which.",
            names=" ".join(typed),
            choices=one_of(names),
        )
    return next(iter(meant), None)
