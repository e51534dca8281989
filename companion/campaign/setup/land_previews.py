"""A land before it is chosen: its year, its seasons and three sample days. Nothing is stored."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from companion.app import App
from companion.calendars.file import read_calendar
from companion.campaign.edits import moves
from companion.campaign.engine import Walk, read_game, turns_until
from companion.campaign.reports.checks import GmCheck
from companion.campaign.reports.move import checks_made
from companion.campaign.setup.calendar_seasons import SeasonSpan, season_spans
from companion.campaign.setup.previews import trial_campaign
from companion.messages import translated
from companion.model import Check, Hemisphere
from companion.model.campaign import Voice, Weirdness
from companion.rules import Period, end_of
from companion.tables.model import TableSet
from companion.tables.translation import LAND
from companion.tables.weather import is_falling

_FIRST_DAY = date(2001, 1, 1)
_DAYS = 8 * 365  # enough to bring a month's mean within about a degree
# Both ends of the year's warmth, and a day between
_SAMPLES = [_FIRST_DAY.replace(month=month, day=15) for month in (1, 4, 7)]


class UsualMonth(NamedTuple):
    first: date
    low: float | None  # °C, the mean at dawn
    high: float | None  # and at midday
    wet: float  # the share of middays on which something falls


class LandPreview(NamedTuple):
    description: str
    months: list[UsualMonth]
    days: list[tuple[date, GmCheck]]  # each at midday


def preview(
    app: App, tables: TableSet, hemisphere: Hemisphere, voice: Voice, weird: Weirdness
) -> LandPreview:
    """Plays some years in a campaign that is thrown away, so it serves for any kind of table."""
    start = _FIRST_DAY.isoformat()
    with trial_campaign(
        app, tables, seed="preview", hemisphere=hemisphere, date=start, voice=voice, weird=weird
    ) as trial:
        with read_game(trial) as game:  # the years need only figures, so they are not stored
            walk = Walk(game, list(turns_until(game, end_of(_DAYS))))
            usual = [check for check in walk.checks(game.regions.first) if not check.marker.weird]
        played = checks_made(trial, moves.advance(trial, _SAMPLES[-1].isoformat(), period="midday"))
        middays = {_date(check.day): check for check in played if check.period == "midday"}
    months = groupby(sorted(usual, key=_month), _month)
    return LandPreview(
        translated(tables.description, context=LAND),
        [_usual_month(month, list(its)) for month, its in months],
        [(day, middays[day]) for day in _SAMPLES],
    )


def seasons_on(app: App, calendar_name: str, tables: TableSet, south: bool) -> list[SeasonSpan]:
    calendar = read_calendar(app.home.find("calendars", calendar_name))
    today = app.now().toordinal() if calendar.earth else calendar.start_day
    return season_spans(calendar, tables, today, south)


def _usual_month(month: int, checks: Sequence[Check]) -> UsualMonth:
    dawns = [check for check in checks if check.slot.period is Period.DAWN]
    middays = [check for check in checks if check.slot.period is Period.MIDDAY]
    wet = sum(is_falling(check.weather, "any") for check in middays)
    first = _FIRST_DAY.replace(month=month)
    return UsualMonth(first, _mean(dawns), _mean(middays), wet / max(len(middays), 1))


def _mean(checks: Sequence[Check]) -> float | None:
    known = [check.temperature for check in checks if check.temperature is not None]
    return fmean(known) if known else None


def _date(day: int) -> date:
    return date.fromordinal(_FIRST_DAY.toordinal() + day)


def _month(check: Check) -> int:
    return _date(check.day).month
