"""Looking ahead: the GM's odds, the characters' guesses, and the sheet for game night."""

from itertools import groupby

import msgspec

from companion.campaign.forecast import Forecast, ForecastDay
from companion.campaign.prep import Prep
from companion.campaign.scene import Scene
from companion.campaign.shapes import Rolled
from companion.campaign.weather_lore import Guess, Lore
from companion.rules.check import ROWS, Why
from companion.units import Units
from companion.views import sky, weather
from companion.views.clock import pin_json, pins_page
from companion.views.page import GAP, Grid, Line, Page, Title, percent, signed

_HEIGHTS = " ▁▂▃▄▅▆▇█"


def forecast_page(forecasts: list[Forecast]) -> Page:
    for region, days in forecasts:
        yield Title(f"{region} · exact odds at midday")
        header = "Day", "Sky", "Rows 3-10", "Weird", "Most likely"
        yield Grid(header, [_forecast_row(day) for day in days])
        yield GAP
    yield Line("Sky is the modifier; ! marks a weird day, and - a day with no real weather.")
    if any(day.inputs.source == "sky" for forecast in forecasts for day in forecast.days):
        yield sky.OPEN_METEO


def by_row(day: ForecastDay) -> list[float]:
    return [sum(chance.p for chance in day.midday if chance.marker.row == row) for row in ROWS]


def nudge(day: ForecastDay) -> str:
    used = day.inputs
    return "-" if used.source == "none" else signed(used.modifier) + "!" * used.weird_day


def _forecast_row(day: ForecastDay) -> tuple[str, ...]:
    chances = by_row(day)
    shape = "".join(_HEIGHTS[round(8 * p / max(chances))] for p in chances)
    likely = f"{day.midday[0].weather} {percent(day.midday[0].p)}" + " (pin)" * day.pinned
    return day.heading, f"{nudge(day):>3}", shape, f"{percent(day.weird):>5}", likely


def forecast_json(forecasts: list[Forecast]) -> list[dict[str, object]]:
    return [
        {
            "region": region,
            "day": day.day,
            "date": day.date,
            "modifier": day.inputs.modifier,
            "weird_day": day.inputs.weird_day,
            "source": day.inputs.source,
            "pinned": day.pinned,
            "weird": day.weird,
            "midday": [m._asdict() | {"weather": name, "p": p} for m, name, p in day.midday],
        }
        for region, days in forecasts
        for day in days
    ]


def lore_page(lores: list[Lore]) -> Page:
    for number, lore in enumerate(lores):
        yield from [GAP] * bool(number)
        yield Title(f"{lore.region} · reading the sky ({lore.skill})")
        yield Grid((), [(guess.heading, guess_text(guess)) for guess in lore.days])


def guess_text(guess: Guess) -> str:
    omen = " There is something uncanny in the air." * guess.omen
    return (
        f"{guess.trend.capitalize()}: {guess.likely}, or else {guess.otherwise} "
        f"({guess.confidence}).{omen}"
    )


def lore_json(lores: list[Lore]) -> list[dict[str, object]]:
    return [
        {"region": lore.region, "skill": lore.skill} | msgspec.structs.asdict(guess)
        for lore in lores
        for guess in lore.days
    ]


def prep_page(prep: Prep, units: Units) -> Page:
    yield Title(f"{prep.campaign} · prep sheet")
    yield Line("For the GM only, and provisional: the dice are known, but real weather may shift.")
    for page, scenes in prep.days:
        yield GAP
        yield Title(weather.dotted(page.heading, f"{page.season}, day {page.day_of_season}"))
        if heavens := weather.heavens(page):
            yield Line(heavens, style="dim")
        several = len({scene.now.region for scene in scenes}) > 1
        for region, its in groupby(scenes, lambda scene: scene.now.region):
            yield from [Line(label=region)] * several
            yield from _prep_day(list(its), units)
    if prep.later_pins:
        yield GAP
        yield from pins_page(prep.later_pins, "Pinned further ahead:")


def status(scene: Scene) -> str:
    """What is not provisional about a check on the sheet."""
    check = scene.now
    assert isinstance(check, Rolled)
    return weather.dotted("pinned" * (check.why is Why.PIN), "played" * (not check.provisional))


def _prep_day(scenes: list[Scene], units: Units) -> Page:
    said = {""}  # effects are given once a day
    for scene in scenes:
        check = scene.now
        headline = weather.dotted(weather.headline(check, units, ""), status(scene))
        yield Line(headline, weather.time_of_day(check), "magenta" if check.weird else "")
        lingering = weather.still_in_effect(scene.lingering, in_full=True)
        for text, style in (
            (check.text, ""),
            (weather.effects(check), "cyan"),
            (weather.air(check), "cyan"),
            (lingering, "yellow"),
        ):
            if text not in said:
                said.add(text)
                yield Line(text, "", style)


def prep_json(prep: Prep) -> dict[str, object]:
    return {
        "campaign": prep.campaign,
        "days": [
            msgspec.structs.asdict(page) | {"checks": list(map(weather.scene_json, scenes))}
            for page, scenes in prep.days
        ],
        "later_pins": list(map(pin_json, prep.later_pins)),
    }
