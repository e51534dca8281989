"""A month drawn with its weather, and what there is to say about calendar files."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise

from companion.campaign.reports.month import DayWeather, MonthDay, MonthReport
from companion.campaign.setup.calendar_seasons import SeasonsEdit, SeasonShift, SeasonsReport
from companion.campaign.setup.calendars import CalendarReport, CurrentDate
from companion.figures import commas
from companion.messages import Message, Text, _, _p
from companion.page import GAP, Drawing, Grid, Line, Page, Title, cells
from companion.phrases import TIME_OF_DAY, moon_phase
from companion.real_calendar import less_year, month_and_year
from companion.text import dotted, listed, one_of
from companion.views import weather

WIDEST_CELL = 8

_KEY = {
    "[": Message("[ ] today"),
    "*": Message("* festival"),
    "^": Message("^ pinned"),
    "!": Message("! weird"),
}


def month_page(month: MonthReport, width: int = 80) -> Page:
    changes = (
        _("{season} from {short}", season=day.season, short=less_year(day.date))
        for before, day in pairwise(month.days)
        if day.season != before.season
    )
    seasons = commas([month.days[0].season, *changes])
    yield Title(dotted(month_and_year(month.month, month.year), month.region, seasons))
    if drawing := list(_drawn(month, width)):
        yield GAP
        yield Drawing(drawing)
        drawn = "".join(drawing[1:])
        key = [words for mark, words in _KEY.items() if mark in drawn]
        if any(day.checks for day in month.days):
            key.append(Message("▁ cold and wet to █ hot and dry"))
        if key:
            yield Line(dotted(*key), style="dim")
    if rows := [(day.heading, text) for day in month.days if (text := _happenings(day))]:
        yield GAP
        yield Grid((_("Day"), _("Weather and events")), rows)
    yield GAP
    yield Line(_("Today is {date}.", date=month.date))


def _drawn(month: MonthReport, width: int) -> Iterator[str]:
    """Draws the weeks, with a bar under each day for each of its checks."""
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
    names = reduce(_then, (name for name, its in groupby(map(weather.name, day.checks))), "")
    pins = [
        _("pinned at {time}: {weather}", time=TIME_OF_DAY[pin.period], weather=weather.name(pin))
        for pin in day.pins or ()
    ]
    moons = [_moon(moon.name, moon.phase) for moon in day.moons if moon.phase in ("new", "full")]
    festivals = [name for name in day.festivals if name != day.heading]
    outside = _("outside the week") if day.weekday is None else ""
    return dotted(names, *pins, *festivals, *moons) or outside


def _then(earlier: str, weather: str) -> str:
    return _("{earlier}, then {weather}", earlier=earlier, weather=weather) if earlier else weather


def _moon(name: str, phase: str) -> str:
    if name.lower() in ("moon", _("Moon").lower()):
        return _("new moon") if phase == "new" else _("full moon")
    # Translators: a moon's own name and its phase, such as "Pearl full". You may add a colon.
    return _("{moon} {phase}", moon=name, phase=moon_phase(phase))


def list_page(reports: Sequence[CalendarReport]) -> Page:
    yield Grid(
        (_("Calendar"), _p("source", "From"), _("About")), [_listed(report) for report in reports]
    )
    yield GAP
    yield Line(_("Choose one with `companion calendar use NAME`."))
    yield Line(_("Add one with `companion calendar import FILE` or `calendar new NAME`."))


def _listed(report: CalendarReport) -> tuple[Text, ...]:
    about = report.about
    if report.error:
        about = _("Cannot be read; `companion calendar check` says why.")
    name = _("{report} (in use)", report=report.name) if report.in_use else report.name
    return name, _p("source", "you") if report.own else _p("source", "bundled"), about


def check_page(reports: Sequence[CalendarReport]) -> Page:
    for report in reports:
        yield Line(f"{report.name}: {report.error or _('no faults.')}")
        yield from _notes(report)
        if report.seasons and report.seasons.assumed:
            yield from seasons_page(report.seasons)


def installed_page(report: CalendarReport, dated: CurrentDate | None = None) -> Page:
    yield Title(_("Saved the calendar {report}", report=report.name))
    yield Line(report.about, label=_("About"))
    yield Line(report.starts or _("the real date"), label=_("Date"))
    yield Line(report.file, label=_("File"))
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
        yield Line(
            _(
                "Use it with `companion calendar use {name}`, or `companion init NAME --calendar "
                "{name}`.",
                name=report.name,
            )
        )


def seasons_page(report: SeasonsReport) -> Page:
    yield Title(report.title)
    rows = [(span.name, span.first, span.last, span.table) for span in report.seasons]
    yield Grid((_("Season"), _p("dates", "From"), _p("dates", "To"), _("Table")), rows)
    if report.unused:
        yield Line(_("No season has the table for {choices}.", choices=one_of(report.unused)))
    yield Line(report.advice)


def seasons_edit_page(edit: SeasonsEdit) -> Page:
    yield from seasons_page(edit)
    if effects := list(side_effects(edit)):
        yield GAP
        yield from map(Line, effects)


def side_effects(edit: SeasonsEdit) -> Iterator[str]:
    """Yields all that an edit did besides what the GM asked for."""
    if edit.now_dated:
        yield _("These seasons went by length. They now begin on the same dates in every year.")
    for shift in edit.shifts:
        yield from _shift_in_words(shift)
    if edit.copy_of:
        said = Message("The change is saved as {calendar}, a copy of {original}.")
        if edit.in_use:
            said = Message("This campaign now uses {calendar}, a copy of {original}.")
        yield str(said.given(calendar=edit.calendar, original=edit.copy_of))
    if edit.changed_campaigns:
        names = listed(edit.changed_campaigns)
        yield _("The calendar has also changed in {names}.", names=names)
    if edit.unchanged_campaigns:
        names = listed(edit.unchanged_campaigns)
        yield _("Nothing has changed in {names}.", names=names)


def _shift_in_words(shift: SeasonShift) -> Iterator[str]:
    was, now = shift.was, shift.now
    where = f"{shift.region} ({shift.campaign})" if shift.campaign else shift.region
    if now and was:
        if now.first != was.first:
            said = Message("In {where}, {now} now begins on {first} instead of {was_first}.")
            yield str(said.given(where=where, now=now.name, first=now.first, was_first=was.first))
        if now.table != was.table:
            said = Message("In {where}, {now} now has the {table} table instead of {was_table}.")
            yield str(said.given(where=where, now=now.name, table=now.table, was_table=was.table))
    elif now:
        said = Message("In {where}, there is a new season, {now}, from {first}.")
        yield str(said.given(where=where, now=now.name, first=now.first))
    elif was:
        yield _("In {where}, the season {was} is gone.", where=where, was=was.name)


def _notes(report: CalendarReport) -> Page:
    if report.notes:
        yield Grid((), [("-", note) for note in report.notes])


def date_page(dated: CurrentDate) -> Page:
    yield Line(
        _("Today is {date}, in the {calendar} calendar.", date=dated.date, calendar=dated.calendar)
    )
