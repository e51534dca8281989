"""Looking ahead: the GM's odds, the characters' guesses, and the sheet for game night."""

from collections.abc import Iterator
from itertools import groupby

from companion.campaign.reports.forecast import ForecastDay
from companion.campaign.reports.player_forecast import Guess
from companion.campaign.reports.prep import Prep
from companion.campaign.reports.scene import GmScene
from companion.figures import spaced
from companion.messages import Message, Text, _, _n, _p
from companion.model import Lack
from companion.page import GAP, Grid, Line, Page, Title, percent, signed
from companion.phrases import SKILLS
from companion.real_calendar import with_weekday
from companion.rules import ROWS, Why
from companion.text import capitalised, dotted, listed
from companion.units import Units
from companion.views import sky, weather
from companion.views.edits import pins_page
from companion.views.facts import AIR, HOURS, facts, in_a_line

_WITHOUT_SKY = {
    Lack.NO_PLACE: Message("{assumes}, without real weather: no place is linked."),
    Lack.NO_DATA: Message("{assumes}, without real weather: there is no reading for that date."),
    Lack.USED_UP: Message(
        "{assumes}, without real weather: that date has covered its share of game days."
    ),
}

_HEIGHTS = " ▁▂▃▄▅▆▇█"


def forecast_page(forecast: list[ForecastDay]) -> Page:
    has_weird = any(day.weird for day in forecast)
    for region, its in groupby(forecast, lambda day: day.region):
        days = list(its)
        yield Title(_("{region} · exact odds at midday", region=region))
        spread = _("Cold to hot") if any(day.own_dice for day in days) else _("Rows 3-10")
        header = (
            _("Day"),
            _p("modifier", "Sky"),
            spread,
            *([_("Weird")] if has_weird else []),
            _("Most likely"),
        )
        yield Grid(header, [_forecast_row(day, has_weird) for day in days])
        yield GAP
    yield Line(_("Sky is the modifier; ! marks a weird day, and - a day with no real weather."))
    if any(day.source == "sky" for day in forecast):
        yield sky.OPEN_METEO


def how_likely(day: ForecastDay) -> str:
    return _("already rolled") if day.rolled else percent(day.midday[0].p)


def by_row(day: ForecastDay) -> list[float]:
    return [sum(chance.p for chance in day.midday if chance.row == row) for row in ROWS]


def nudge(day: ForecastDay) -> str:
    if day.source == "none":
        return "-"
    return f"{signed(day.modifier)}!" if day.weird_day else signed(day.modifier)


def _forecast_row(day: ForecastDay, has_weird: bool) -> tuple[str, ...]:
    chances = by_row(day)
    shape = "".join(_HEIGHTS[round(8 * p / max(chances))] for p in chances)
    likely = f"{day.midday[0].weather} {how_likely(day)}"
    likely = _("{likely} (pin)", likely=likely) if day.pinned else likely
    weird = [f"{percent(day.weird):>5}"] if has_weird else []
    return day_heading(day), f"{nudge(day):>3}", shape, *weird, likely


def player_forecast_page(guesses: list[Guess], units: Units) -> Page:
    for number, (region, days) in enumerate(groupby(guesses, lambda guess: guess.region)):
        if number:
            yield GAP
        yield Title(
            _("{region} · reading the sky ({skill})", region=region, skill=SKILLS[guesses[0].skill])
        )
        yield Grid((), [(guess.heading, guess_text(guess, units)) for guess in days])


def guess_text(guess: Guess, units: Units) -> str:
    said = [
        _(
            "{trend}: {likely}, or else {otherwise} ({confidence}).",
            trend=capitalised(guess.trend),
            likely=guess.likely,
            otherwise=guess.otherwise,
            confidence=guess.confidence,
        )
    ]
    if guess.range_c:
        low, high = map(units.temperature, guess.range_c)
        said.append(_("Midday {low} to {high}.", low=low, high=high))
    if guess.wet:
        said.append(_("Chance of a wetting: {chance}.", chance=guess.wet))
    if guess.weird:
        said.append(_("Chance of freak weather: {chance}.", chance=guess.weird))
    elif guess.omen:
        said.append(_("There are signs of freak weather."))
    return spaced(said)


