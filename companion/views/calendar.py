"""A month drawn with its weather, and what there is to say about calendar files."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.campaign.calendar_month import Almanac, AlmanacDay, Seen
from companion.campaign.calendars import Dated, Report
from companion.rules.check import ROWS
from companion.views.page import GAP, Drawing, Grid, Line, Page, Title, cells

WIDEST_CELL = 8
_HEIGHTS = "▁▂▃▄▅▆▇█"
_KEY = {"[": "[ ] today", "*": "* festival", "^": "^ pinned", "!": "! weird"}


def month_page(almanac: Almanac, width: int = 80) -> Page:
    (opening, _), *later = (
        (season, next(days)) for season, days in groupby(almanac.days, lambda day: day.season)
    )
    seasons = ", ".join([opening, *(f"{season} from {_short(day)}" for season, day in later)])
    yield Title(f"{almanac.month} {almanac.year} · {almanac.region} · {seasons}")
    if drawing := list(_drawn(almanac, width)):
        yield GAP
        yield Drawing(drawing)
        drawn = "".join(drawing[1:])
        key = [words for mark, words in _KEY.items() if mark in drawn]
        if any(day.checks for day in almanac.days):
            key.append(f"{_HEIGHTS[0]} cold and wet to {_HEIGHTS[-1]} hot and dry")
        if key:
            yield Line(" · ".join(key), style="dim")
    if rows := [(day.heading, text) for day in almanac.days if (text := _happenings(day))]:
        yield GAP
        yield Grid(("Day", "Weather and events"), rows)
    yield GAP
    yield Line(f"Today is {almanac.date}.")


def _short(day: AlmanacDay) -> str:
    return day.date.rpartition(" ")[0]


def _drawn(almanac: Almanac, width: int) -> Iterator[str]:
    """The weeks, with a bar under each day for each of its checks."""
    cell = min(WIDEST_CELL, width // len(almanac.weekdays))
    if not almanac.weeks or cell < 4:
        return
    days = {day.day: day for day in almanac.days}

    def line(texts: Iterator[str]) -> str:
        return "".join(text + " " * max(cell - cells(text), 1) for text in texts)

    distinct = len({name[:3] for name in almanac.weekdays}) == len(almanac.weekdays)
    yield line(f" {name[: 3 if distinct else None]}"[: cell - 1] for name in almanac.weekdays)
    for week in almanac.weeks:
        yield line("" if day is None else _number(days[day], almanac.today) for day in week)
        bars = line("" if day is None else _bars(days[day].checks)[: cell - 1] for day in week)
        if bars.strip():
            yield bars


def _number(day: AlmanacDay, today: int) -> str:
    number = "" if day.number is None else str(day.number)
    marks = "*" * bool(day.festivals) + "^" * bool(day.pins)
    return (f"[{number}]" if day.day == today else f" {number}") + marks


def _bars(checks: list[Seen]) -> str:
    bars = "".join(_HEIGHTS[check.row - ROWS[0]] for check in checks)
    return f" {bars}{'!' * any(check.weird for check in checks)}"


def _happenings(day: AlmanacDay) -> str:
    weather = ", then ".join(name for name, _ in groupby(map(_named, day.checks)))
    pins = [f"pinned at {pin.period}: {_named(pin)}" for pin in day.pins or ()]
    moons = [
        f"{moon.phase} moon" if moon.name.lower() == "moon" else f"{moon.name} {moon.phase}"
        for moon in day.moons
        if moon.phase in ("new", "full")
    ]
    festivals = [name for name in day.festivals if name != day.heading]
    outside = "outside the week" if day.weekday is None else ""
    return " · ".join(filter(None, [weather, *pins, *festivals, *moons])) or outside


def _named(seen: Seen) -> str:
    return f"{seen.weather} (weird)" if seen.weird else seen.weather


def list_page(reports: Sequence[Report]) -> Page:
    yield Grid(("Calendar", "From", "About"), [_listed(report) for report in reports])
    yield GAP
    yield Line("Choose one with `companion calendar use NAME`.")
    yield Line("Add one with `companion calendar import FILE` or `calendar new NAME`.")


def _listed(report: Report) -> tuple[str, str, str]:
    about = "Cannot be read; `companion calendar check` says why." if report.error else report.about
    return report.name + " (in use)" * report.in_use, "you" if report.own else "bundled", about


def check_page(reports: Sequence[Report]) -> Page:
    for report in reports:
        yield Line(f"{report.name}: {report.error or 'no faults.'}")
        yield from _notes(report)


def installed_page(report: Report, dated: Dated | None = None) -> Page:
    yield Title(f"Saved the calendar {report.name}")
    yield Line(report.about, label="About")
    yield Line(report.starts or "the real date", label="Date")
    yield Line(report.file, label="File")
    if report.notes:
        yield GAP
        yield from _notes(report)
    yield GAP
    if dated:
        yield from date_page(dated)
    else:
        yield Line(f"Use it with `companion calendar use {report.name}`,")
        yield Line(f"or `companion init NAME --calendar {report.name}`.")


def _notes(report: Report) -> Page:
    if report.notes:
        yield Grid((), [("-", note) for note in report.notes])


def date_page(dated: Dated) -> Page:
    yield Line(f"Today is {dated.date}, in the {dated.calendar} calendar.")
