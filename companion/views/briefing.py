"""The briefing, made to fit one screen."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from companion.campaign.reports.briefing import GmBriefing, PlayersBriefing, TodaysInputs
from companion.campaign.reports.checks import GmCheck
from companion.campaign.reports.day import CalendarDay
from companion.figures import commas
from companion.messages import Message, Text, _
from companion.model import Clock, Lack
from companion.page import GAP, Line, Page, Title, percent
from companion.phrases import TIME_OF_DAY
from companion.rallyman.views.card import card_text
from companion.rules import Period, Why
from companion.sky.cache.freshness import Shortfall
from companion.sky.place import Place
from companion.text import dotted, listed
from companion.units import Units
from companion.views import inputs, sky, weather
from companion.views.facts import facts, in_a_line
from companion.views.sky import SkyDay

FULL_REGIONS = 2  # with more, only the first is given in full
HELD = Message("Newer weather is on its way; it is waiting for a report of the real weather.")


class TodaysInputsData(Struct, frozen=True):
    regions: list[str]
    place: Place | None
    modifier: int
    weird_day: bool
    source: str
    lack: Lack | None
    boost_spent: dict[str, str]  # by region, at which period
    sky: SkyDay | None
    shortfall: Shortfall | None


class BriefingData(GmBriefing, frozen=True):
    outside: list[TodaysInputsData]


def briefing_data(briefing: GmBriefing, outside: list[TodaysInputs], units: Units) -> BriefingData:
    shown = [
        TodaysInputsData(
            regions=regions,
            place=used.place,
            modifier=used.modifier,
            weird_day=used.weird_day,
            source=used.source,
            lack=used.lack,
            boost_spent={region: period.key for region, period in boost_spent.items()},
            sky=sky.sky_day(reading, units) if reading else None,
            shortfall=shortfall,
        )
        for regions, used, reading, boost_spent, shortfall in outside
    ]
    return BriefingData(**asdict(briefing), outside=shown)


def players_page(briefing: PlayersBriefing, units: Units) -> Page:
    yield from _top(briefing.campaign, briefing.today)
    for scene in briefing.regions:
        yield from weather.scene_lines(scene, units, weather.time_today(scene, briefing.today))
        yield GAP
    yield Line(weather.sparkline(briefing.last_week), _("Last week"))
    if briefing.held:
        yield Line(HELD, style="dim")


def gm_page(briefing: GmBriefing, outside: list[TodaysInputs], units: Units) -> Page:
    yield from _top(briefing.campaign, briefing.today)
    crowded = len(briefing.regions) > FULL_REGIONS
    for number, scene in enumerate(briefing.regions):
        lines = list(
            weather.scene_lines(scene, units, weather.time_today(scene, briefing.today), brief=True)
        )
        if crowded and number:
            yield lines[0]
            found = facts(scene, units, brief=True)
            notes = dotted(
                in_a_line(found, "ground", "lingering"),
                later_today(scene.later),
                in_a_line(found, "gm_notes"),
            )
        else:
            yield from lines
            notes = later_today(scene.later)
        if notes:
            yield Line(notes, indent=2)
        if not crowded or number == len(briefing.regions) - 1:
            yield GAP
    for today in outside:
        for number, text in enumerate(inputs_lines(today, units, len(outside) > 1)):
            yield Line(text, "" if number else _("Outside"))
        if today.inputs.lack is Lack.NO_PLACE and not today.inputs.override:
            yield Line(_('Link one with: companion place set "Town, Country"'), "")
    yield Line(f"{weather.sparkline(briefing.last_week)}   {tomorrow(briefing)}", _("Last week"))
    if clock := clock_note(briefing):
        yield Line(clock, _("Clock"))
    if briefing.race_card:
        yield Line(card_text(briefing.race_card), _("Race card"))
    yield from (Line(trouble, _("Trouble"), "red") for trouble in briefing.troubles)
    if readings := [each.reading for each in outside if each.reading]:
        yield from sky.credit(readings)


def later_today(checks: list[GmCheck]) -> str:
    checks = [check for check in checks if check.why is not Why.HELD]
    if not checks:
        return ""
    if any(check.provisional for check in checks):
        return _("Later today, provisionally: {in_turn}", in_turn=weather.in_turn(checks))
    return _("Later today, as already rolled: {in_turn}", in_turn=weather.in_turn(checks))


def inputs_lines(today: TodaysInputs, units: Units, name_regions: bool) -> Iterator[Text]:
    used, reading = today.inputs, today.reading
    outside: list[Text] = (
        [sky.outside(reading, used.place, units)] if reading and used.place else []
    )
    outside += [inputs.LACKS[used.lack]] if used.lack else []
    if name_regions and outside:
        outside[0] = f"{listed(today.regions)}: {outside[0]}"
    yield from outside
    if today.shortfall:
        yield sky.shortfall_text(today.shortfall)
    if used.source != "none":
        kinds = commas(str(each.kind.label) for each in reading.reasons) if reading else ""
        yield _with_boost(inputs.nudge(used, kinds), today)
    if used.override and used.override.note:
        yield _("Note: {note}", note=used.override.note)


def _with_boost(inputs: str, today: TodaysInputs) -> str:
    spent = today.boost_spent
    if not today.inputs.weird_day:
        return inputs
    if not spent:
        return _("{inputs}, boost live", inputs=inputs)
    if len(today.regions) > 1:
        return _("{inputs}, boost spent in {regions}", inputs=inputs, regions=listed(spent))
    [period] = spent.values()
    if period is Period.DAILY:
        return _("{inputs}, boost spent", inputs=inputs)
    return _("{inputs}, boost spent at {time}", inputs=inputs, time=TIME_OF_DAY[period.key])


def tomorrow(briefing: GmBriefing) -> str:
    if not briefing.tomorrow:
        return ""
    hotter, weird = briefing.tomorrow.hotter_or_same, briefing.tomorrow.weird
    if not weird:
        return _("Tomorrow: hotter or the same {share}", share=percent(hotter))
    return _(
        "Tomorrow: hotter or the same {share}, weird {weird_share}",
        share=percent(hotter),
        weird_share=percent(weird),
    )


def clock_note(briefing: GmBriefing) -> str:
    clock = briefing.clock
    return dotted(
        _("Paused") if clock.clock is Clock.PAUSED else "",
        _("Downtime: one check a day") if clock.downtime else "",
        _("Played ahead to {played_ahead_to}", played_ahead_to=clock.played_ahead_to)
        if clock.played_ahead_to
        else "",
    )


def _top(campaign: str, today: CalendarDay) -> Page:
    yield Title(dotted(campaign, today.heading, weather.season_day(today)))
    if heavens := weather.heavens(today):
        yield Line(heavens, style="dim")
    yield GAP
