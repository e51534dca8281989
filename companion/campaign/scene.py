"""The weather that the characters stand in, with what earlier weather has left behind."""

from collections.abc import Sequence

from msgspec import Struct

from companion.app import App
from companion.campaign.catch_up import gap_question, watching
from companion.campaign.game import Game
from companion.campaign.shapes import Seen, Shaper
from companion.campaign.turns import due_turns
from companion.campaign.walk import Walk
from companion.store.campaigns import Region
from companion.store.record import Check, Turn


class Lingering(Struct, frozen=True):
    name: str
    effect: str
    days_left: int  # after today


class Scene(Struct, frozen=True):
    now: Seen  # a Rolled, for the GM
    lingering: list[Lingering]


def now(app: App, region: str | None = None, *, players: bool = False) -> list[Scene]:
    with watching(app) as game:
        return scenes(game, game.regions_named(region), players=players)


def scenes(game: Game, regions: list[Region], *, players: bool) -> list[Scene]:
    """The GM sees a check that is held for real weather as provisional; players wait for it."""
    shaper = Shaper(game)
    shape = shaper.for_players if players else shaper.for_gm
    held = [] if players else held_turns(game)
    found = []
    for region in regions:
        unstored = list(Walk(game, held).checks(region)) if held else []
        check = unstored[-1] if unstored else game.latest(region, game.visible)
        found.append(Scene(shape(check), lingering(game, check, unstored, game.today)))
    return found


def held_turns(game: Game) -> list[Turn]:
    return [] if gap_question(game) else due_turns(game)


def lingering(
    game: Game, check: Check, unstored: Sequence[Check] = (), today: int = 0
) -> list[Lingering]:
    """The after-effects in force at a check, other than those of its own weather."""
    day = max(check.day, today)
    stored = game.record.lingering(check.slot, check.region, day)
    found: dict[str, Lingering] = {}
    for cause in (*stored, *unstored):
        after = cause.weather.after
        if after and cause.slot <= check.slot and after != check.weather.after:
            left = cause.day + after.days - day
            if left >= (found[after.name].days_left if after.name in found else 0):
                found[after.name] = Lingering(after.name, after.effect, left)
    return list(found.values())
