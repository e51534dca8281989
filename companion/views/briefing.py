"""The briefing, made to fit one screen."""

from collections.abc import Iterator

from companion.campaign.almanac import DayPage
from companion.campaign.briefing import Briefing, Outdoors, PlayersBriefing
from companion.campaign.scene import Scene
from companion.campaign.shapes import Rolled
from companion.store.campaigns import Clock
from companion.store.record import Lack
from companion.text import listed
from companion.units import Units
from companion.views import inputs, sky, weather
from companion.views.clock import clock_json
from companion.views.page import GAP, Line, Page, Title, percent

FULL_REGIONS = 2  # with more, only the first is given in full


def players_page(briefing: PlayersBriefing, units: Units) -> Page:
    yield from _top(briefing.campaign, briefing.today)
    for scene in briefing.scenes:
        yield from weather.scene_lines(scene, units, _when(scene, briefing.today))
        yield GAP
    yield Line(weather.sparkline(briefing.last_week), "Last week")


def gm_page(briefing: Briefing, units: Units) -> Page:
    yield from _top(briefing.campaign, briefing.today)
    crowded = len(briefing.scenes) > FULL_REGIONS
    for number, (scene, later) in enumerate(zip(briefing.scenes, briefing.later, strict=True)):
        lines = list(weather.scene_lines(scene, units, _when(scene, briefing.today), brief=True))
        if crowded and number:
            yield lines[0]
            notes = weather.dotted(weather.still_in_effect(scene.lingering), later_today(later))
            yield from [Line(notes, indent=2)] * bool(notes)
        else:
            yield from lines
            yield from [Line(later_today(later), indent=2)] * bool(later)
        if not crowded or number == len(briefing.scenes) - 1:
            yield GAP
    for outdoors in briefing.outdoors:
        for number, text in enumerate(outdoors_lines(outdoors, units, len(briefing.outdoors) > 1)):
            yield Line(text, "" if number else "Outside")
    yield Line(f"{weather.sparkline(briefing.last_week)}   {tomorrow(briefing)}", "Last week")
    if clock := clock_note(briefing):
        yield Line(clock, "Clock")
    if briefing.card:
        from companion.views.race_card import card_text

        yield Line(card_text(briefing.card), "Race card")
    yield from (Line(trouble, "Trouble", "red") for trouble in briefing.troubles)
    if readings := [each.reading for each in briefing.outdoors if each.reading]:
        yield from sky.credit(readings)


def later_today(checks: list[Rolled]) -> str:
    if not checks:
        return ""
    how = "provisionally" if any(check.provisional for check in checks) else "as played"
    parts = (f"{check.period} {weather.name(check)}".removeprefix("daily ") for check in checks)
    return f"Later today, {how}: {', '.join(parts)}"


def outdoors_lines(outdoors: Outdoors, units: Units, name_regions: bool) -> Iterator[str]:
    used, reading = outdoors.inputs, outdoors.reading
    whose = f"{listed(outdoors.regions)}: " if name_regions else ""
    if reading and used.place:
        yield whose + sky.outside(reading, used.place, units)
        whose = ""
    if used.lack:
        yield whose + inputs.LACKS[used.lack]
    if used.lack is Lack.NO_PLACE and not used.override:
        yield 'Link one with: companion place set "Town, Country"'
    if used.source != "none":
        kinds = ", ".join(r.kind.label for r in reading.reasons) if reading else ""
        yield inputs.nudge(used, kinds) + _boost(outdoors)
    if used.override and used.override.note:
        yield f"Note: {used.override.note}"


def tomorrow(briefing: Briefing) -> str:
    if not briefing.tomorrow:
        return ""
    hotter, weird = briefing.tomorrow
    return f"Tomorrow: hotter or the same {percent(hotter)}, weird {percent(weird)}"


def clock_note(briefing: Briefing) -> str:
    clock = briefing.clock
    return weather.dotted(
        "Paused" * (clock.clock is Clock.PAUSED),
        "Downtime: one check a day" * clock.downtime,
        f"Played ahead to {clock.played_ahead_to}" if clock.played_ahead_to else "",
    )


def players_json(briefing: PlayersBriefing | Briefing) -> dict[str, object]:
    return {
        "campaign": briefing.campaign,
        "today": briefing.today,
        "regions": [weather.scene_json(scene) for scene in briefing.scenes],
        "last_week": briefing.last_week,
    }


def gm_json(briefing: Briefing, units: Units) -> dict[str, object]:
    regions = zip(briefing.scenes, briefing.later, strict=True)
    return players_json(briefing) | {
        "regions": [weather.scene_json(scene) | {"later": later} for scene, later in regions],
        "outside": [_outdoors_json(outdoors, units) for outdoors in briefing.outdoors],
        "tomorrow": briefing.tomorrow._asdict() if briefing.tomorrow else None,
        "clock": clock_json(briefing.clock),
        "race_card": briefing.card,
        "troubles": briefing.troubles,
    }


def _outdoors_json(outdoors: Outdoors, units: Units) -> dict[str, object]:
    used, reading = outdoors.inputs, outdoors.reading
    return {
        "regions": outdoors.regions,
        "place": used.place,
        "modifier": used.modifier,
        "weird_day": used.weird_day,
        "source": used.source,
        "lack": used.lack,
        "boost_spent": {region: period.word for region, period in outdoors.boost_spent.items()},
        "sky": sky.reading_json(reading, units) if reading else None,
    }


def _top(campaign: str, today: DayPage) -> Page:
    yield Title(
        weather.dotted(campaign, today.heading, f"{today.season}, day {today.day_of_season}")
    )
    if heavens := weather.heavens(today):
        yield Line(heavens, style="dim")
    yield GAP


def _when(scene: Scene, today: DayPage) -> str | None:
    return "Before dawn" if scene.now.day < today.day else None


def _boost(outdoors: Outdoors) -> str:
    spent = outdoors.boost_spent
    if not outdoors.inputs.weird_day:
        return ""
    if not spent:
        return ", boost live"
    if len(outdoors.regions) > 1:
        return f", boost spent in {listed(spent)}"
    [period] = spent.values()
    return ", boost spent" + f" at {period.word}" * (period.word != "daily")
