"""What the Foundry module is told. Players get one region of it, and nothing of `gm`."""

from itertools import islice

from msgspec import Struct

from companion.campaign.engine import Game
from companion.campaign.reports.rules_credit import rules_credit
from companion.campaign.reports.scene import PlayerScene, SceneShaper, player_scenes
from companion.markup.sentences import as_words
from companion.messages import Message
from companion.model import Clock, Region
from companion.rules import CHECK_TIMES, Period, Slot
from companion.rules.dice import roll
from companion.tables.condition import SkyCondition
from companion.text import dotted, plain
from companion.views import weather
from companion.views.facts import HEADLINE, by_label, conditions, facts

RECENT = 4  # checks: a whole day's, and the one before them
GALE = 8

# The keys of Foundry's CONFIG.weatherEffects. It has none for hail, dust or smoke.
_EFFECTS = {
    SkyCondition.RAINY: "rain",
    SkyCondition.SLEET: "rain",
    SkyCondition.POURING: "rainStorm",
    SkyCondition.THUNDERSTORM: "rainStorm",
    SkyCondition.HAIL: "rainStorm",
    SkyCondition.SNOWY: "snow",
    SkyCondition.FOG: "fog",
    SkyCondition.DUST: "fog",
    SkyCondition.SMOKE: "fog",
}


class WeatherCard(Struct, frozen=True):
    """A check in words, as plain text."""

    step: int  # three to a day, and 0 at the first dawn
    when: str
    name: str
    conditions: str
    text: str
    facts: list[tuple[str, list[str]]]  # by label


class RegionCards(Struct, frozen=True):
    tag: str  # stands for the region under any name
    name: str
    effect: str  # for a scene
    now: WeatherCard
    recent: list[WeatherCard]  # oldest first, ending with the check of `now`


class GmStanding(Struct, frozen=True):
    """Where the GM's table is in game time, which may be further than players see."""

    position: str
    step: int
    table_clock: bool
    notes: list[str]
    party: int | None  # each has a time of its own


class FoundryNews(Struct, frozen=True):
    campaign: int  # tells campaigns apart, under any name
    regions: list[RegionCards]
    credit: list[str]  # the licence notice of the game system's rules
    gm: GmStanding | None


def news(game: Game, gm: GmStanding | None = None) -> FoundryNews:
    game.keep_secrets()
    regions = [_cards(game, region) for region in game.regions]
    return FoundryNews(roll(2**30, game.campaign.seed, "foundry"), regions, rules_credit(game), gm)


def standing(game: Game) -> GmStanding:
    clock, notes = game.clock, [*game.app.notices]
    if clock.here > clock.visible:
        ahead = Message("You have played ahead to {when}, which players cannot see yet.")
        notes.append(ahead.given(when=game.dates.when(clock.here)))
    at_table = clock.segment.clock is Clock.TABLE
    return GmStanding(
        game.campaign.position,
        step_of(clock.here),
        at_table,
        list(map(as_words, notes)),
        game.party.number if game.party else None,
    )


def step_of(slot: Slot) -> int:
    """Numbers a slot. A start comes just before its dawn, and a daily check lasts until dusk."""
    return slot.day * 3 + min(slot.period, Period.DUSK) - Period.DAWN


def slot_at(step: int) -> Slot:
    return Slot(step // 3, CHECK_TIMES[step % 3])


def effect(scene: PlayerScene) -> str:
    found = _EFFECTS.get(scene.condition, "")
    driven = (scene.wind_force or 0) >= GALE or scene.precipitation_strength == "violent"
    return "blizzard" if found == "snow" and driven else found


def _cards(game: Game, region: Region) -> RegionCards:
    [now] = player_scenes(game, [region])
    seen = game.record.between(last=game.clock.visible, region=region.number, backwards=True)
    recent = [
        _card(game, scene) for scene in map(SceneShaper(game).for_players, islice(seen, RECENT))
    ]
    card = _card(game, now)
    return RegionCards(
        game.regions.tag(region), region.name, effect(now), card, recent[::-1] or [card]
    )


def _card(game: Game, scene: PlayerScene) -> WeatherCard:
    found = facts(scene, game.units)
    details = by_label(found, *(fact.kind for fact in found if fact.kind not in HEADLINE))
    return WeatherCard(
        step=step_of(Slot(scene.day, Period[scene.period.upper()])),
        when=plain(dotted(scene.region, scene.date, weather.time_of_day(scene))),
        name=plain(weather.name(scene)),
        conditions=plain(conditions(found)),
        text=plain(scene.text),
        facts=[(label, list(map(plain, texts))) for label, texts in details.items()],
    )
