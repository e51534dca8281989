"""Whether a weather counts as rain, snow or hail, for questions such as "has it rained since?"."""

import re

from companion.text import fold

_FORMS = {
    "rain": "rain rains raining rainy rainfall rainstorm rainstorms drizzle drizzling drizzly "
    "mizzle shower showers showery sleet sleeting downpour downpours cloudburst deluge monsoon "
    "thunderstorm thunderstorms",
    "snow": "snow snows snowing snowy snowfall snowstorm snowstorms sleet sleeting blizzard "
    "blizzards flurry flurries whiteout graupel",
    "hail": "hail hailing hailstorm hailstorms hailstones graupel",
}
_KINDS = {kind: frozenset(forms.split()) for kind, forms in _FORMS.items()}
_SHOWERS = {"shower", "showers", "showery"}
_THUNDER = {"thunderstorm", "thunderstorms"}
_ALSO_FALLING = "ash cinders dust embers ice leaves petals pollen sand soot sparks spray wax"
_OTHERS = frozenset(_ALSO_FALLING.split())
_AMOUNTS = {"yes", "trace", "light", "moderate", "heavy", "violent", "torrential"}
_NOTHING = r"no|nil|nothing|dry|clear|false|0+([.,]0+)? ?(%|mm|cm|in)?"
_FOREIGN_NOTHING = (
    r"aucune?|rien|non|kein(e[rs]?)?|nein|nichts|trocken|ningun[ao]|nada|nenhuma?|não|sec[ao]?"
    r"|nessun[ao]?|niente|geen|ingen|brak|нет"
)
# A denial runs to the end of its clause, or of a list that has 'or': "no rain, snow or hail".
_CLAUSE = r"(?:(?!\b(?:but|then|until|just|only)\b)[^,;.()/])*+"
_DENIED = (
    rf"\b(?:no|not|without|rainless|dry(?! snow))\b(?:(?:[\w ]+,){{1,4}}[\w ]*? n?or\b)?{_CLAUSE}"
    rf"|(?:\b\w+: ?)?\bnone\b{_CLAUSE}"
)


def falls(entry_name: str, precipitation: str, wanted: str) -> bool:
    """`wanted` is any, none, rain, snow, hail, or another word, such as ash or drizzle."""
    said = affirmed(precipitation or entry_name)
    kinds = kinds_falling(entry_name, precipitation)
    denies = said != words(precipitation or entry_name)
    anything = bool(kinds or (precipitation and (said & _OTHERS or not denies)))
    match fold(wanted):
        case "any":
            return anything
        case "none":
            return not anything
        case kind if kind in _KINDS:
            return kind in kinds
        case other:
            return bool(words(other)) and words(other) <= said


def kinds_falling(entry_name: str, precipitation: str) -> set[str]:
    """Which of rain, snow and hail. The name decides only where the table does not say."""
    said = affirmed(precipitation or entry_name)
    if "dry" in words(precipitation or entry_name):
        said -= _THUNDER
    # Showers are rain, unless they are said to be of something else: snow, or meteors.
    kinds = {kind for kind, forms in _KINDS.items() if (said - _SHOWERS) & forms}
    return kinds or ({"rain"} if said & _SHOWERS and "meteor" not in said else set())


def means_nothing(precipitation: str) -> bool:
    return bool(re.fullmatch(_NOTHING, fold(precipitation))) or is_foreign_nothing(precipitation)


def is_foreign_nothing(precipitation: str) -> bool:
    return bool(re.fullmatch(_FOREIGN_NOTHING, fold(precipitation)))


def is_understood(precipitation: str) -> bool:
    """Whether its words say if anything falls."""
    return bool(
        means_nothing(precipitation)
        or kinds_falling("", precipitation)
        or words(precipitation) & (_OTHERS | _AMOUNTS)
        or re.search(_DENIED, fold(precipitation))
    )


def affirmed(text: str) -> set[str]:
    return words(re.sub(_DENIED, " ", fold(text)))


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))
