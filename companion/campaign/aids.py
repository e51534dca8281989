"""Play aids drawn from a region's tables. They store nothing."""

import random

from msgspec import Struct

from companion.app import App
from companion.campaign.catch_up import watching
from companion.rules.dice import roll


class Phase(Struct, frozen=True):
    """The weather's turn in a combat round."""

    region: str
    weather: str
    round: int | None
    action: str
    effects: tuple[str, ...]


class Idea(Struct, frozen=True):
    weather: str
    text: str


class Talk(Struct, frozen=True):
    region: str
    season: str
    rumours: list[Idea]
    spells: list[Idea]


def phase(app: App, round_number: int | None = None, region: str | None = None) -> Phase:
    """Numbered rounds go through the weather's actions in turn; otherwise one is drawn."""
    with watching(app) as game:
        where = game.region(region)
        check = game.latest(where)  # the party's, even when it has played ahead
    weather = check.weather
    actions = weather.phase or (f"{weather.name} holds. Whoever is exposed to it feels it now.",)
    if round_number is None:
        action = random.choice(actions)
    else:
        action = actions[(roll(len(actions), "phase", *check.slot) + round_number) % len(actions)]
    return Phase(where.name, weather.name, round_number, action, weather.effects)


def rumours(app: App, count: int = 3, region: str | None = None) -> Talk:
    """Drawn from the whole season, so that talk gives away nothing of what is to come."""
    with watching(app) as game:
        where = game.region(region)
        season = game.season(where, game.cursor.day)
    table = season.table
    talk = [Idea(entry.name, entry.rumour) for entry in table.mundane + table.weird if entry.rumour]
    spells = [Idea(entry.name, entry.spell) for entry in table.mundane + table.weird if entry.spell]
    talk = talk or [
        Idea(
            entry.name, f"The old folk say there will be {entry.name} before {season.name} is out."
        )
        for entry in table.weird
    ]
    return Talk(where.name, season.name, _some(talk, count), _some(spells, (count + 1) // 2))


def _some(ideas: list[Idea], count: int) -> list[Idea]:
    return random.sample(ideas, min(count, len(ideas)))
