"""The checks that a move has just made."""

from companion.campaign.reports.move import MoveReport
from companion.messages import _, _n
from companion.model import Lack
from companion.page import GAP, Line, Page
from companion.text import dotted
from companion.units import Units
from companion.views import log, weather
from companion.views.facts import facts


def move_page(report: MoveReport, units: Units) -> Page:
    scene, ends = report.scene, [report.scene, *report.elsewhere]
    if report.listed:
        yield from log.log_page(report.listed, units, len(ends) > 1, report.own_dice)
        yield GAP
    if report.summaries:
        yield from log.summary_page(report.summaries, report.first_date, scene.date)
        yield GAP
    yield from weather.now_page([scene], units)
    if report.elsewhere:
        yield GAP
        yield from (weather.scene_line(each, facts(each, units)) for each in report.elsewhere)
    dice = [log.dice(check) for check in ends if check.rolls]
    if dice and not (report.listed or report.summaries):
        yield Line(_("Dice: {dice}", dice=dotted(*dice)), style="dim", indent=2)
    if any(check.lack is Lack.USED_UP for check in ends):
        days = report.reading_days
        yield Line(
            _n(
                "Today's real weather covers {count} game day; later ones roll without it.",
                "Today's real weather covers {count} game days; later ones roll without it.",
                days,
            )
        )
    if scene.hidden and report.on_table:
        yield Line(_("Ahead of another party: players see each check when every party has met it."))
    elif scene.hidden:
        yield Line(_("Played ahead of the live clock: players see each check when its time comes."))
