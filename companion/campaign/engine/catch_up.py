"""Makes every live check that is due, once, whoever asks first: the daemon or a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from companion.app import App, Waiting
from companion.campaign.engine import trust
from companion.campaign.engine.calendar_edits import calendar_was_edited, follow_calendar
from companion.campaign.engine.game import Game, stored_game
from companion.campaign.engine.hold import is_held
from companion.campaign.engine.sharing_hold import refuse_if_on_hold
from companion.campaign.engine.turns import due_turns
from companion.campaign.engine.walk import Walk
from companion.errors import CompanionError, Overtaken
from companion.messages import Message
from companion.model import Turn
from companion.remedy import Remedy
from companion.sky.cache import stock
from companion.sky.cache.needs import Needs
from companion.store import edits

MOVED_ON = Message("The game has just moved on, so that was not done; look at it, and try again.")


@contextmanager
def read_game(app: App, *, sky: bool = False, players: bool = False) -> Iterator[Game]:
    """Fetches and rolls what is due, then opens the campaign to read. `sky` always fetches."""
    campaign = catch_up(app, sky=sky)
    with stored_game(app, campaign=campaign) as game:
        trouble = trust.clock_trouble(game)
        if players:
            refuse_if_on_hold(game.campaign)
            game.keep_secrets()
        if trouble:
            app.notice(trouble)
        yield game


@contextmanager
def edit_game(app: App, *, sky: bool = False, hold: bool = False) -> Iterator[Game]:
    """Does the same under the write lock.

    An edit with `hold` does not depend on the latest check. It can be made while checks are held,
    and checks that come due on its way do not overtake it.
    """
    app.check_settings()
    app.waiting = Waiting.VISIBLY  # even on a page, since what is rolled now stays so
    campaign, _ = stock_up(app, sky=sky)
    with stored_game(app, write=True, campaign=campaign) as game:
        if doubt := trust.date_doubt(game):
            raise CompanionError(doubt)
        if app.expected not in (None, game.campaign.position):
            raise Overtaken(MOVED_ON)
        shown = game.clock.here
        make_due_checks(game)
        if not hold and app.expected is not None and game.clock.here != shown:
            raise Overtaken(MOVED_ON)
        if not hold:
            refuse_if_waiting(game)
        yield game
        if not game.known_to_undo:
            edits.mark_as_followed(game.db, game.id)
        game.update()
        app.refuse_if_late()


def refuse_if_waiting(game: Game) -> None:
    """Refuses an edit that would change checks which are due, but wait for real weather."""
    if held := due_turns(game):
        raise CompanionError(
            "The weather from {when} on is waiting for the real sky; try again in a few minutes, "
            "or roll it without: {roll_waiting}.",
            when=game.dates.when(held[0].slot),
            roll_waiting=Remedy.ROLL_WAITING,
        )


def catch_up(app: App, *, sky: bool = False, campaign: int | None = None) -> int:
    """Fetches what is missing and makes the checks that are due. Returns the campaign's id."""
    campaign, behind = stock_up(app, sky=sky, campaign=campaign)
    if behind:
        with stored_game(app, write=True, campaign=campaign) as game:
            if not trust.date_doubt(game):
                make_due_checks(game)
    return campaign


def stock_up(
    app: App, *, sky: bool = False, campaign: int | None = None, any_gap: bool = False
) -> tuple[int, bool]:
    """Fetches outside any transaction. Returns the campaign's id, and whether it is behind."""
    with stored_game(app, campaign=campaign) as game:
        behind = game.clock.is_due or calendar_was_edited(game)
    if (sky or game.clock.is_due) and (any_gap or trust.days_behind(game) <= trust.LONGEST_GAP):
        stock.refresh(app, game.regions.places, game.clock.first_date_due, game.clock.real_today)
    return game.id, behind


def awaits_fetch(game: Game) -> bool:
    """Says whether the game lacks real weather that the service may be asked for now."""
    if game.app.offline or trust.days_behind(game) > trust.LONGEST_GAP:
        return False
    span = game.clock.first_date_due, game.clock.real_today, game.clock.now
    needs = (Needs.of(game.db, place, *span) for place in game.regions.places)
    return any(each.feeds() or each.eclipse_years() for each in needs)


def make_due_checks(game: Game) -> list[Turn]:
    """Makes the checks that are due. It needs the write lock, and a clock that is believed."""
    follow_calendar(game)
    clock = game.clock
    if clock.is_due and clock.visible < clock.cursor:
        reached = game.record.last_shown_by(int(clock.now.timestamp()), clock.visible)
        game.moved_to(clock.cursor, seen=reached)
    turns = due_turns(game)
    if not turns:
        return []
    walk = Walk(game, turns)
    if not game.app.offline:
        ready = list(takewhile(lambda turn: not is_held(walk, turn), turns))
        if len(ready) < len(turns):
            walk = Walk(game, ready)  # or it would fix readings of the turns that wait
    walk.record()
    return list(walk.turns)
