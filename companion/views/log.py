"""The record as a table, a chart, CSV or JSON. Each streams, since the record can be very long."""

import csv
import io
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from operator import attrgetter

import msgspec

from companion.batches import batches
from companion.campaign.reports.checks import GmCheck, PlayerCheck
from companion.campaign.reports.log import LogLine, Summary, Throw
from companion.figures import commas, number
from companion.messages import _, _n, _p
from companion.model import Lack
from companion.page import GAP, Drawing, Grid, Line, Page, Title, percent, signed
from companion.phrases import TIME_OF_DAY
from companion.rules import ROWS, Why
from companion.text import formula_proof, plain
from companion.units import Units
from companion.views import weather

_BATCH = 2000
# Spreadsheets find columns by place, so those that came after the first release go last.
_FIELDS = PlayerCheck.__struct_fields__
_LATER_COLUMNS = (*_FIELDS[_FIELDS.index("effects") + 1 :], "gm_notes")
_LATEST_COLUMNS = _FIELDS[_FIELDS.index("rules") + 1 :]


def log_page(
    checks: Iterable[LogLine | GmCheck], units: Units, regions: bool, own_dice: bool
) -> Page:
    """Lists checks. On a table with its own dice, a check's row is only its warmth."""
    batch, times = None, {period: str(words) for period, words in TIME_OF_DAY.items()}
    # Most cells recur, so each is worded once.
    rows = {row: f"{row:>3}" for row in ROWS}
    name, degrees, thrown = cache(weather.marked), cache(partial(_degrees, units)), cache(dice)
    for batch in batches(checks, _BATCH):
        throws = [check.throw if isinstance(check, LogLine) else check for check in batch]
        columns = [
            (_("Date"), [check.date for check in batch]),
            (_p("time of day", "Time"), [times[check.period] for check in batch]),
            (_("Region"), [check.region for check in batch if regions]),
            (_("Warmth") if own_dice else _("Row"), [rows[check.row] for check in batch]),
            (_("Weather"), [name(check.weather, check.weird) for check in batch]),
            (_("Temp"), [degrees(check.temperature_c, check.temperature_f) for check in batch]),
            (_("Dice"), [thrown(throw) for throw in throws if throw]),
        ]
        header, cells = zip(*(column for column in columns if column[1]), strict=True)
        yield Grid(header, list(zip(*cells, strict=True)))
    if batch is None:
        yield Line(_("No checks match."))


def _degrees(units: Units, celsius: int | None, fahrenheit: int | None) -> str:
    if celsius is None:
        return ""
    if units is Units.BOTH:
        return f"{celsius:>3}°C {fahrenheit:>3}°F"
    return f"{celsius if units is Units.METRIC else fahrenheit:>3}°"


def dice(check: GmCheck | Throw) -> str:
    """Words how a check came about, as in '7 +1, boost'."""
    thrown = _("pinned") if check.why is Why.PIN else ",".join(map(str, check.rolls))
    notes = [
        f"{thrown} {signed(check.modifier)}" if check.modifier and check.rolls else thrown,
        _("boost") if check.why is Why.BOOST else "",
        _("override") if check.source == "override" else "",
        _("no data") if check.lack is Lack.NO_DATA and check.source == "none" else "",
        _("ahead") if check.hidden else "",
    ]
    return commas(notes)


def chart_page(checks: Iterable[LogLine], width: int) -> Page:
    """Draws one column a day, marked at each row that the day touched."""
    days = (list(todays) for __, todays in groupby(checks, lambda check: check.day))
    strip = None
    for strip in batches(days, max(width - 6, 10)):
        for region in dict.fromkeys(check.region for day in strip for check in day):
            its = [mine for day in strip if (mine := [c for c in day if c.region == region])]
            yield Title(
                _(
                    "{region} · {date} to {its_date}",
                    region=region,
                    date=its[0][0].date,
                    its_date=its[-1][0].date,
                )
            )
            yield Drawing([f"{row:>3} │{_marks(its, row)}" for row in reversed(ROWS)])
            yield GAP
    yield Line(_("One column a day: o ordinary, W weird.") if strip else _("No checks match."))


def _marks(days: list[list[LogLine]], row: int) -> str:
    touched = ([check.weird for check in day if check.row == row] for day in days)
    return "".join("W" if any(weird) else "o" if weird else " " for weird in touched)


def summary_page(summaries: list[Summary], first: str, last: str) -> Page:
    yield Title(_("{first} to {last}", first=first, last=last))
    for region, checks, weathers, weird, wet in summaries:
        mostly = commas(f"{name} {percent(count / checks)}" for name, count in weathers[:4])
        odd = commas(f"{name} ({number(count)})" for name, count in weird[:6])
        if len(weird) > 6:
            odd = _n(
                "{names} and {count} more", "{names} and {count} more", len(weird) - 6, names=odd
            )
        yield Line(
            _n(
                "{count} check, {share} wet. {mostly}",
                "{count} checks, {share} wet. {mostly}",
                checks,
                share=percent(wet / checks),
                mostly=mostly,
            ),
            region,
        )
        yield Line(_("Weird: {weathers}", weathers=odd) if weird else _("Nothing weird."), "")


def as_json(checks: Iterable[PlayerCheck]) -> Iterator[bytes]:
    """Writes one list, with one check a line."""
    encoder, opening = msgspec.json.Encoder(), b"[\n"
    for batch in batches(checks, _BATCH):
        yield opening
        yield encoder.encode_lines(batch).rstrip().replace(b"\n", b",\n")
        opening = b",\n"
    yield b"[]\n" if opening == b"[\n" else b"\n]\n"


def as_csv(checks: Iterable[PlayerCheck], shape: type[PlayerCheck]) -> Iterator[bytes]:
    columns = sorted(
        shape.__struct_fields__, key=lambda name: (name in _LATER_COLUMNS, name in _LATEST_COLUMNS)
    )
    yield _csv([columns])
    for batch in batches(checks, _BATCH):
        yield _csv(map(attrgetter(*columns), batch))


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    return "".join(",".join(map(_cell, row)) + "\r\n" for row in rows).encode()


@lru_cache(maxsize=20_000, typed=True)
def _cell(value: object) -> str:
    """Writes one cell of CSV. Most recur, and writing each only once is several times as fast."""
    match value:
        case None | "" | ():
            return ""
        case int():
            return str(value).lower()
        case float():
            return f"{value:.12g}"
        case tuple():
            return _cell("; ".join(map(str, value)))
    text, cell = plain(str(value)).strip(), io.StringIO()
    csv.writer(cell, lineterminator="").writerow([formula_proof(text)])
    return cell.getvalue()
