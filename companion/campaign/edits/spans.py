"""How long a pin, an override or a journey lasts, in game time."""

import re

from companion.calendars.dates import COUNT, LONGEST_TEXT, count_of, english_span, parse_span
from companion.campaign.engine.game import Game
from companion.errors import CompanionError
from companion.rules.slots import CHECK_TIMES, Period, Slot

LONGEST_HOLD = 40_000  # game days, which is over a century

_HOUR_OF = {Period.DAWN: 6, Period.MIDDAY: 12, Period.DUSK: 18}
_HOURS = rf"(?:,? and |, )?{COUNT}(?:h|hrs?|hours?)$"


def last_within(game: Game, first: Slot, span: str) -> Slot:
    """Finds the last check before a span is over. The checks count as 06:00, 12:00 and 18:00."""
    return _within_limit(first, _in_force(first, _hours_in(game, first.day, span) - 1))


def hours_later(game: Game, first: Slot, text: str) -> Slot | None:
    """Finds the check that holds after a span such as '8 hours', or None if it names no hours."""
    if not re.search(_HOURS, english_span(game.dates.calendar, text[:LONGEST_TEXT])):
        return None
    return _in_force(first, _hours_in(game, first.day, text))


def _in_force(first: Slot, hours: int) -> Slot:
    """Finds the latest check so many hours after another."""
    days, hour = divmod(_HOUR_OF.get(first.period, _HOUR_OF[Period.DAWN]) + hours, 24)
    periods = [period for period in CHECK_TIMES if _HOUR_OF[period] <= hour]
    day = first.day + days
    return Slot(day, periods[-1]) if periods else Slot(day - 1, Period.DUSK)


def last_on(game: Game, first: Slot, date: str) -> Slot:
    """Finds the last check of the date on which something ends."""
    last = Slot(game.dates.coming(date, game.clock.party_day), Period.DUSK)
    if last.day < first.day:
        raise CompanionError(
            "The end, {last}, is before the start, {first}; give a later end.",
            last=game.dates.label(last.day),
            first=game.dates.label(first.day),
        )
    return _within_limit(first, last)


def _hours_in(game: Game, day: int, span: str) -> int:
    rest, hours = english_span(game.dates.calendar, span[:LONGEST_TEXT]), 0
    rest = rest.removeprefix("for ")
    if found := re.search(_HOURS, rest):
        rest, hours = rest[: found.start()], count_of(found[1])
    days = parse_span(game.dates.calendar, rest, game.dates.ordinal(day)) if rest else 0
    if days is None or days + hours < 1:
        raise CompanionError(
            "'{span}' is not a length of time; give one such as 8 hours, 3d or 2 months.", span=span
        )
    return 24 * days + hours


def _within_limit(first: Slot, last: Slot) -> Slot:
    if last.day - first.day > LONGEST_HOLD:
        raise CompanionError(
            "A hold can last {longest_hold:,} days; shorten it.", longest_hold=LONGEST_HOLD
        )
    return last
