"""The morning briefing: the GM's, and the one that players may read."""

from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from companion.app import App
from companion.campaign.engine import Game, Walk, read_game, turns_until
from companion.campaign.engine.inputs import InputSource
from companion.campaign.engine.trust import clock_trouble
from companion.campaign.reports.checks import CheckShaper, GmCheck
from companion.campaign.reports.clock import ClockStatus, clock_status
from companion.campaign.reports.day import CalendarDay, calendar_day
from companion.campaign.reports.forecast import odds_ahead
from companion.campaign.reports.race_card import card_of
from companion.campaign.reports.scene import (
    GmScene,
    PlayerScene,
    gm_scenes,
    held_turns,
    player_scenes,
)
from companion.messages import Message
from companion.model import Inputs, Region, Turn
from companion.rallyman.rules.card import Card
from companion.rules import Period, end_of, start_of
from companion.rules.slots import Slot
from companion.sky.cache.freshness import Shortfall, shortfall
from companion.sky.climate.reading import Reading


class PlayersBriefing(Struct, frozen=True):
    campaign: str
    today: CalendarDay
    regions: list[PlayerScene]
    last_week: list[float]  # the first region's mean row each day, ending with today
    held: bool  # whether newer weather is due, and waits for the real sky


class RegionToday(GmScene, frozen=True):
    later: list[GmCheck]  # the rest of today


class Tomorrow(Struct, frozen=True):
    """The first region's chances."""

    hotter_or_same: float
    weird: float


class GmBriefing(Struct, frozen=True):
    """The game's side of the GM's briefing. `TodaysInputs` are the real world's."""

    campaign: str
    today: CalendarDay
    regions: list[RegionToday]
    last_week: list[float]
    tomorrow: Tomorrow | None
    clock: ClockStatus
    race_card: Card | None
    troubles: list[Message]


class TodaysInputs(NamedTuple):
    """Today's real-world inputs, for the regions that share them."""

    regions: list[str]
    inputs: Inputs
    reading: Reading | None
    boost_spent: dict[str, Period]  # by region
    shortfall: Shortfall | None


def for_players(app: App, region: str | None = None) -> PlayersBriefing:
    with read_game(app, players=True) as game:
        return players_briefing(game, game.regions.chosen(region))


def for_gm(app: App, region: str | None = None) -> tuple[GmBriefing, list[TodaysInputs]]:
    with read_game(app, sky=True) as game:
        return gm_briefing(game, game.regions.chosen(region))


def players_briefing(game: Game, regions: list[Region], at: str | None = None) -> PlayersBriefing:
    return PlayersBriefing(
        game.campaign.name,
        calendar_day(game, regions[0], game.clock.today),
        player_scenes(game, regions, at),
        _last_week(game, regions[0], game.clock.visible),
        held=bool(held_turns(game)),
    )


def gm_briefing(game: Game, regions: list[Region]) -> tuple[GmBriefing, list[TodaysInputs]]:
    held = held_turns(game)
    now = held[-1].slot if held else game.clock.present
    today = max(game.clock.today, now.day)
    walk = Walk(game, list(turns_until(game, end_of(today + 1))))
    shaper = CheckShaper(game)

    def later(region: Region) -> list[GmCheck]:
        played = game.record.between(now, end_of(today), region.number)
        coming = takewhile(lambda check: check.day <= today, walk.checks(region))
        return [shaper.for_gm(check) for check in (*played, *coming) if now < check.slot]

    found = gm_scenes(game, regions)
    briefing = GmBriefing(
        campaign=game.campaign.name,
        today=calendar_day(game, regions[0], today),
        regions=[
            RegionToday(**asdict(scene), later=later(region))
            for scene, region in zip(found, regions, strict=True)
        ],
        last_week=_last_week(game, regions[0], game.clock.present),
        tomorrow=_tomorrow(walk, regions[0], found[0].row, today),
        clock=clock_status(game),
        race_card=card_of(game) if game.app.settings.race_card else None,
        troubles=[*game.app.copies.troubles.values(), *filter(None, [clock_trouble(game)])],
    )
    return briefing, _todays_inputs(game, regions, walk)


def _last_week(game: Game, region: Region, until: Slot) -> list[float]:
    checks = game.record.between(start_of(until.day - 7), until, region.number)
    days = ([check.marker.row for check in day] for _, day in groupby(checks, lambda c: c.day))
    return [round(sum(rows) / len(rows), 1) for rows in days]


def _todays_inputs(game: Game, regions: list[Region], ahead: Walk) -> list[TodaysInputs]:
    covered = game.clock.live or not ahead.turns or ahead.turns[0].covered
    turn = Turn(game.clock.cursor.next_possible, game.clock.real_today, 0, covered=covered)
    source = InputSource(game, turn.real_date, turn.real_date)
    boosts = game.record.boosts(turn.real_date)
    found: dict[Inputs, TodaysInputs] = {}
    for region in regions:
        inputs = source.inputs(region, turn)
        reading = source.readings(inputs.place).get(turn.real_date) if inputs.place else None
        short = shortfall(game.app, game.db, inputs.place) if inputs.place else None
        shared = found.setdefault(inputs, TodaysInputs([], inputs, reading, {}, short))
        shared.regions.append(region.name)
        if slot := boosts.get((region.number, turn.real_date)):
            shared.boost_spent[region.name] = slot.period
    return list(found.values())


def _tomorrow(walk: Walk, region: Region, row: int, today: int) -> Tomorrow | None:
    if walk.game.clock.cursor.day > today:
        return None  # it has been played
    *_, odds = odds_ahead(walk, region, walk.game.record.weather_in(region))
    return Tomorrow(sum(p for marker, p in odds.midday.items() if marker.row >= row), odds.weird)
