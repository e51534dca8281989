"""Where each mark of a chart goes, in percent of its width and height.

templates/charts.html draws them. Percentages let a chart fill any screen while its text and dots
keep their size.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.campaign.reports.checks import PlayerCheck
from companion.campaign.reports.forecast import ForecastDay
from companion.campaign.reports.sky import SkyReport
from companion.messages import _
from companion.page import percent, signed
from companion.phrases import TIME_OF_DAY
from companion.real_calendar import day_and_month, less_year, short_date
from companion.rules import ROWS
from companion.text import dotted
from companion.units import Units
from companion.views import ahead, sky, weather

PAST_DAYS = 21
_PLACE_IN_DAY = {"start": 0.0, "dawn": 0.17, "midday": 0.5, "dusk": 0.83, "daily": 0.5}
_ROW_LIKE = {-2: 3, -1: 5, 1: 8, 2: 10}  # a modifier takes the colour of the rows it leans to

Point = tuple[float, float]


class Dot(NamedTuple):
    x: float
    y: float
    radius: float  # in pixels
    row: int | None  # for its colour
    title: str
    weird: bool = False


class Chart(NamedTuple):
    across: Sequence[tuple[float, str]]  # the labels under it
    up: Sequence[tuple[float, str]]  # and beside it, each with a rule
    dots: Sequence[Dot] = ()
    line: Sequence[Point] = ()
    dashed: Sequence[Point] = ()
    band: Sequence[Point] = ()  # an outline
    today: float | None = None


def past(checks: Iterable[PlayerCheck]) -> Chart:
    """Draws the marker's walk over the table."""
    days = [list(its) for __, its in groupby(checks, lambda check: check.day)]
    columns = max(len(days), 7)
    dots = [
        Dot(
            _share(number + _PLACE_IN_DAY[check.period], columns),
            _height_of(check.row),
            3.5,
            check.row,
            f"{check.date}, {TIME_OF_DAY[check.period]}: {weather.name(check)}",
            check.weird,
        )
        for number, day in enumerate(days)
        for check in day
    ]
    labelled = list(enumerate(days))[:: -(7 if len(days) > 7 else 3)]
    across = [(_share(number + 0.5, columns), less_year(day[0].date)) for number, day in labelled]
    return Chart(across, _rows(), dots, line=[(dot.x, dot.y) for dot in dots])


def odds(days: Sequence[ForecastDay]) -> Chart:
    """Draws each row's chance at midday, as the area of a dot."""
    places = [_share(number + 0.5, len(days)) for number in range(len(days))]
    dots = [
        Dot(
            x,
            _height_of(row),
            round(15 * p**0.5, 1),
            row,
            _("Warmth {row}: {share}", row=row, share=percent(p)),
        )
        for x, day in zip(places, days, strict=True)
        for row, p in zip(ROWS, ahead.by_row(day), strict=True)
        if p > 0.004
    ]
    across = [(x, _day_alone(day.date)) for x, day in zip(places, days, strict=True)]
    return Chart(across, _rows(), dots)


def _day_alone(date: str) -> str:
    """Cuts a date down to its day's number, which in '3月15日' comes last."""
    word = less_year(date).partition(" ")[0]
    return [word[:5], *re.findall(r"\d+", word)][-1]


def highs(real: SkyReport, units: Units) -> Chart | None:
    """Draws each real day's high, against the band in which it normally falls."""
    days = [(r, r.figures.high, r.band) for r in real.readings.values()]
    known = [(r, high, band) for r, high, band in days if high is not None and band]
    if not known:
        return None
    degrees = [units.degrees(value) for __, high, band in known for value in (high, *band)]
    step = 5 if max(degrees) - min(degrees) <= 25 else 10
    least, most = (min(degrees) - 1) // step * step, max(degrees) // step * step + step
    first, last = known[0][0].date, known[-1][0].date

    def x(ordinal: int) -> float:
        return _share(ordinal - first.toordinal() + 0.5, (last - first).days + 1)

    def y(shown: float) -> float:
        return _share(most - shown, most - least)

    def height(celsius: float) -> float:
        return y(units.degrees(0) + units.degrees_apart(100 * celsius) / 100)  # not rounded

    dots, upper, lower = [], [], []
    for reading, high, (cool, warm) in known:
        at = x(reading.date.toordinal())
        title = dotted(
            f"{day_and_month(reading.date)}: {sky.conditions(reading.figures, units)}",
            _("modifier {modifier}", modifier=signed(reading.modifier)),
            *(reason.kind.label for reason in reading.reasons),
        )
        row = _ROW_LIKE.get(reading.modifier)
        dots.append(Dot(at, height(high), 4, row, title, reading.weird))
        upper.append((at, height(warm)))
        lower.append((at, height(cool)))
    today = x(real.today.toordinal())
    weekly = [r.date for r, high, band in known if (r.date - real.today).days % 7 == 0]
    return Chart(
        across=[
            (x(day.toordinal()), _("today") if day == real.today else str(short_date(day)))
            for day in weekly
        ],
        up=[(y(shown), f"{shown}°") for shown in range(least, most + 1, step)],
        dots=dots,
        line=[(dot.x, dot.y) for dot in dots if dot.x <= today],
        dashed=[(dot.x, dot.y) for dot in dots if dot.x >= today],
        band=upper + lower[::-1],
        today=today if first <= real.today <= last else None,
    )


def _rows() -> list[tuple[float, str]]:
    return [(_height_of(row), str(row)) for row in ROWS]


def _height_of(row: int) -> float:
    return _share(ROWS[-1] - row + 0.5, len(ROWS))


def _share(part: float, whole: float) -> float:
    return round(100 * part / whole, 2)
