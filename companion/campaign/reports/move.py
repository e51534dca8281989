"""The checks that a move has just made."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from companion.app import App
from companion.campaign.edits.moves import MadeChecks
from companion.campaign.engine import Game, stored_game
from companion.campaign.reports.checks import CheckShaper, GmCheck
from companion.campaign.reports.log import Summary, has_own_dice, summary
from companion.campaign.reports.scene import GmScene, SceneShaper
from companion.model import Check, Clock
from companion.rules import Period

LISTED_DAYS = 7  # a longer stretch is only summed up


class MoveReport(NamedTuple):
    first_date: str
    listed: list[GmCheck]  # empty for a single check or a long stretch
    summaries: list[Summary]  # for a long stretch or downtime
    scene: GmScene  # where it ends for the party
    elsewhere: list[GmCheck]  # and in the other regions
    reading_days: int
    on_table: bool
    own_dice: bool  # among those listed


def checks_made(app: App, made: MadeChecks) -> Iterator[GmCheck]:
    with stored_game(app, campaign=made.campaign) as game:
        yield from map(CheckShaper(game).for_gm, _party_first(game, made))


def move_report(app: App, made: MadeChecks) -> MoveReport:
    first, last = made.first, made.last
    single, long = first == last, last.day - first.day > LISTED_DAYS
    summed = long or (not single and last.period is Period.DAILY)
    with stored_game(app, campaign=made.campaign) as game:
        regions = [each for each in game.regions.chosen(None) if made.region in (None, each.number)]
        here, *elsewhere = (game.record.weather_in(region, last) for region in regions)
        shape = CheckShaper(game).for_gm
        listed = [] if single or long else list(map(shape, _party_first(game, made)))
        return MoveReport(
            first_date=game.dates.label(first.day),
            listed=listed,
            summaries=[summary(game, region, first, last) for region in regions] if summed else [],
            scene=SceneShaper(game).for_gm(here),
            elsewhere=list(map(shape, elsewhere)),
            reading_days=game.campaign.options.reading_days,
            on_table=game.clock.segment.clock is Clock.TABLE,
            own_dice=bool(listed) and has_own_dice(game, regions),
        )


def _party_first(game: Game, made: MadeChecks) -> Iterator[Check]:
    """Streams a move's checks, with the party's region first in each slot."""
    checks, lead = game.record.between(made.first, made.last, made.region), game.regions.lead
    if lead == game.regions.first:
        return checks
    slots = (its for _, its in groupby(checks, lambda check: check.slot))
    return (c for its in slots for c in sorted(its, key=lambda c: c.region != lead.number))