def prep_page(prep: Prep, units: Units) -> Page:
    yield Title(dotted(_("{campaign} · prep sheet", campaign=prep.campaign), prep.party or ""))
    yield Line(
        _("For the GM only, and provisional: the dice are known, but real weather may shift.")
    )
    yield from map(Line, prep_notes(prep))
    for day in prep.days:
        yield GAP
        yield Title(dotted(day.heading, weather.season_day(day)))
        if heavens := weather.heavens(day):
            yield Line(heavens, style="dim")
        several = len({scene.region for scene in day.checks}) > 1
        for region, its in groupby(day.checks, lambda scene: scene.region):
            if several or region in prep.secret_regions:
                yield Line(label=region_name(region, prep.secret_regions))
            yield from _prep_day(prep, list(its), units)
    if prep.rules:
        yield GAP
        yield Title(_("The game's rules for these days"))
        yield from (Line(rule, str(number)) for number, rule in enumerate(prep.rules, 1))
    if prep.later_pins:
        yield GAP
        yield from pins_page(prep.later_pins, _("Pinned further ahead:"))
    if any(check.source == "sky" for day in prep.days for check in day.checks):
        yield sky.OPEN_METEO


def prep_notes(prep: Prep) -> Iterator[Text]:
    if prep.night:
        yield _("For game night on {date}.", date=with_weekday(prep.night))
    yield from map(sky.shortfall_text, prep.shortfalls)


def assumed(scenes: list[GmScene]) -> str:
    """Says what a region's day takes from the real world, unless it is played already."""
    check = next((scene for scene in scenes if scene.provisional), None)
    if check is None:
        return ""
    assumes = (
        Message("Assumes modifier {modifier} and a weird day")
        if check.weird_day
        else Message("Assumes modifier {modifier}")
    )
    if check.source == "override":
        said = Message("{assumes}, with your override.")
    elif check.lack:
        said = _WITHOUT_SKY[check.lack]
    else:
        said = Message(
            "{assumes}, from the real weather of {date}.", date=with_weekday(check.real_date)
        )
    return str(said.given(assumes=assumes.given(modifier=signed(check.modifier))))


def by_dice_alone(scenes: list[GmScene]) -> bool:
    """Says whether there is neither a town nor an override, so that a day assumes nothing."""
    return all(scene.lack is Lack.NO_PLACE and scene.source == "none" for scene in scenes)


def status(scene: GmScene) -> str:
    """Says what is not provisional about a check on the sheet."""
    return dotted(
        _("pinned") if scene.why is Why.PIN else "",
        "" if scene.provisional else _("already rolled"),
    )


def region_name(region: str, secret_regions: list[str]) -> str:
    return _("{region} (secret)", region=region) if region in secret_regions else region


def rules_cited(prep: Prep, check: GmScene) -> str:
    """Gives a check's rules by their numbers in the sheet's list."""
    numbers = sorted(prep.rules.index(rule) + 1 for rule in check.rules)
    if not numbers:
        return ""
    return _n(
        "See rule {numbers}", "See rules {numbers}", len(numbers), numbers=listed(map(str, numbers))
    )


def _prep_day(prep: Prep, scenes: list[GmScene], units: Units) -> Page:
    if assumption := assumed(scenes):
        yield Line(assumption, style="dim")
    said = {""}  # effects are given once a day
    for check in scenes:
        found = facts(check, units)
        headline = dotted(weather.headline(check, found, ""), status(check))
        yield Line(headline, weather.time_of_day(check), "magenta" if check.weird else "")
        for text, style in (
            (check.text, ""),
            (dotted(in_a_line(found, "effect"), rules_cited(prep, check)), "cyan"),
            (in_a_line(found, *AIR), "cyan"),
            (in_a_line(found, "ground"), "yellow"),
            (in_a_line(found, "lingering"), "yellow"),
            (in_a_line(found, *(HOURS if check is scenes[0] else ["night"])), "dim"),
            (in_a_line(found, "gm_notes"), "green"),
        ):
            if text not in said:
                said.add(text)
                yield Line(text, "", style)


def day_heading(day: ForecastDay) -> str:
    return _("{heading} (dusk)", heading=day.heading) if day.period == "dusk" else day.heading
