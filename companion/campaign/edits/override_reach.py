"""Which checks a new override bears on. One that would bear on none is refused."""

from contextlib import suppress
from datetime import date

from companion.app import App
from companion.campaign.edits.spans import last_within
from companion.campaign.engine.game import Game, stored_game
from companion.campaign.engine.real_dates import real_date
from companion.errors import CompanionError
from companion.messages import Message, plural
from companion.model.campaign import Region
from companion.model.record import Override, Reach
from companion.remedy import Remedy
from companion.rules.slots import Period, Slot
from companion.text import listed, sentences

_NEAR = 14  # days from today, within which a real date is never taken for a game date


def real_dates(app: App, *typed: str | None) -> list[date | None]:
    """Reads the real dates of a new override, and refuses one that looks like a game date."""
    return [_real_date(app, text) if text else None for text in typed]


def _real_date(app: App, text: str) -> date | None:
    game_day = None
    with stored_game(app) as game, suppress(CompanionError):
        today, real_today = game.clock.party_day, game.clock.real_today
        game_day = game.dates.parse(text, today)
    if game_day is None:
        return real_date(app, text)
    with suppress(CompanionError):
        real = real_date(app, text)
        if real and abs((real - real_today).days) <= _NEAR + 2 * abs(game_day - today):
            return real
    raise CompanionError(
        "'{text}' looks like a game date, but these are real dates, and today is {today}; for game "
        "days, use {for_span}.",
        text=text,
        today=real_today,
        for_span=Remedy.OVERRIDE_FOR,
    )


def game_slots(game: Game, game_date: str | None, span: str) -> tuple[Slot, Slot]:
    """Gives the first and last check of an override in game time.

    With no date, its span is counted from the next check, and it bears on a reroll as well.
    """
    clock = game.clock
    if game_date is None:
        return clock.cursor, last_within(game, clock.upcoming, span)
    first = Slot(game.dates.coming(game_date, clock.party_day), Period.DAWN)
    last = last_within(game, first, span)
    if last < clock.cursor.following(downtime=False):
        raise CompanionError(
            "The weather is already rolled up to {when}, so that override would do nothing; give a "
            "later date.",
            when=game.dates.when(clock.cursor),
        )
    return max(first, clock.cursor), last


def from_here(game: Game) -> tuple[date, date]:
    """Gives the real dates of an override that was given none: as far as that of the next check."""
    clock = game.clock
    next_on = clock.timetable.date_of(clock.upcoming) if clock.live else clock.real_today
    if clock.visible < clock.cursor:
        return next_on, next_on
    return min(next_on, clock.real_today), max(next_on, clock.real_today)


def reach_of(game: Game, first: date, last: date, undated: bool) -> Reach | None:
    """Gives an override its reach. Off the live clock, one for today has game days of its own."""
    clock = game.clock
    if clock.live:
        return Reach(first, redo=clock.cursor, last_day=None) if undated else None
    if not first <= clock.real_today <= last:
        return None
    days = max(game.campaign.options.reading_days, 1)
    return Reach(clock.real_today, redo=clock.cursor, last_day=clock.upcoming.day + days - 1)


def reach_in_words(game: Game, override: Override, older: list[Override]) -> Message:
    regions = [each for each in game.regions if override.region in (None, each.number)]
    beaten = [each.name for each in regions if _is_beaten(override, each, older)]
    if len(beaten) == len(regions):
        raise CompanionError(
            "An override for {regions} alone would win over this one; clear that, or name the "
            "region.",
            regions=listed(beaten),
        )
    if override.slots:
        said = [_in_game_time(game, *override.slots)]
    else:
        said = (_on_the_live_clock if game.clock.live else _at_the_table)(game, override)
    if game.party and game.clock.here < game.clock.cursor:
        rolled = game.dates.when(game.clock.cursor)
        said.append(
            Message(
                "What {party} will meet is already rolled up to {when}.",
                party=game.party.name,
                when=rolled,
            )
        )
    if beaten:
        said.append(
            Message("In {regions}, the region's own override wins.", regions=listed(beaten))
        )
    return sentences(*said)


def _in_game_time(game: Game, first: Slot, last: Slot) -> Message:
    cursor = game.clock.cursor
    redoes = first == cursor and first.period is not Period.START
    return _from_to(game, max(first, cursor.following(downtime=False)), last, redoes)


def _from_to(game: Game, first: Slot, last: Slot, redoes: bool) -> Message:
    said = Message("It bears on the weather from {first} to {last}.")
    if redoes:
        said = Message("It bears on the weather from {first} to {last}, and on a reroll.")
    return said.given(first=game.dates.when(first), last=game.dates.when(last))


def _on_the_live_clock(game: Game, override: Override) -> list[Message]:
    clock, latest = game.clock, game.record.weather_in(game.regions.first).turn
    first, last = clock.timetable.slots_on(override.first, override.last)
    first = max(first, clock.upcoming)
    redoes = latest.slot.period is not Period.START and override.bears_on(latest)
    if clock.timetable.date_of(first) <= override.last:
        return [_from_to(game, first, last, redoes)]
    if redoes:
        return [Message("It bears only on a reroll of {when}.", when=game.dates.when(latest.slot))]
    raise CompanionError(
        "No weather is still to be rolled on those dates, so that override would do nothing; give "
        "no dates, or that of the next weather check, {date}.",
        date=clock.timetable.date_of(clock.upcoming),
    )


def _at_the_table(game: Game, override: Override) -> list[Message]:
    reach, days = override.reach, game.campaign.options.reading_days
    if reach and reach.last_day is not None:
        last = game.dates.label(reach.last_day)
        today = Message(
            "It bears on a reroll, and on the weather that you roll today to the end of {date}.",
            date=last,
        )
        later = plural(
            "On a later date it bears on the first {count} game day that you roll.",
            "On a later date it bears on the first {count} game days that you roll.",
            days,
        )
        return [today, later] if override.last > reach.set_on else [today]
    if override.last < game.clock.real_today:
        raise CompanionError(
            "{date} has passed, so that override would do nothing; give no dates, or later ones.",
            date=override.last,
        )
    if not days:
        raise CompanionError("With reading_days at 0, that would do nothing; set it on the day.")
    return [
        plural(
            "On each of its dates, it bears on the first {count} game day that you roll.",
            "On each of its dates, it bears on the first {count} game days that you roll.",
            days,
        )
    ]


def _is_beaten(new: Override, region: Region, older: list[Override]) -> bool:
    """Says whether the region's own overrides set all that this one does, on all its dates."""
    own = [each for each in older if each.region == region.number and _spans(each, new)]
    modifier = not _nudges(new) or any(map(_nudges, own))
    weird = new.weird is None or any(each.weird is not None for each in own)
    return new.region is None and modifier and weird


def _spans(old: Override, new: Override) -> bool:
    if old.slots and new.slots:
        return old.slots[0] <= new.slots[0] and new.slots[1] <= old.slots[1]
    return not (old.slots or new.slots) and old.first <= new.first and new.last <= old.last


def _nudges(override: Override) -> bool:
    return override.modifier is not None or override.add is not None
