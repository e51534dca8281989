"""What earlier weather has left behind, such as a flood, and for how much longer."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from companion.campaign.engine import Game
from companion.campaign.engine.land_words import words_for
from companion.model import Check
from companion.rules import Slot, end_of
from companion.tables.entry import LONGEST_AFTERMATH, Aftermath
from companion.tables.weather import ends

_SLOT = attrgetter("turn.slot")


class Lingering(Struct, frozen=True):
    name: str
    effect: str
    days_left: int  # after today


class AfterEffects:
    def __init__(self, game: Game) -> None:
        self._game, self._words = game, words_for(game)

    def at(self, check: Check, today: int, unstored: Sequence[Check] = ()) -> list[Lingering]:
        """Lists those in force at a check, other than its own weather's."""
        slot, weather = check.slot, check.weather
        day = max(slot.day, today)
        recent = _between(unstored, end_of(day - LONGEST_AFTERMATH - 1), slot)
        latest = {
            cause.weather.after: cause
            for cause in chain(self._game.record.lingering(slot, check.region, day), recent)
            if cause.weather.after and cause.weather.tables == weather.tables  # each land its own
        }
        found: dict[str, Lingering] = {}
        for after, cause in latest.items():
            left = cause.day + after.days - day
            longest = left >= (found[after.name].days_left if after.name in found else 0)
            if longest and after != weather.after and not self._ended(after, cause, check, recent):
                shown = self._words.aftermath(cause.weather, after)
                found[after.name] = Lingering(shown.name, shown.effect, left)
        return list(found.values())

    def _ended(
        self, after: Aftermath, cause: Check, check: Check, unstored: Sequence[Check]
    ) -> bool:
        """Says whether weather since the cause, up to and with this check, has put an end to it."""
        since = self._since(cause, check, unstored) if after.ended_by else ()
        return any(ends(after, later.weather, later.temperature) for later in since)

    def _since(self, cause: Check, check: Check, unstored: Sequence[Check]) -> Iterator[Check]:
        yield check
        yield from _between(unstored, cause.slot, check.slot)
        if cause.slot < self._game.clock.cursor:
            yield from self._game.record.between(cause.slot.next_possible, check.slot, check.region)


def _between(checks: Sequence[Check], after: Slot, last: Slot) -> Sequence[Check]:
    return checks[bisect_right(checks, after, key=_SLOT) : bisect_right(checks, last, key=_SLOT)]
