"""Puts a typed date, span or time of day into the English that their readers know.

Each phrase that the language's catalogue lists is swapped, and any other word stays as it is, so
English can still be typed. A calendar's own names are never swapped.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from companion.calendars import typed_words
from companion.calendars.model import Calendar
from companion.calendars.names import Words, is_number, words_of
from companion.calendars.wording import DateWording
from companion.messages import Message, fill
from companion.real_calendar import FIRST, IN_MONTH, IN_YEAR, ON_WEEKDAY

_HAN_DIGITS = str.maketrans("〇零一二两兩三四五六七八九", "0012223456789")
_HAN_NUMBER = re.compile(r"[〇零一二两兩三四五六七八九十]+")
_UNSPACED = "\u3040-\u9fff"  # kana and Chinese characters
_EDGE = rf"(?:(?<!\S)|(?!\S)|(?<=[{_UNSPACED}])|(?=[{_UNSPACED}]))"
_ELISION = re.compile(r"(\w+)['’`](\w+)")
_PLACE = re.compile(r"\{\w+\}")


def date(calendar: Calendar, text: str) -> Words:
    """Gives the words of a date, with any weekday first and the year last."""
    wording, said = DateWording(calendar), _said(text)
    rest, year = _less_year(said)
    # What is shown comes before any other reading, so that it can always be typed back.
    shown = {_said(wording.year_day(day)): day.label for day in calendar.fullest.days}
    if label := shown.get(rest):
        return words_of(f"{label} {year}")

    names = dict(_translated_names(wording))
    patterns = FIRST, IN_MONTH, IN_YEAR, ON_WEEKDAY
    small = {part: "" for each in patterns for part in _fixed_parts(each) if not is_number(part)}
    phrases = names | _listed(typed_words.DAYS) | small | _own_names(calendar)
    is_year_first = year and said.startswith(year) and not said.endswith(year)
    found = [
        phrases[each] if each in phrases else _completed(each, names)
        for each in _split(f"{rest} {year}" if is_year_first else said, phrases)
    ]
    found.sort(key=lambda each: (each not in ("next", "last"), each not in calendar.week))
    return words_of(" ".join(found))


def span(calendar: Calendar, text: str) -> str:
    """Gives a span as '3 days'. Text that is no span in this language comes back as it was."""
    small = _listed({"": typed_words.AROUND_SPANS})
    phrases = small | _counts() | _listed(typed_words.UNITS) | _own_names(calendar)
    found = _swapped(text.strip().removeprefix("+"), phrases)
    if len(found) == 1 and found[0] in typed_words.UNITS:  # через неделю
        found.insert(0, "1")
    counts, units = found[::2], found[1::2]
    is_span = len(counts) == len(units) > 0 and set(units) <= set(typed_words.UNITS)
    is_whole = all(map(str.isdecimal, counts)) and not re.search(r"[.,]\d", text)
    return " ".join(found) if is_span and is_whole else text


def hour(text: str) -> str:
    """Gives a time of day as 'noon' or '3 30 pm'."""
    found = _swapped(text, _counts() | _listed(typed_words.HOURS))
    found.sort(key=lambda each: each in ("am", "pm"))
    return " ".join(each.zfill(2) if each.isdecimal() else each for each in found)


def _said(text: str) -> str:
    return " ".join(words_of(_HAN_NUMBER.sub(_in_digits, text)))


def _in_digits(number: re.Match[str]) -> str:
    tens, ten, ones = number[0].translate(_HAN_DIGITS).partition("十")
    return f" {tens or 1}{ones or 0} " if ten else f" {tens} "


def _less_year(said: str) -> tuple[str, str]:
    """Takes the year off a date that has it where the language writes it."""
    pattern = re.escape(_said(fill(IN_YEAR.translated(), {"date": " § ", "year": " ¤ "})))
    pattern = pattern.replace("§", "(?P<date>.+?)", 1).replace("¤", r"(?P<year>-?\d{1,9})", 1)
    found = re.fullmatch(pattern.replace("\\ ", f" ?{_EDGE}"), said)
    parts = found.groupdict() if found else {}
    return parts.get("date", said).strip(), parts.get("year", "")


def _translated_names(wording: DateWording) -> Iterator[tuple[str, str]]:
    for english, message in wording.messages.items():
        name = _PLACE.sub("", english).strip()
        yield max(_fixed_parts(message), key=len, default=""), name
        if name in typed_words.WEEKDAYS:
            yield from _listed({name: typed_words.WEEKDAYS[name]}).items()


def _fixed_parts(pattern: Message) -> list[str]:
    """Gives the words around a pattern's places, such as 'de marzo', or 'er' from '1er'."""
    text = pattern.translated().removeprefix("1") if pattern is FIRST else pattern.translated()
    return [_said(part) for part in _PLACE.split(text)]


def _own_names(calendar: Calendar) -> dict[str, str]:
    names = [calendar.era, *calendar.week, *(festival.name for festival in calendar.festivals)]
    for month in calendar.months:
        names += [month.name, *month.aliases, *month.week, *(leap.name for leap in month.leap_days)]
    return {_said(name): name for name in names}


def _listed(lists: Mapping[str, Message]) -> dict[str, str]:
    return {
        _said(phrase): english
        for english, message in lists.items()
        for phrase in message.translated().split("|")
    }


def _counts() -> dict[str, str]:
    numbers = enumerate(re.split("[,，、]", typed_words.COUNTS.translated()), 1)
    forms = {_said(form): str(number) for number, its in numbers for form in its.split("|")}
    return {form: number for form, number in forms.items() if not is_number(form)}


def _swapped(text: str, phrases: Mapping[str, str]) -> list[str]:
    said = _said(_ELISION.sub(partial(_parted, phrases), text))
    return [word for each in _split(said, phrases) if (word := phrases.get(each, each))]


def _parted(phrases: Mapping[str, str], elision: re.Match[str]) -> str:
    """Parts two known words that an apostrophe joins, as in un'ora."""
    words = elision.groups()
    return " ".join(words) if all(_said(word) in phrases for word in words) else elision[0]


def _split(said: str, phrases: Iterable[str]) -> list[str]:
    """Cuts text into the longest phrases that are known, and the words between them."""
    present = sorted((each for each in phrases if each and each in said), key=len, reverse=True)
    known = "|".join(map(re.escape, present)) or "(?!)"
    pieces = re.split(f"{_EDGE}({known}){_EDGE}", said)
    return [
        word
        for place, each in enumerate(pieces)
        for word in ([each] if place % 2 else each.split())
    ]


def _completed(word: str, names: Mapping[str, str]) -> str:
    """Finds the one name that a word begins, as 'okt' does."""
    meant = {english for name, english in names.items() if name.startswith(word)}
    return meant.pop() if len(meant) == 1 and not is_number(word) else word
