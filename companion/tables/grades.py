"""The scales for wind, precipitation and the sea."""

from companion.tables.entry import Grades
from companion.tables.precipitation import words

FORCES = range(13)  # the Beaufort scale
WIND_NAMES = (
    "calm", "light air", "light breeze", "gentle breeze", "moderate breeze", "fresh breeze",
    "strong breeze", "near gale", "gale", "strong gale", "storm", "violent storm", "hurricane",
)  # fmt: skip
STRONG_WIND = 6
STRENGTHS = ("light", "moderate", "heavy", "violent")
# The Douglas scale, from 0: each state, and its highest waves in metres. The last has no limit.
SEAS = {
    "glassy": 0,
    "rippled": 0.1,
    "smooth": 0.5,
    "slight": 1.25,
    "moderate": 2.5,
    "rough": 4,
    "very rough": 6,
    "high": 9,
    "very high": 14,
    "phenomenal": None,
}

_FORCE_WORDS = {"hurricane": 12, "gale": 8, "gales": 8, "strong": STRONG_WIND}
_STRENGTH_WORDS = {
    **dict.fromkeys(("torrential", "deluge", "cloudburst", "whiteout"), "violent"),
    **dict.fromkeys(("heavy", "downpour", "blizzard"), "heavy"),
    **dict.fromkeys(("light", "drizzle", "mizzle", "flurries"), "light"),
}


def wind_speed(force: int) -> float:
    """Gives the speed in km/h at the middle of the force's range."""
    return float(3.01 * force**1.5)


def force_at(kmh: float) -> int:
    return min(FORCES[-1], int((kmh / wind_speed(1)) ** (2 / 3) + 0.5))


def force_of(grades: Grades, wind: str) -> int | None:
    """Gives the wind's force, or else one that its words leave no doubt of."""
    if grades.force is not None:
        return grades.force
    said = words(wind)
    return next((force for word, force in _FORCE_WORDS.items() if word in said), None)


def strength_of(grades: Grades, falling: str) -> str:
    """Gives the strength of something that falls, or else the one that its words suggest."""
    said = words(falling)
    worded = (strength for word, strength in _STRENGTH_WORDS.items() if word in said)
    return grades.strength or next(worded, "moderate")
