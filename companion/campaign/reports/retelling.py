"""What to read aloud in another language, for a check that was stored with bundled prose."""

from companion.campaign.engine import Game
from companion.campaign.engine.land_words import TranslatedWords
from companion.campaign.reports.in_force import Referee
from companion.figures import spaced
from companion.messages import translated
from companion.model import Check
from companion.rules import Period
from companion.tables.bundled_prose import is_bundled_prose, own_line
from companion.tables.marks import POLAR_NIGHT, Surroundings
from companion.tables.translation import LINE
from companion.tables.voice.phrasebook import spoken
from companion.tables.voice.suitable import suitable


class Reteller:
    """Goes by a check and the one before it alone, so every page tells it in the same words."""

    def __init__(self, game: Game, words: TranslatedWords, referee: Referee) -> None:
        self._game, self._words, self._referee = game, words, referee
        self._latest: dict[int, Check] = {}  # by region; checks mostly come in order

    def text(self, check: Check) -> str:
        """Gives the GM's own lines, or else the plain voice, led by a twin's own line."""
        latest, self._latest[check.region] = self._latest.get(check.region), check
        lines = [check.weather.text] if check.weather.text else check.lines
        if not lines or isinstance(lines[0], int):
            return check.text
        if self._may_be_the_gms(check) and (own := list(filter(_is_own, map(str, lines)))):
            return " ".join(own)
        around = self._referee.around(check)
        sky, air = self._plain(check, self._before(check, latest), around)
        if check.weather.phase and (line := around.true_of([own_line(check.weather.name)])):
            return spaced([translated(line[0], context=LINE), spoken((air,))])
        return spoken((sky, air))

    def _may_be_the_gms(self, check: Check) -> bool:
        if not self._words.is_untouched(check.weather.tables):
            return True
        # In a bundled land only a pin has her words, and no die is thrown for one.
        return not check.rolls and not self._words.is_from_a_release(check.weather)

    def _before(self, check: Check, latest: Check | None) -> Check | None:
        if not (latest and _leads_to(latest, check)):
            latest = self._game.record.before(check)
            if not (latest and _leads_to(latest, check)):
                return None
        # A region's start is no weather that anyone has lived through.
        return None if latest.slot.period is Period.START else latest

    def _plain(self, check: Check, last: Check | None, around: Surroundings) -> tuple[int, int]:
        day, period = check.slot
        was, celsius = (last.weather, last.temperature) if last else (None, None)
        sun_rises, snow_lies = POLAR_NIGHT not in around.states, "snow" in around.states
        skies, airs = suitable(
            check.weather, check.temperature, period, was, celsius, sun_rises, snow_lies
        )
        # The sentences take turns, and each round pairs them anew.
        sky, air = day + 2 * period, day + period + day // len(skies)
        return skies[sky % len(skies)], airs[air % len(airs)]


def _is_own(line: str) -> bool:
    """Says whether a line is a GM's. Hers may be a bundled name or effect, such as "Heavy Rain"."""
    return line[-1:].isalnum() or not is_bundled_prose(line)


def _leads_to(last: Check, check: Check) -> bool:
    return check.slot == last.slot.following(downtime=check.slot.period is Period.DAILY)
