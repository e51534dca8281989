"""The characters' forecast. It comes from the odds alone: no die, pin, override or hidden check."""

from collections import defaultdict
from itertools import accumulate

from msgspec import Struct

from companion.app import App
from companion.calendars.seasons import Season
from companion.campaign.engine import Game, Walk, read_game, turns_until
from companion.campaign.engine.land_words import words_for
from companion.campaign.reports.forecast import last_slot, odds_ahead
from companion.errors import CompanionError
from companion.messages import _
from companion.model import Check, Region
from companion.model.campaign import Skill
from companion.phrases import SKILLS
from companion.rules import ROWS, Marker, roll
from companion.rules.odds import DayOdds
from companion.rules.slots import Period, Slot
from companion.tables.model import Table
from companion.tables.temperature import SHARES, lean_at, progress_of, shift
from companion.tables.weather import is_falling, shown

# How many days a character can read, and how much of each reading is guesswork.
SIGHT = {Skill.UNTRAINED: 2, Skill.TRAINED: 3, Skill.EXPERT: 5, Skill.MASTER: 7}
BLUR = {Skill.UNTRAINED: 0.6, Skill.TRAINED: 0.35, Skill.EXPERT: 0.15, Skill.MASTER: 0.0}
_FAR = len(ROWS)


class Guess(Struct, frozen=True):
    region: str
    skill: Skill
    day: int
    date: str
    heading: str
    trend: str
    likely: str
    otherwise: str
    confidence: str
    omen: bool  # of something weird
    wet: str | None  # from an expert on: the chance that anything falls at midday, as "3 in 10"
    range_c: tuple[float, float] | None  # a master's: a coming midday's temperature, 8 times in 10
    weird: str | None  # a master's: the chance of weird weather that day


def forecast(
    app: App, skill: Skill = Skill.TRAINED, days: int | None = None, region: str | None = None
) -> list[Guess]:
    with read_game(app, sky=True, players=True) as game:
        return guesses(game, game.regions.chosen(region), skill, days)


def guesses(
    game: Game, regions: list[Region], skill: Skill, days: int | None = None
) -> list[Guess]:
    days = SIGHT[skill] if days is None else min(days, SIGHT[skill])
    turns = turns_until(game, last_slot(game, game.clock.visible, days), after=game.clock.visible)
    walk = Walk(game, list(turns), gm=False)
    found = []
    for region in regions:
        now = game.record.weather_in(region, game.clock.visible)
        odds = odds_ahead(walk, region, now)
        found += [_guess(walk, region, day, now, skill) for day in odds]
    return found


def skills_offered(game: Game) -> list[Skill]:
    """Lists the skills from which players choose for themselves."""
    return [skill for skill in Skill if SIGHT[skill] <= SIGHT[game.campaign.options.players_skill]]


def offered(game: Game, skill: Skill | None) -> Skill:
    *__, highest = allowed = skills_offered(game)
    if skill is None:
        return Skill.TRAINED if Skill.TRAINED in allowed else highest
    if skill not in allowed:
        raise CompanionError(
            "Your GM offers no skill above {highest}; ask with that.", highest=SKILLS[highest]
        )
    return skill


def blurred(odds: DayOdds, skill: Skill, region: str) -> dict[Marker, float]:
    """Mixes each weather's chance with a hunch, which is the same whenever it is asked.

    Nobody can tell a weird twin from its row. Other weird weather is never named.
    """
    chances: dict[Marker, float] = defaultdict(float)
    if not next(iter(odds.midday)).picks:
        chances |= dict.fromkeys(map(Marker, ROWS), 0)
    for marker, p in odds.midday.items():
        if not (marker.picks and marker.weird):
            chances[marker._replace(weird=False)] += p
    chances = chances or odds.midday
    hunch = {to: roll(20, "hunch", region, odds.day, to.row, *to.picks) ** 3 for to in chances}
    whole, blur = sum(hunch.values()), BLUR[skill]
    return {to: (1 - blur) * p + blur * hunch[to] / whole for to, p in chances.items()}


def _guess(walk: Walk, region: Region, odds: DayOdds, now: Check, skill: Skill) -> Guess:
    chances = blurred(odds, skill, region.dice)
    likeliest = sorted(chances, key=lambda to: -chances[to])[:2]
    first, second, both = likeliest[0], likeliest[-1], sum(chances[to] for to in likeliest)
    game, season = walk.game, walk.season(region, odds.day)
    table, words = season.table, words_for(game)
    entries = {to: table.entry(to) for to in chances}
    wet = sum(chances[to] for to, each in entries.items() if is_falling(shown(each, "", ""), "any"))
    master, is_to_come = skill is Skill.MASTER, now.slot < Slot(odds.day, Period.MIDDAY)
    return Guess(
        region=region.name,
        skill=skill,
        day=odds.day,
        date=game.dates.label(odds.day),
        heading=game.dates.heading(odds.day),
        trend=_trend([_shift(walk, region, now, table, to) for to in likeliest]),
        likely=words.name(region.tables, table.entry(first)),
        otherwise=words.name(region.tables, table.entry(second)),
        confidence=_in_ten(both) if master else _hedged(both),
        omen=odds.weird * (1 - BLUR[skill]) > 0.25,
        wet=_in_ten(wet) if master or skill is Skill.EXPERT else None,
        range_c=_likely_range(season, odds.day, chances) if master and is_to_come else None,
        weird=_in_ten(odds.weird) if master else None,
    )


def _hedged(chance: float) -> str:
    return _("fairly sure") if chance > 0.65 else _("unsure") if chance > 0.45 else _("a guess")


def _in_ten(chance: float) -> str:
    tenths = round(10 * chance)
    return _("{tenths} in 10", tenths=min(tenths, 9)) if tenths else _("under 1 in 10")


def _likely_range(
    season: Season, day: int, chances: dict[Marker, float]
) -> tuple[float, float] | None:
    """Spans midday in all the weathers but the coldest and the hottest tenth."""
    in_order = sorted(chances)
    below = dict(zip(in_order, accumulate(chances[to] for to in in_order), strict=True))
    likely = [to for to in in_order if below[to] > 0.1 and below[to] - chances[to] < 0.9]
    lean = lean_at(season.table, progress_of(day, season.first, season.last))
    figures = []
    for marker in likely:
        if span := season.table.entry(marker).temperature:
            (low, high), drift = span, shift(season.table, marker, lean)
            figures += [low + (high - low) * SHARES[Period.MIDDAY] + drift, high + drift]
    return (round(min(figures), 1), round(max(figures), 1)) if figures else None


def _shift(walk: Walk, region: Region, now: Check, table: Table, to: Marker) -> int | None:
    """Counts the rows from the present weather to another, or gives None if they do not compare.

    Weather that is not on its day's table, such as snow in July, has no row. It goes by warmth.
    """
    today = walk.season(region, now.day).table
    if today.entry(today.stepping.whole(now.marker)).name == now.weather.name:
        return to.row - now.marker.row
    span = table.entry(to).temperature
    if span is None or now.temperature is None:
        return None
    return _FAR if now.temperature < span[0] else -_FAR if now.temperature > span[1] else None


def _trend(changes: list[int | None]) -> str:
    shifts = [shift for shift in changes if shift is not None]
    if len(shifts) < len(changes):
        return _("changeable")
    if min(shifts) > 0:
        return _("warmer or drier")
    if max(shifts) < 0:
        return _("colder or wetter")
    return _("much the same") if max(map(abs, shifts)) <= 1 else _("changeable")
