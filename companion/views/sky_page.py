"""The `sky` page: one date in full or a table of several, and the chart around them."""

from collections import Counter
from datetime import date, timedelta

from companion.campaign.reports.sky import SkyReport
from companion.figures import commas
from companion.messages import Message, _, _n
from companion.model import Override
from companion.page import GAP, Grid, Line, Page, Title, percent, signed
from companion.real_calendar import full_date
from companion.sky.climate.days import dates
from companion.sky.climate.reading import Reading
from companion.text import listed
from companion.units import Units
from companion.views import edits
from companion.views.sky import (
    credit,
    left_out_line,
    reading_lines,
    reason_text,
    temperatures,
    wetness,
)
from companion.views.sky_chart import chart, days_that_fit

DAYS_BEHIND = 14


def charted(first: date, last: date, width: int) -> list[date]:
    """Lists the days asked for, with others around them to fill the width. Too many give none."""
    room, asked = days_that_fit(width), (last - first).days + 1
    if asked > room:
        return []
    start = first - timedelta(min(DAYS_BEHIND, (room - asked) * 2 // 3))
    return dates(start, start + timedelta(room - 1))


def sky_page(sky: SkyReport, around: SkyReport, days: list[date], units: Units) -> Page:
    """Shows the real sky. `around` has the readings of the chart's `days`."""
    first, last = min(sky.readings), max(sky.readings)
    span = (
        full_date(first)
        if first == last
        else Message("{first} to {last}", first=full_date(first), last=full_date(last))
    )
    yield Title(f"{sky.place.name} · {span}")
    yield GAP
    if first == last:
        yield from reading_lines(sky.readings[first], sky.place, units)
    else:
        yield from _table(list(sky.readings.values()), units)
    yield from (Line(_override(override), _("Override")) for override in sky.overrides)
    if days:
        yield GAP
        yield from chart(days, around.readings, sky.today, units)
    yield GAP
    yield from credit(around.readings.values())


def _table(readings: list[Reading], units: Units) -> Page:
    rows = [
        [
            reading.date.isoformat(),
            temperatures(reading.figures, units),
            temperatures(reading.normal, units),
            wetness(reading.figures, units),
            signed(reading.modifier),
            commas(str(reason.kind.label) for reason in reading.reasons),
        ]
        for reading in readings
    ]
    yield Grid([_("Date"), _("High / low"), _("Normal"), _("Sky"), _("Mod"), _("Weird day")], rows)
    yield GAP
    total, weird = len(readings), sum(reading.weird for reading in readings)
    shares = sorted(Counter(reading.modifier for reading in readings).items())
    spread = listed(
        _("{modifier} on {share}", modifier=signed(modifier), share=percent(n / total))
        for modifier, n in shares
    )
    yield Line(
        _n(
            "{spread} of {count} day; {weird:,} weird",
            "{spread} of {count} days; {weird:,} weird",
            total,
            spread=spread,
            weird=weird,
        ),
        _("In all"),
    )
    if left_out := [n for n in readings[0].left_out if all(n in r.left_out for r in readings)]:
        yield left_out_line(left_out)
    if total <= 31:  # a longer table would be buried under its own notes
        for reading in readings:
            for reason in reading.reasons:
                yield Line(reason_text(reason, units), reading.date.isoformat())


def _override(override: Override) -> str:
    note = f" ({override.note})" if override.note else ""
    return _(
        "{dates}: the game uses {sets}{note}",
        dates=edits.dates(override),
        sets=edits.sets(override),
        note=note,
    )
