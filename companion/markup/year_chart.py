"""The chart of a land's usual year."""

from collections.abc import Sequence
from math import ceil, floor

from companion.campaign.setup.land_previews import UsualMonth
from companion.markup.charts import Chart, Dot
from companion.messages import _
from companion.real_calendar import short_month
from companion.units import Units


def year_chart(months: Sequence[UsualMonth], units: Units) -> Chart | None:
    """Draws the band from dawn to midday. A land with no temperatures has no chart."""
    known = [(m.first, m.low, m.high) for m in months if m.low is not None and m.high is not None]
    if not known:
        return None
    degrees = [units.degrees(value) for __, *both in known for value in both]
    step = next(each for each in (5, 10, 20, 50, 1000) if max(degrees) - min(degrees) <= 4 * each)
    least, most = floor((min(degrees) - 1) / step) * step, ceil((max(degrees) + 1) / step) * step

    def y(shown: float) -> float:
        return round(100 * (most - shown) / (most - least), 2)

    dots, lows = [], []
    for first, low, high in known:
        x = round(100 * (first.month - 0.5) / 12, 2)
        title = _(
            "{month}: {low} at dawn, {high} at midday",
            month=short_month(first),
            low=units.temperature(low),
            high=units.temperature(high),
        )
        dots.append(Dot(x, y(units.degrees(high)), 3, None, title))
        lows.append((x, y(units.degrees(low))))
    highs = [(dot.x, dot.y) for dot in dots]
    return Chart(
        across=(),  # the months are named under the bars that follow it
        up=[(y(shown), f"{shown}°") for shown in range(least, most + 1, step)],
        dots=dots,
        line=highs,
        dashed=lows,
        band=highs + lows[::-1],
    )
