"""The weather that the characters stand in, with what earlier weather has left behind."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.calendars.clock_time import clock_time, hour_of
from companion.campaign.engine import Game, Walk, read_game
from companion.campaign.engine.sun import sun_of
from companion.campaign.engine.trust import date_doubt
from companion.campaign.engine.turns import due_turns
from companion.campaign.reports.after_effects import AfterEffects, Lingering
from companion.campaign.reports.checks import CheckShaper, CheckWithGround, GmCheck, PublicFields
from companion.campaign.reports.day import MoonToday
from companion.campaign.reports.hours import Hours, Night, shown_time
from companion.errors import CompanionError
from companion.language import ENGLISH
from companion.model import Check, Region, Turn
from companion.model.campaign import Voice
from companion.rules import start_of
from companion.rules.slots import Period
from companion.tables.condition import at_dusk, for_home_assistant
from companion.tables.entry import lines_by_kind
from companion.tables.ground import Underfoot, underfoot
from companion.tables.light import Light
from companion.tables.terrain import Terrain
from companion.tables.weather import condition_in

_WORDS_LAST = 1  # hours; a check's lines speak of its own time of day


class StoredWords(Struct, frozen=True):
    """A weather's words as its table has them, which are the same in every language."""

    weather: str
    wind: str
    precipitation: str


class PlayerScene(CheckWithGround, frozen=True):
    lingering: list[Lingering]
    time: str  # HH:MM, of the check or as asked for
    time_asked: bool
    light: Light
    moons_up: list[MoonToday]
    sunrise: str | None  # None if the sun stays up or down all day
    sunset: str | None
    midnight_sun: bool
    night: Night | None  # at a day's last check
    terrain: Terrain
    plain_voice: bool
    as_stored: StoredWords


class GmScene(GmCheck, frozen=True):
    """The GM's scene. It repeats `PlayerScene`'s fields, since a `Struct` has only one base."""

    ground: Underfoot
    lingering: list[Lingering]
    time: str
    time_asked: bool
    light: Light
    moons_up: list[MoonToday]
    sunrise: str | None
    sunset: str | None
    midnight_sun: bool
    night: Night | None
    terrain: Terrain
    plain_voice: bool
    as_stored: StoredWords


Scene = PlayerScene | GmScene
_AnyScene = TypeVar("_AnyScene", PlayerScene, GmScene)

# The values that both scenes add to their check, in order
_Setting = tuple[
    Underfoot, list[Lingering], str, bool, Light, list[MoonToday], str | None, str | None, bool,
    Night | None, Terrain, bool, StoredWords,
]  # fmt: skip


class SceneShaper:
    """Makes scenes of one game's checks. Use one for many, since it keeps the sun and the moons."""

    def __init__(self, game: Game) -> None:
        self._game, self._checks = game, CheckShaper(game)
        self._after_effects = AfterEffects(game)
        self._sun_of = cache(lambda region: cache(sun_of(game, region)))
        self._moons_on = cache(lambda day: game.dates.calendar.moons_on(game.dates.ordinal(day)))
        self._is_plain = cache(partial(_is_told_plainly, game))

    def for_players(self, check: Check, today: int = 0, hour: float | None = None) -> PlayerScene:
        """Makes the scene at the check's own hour, unless another is given."""
        hours = self._hours(check)
        setting = self._setting(check, hours, hour, self._after_effects.at(check, today))
        scene = PlayerScene(*self._public_fields(check, hours, hour), *setting)
        return scene if hour is None else _at_another_hour(scene, check, hours, hour)

    def for_gm(
        self,
        check: Check,
        today: int = 0,
        hour: float | None = None,
        unstored: Sequence[Check] = (),
    ) -> GmScene:
        """Adds the GM's fields to the players'. After-effects may come from `unstored` checks."""
        hours = self._hours(check)
        fields = self._public_fields(check, hours, hour) + self._checks.gm_fields(check)
        setting = self._setting(check, hours, hour, self._after_effects.at(check, today, unstored))
        scene = GmScene(*fields, *setting)
        return scene if hour is None else _at_another_hour(scene, check, hours, hour)

    def hour_in(self, check: Check, at: str | None) -> float | None:
        """Finds a typed hour within a check, or refuses it."""
        return None if at is None else self._hours(check).find(hour_of(at))

    def _hours(self, check: Check) -> Hours:
        region = self._game.region_at(check.region, check.weather)
        return Hours(self._game, check, region, self._sun_of(region), self._moons_on(check.day))

    def _public_fields(self, check: Check, hours: Hours, asked: float | None) -> PublicFields:
        if asked is None:
            return self._checks.public_fields(check)
        sun_up = hours.light(asked) is Light.DAYLIGHT
        return self._checks.public_fields(hours.check_at(asked), sun_up)

    def _setting(
        self, check: Check, hours: Hours, asked: float | None, lingering: list[Lingering]
    ) -> _Setting:
        hour, weather = hours.own if asked is None else asked, check.weather
        terrain = self._game.seasons.as_written(hours.region).terrain
        time_asked, midnight_sun = asked is not None, hours.today.half_day == 12
        return (
            underfoot(check.ground, terrain),
            lingering,
            clock_time(hour),
            time_asked,
            hours.light(hour),
            hours.moons_up([hour]),
            shown_time(hours.today.sunrise),
            shown_time(hours.today.sunset),
            midnight_sun,
            hours.night(),
            terrain,
            self._is_plain(hours.region),
            StoredWords(weather.name, weather.wind, weather.precipitation),
        )


