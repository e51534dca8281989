"""The morning briefing: the GM's, and the one that players may read."""

from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from companion.app import App
from companion.campaign.almanac import DayPage, day_page
from companion.campaign.catch_up import gap_question, watching
from companion.campaign.clock import ClockFace, face
from companion.campaign.forecast import odds_ahead
from companion.campaign.game import Game
from companion.campaign.inputs import Outside
from companion.campaign.scene import Scene, held_turns, scenes
from companion.campaign.shapes import Rolled, Shaper
from companion.campaign.turns import turns_until
from companion.campaign.walk import Walk
from companion.rules.slots import Period, end_of, start_of
from companion.sky.place import Place
from companion.sky.reading import Reading
from companion.store.campaigns import Region
from companion.store.record import Inputs, Turn

if TYPE_CHECKING:
    from companion.rules.rallyman_card import Card


class PlayersBriefing(NamedTuple):
    campaign: str
    today: DayPage
    scenes: list[Scene]
    last_week: list[float]  # the first region's mean row each day, ending with today


class Outdoors(NamedTuple):
    """Today's real-world inputs, for the regions that share them."""

    regions: list[str]
    inputs: Inputs
    reading: Reading | None
    boost_spent: dict[str, Period]  # by region

    @property
    def place(self) -> Place | None:
        return self.inputs.place


class Tomorrow(NamedTuple):
    """The first region's chances."""

    hotter_or_same: float
    weird: float


class Briefing(NamedTuple):
    campaign: str
    today: DayPage
    scenes: list[Scene]
    last_week: list[float]
    later: list[list[Rolled]]  # the rest of today, for each scene
    outdoors: list[Outdoors]
    tomorrow: Tomorrow | None
    clock: ClockFace
    card: "Card | None"
    troubles: list[str]


def for_players(app: App, region: str | None = None) -> PlayersBriefing:
    with watching(app) as game:
        return players_briefing(game, game.regions_named(region))


def for_gm(app: App, region: str | None = None) -> Briefing:
    with watching(app, sky=True) as game:
        return gm_briefing(game, game.regions_named(region))


def players_briefing(game: Game, regions: list[Region]) -> PlayersBriefing:
    return PlayersBriefing(
        game.campaign.name,
        day_page(game, regions[0], game.today),
        scenes(game, regions, players=True),
        _last_week(game, regions[0]),
    )


def gm_briefing(game: Game, regions: list[Region]) -> Briefing:
    held = held_turns(game)
    now = held[-1].slot if held else game.visible
    today = max(game.today, now.day)
    walk = Walk(game, list(turns_until(game, end_of(today + 1))))
    shaper = Shaper(game)

    def later(region: Region) -> list[Rolled]:
        played = game.record.between(now, end_of(today), region.number)
        checks = (*played, *walk.checks(region))
        return [shaper.for_gm(check) for check in checks if now < check.slot <= end_of(today)]

    found = scenes(game, regions, players=False)
    return Briefing(
        campaign=game.campaign.name,
        today=day_page(game, regions[0], today),
        scenes=found,
        last_week=_last_week(game, regions[0]),
        later=[later(region) for region in regions],
        outdoors=_outdoors(game, regions, walk),
        tomorrow=_tomorrow(walk, regions[0], found[0].now.row, today),
        clock=face(game),
        card=_card(game),
        troubles=[*game.app.shelf.troubles.values(), *filter(None, [gap_question(game)])],
    )


def _last_week(game: Game, region: Region) -> list[float]:
    checks = game.record.between(start_of(game.visible.day - 7), game.visible, region.number)
    days = ([check.marker.row for check in day] for _, day in groupby(checks, lambda c: c.day))
    return [round(sum(rows) / len(rows), 1) for rows in days]


def _outdoors(game: Game, regions: list[Region], ahead: Walk) -> list[Outdoors]:
    covered = game.live or not ahead.turns or ahead.turns[0].covered
    turn = Turn(game.cursor.next_possible, game.real_today, 0, covered=covered)
    outside = Outside(game, turn.real_date, turn.real_date)
    boosts = game.record.boosts(turn.real_date)
    found: dict[Inputs, Outdoors] = {}
    for region in regions:
        inputs = outside.inputs(region, turn)
        reading = outside.readings(inputs.place).get(turn.real_date) if inputs.place else None
        outdoors = found.setdefault(inputs, Outdoors([], inputs, reading, {}))
        outdoors.regions.append(region.name)
        if slot := boosts.get((region.number, turn.real_date)):
            outdoors.boost_spent[region.name] = slot.period
    return list(found.values())


def _tomorrow(walk: Walk, region: Region, row: int, today: int) -> Tomorrow | None:
    if walk.game.cursor.day > today:
        return None  # it has been played
    *_, odds = odds_ahead(walk, region, walk.game.latest(region))
    return Tomorrow(sum(p for marker, p in odds.midday.items() if marker.row >= row), odds.weird)


def _card(game: Game) -> "Card | None":
    if not game.app.settings.race_card:
        return None
    from companion.campaign.card import card_of

    return card_of(game)
