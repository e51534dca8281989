"""Looks the words of a weather up in the vocabulary, and puts foreign ones into English.

All that reads a table's words goes by the English, so "kein Regen" is read as "no rain" is.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.tables.vocabulary import Word

_UNSPACED = "\u3040"  # from here on, scripts put no space between words
_LONGEST_PHRASE = 4  # words, or characters of those scripts
_SHORTEST_STEM, _LONGEST_STEM = 3, 14
# A word, a character of those scripts, or a mark. German's "20 Grad" is not Polish hail.
_PIECE = r"\d+ ?grad\b|[0-9a-z\u00c0-\u1fff]+|\S"
_CLAUSE_ENDS = ",;.()/、。"


def bare(text: str) -> str:
    """Folds text and takes off its accents, which people often leave out."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l").replace("ø", "o"))
    accents = dict.fromkeys(map(ord, filter(unicodedata.combining, set(letters))))
    return " ".join(letters.translate(accents).split())


@lru_cache(maxsize=4096)
def in_english(text: str) -> str:
    """Folds text, and swaps each word of another language that is known: 'heavy rain, no hail'."""
    folded = bare(text)
    pieces = re.findall(_PIECE, folded)
    if all(not piece.isalpha() or _english(piece) for piece in pieces):
        return folded  # which spares a briefing the other languages' index
    said: list[str] = []
    known: list[int] = []  # the places in `said` of the clause's words that were swapped
    start = 0
    while start < len(pieces):
        english, length = _first_phrase(pieces[start : start + _LONGEST_PHRASE])
        start += length
        is_last = start == len(pieces) or pieces[start] in _CLAUSE_ENDS
        if english == "no" and is_last and known:  # дождя нет, 雨なし
            said.insert(known[-1], english)
        elif english:
            known.append(len(said))
            said.append(english)
        else:
            said.append("," if pieces[start - 1] in "、。" else pieces[start - 1])
        if pieces[start - 1] in _CLAUSE_ENDS:
            known.clear()
    return folded if said == pieces else re.sub(r" (?=[,;.:)])", "", " ".join(said))


def known_words(english: Iterable[str]) -> list["Word"]:
    """Gives what the vocabulary says of these English words."""
    return [word for each in sorted(english) if (word := _english(each))]


def _first_phrase(pieces: list[str]) -> tuple[str, int]:
    """Gives the English for the longest phrase that these begin with, and its length."""
    others = _spellings("others")
    for length in range(len(pieces), 0, -1):
        if word := others.get("_".join(pieces[:length])):
            return _plainest(word), length
    if _english(pieces[0]):
        return "", 1
    # Both ends of a compound count, as in Hagelschauer.
    ends = [next(_stems(others, pieces[0], form), None) for form in ("{start}*", "*{end}")]
    return " ".join(dict.fromkeys(_plainest(word) for word in ends if word)), 1


@lru_cache(maxsize=4096)
def _english(text: str) -> "Word | None":
    english = _spellings("english")
    return english.get(text) or next(_stems(english, text, "{start}*"), None)


def _stems(spellings: dict[str, "Word"], text: str, form: str) -> Iterator["Word"]:
    for length in range(min(len(text), _LONGEST_STEM), _SHORTEST_STEM - 1, -1):
        if word := spellings.get(form.format(start=text[:length], end=text[-length:])):
            yield word


def _plainest(word: "Word") -> str:
    return word.english.split()[0].replace("_", " ")


@cache
def _spellings(column: str) -> dict[str, "Word"]:
    from companion.tables.vocabulary import WORDS

    return {
        "_".join(spelling) if spelling[0] >= _UNSPACED else spelling: word
        for word in WORDS
        for spelling in bare(getattr(word, column)).split()
    }
