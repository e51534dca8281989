"""The GM's commands, which give the terminal's own pages."""

from collections.abc import Callable
from typing import Any

from companion.app import App
from companion.bot.access import told_to_asker
from companion.bot.embeds import Answer, page_answer
from companion.campaign.edits import moves, overrides, pins
from companion.campaign.edits.override_reach import real_dates
from companion.campaign.edits.pin_order import PinOrder
from companion.campaign.edits.undo import undo_latest
from companion.campaign.engine.real_dates import real_date
from companion.campaign.reports.briefing import for_gm
from companion.campaign.reports.move import move_report
from companion.errors import CompanionError
from companion.messages import _
from companion.page import Line, Page
from companion.views.briefing import gm_page
from companion.views.edits import override_set_page, overrides_page, pins_page
from companion.views.move import move_page
from companion.views.undo import took_back


def answer(app: App, order: Callable[[App], Page]) -> Answer:
    """Carries out an order. The GM hears of every fault and notice, as at the terminal."""
    with told_to_asker():
        page = list(order(app))
    notes = [Line(notice, _("Note")) for notice in app.notices]
    return page_answer([*notes, *page])  # first, since a long page is cut short


def briefing(app: App, region: str | None) -> Page:
    return gm_page(*for_gm(app, region), app.units)


def next_check(app: App, roll: str | None, region: str | None) -> Page:
    return _moved(app, moves.next_check(app, roll, region))


def advance(app: App, how_far: str, downtime: bool) -> Page:
    return _moved(app, moves.advance(app, how_far, downtime))


def override(
    app: App, first: str | None, last: str | None, region: str | None, clear: bool, **sets: Any
) -> Page:
    """Sets an override, clears some, or lists them if no option is given."""
    given = {name: value for name, value in sets.items() if value is not None}
    if clear and given:
        raise CompanionError("Either clear overrides or set one, not both.")
    if clear:
        cleared = overrides.clear(app, real_date(app, first), real_date(app, last), region)
        return overrides_page(cleared, _("There was no override to clear."), _("Cleared:"))
    if not (given or first or last or region):
        return overrides_page(overrides.in_force(app), _("There are no overrides."))
    start, end = real_dates(app, first, last)
    made = overrides.set_override(app, first=start, last=end, region=region, **given)
    return override_set_page(made)


def pin(app: App, order: PinOrder, clear: bool, number: int | None) -> Page:
    """Sets a pin, clears some, or lists them if no option is given."""
    if clear and order.sets_something:
        raise CompanionError("Either clear pins or set one, not both.")
    if clear:
        gone = pins.clear(app, order.date, order.region, order.periods, number)
        return pins_page(gone, _("Removed:"))
    if not (order.sets_something or order.date or order.periods):
        return pins_page(pins.upcoming(app))
    return pins_page(pins.pin(app, order), _("Corrected:") if order.amend else _("Pinned:"))


def undo(app: App) -> Page:
    return [Line(took_back(undo_latest(app)))]


def _moved(app: App, made: moves.MadeChecks) -> Page:
    return move_page(move_report(app, made), app.units)
