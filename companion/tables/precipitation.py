"""Whether a weather counts as rain, snow or hail, for questions such as "has it rained since?"."""

import re
from functools import lru_cache

from companion.tables.weather_words import bare, in_english, known_words
from companion.text import fold

KINDS = frozenset({"rain", "snow", "hail"})
_SHOWERS = {"shower", "showers", "showery"}
_THUNDER = {"thunderstorm", "thunderstorms"}
_ALSO_FALLING = "ash cinders dust embers ice leaves petals pollen sand soot sparks spray wax"
_OTHERS = frozenset(_ALSO_FALLING.split())
_AMOUNTS = {"yes", "trace", "light", "moderate", "heavy", "violent", "torrential"}
_NOTHING = r"no|nil|nothing|dry|clear|false|0+([.,]0+)? ?(%|mm|cm|in)?"
# A denial runs to the end of its clause, or of a list that has 'or': "no rain, snow or hail".
_CLAUSE = r"(?:(?!\b(?:but|then|until|just|only)\b)[^,;.()/])*+"
_DENIED = (
    rf"\b(?:no|not|without|rainless|dry(?! snow))\b(?:(?:[\w ]+,){{1,4}}[\w ]*? n?or\b)?{_CLAUSE}"
    rf"|(?:\b\w+: ?)?\bnone\b{_CLAUSE}"
)


def falls(entry_name: str, precipitation: str, wanted: str) -> bool:
    """Says whether something falls: any, none, rain, snow, hail, or another word, such as ash."""
    if precipitation == "none" and wanted in ("any", *KINDS):
        return False
    said = affirmed(precipitation or entry_name)
    kinds = kinds_falling(entry_name, precipitation)
    denies = said != words(precipitation or entry_name)
    anything = bool(kinds or (precipitation and (said & _OTHERS or not denies)))
    match in_english(wanted):
        case "any":
            return anything
        case "none":
            return not anything
        case kind if kind in KINDS:
            return kind in kinds
        case other:
            return bool(words(other)) and words(other) <= said


def kinds_falling(entry_name: str, precipitation: str) -> set[str]:
    """Says which of rain, snow and hail fall. The name decides where the table does not say."""
    if precipitation in ("none", *KINDS):  # which spares most briefings the vocabulary
        return {precipitation} & KINDS
    said = affirmed(precipitation or entry_name)
    if "dry" in words(precipitation or entry_name):
        said -= _THUNDER
    # Showers are rain, unless they are said to be of something else: snow, or meteors.
    kinds = {kind for word in known_words(said - _SHOWERS) for kind in word.says.split()} & KINDS
    return kinds or ({"rain"} if said & _SHOWERS and "meteor" not in said else set())


def means_nothing(precipitation: str) -> bool:
    return bool(re.fullmatch(_NOTHING, fold(precipitation))) or is_foreign_nothing(precipitation)


def is_foreign_nothing(precipitation: str) -> bool:
    english = in_english(precipitation)
    return english in ("no", "nothing", "dry") and english != bare(precipitation)


def is_understood(precipitation: str) -> bool:
    """Says whether these words tell if anything falls."""
    return bool(
        means_nothing(precipitation)
        or kinds_falling("", precipitation)
        or words(precipitation) & (_OTHERS | _AMOUNTS)
        or re.search(_DENIED, in_english(precipitation))
    )


# One weather's words are asked about a dozen times, so these two caches halve the time of that.
@lru_cache(maxsize=4096)
def affirmed(text: str) -> frozenset[str]:
    """Gives the words of a text, apart from those that it denies."""
    return words(re.sub(_DENIED, " ", in_english(text)))


@lru_cache(maxsize=4096)
def words(text: str) -> frozenset[str]:
    """Gives the words of a text, in English as far as the vocabulary knows them."""
    return frozenset(re.findall(r"\w+", in_english(text)))
