"""The weather that the characters stand in, with what earlier weather has left behind."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import asdict

from companion.app import App
from companion.campaign.engine import Game, Walk, read_game
from companion.campaign.engine.trust import date_doubt
from companion.campaign.engine.turns import due_turns
from companion.campaign.reports.checks import CheckShaper, GmCheck, PlayerCheck
from companion.campaign.reports.lookup import slot_meant
from companion.model import Check, Region, Turn
from companion.rules import Slot, end_of
from companion.rules.slots import Period
from companion.tables.entry import LONGEST_AFTERMATH, Aftermath
from companion.tables.weather import ends


class Lingering(Struct, frozen=True):
    name: str
    effect: str
    days_left: int  # after today


class PlayerScene(PlayerCheck, frozen=True):
    lingering: list[Lingering]


class GmScene(GmCheck, frozen=True):
    lingering: list[Lingering]


Scene = PlayerScene | GmScene


def now(
    app: App,
    region: str | None = None,
    date: str | None = None,
    period: Period | None = None,
    *,
    players: bool = False,
) -> Sequence[Scene]:
    """A date or a period looks back at the record."""
    with read_game(app, players=players) as game:
        regions = game.regions.chosen(region)
        if date is not None or period is not None:
            by = game.clock.visible if players else game.clock.cursor
            slot = slot_meant(game, regions[0], date, period, by)
            checks = (game.record.latest(each.number, slot) for each in regions)
            scene = player_scene if players else gm_scene
            return [scene(game, check) for check in checks if check]
        if players:
            return player_scenes(game, regions)
        return (
            party_scenes(game, regions)
            if game.party and game.party.name
            else gm_scenes(game, regions)
        )


def player_scenes(game: Game, regions: list[Region]) -> list[PlayerScene]:
    checks = (game.record.weather_in(region, game.clock.visible) for region in regions)
    return [player_scene(game, check, game.clock.today) for check in checks]


def gm_scenes(game: Game, regions: list[Region]) -> list[GmScene]:
    """The GM sees a check that is held for real weather as provisional; players wait for it."""
    held, found = held_turns(game), []
    for region in regions:
        unstored = list(Walk(game, held).checks(region)) if held else []
        check = unstored[-1] if unstored else game.record.weather_in(region, game.clock.present)
        found.append(gm_scene(game, check, unstored, game.clock.today))
    return found


def party_scenes(game: Game, regions: list[Region]) -> list[GmScene]:
    """Once the table has played ahead of the live clock, the GM narrates from there."""
    if game.clock.here <= game.clock.visible:
        return gm_scenes(game, regions)
    return [gm_scene(game, game.record.weather_in(region, game.clock.here)) for region in regions]


def player_scene(game: Game, check: Check, today: int = 0) -> PlayerScene:
    shown = CheckShaper(game).for_players(check)
    return PlayerScene(**asdict(shown), lingering=_lingering(game, check, (), today))


def gm_scene(game: Game, check: Check, unstored: Sequence[Check] = (), today: int = 0) -> GmScene:
    shown = CheckShaper(game).for_gm(check)
    return GmScene(**asdict(shown), lingering=_lingering(game, check, unstored, today))


def held_turns(game: Game) -> list[Turn]:
    return [] if date_doubt(game) else due_turns(game)


def _lingering(game: Game, check: Check, unstored: Sequence[Check], today: int) -> list[Lingering]:
    """The after-effects in force at a check, other than those of its own weather."""
    day = max(check.day, today)
    recent = _between(unstored, end_of(day - LONGEST_AFTERMATH - 1), check.slot)
    latest = {
        cause.weather.after: cause
        for cause in (*game.record.lingering(check.slot, check.region, day), *recent)
        if cause.weather.after and cause.weather.tables == check.weather.tables  # each land its own
    }
    found: dict[str, Lingering] = {}
    for after, cause in latest.items():
        if after and after != check.weather.after:
            left = cause.day + after.days - day
            longest = left >= (found[after.name].days_left if after.name in found else 0)
            if longest and not _has_ended(game, after, cause, check, recent):
                found[after.name] = Lingering(after.name, after.effect, left)
    return list(found.values())


def _has_ended(
    game: Game, after: Aftermath, cause: Check, check: Check, unstored: Sequence[Check]
) -> bool:
    """Whether weather since the cause, up to and with this check, has put an end to it."""
    if not after.ended_by:
        return False
    since = chain([check], _between(unstored, cause.slot, check.slot))
    if cause.slot < game.clock.cursor:
        since = chain(
            since, game.record.between(cause.slot.next_possible, check.slot, check.region)
        )
    return any(ends(after, later.weather, later.temperature) for later in since)


def _between(checks: Sequence[Check], after: Slot, last: Slot) -> Sequence[Check]:
    start, stop = (bisect_right(checks, slot, key=lambda c: c.slot) for slot in (after, last))
    return checks[start:stop]
