"""A land before it is chosen: its year, its seasons and three sample days. Nothing is stored."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from companion.app import App
from companion.calendars.file import read_calendar
from companion.campaign.edits import moves
from companion.campaign.reports.checks import GmCheck
from companion.campaign.reports.move import checks_made
from companion.campaign.setup.calendar_seasons import SeasonSpan, season_spans
from companion.campaign.setup.previews import trial_campaign
from companion.messages import translated
from companion.model import Hemisphere
from companion.model.campaign import Voice, Weirdness
from companion.tables.model import TableSet
from companion.tables.precipitation import falls
from companion.tables.translation import LAND

_FIRST_DAY = date(2001, 1, 1)
_YEARS = 8  # enough to bring a month's mean within about a degree
_SAMPLE_MONTHS = 1, 4, 7  # both ends of the year's warmth, and a day between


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
        checks = list(checks_made(trial, moves.advance(trial, f"{_YEARS}y")))
    middays = {_date(check): check for check in checks if check.period == "midday"}
    samples = [_FIRST_DAY.replace(month=month, day=15) for month in _SAMPLE_MONTHS]
    usual = sorted((check for check in checks if not check.weird), key=_month)
    return LandPreview(
        translated(tables.description, context=LAND),
        [_usual_month(month, list(its)) for month, its in groupby(usual, _month)],
        [(day, middays[day]) for day in samples],
    )


def seasons_on(app: App, calendar_name: str, tables: TableSet, south: bool) -> list[SeasonSpan]:
    calendar = read_calendar(app.home.find("calendars", calendar_name))
    today = app.now().toordinal() if calendar.earth else calendar.start_day
    return season_spans(calendar, tables, today, south)


def _usual_month(month: int, checks: Sequence[GmCheck]) -> UsualMonth:
    dawns = [check for check in checks if check.period == "dawn"]
    middays = [check for check in checks if check.period == "midday"]
    wet = sum(falls(check.weather, check.precipitation, "any") for check in middays)
    first = _FIRST_DAY.replace(month=month)
    return UsualMonth(first, _mean(dawns), _mean(middays), wet / max(len(middays), 1))


def _mean(checks: Sequence[GmCheck]) -> float | None:
    known = [check.temperature_c for check in checks if check.temperature_c is not None]
    return fmean(known) if known else None


def _date(check: GmCheck) -> date:
    return date.fromordinal(_FIRST_DAY.toordinal() + check.day)


def _month(check: GmCheck) -> int:
    return _date(check).month
