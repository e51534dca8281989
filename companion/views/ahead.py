"""Looking ahead: the GM's odds, the characters' guesses, and the sheet for game night."""

from collections.abc import Iterator
from itertools import groupby

from companion.campaign.reports.forecast import ForecastDay
from companion.campaign.reports.player_forecast import Guess
from companion.campaign.reports.prep import Prep
from companion.campaign.reports.scene import GmScene
from companion.model import Lack
from companion.page import GAP, Grid, Line, Page, Title, percent, signed
from companion.rules import ROWS, Why
from companion.units import Units
from companion.views import inputs, sky, weather
from companion.views.clock import pins_page

_HEIGHTS = " ▁▂▃▄▅▆▇█"
_WITHOUT_SKY = {
    Lack.NO_PLACE: "no place is linked",
    Lack.NO_DATA: "there is no reading for that date",
    Lack.USED_UP: "that date has covered its share of game days",
}


def forecast_page(forecast: list[ForecastDay]) -> Page:
    for region, days in groupby(forecast, lambda day: day.region):
        yield Title(f"{region} · exact odds at midday")
        header = "Day", "Sky", "Rows 3-10", "Weird", "Most likely"
        yield Grid(header, [_forecast_row(day) for day in days])
        yield GAP
    yield Line("Sky is the modifier; ! marks a weird day, and - a day with no real weather.")
    if any(day.source == "sky" for day in forecast):
        yield sky.OPEN_METEO


def by_row(day: ForecastDay) -> list[float]:
    return [sum(chance.p for chance in day.midday if chance.row == row) for row in ROWS]


def nudge(day: ForecastDay) -> str:
    if day.source == "none":
        return "-"
    return f"{signed(day.modifier)}!" if day.weird_day else signed(day.modifier)


def _forecast_row(day: ForecastDay) -> tuple[str, ...]:
    chances = by_row(day)
    shape = "".join(_HEIGHTS[round(8 * p / max(chances))] for p in chances)
    likely = f"{day.midday[0].weather} {percent(day.midday[0].p)}"
    likely = f"{likely} (pin)" if day.pinned else likely
    return day_heading(day), f"{nudge(day):>3}", shape, f"{percent(day.weird):>5}", likely


def player_forecast_page(guesses: list[Guess], units: Units) -> Page:
    for number, (region, days) in enumerate(groupby(guesses, lambda guess: guess.region)):
        if number:
            yield GAP
        yield Title(f"{region} · reading the sky ({guesses[0].skill})")
        yield Grid((), [(guess.heading, guess_text(guess, units)) for guess in days])


def guess_text(guess: Guess, units: Units) -> str:
    weather = f"{guess.likely}, or else {guess.otherwise} ({guess.confidence})"
    said = [f"{guess.trend.capitalize()}: {weather}."]
    if guess.range_c:
        low, high = map(units.temperature, guess.range_c)
        said.append(f"Midday {low} to {high}.")
    if guess.wet:
        said.append(f"Chance of a wetting: {guess.wet}.")
    if guess.weird:
        said.append(f"Of something uncanny: {guess.weird}.")
    elif guess.omen:
        said.append("There is something uncanny in the air.")
    return " ".join(said)


def prep_page(prep: Prep, units: Units) -> Page:
    yield Title(f"{prep.campaign} · prep sheet")
    yield Line("For the GM only, and provisional: the dice are known, but real weather may shift.")
    yield from map(Line, prep_notes(prep))
    for day in prep.days:
        yield GAP
        yield Title(weather.dotted(day.heading, f"{day.season}, day {day.day_of_season}"))
        if heavens := weather.heavens(day):
            yield Line(heavens, style="dim")
        several = len({scene.region for scene in day.checks}) > 1
        for region, its in groupby(day.checks, lambda scene: scene.region):
            if several:
                yield Line(label=region)
            yield from _prep_day(list(its), units)
    if prep.later_pins:
        yield GAP
        yield from pins_page(prep.later_pins, "Pinned further ahead:")
    if any(check.source == "sky" for day in prep.days for check in day.checks):
        yield sky.OPEN_METEO


def prep_notes(prep: Prep) -> Iterator[str]:
    if prep.night:
        yield f"For game night on {inputs.real_date(prep.night)}."
    yield from map(sky.shortfall_text, prep.shortfalls)


def assumed(scenes: list[GmScene]) -> str:
    """What one region's day on the sheet takes from the real world. Nothing, once it is played."""
    check = next((scene for scene in scenes if scene.provisional), None)
    if check is None:
        return ""
    takes = f"Assumes modifier {signed(check.modifier)}"
    if check.weird_day:
        takes += " and a weird day"
    if check.source == "override":
        return f"{takes}, with your override."
    if check.lack:
        return f"{takes}, without real weather: {_WITHOUT_SKY[check.lack]}."
    return f"{takes}, from the real weather of {inputs.real_date(check.real_date)}."


def status(scene: GmScene) -> str:
    """What is not provisional about a check on the sheet."""
    return weather.dotted(
        "pinned" if scene.why is Why.PIN else "", "" if scene.provisional else "played"
    )


def _prep_day(scenes: list[GmScene], units: Units) -> Page:
    if assumption := assumed(scenes):
        yield Line(assumption, style="dim")
    said = {""}  # effects are given once a day
    for check in scenes:
        headline = weather.dotted(weather.headline(check, units, ""), status(check))
        yield Line(headline, weather.time_of_day(check), "magenta" if check.weird else "")
        lingering = weather.still_in_effect(check.lingering, in_full=True)
        for text, style in (
            (check.text, ""),
            (weather.effects(check), "cyan"),
            (weather.air(check, units), "cyan"),
            (lingering, "yellow"),
            (weather.gm_notes(check), "green"),
        ):
            if text not in said:
                said.add(text)
                yield Line(text, "", style)


def day_heading(day: ForecastDay) -> str:
    return f"{day.heading} (dusk)" if day.period == "dusk" else day.heading