def _at_another_hour(scene: _AnyScene, check: Check, hours: Hours, hour: float) -> _AnyScene:
    """Gives a scene the sky of that hour, and its words only if they still hold."""
    sky = condition_in(check.weather)
    sky = sky if scene.light is Light.DAYLIGHT else at_dusk(sky)
    text = scene.text if abs(hour - hours.own) <= _WORDS_LAST else ""
    return replace(scene, condition=sky, ha_condition=for_home_assistant(sky), text=text)


def now(
    app: App,
    region: str | None = None,
    date: str | None = None,
    period: Period | None = None,
    *,
    players: bool = False,
    at: str | None = None,
) -> Sequence[Scene]:
    """Gives the current scenes, or those of a recorded date or period. `at` is a typed hour."""
    with read_game(app, players=players) as game:
        regions = game.regions.chosen(region)
        if date is not None or period is not None:
            return _recorded_scenes(game, regions, date, period, at)
        if players:
            return player_scenes(game, regions, at)
        return party_scenes(game, regions, at) if game.party_name else gm_scenes(game, regions, at)


def player_scenes(game: Game, regions: list[Region], at: str | None = None) -> list[PlayerScene]:
    """Gives what players have now. The first region decides which hour `at` means for all."""
    checks = [game.record.weather_in(region, game.clock.visible) for region in regions]
    shaper = SceneShaper(game)
    hour = shaper.hour_in(checks[0], at)
    return [shaper.for_players(check, game.clock.today, hour) for check in checks]


def gm_scenes(game: Game, regions: list[Region], at: str | None = None) -> list[GmScene]:
    """Gives the GM's present. She sees a check that waits for real weather, as provisional."""
    held, found = held_turns(game), []
    for region in regions:
        unstored = list(Walk(game, held).checks(region)) if held else []
        check = unstored[-1] if unstored else game.record.weather_in(region, game.clock.present)
        found.append((check, unstored))
    shaper = SceneShaper(game)
    hour = shaper.hour_in(found[0][0], at)
    return [shaper.for_gm(check, game.clock.today, hour, unstored) for check, unstored in found]


def party_scenes(game: Game, regions: list[Region], at: str | None = None) -> list[GmScene]:
    """Gives the scenes where the table is, which may have played ahead of the live clock."""
    if game.clock.here <= game.clock.visible:
        return gm_scenes(game, regions, at)
    checks = [game.record.weather_in(region, game.clock.here) for region in regions]
    shaper = SceneShaper(game)
    hour = shaper.hour_in(checks[0], at)
    return [shaper.for_gm(check, hour=hour) for check in checks]


def hour_now(game: Game, region: Region, at: str) -> float | None:
    """Finds a typed hour within the latest check that players know, or refuses it."""
    return SceneShaper(game).hour_in(game.record.weather_in(region, game.clock.visible), at)


def held_turns(game: Game) -> list[Turn]:
    """Lists the turns that are due, and wait for real weather."""
    return [] if date_doubt(game) else due_turns(game)


def _recorded_scenes(
    game: Game, regions: list[Region], date: str | None, period: Period | None, at: str | None
) -> list[Scene]:
    from companion.campaign.reports.lookup import check_meant

    shaper, players = SceneShaper(game), game.keeps_secrets
    slot = check_meant(game, regions[0], date, period).slot
    if at is not None and period is None:  # the day's latest check that has this hour
        for check in game.record.between(
            start_of(slot.day), slot, regions[0].number, backwards=True
        ):
            with suppress(CompanionError):
                shaper.hour_in(check, at)
                slot = check.slot
                break
    checks = [found for each in regions if (found := game.record.latest(each.number, slot))]
    shape, hour = shaper.for_players if players else shaper.for_gm, shaper.hour_in(checks[0], at)
    return [shape(check, hour=hour) for check in checks]


def _is_told_plainly(game: Game, region: Region) -> bool:
    """Says whether a land's words fit any place in any age.

    It goes by the whole land, since one check could give a GM's own weather away.
    """
    options, land = game.campaign.options, game.seasons.as_written(region)
    if options.voice is Voice.PLAIN or options.language != ENGLISH:
        return True
    rows = (entry for table in land.tables for entry in table.mundane)
    results = (each.entry for table in land.tables for dice in table.dice for each in dice.results)
    return not any(any(lines_by_kind(entry).values()) for entry in chain(rows, results))
