"""Chooses what to read aloud: of the lines that suit a check, those that have rested longest."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import TypeVar

from companion.rules import Period, Slot
from companion.tables.choices import Choices, Said

WEEK, MONTH = 7, 30  # days
MEMORY = 45  # days after which a line is as good as new
_PERIODS = len(Period)

Heard = tuple[str | int, ...]  # a table's own lines, or the plain voice's by their numbers
Sentence = TypeVar("Sentence", str, int)


class Narrator:
    """Goes by nothing but the words of the last MEMORY days, so one that starts anew agrees."""

    def __init__(self, heard: Iterable[tuple[Slot, Heard]]) -> None:
        # When each line, and each whole description, was last read. 0 is never.
        self._lines: defaultdict[str | int, int] = defaultdict(int)
        self._wholes: dict[Heard, int] = {}
        self._day = self._today = self._week_ago = self._month_ago = self._long_ago = 0
        for (day, period), said in heard:
            self.turn_to(day)
            self._wholes[said] = self._lines[said[0]] = self._lines[said[-1]] = self._today + period

    def turn_to(self, day: int) -> None:
        """Times are counted in periods, from before the earliest that can be remembered."""
        self._day = day
        self._today = today = (day + MEMORY + 1) * _PERIODS
        self._week_ago = today - WEEK * _PERIODS
        self._month_ago = today - MONTH * _PERIODS
        self._long_ago = today - MEMORY * _PERIODS

    def read(self, choices: Choices, period: int, may_repeat: bool = True) -> Said:
        """One line, with a second if that has rested a month or the first would be a repeat.

        Unless it `may_repeat`, it gives nothing in place of a description from the last month.
        """
        if not choices.own:
            return ()
        story, endings = choices.story, choices.endings
        heard, wholes, month_ago = self._lines, self._wholes, self._month_ago
        # Among lines that are all long unheard, the date decides, so that each gets its turn.
        turn = self._day + period

        line = story[turn % len(story)] if story else ""
        if not line or heard[line] >= month_ago:
            line = self._longest_rested(choices.own, turn)
            if choices.shared and heard[line] >= self._week_ago:
                stand_in = self._longest_rested(choices.shared, turn)
                line = stand_in if heard[stand_in] < self._week_ago else line

        said: Said = (line,)
        opens = line in choices.openings
        partners = choices.details if opens else choices.openings
        if endings and not opens and heard[end := self._longest_rested(endings, turn)] < month_ago:
            said = end, line
        elif partners:
            other = self._longest_rested(partners, turn)
            if heard[other] < month_ago:
                said = (line, other) if opens else (other, line)
            elif wholes.get(said, 0) >= month_ago:
                said = self._new_pair(line, opens, partners)

        if not may_repeat and wholes.get(said, 0) >= month_ago:
            return ()
        wholes[said] = heard[said[0]] = heard[said[-1]] = self._today + period
        return said

    def pair(self, firsts: tuple[int, ...], seconds: tuple[int, ...], period: int) -> Heard:
        """Chooses one of each, and if it can, two that have not been read together for a week.

        A second of 0 leaves the first alone.
        """
        wholes, week_ago, turn = self._wholes, self._week_ago, self._day + period
        first, second = self._longest_rested(firsts, turn), self._longest_rested(seconds, turn)
        said = (first, second) if second else (first,)
        if wholes.get(said, 0) >= week_ago:
            rested = sorted(firsts, key=lambda line: max(self._lines[line], self._long_ago - 1))
            pairs = ((one, two) if two else (one,) for one, two in product(rested, seconds))
            said = next((pair for pair in pairs if wholes.get(pair, 0) < week_ago), said)
        wholes[said] = self._lines[said[0]] = self._lines[said[-1]] = self._today + period
        return said

    def _longest_rested(self, lines: tuple[Sentence, ...], turn: int) -> Sentence:
        heard, long_ago = self._lines, self._long_ago
        best = lines[turn % len(lines)]
        earliest = heard[best]
        if earliest < long_ago:
            return best
        for line in lines:  # `min` with a key would add a tenth to a whole check
            if (at := heard[line]) < earliest:
                if at < long_ago:
                    return line
                best, earliest = line, at
        return best

    def _new_pair(self, line: str, opens: bool, partners: Said) -> Said:
        """With a partner that it has not had for a month, or else alone."""
        for other in sorted(partners, key=self._lines.__getitem__):
            pair = (line, other) if opens else (other, line)
            if self._wholes.get(pair, 0) < self._month_ago:
                return pair
        return (line,)
