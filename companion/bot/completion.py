"""The suggestions that Discord shows while someone types an option."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from companion.app import App
from companion.bot.access import shared_game
from companion.bot.embeds import length
from companion.calendars.dates import parse_month
from companion.campaign.engine import Game, stored_game
from companion.campaign.engine.land_words import words_for
from companion.campaign.reports.log import recorded_day
from companion.errors import CompanionError
from companion.messages import in_context
from companion.model.sharing import Binding
from companion.text import fold

# Discord's limits.
MOST_CHOICES = 25
LONGEST_CHOICE = 100

_SPANS = (
    # Translators: the bot offers these, so write them in words that the "typed" entries list.
    in_context("offered span", "1 day"),
    in_context("offered span", "3 days"),
    in_context("offered span", "1 week"),
    in_context("offered span", "1 month"),
)
_HOURS = in_context("offered span", "8 hours")


def shared_regions(app: App, binding: Binding, typed: str) -> list[str]:
    with shared_game(app, binding) as (_, regions):
        return _offered(_matching(typed, (region.name for region in regions)))


def all_regions(app: App, binding: Binding, typed: str) -> list[str]:
    """Offers the GM every region, even a secret one."""
    with stored_game(app) as game:
        return _offered(_matching(typed, (region.name for region in game.regions)))


def past_dates(app: App, binding: Binding, typed: str) -> list[str]:
    """Offers the day or month that was typed, and then the recent days that match it."""
    with shared_game(app, binding) as (game, _):
        latest, label = game.clock.visible.day, game.dates.label
        meant = [day for day in _days_meant(game, typed) if 0 <= day <= latest]
        recent = range(latest, max(latest - MOST_CHOICES, -1), -1)
        return _offered([*map(label, meant), *_matching(typed, map(label, recent))])


def coming_dates(app: App, binding: Binding, typed: str) -> list[str]:
    """Offers the GM some spans, and the days after the party's."""
    with stored_game(app) as game:
        today = game.clock.party_day
        dates = (game.dates.label(today + ahead) for ahead in range(1, MOST_CHOICES + 1))
        # Discord takes the first choice on Enter, so what was typed has to lead.
        return _offered([typed.strip(), *_matching(typed, [*map(str, _SPANS), *dates])])


def weathers(app: App, binding: Binding, typed: str) -> list[str]:
    """Offers the GM what was typed, and then the land's weathers, with today's table first."""
    with stored_game(app) as game:
        region = game.regions.lead
        season, __ = game.seasons.in_play(region, game.clock.party_day)
        tables = season.table, *game.seasons.tables(region).tables
        entries = (table.entry(marker) for table in tables for marker in table.stepping.markers())
        names = list(map(partial(words_for(game).name, region.tables), entries))
    return _offered([typed.strip(), *_matching(typed, names)])


def lengths(app: App, binding: Binding, typed: str) -> list[str]:
    """Offers the GM some lengths for a hold."""
    return _offered([typed.strip(), *_matching(typed, map(str, [_HOURS, *_SPANS]))])


def _days_meant(game: Game, typed: str) -> Iterable[int]:
    dates = game.dates
    with suppress(CompanionError):
        return [recorded_day(game, typed, game.clock.visible)]
    with suppress(CompanionError):
        within = parse_month(dates.calendar, typed, dates.ordinal(game.clock.today))
        month = dates.calendar.month_of(within)
        return map(dates.day, range(month.first, month.last + 1))
    return []


def _matching(typed: str, words: Iterable[str]) -> list[str]:
    """Lists the words that contain what was typed. Those that begin with it come first."""
    found = [each for each in words if fold(typed) in fold(each)]
    return sorted(found, key=lambda each: not fold(each).startswith(fold(typed)))


def _offered(words: Iterable[str]) -> list[str]:
    fitting = (each for each in dict.fromkeys(words) if 0 < length(each) <= LONGEST_CHOICE)
    return list(fitting)[:MOST_CHOICES]
