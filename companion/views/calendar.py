"""A month drawn with its weather, and what there is to say about calendar files."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.campaign.reports.month import DayWeather, MonthDay, MonthReport
from companion.campaign.setup.calendar_seasons import SeasonsEdit, SeasonShift, SeasonsReport
from companion.campaign.setup.calendars import CalendarReport, CurrentDate
from companion.page import GAP, Drawing, Grid, Line, Page, Title, cells
from companion.phrases import TIME_OF_DAY
from companion.text import listed
from companion.views import weather

WIDEST_CELL = 8

_KEY = {"[": "[ ] today", "*": "* festival", "^": "^ pinned", "!": "! weird"}


def month_page(month: MonthReport, width: int = 80) -> Page:
    (opening, _), *later = (
        (season, next(days)) for season, days in groupby(month.days, lambda day: day.season)
    )
    seasons = ", ".join([opening, *(f"{season} from {_short(day)}" for season, day in later)])
    yield Title(f"{month.month} {month.year} · {month.region} · {seasons}")
    if drawing := list(_drawn(month, width)):
        yield GAP
        yield Drawing(drawing)
        drawn = "".join(drawing[1:])
        key = [words for mark, words in _KEY.items() if mark in drawn]
        if any(day.checks for day in month.days):
            key.append("▁ cold and wet to █ hot and dry")
        if key:
            yield Line(" · ".join(key), style="dim")
    if rows := [(day.heading, text) for day in month.days if (text := _happenings(day))]:
        yield GAP
        yield Grid(("Day", "Weather and events"), rows)
    yield GAP
    yield Line(f"Today is {month.date}.")


def _short(day: MonthDay) -> str:
    return day.date.rpartition(" ")[0]


def _drawn(month: MonthReport, width: int) -> Iterator[str]:
    """The weeks, with a bar under each day for each of its checks."""
    cell = min(WIDEST_CELL, width // len(month.weekdays))
    if not month.weeks or cell < 4:
        return
    days = {day.day: day for day in month.days}

    def line(texts: Iterator[str]) -> str:
        return "".join(text + " " * max(cell - cells(text), 1) for text in texts)

    fit = all(cells(heading) <= cell - 2 for heading in month.headings)
    yield line(f" {name if fit else number}" for number, name in enumerate(month.headings, 1))
    for week in month.weeks:
        yield line("" if day is None else _number(days[day], month.today) for day in week)
        bars = line("" if day is None else _bars(days[day].checks)[: cell - 1] for day in week)
        if bars.strip():
            yield bars


def _number(day: MonthDay, today: int) -> str:
    number = "" if day.number is None else str(day.number)
    marks = ("*" if day.festivals else "") + ("^" if day.pins else "")
    return (f"[{number}]" if day.day == today else f" {number}") + marks


def _bars(checks: list[DayWeather]) -> str:
    bars = weather.sparkline(check.row for check in checks)
    return f" {bars}!" if any(check.weird for check in checks) else f" {bars}"


def _happenings(day: MonthDay) -> str:
    names = ", then ".join(name for name, _ in groupby(map(weather.name, day.checks)))
    pins = [f"pinned at {TIME_OF_DAY[pin.period]}: {weather.name(pin)}" for pin in day.pins or ()]
    moons = [
        f"{moon.phase} moon" if moon.name.lower() == "moon" else f"{moon.name} {moon.phase}"
        for moon in day.moons
        if moon.phase in ("new", "full")
    ]
    festivals = [name for name in day.festivals if name != day.heading]
    outside = "outside the week" if day.weekday is None else ""
    return " · ".join(filter(None, [names, *pins, *festivals, *moons])) or outside


def list_page(reports: Sequence[CalendarReport]) -> Page:
    yield Grid(("Calendar", "From", "About"), [_listed(report) for report in reports])
    yield GAP
    yield Line("Choose one with `companion calendar use NAME`.")
    yield Line("Add one with `companion calendar import FILE` or `calendar new NAME`.")


def _listed(report: CalendarReport) -> tuple[str, str, str]:
    about = "Cannot be read; `companion calendar check` says why." if report.error else report.about
    name = f"{report.name} (in use)" if report.in_use else report.name
    return name, "you" if report.own else "bundled", about


def check_page(reports: Sequence[CalendarReport]) -> Page:
    for report in reports:
        yield Line(f"{report.name}: {report.error or 'no faults.'}")
        yield from _notes(report)
        if report.seasons and report.seasons.assumed:
            yield from seasons_page(report.seasons)


def installed_page(report: CalendarReport, dated: CurrentDate | None = None) -> Page:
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
        if report.seasons:
            yield from seasons_page(report.seasons)
            yield GAP
        yield Line(f"Use it with `companion calendar use {report.name}`,")
        yield Line(f"or `companion init NAME --calendar {report.name}`.")


def seasons_page(report: SeasonsReport) -> Page:
    yield Title(report.title)
    rows = [(span.name, span.first, span.last, span.table) for span in report.seasons]
    yield Grid(("Season", "From", "To", "Table"), rows)
    if report.unused:
        yield Line(f"No season has the table for {listed(report.unused, 'or')}.")
    yield Line(report.advice)


def seasons_edit_page(edit: SeasonsEdit) -> Page:
    yield from seasons_page(edit)
    if effects := list(side_effects(edit)):
        yield GAP
        yield from map(Line, effects)


def side_effects(edit: SeasonsEdit) -> Iterator[str]:
    """All that an edit did besides what the GM asked for."""
    if edit.now_dated:
        yield "These seasons went by length. They now begin on the same dates in every year."
    for shift in edit.shifts:
        yield from _shift_in_words(shift)
    calendar, original = edit.calendar, edit.copy_of
    if original and edit.in_use:
        yield f"This campaign now uses {calendar}, a copy of {original}."
    elif original:
        yield f"The change is saved as {calendar}, a copy of {original}."
    if edit.changed_campaigns:
        names = listed(edit.changed_campaigns)
        yield f"The calendar has also changed in {names}."
    if edit.unchanged_campaigns:
        names = listed(edit.unchanged_campaigns)
        yield f"Nothing has changed in {names}."


def _shift_in_words(shift: SeasonShift) -> Iterator[str]:
    was, now = shift.was, shift.now
    where = f"{shift.region} ({shift.campaign})" if shift.campaign else shift.region
    if now and was:
        if now.first != was.first:
            yield f"In {where}, {now.name} now begins on {now.first} instead of {was.first}."
        if now.table != was.table:
            yield f"In {where}, {now.name} now has the {now.table} table instead of {was.table}."
    elif now:
        yield f"In {where}, there is a new season, {now.name}, from {now.first}."
    elif was:
        yield f"In {where}, the season {was.name} is gone."


def _notes(report: CalendarReport) -> Page:
    if report.notes:
        yield Grid((), [("-", note) for note in report.notes])


def date_page(dated: CurrentDate) -> Page:
    yield Line(f"Today is {dated.date}, in the {dated.calendar} calendar.")
