"""Makes every live check that is due, once, whoever asks first: the daemon or a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import takewhile

from companion.app import App
from companion.campaign.game import Game, opened
from companion.campaign.turns import due_turns
from companion.campaign.walk import Walk
from companion.errors import CompanionError
from companion.station import stock
from companion.store.record import Lack, Turn
from companion.text import counted

HOLD = timedelta(minutes=15)  # a laptop wakes before its network does
LONGEST_GAP = 400  # days that are caught up without asking


@contextmanager
def watching(app: App, *, sky: bool = False) -> Iterator[Game]:
    """The campaign, caught up, to read. `sky` fetches real weather even if nothing is due."""
    campaign = catch_up(app, sky=sky)
    with opened(app, campaign=campaign) as game:
        if question := gap_question(game):
            app.warn(question)
        yield game


@contextmanager
def playing(app: App, *, sky: bool = False, hold: bool = False) -> Iterator[Game]:
    """The campaign, caught up, to change. A held check is rolled first, unless `hold`."""
    app.check_settings()
    campaign = stock_up(app, sky=sky).id
    with opened(app, write=True, campaign=campaign) as game:
        if question := gap_question(game):
            raise CompanionError(question)
        make_due_checks(game, hold=hold)
        yield game


def catch_up(app: App, *, sky: bool = False, campaign: int | None = None) -> int:
    """Returns the campaign's id."""
    seen = stock_up(app, sky=sky, campaign=campaign)
    if is_due(seen) and not gap_question(seen):
        with opened(app, write=True, campaign=seen.id) as game:
            make_due_checks(game)
    return seen.id


def stock_up(
    app: App, *, sky: bool = False, campaign: int | None = None, any_gap: bool = False
) -> Game:
    """Fetches the real weather that is needed, outside any transaction."""
    with opened(app, campaign=campaign) as game:
        pass
    if (sky or is_due(game)) and (any_gap or not gap_question(game)):
        for place in game.places:
            stock.refresh(app, place, first_date_due(game), game.real_today)
    return game


def is_due(game: Game) -> bool:
    return game.campaign.due is not None and game.campaign.due <= game.now


def first_date_due(game: Game) -> date:
    due = game.campaign.due
    if due is None or due > game.now:
        return game.real_today
    # With a margin, since a sunset after midnight belongs to the day before.
    return game.timetable.date_at(due - timedelta(hours=3))


def gap_question(game: Game) -> str | None:
    """A machine whose date has jumped must not roll years of weather unasked."""
    days = (game.real_today - first_date_due(game)).days
    if days <= LONGEST_GAP:
        return None
    return (
        f"{game.campaign.name} is {counted(days, 'day')} behind this machine's date, "
        f"{game.real_today}; if that date is right, confirm with `companion clock catch-up` "
        "to roll those days or `companion clock skip` to go on without them."
    )


def make_due_checks(game: Game, *, hold: bool = True) -> list[Turn]:
    """Call it under the write lock: what is due is worked out afresh there."""
    turns = due_turns(game)
    if not turns:
        return []
    walk = Walk(game, turns)
    if hold and not game.app.offline:
        ready = list(takewhile(lambda turn: not _is_held(walk, turn), turns))
        if len(ready) < len(turns):
            walk = Walk(game, ready)  # or it would fix readings of the turns that wait
    walk.record()
    return list(walk.turns)


def _is_held(walk: Walk, turn: Turn) -> bool:
    game = walk.game
    for region in game.regions:
        inputs = walk.outside.inputs(region, turn)
        override = inputs.override
        replaced = override and override.modifier is not None and override.weird is not None
        if inputs.place and inputs.lack is Lack.NO_DATA and not replaced:
            outage = stock.outage_since(game.db, inputs.place)
            if outage and abs(game.now - outage) < HOLD:
                return True
    return False
