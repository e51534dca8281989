"""The weather that the characters stand in, with what earlier weather has left behind."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.app import App
from companion.calendars.clock_time import clock_time, hour_of
from companion.campaign.engine import Game, Walk, read_game
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.sun import sun_of
from companion.campaign.engine.trust import date_doubt
from companion.campaign.engine.turns import due_turns
from companion.campaign.reports.checks import CheckShaper, CheckWithGround, GmCheck
from companion.campaign.reports.day import MoonToday
from companion.campaign.reports.hours import Hours, Night, shown_time
from companion.errors import CompanionError
from companion.language import ENGLISH
from companion.model import Check, Region, Turn
from companion.model.campaign import Voice
from companion.rules import Slot, end_of, start_of
from companion.rules.slots import Period
from companion.tables.condition import at_dusk, for_home_assistant
from companion.tables.entry import LONGEST_AFTERMATH, Aftermath, lines_by_kind
from companion.tables.ground import Underfoot, underfoot
from companion.tables.light import Light
from companion.tables.terrain import Terrain
from companion.tables.weather import condition_in, ends

_WORDS_LAST = 1  # hours; a check's lines speak of its own time of day


class Lingering(Struct, frozen=True):
    name: str
    effect: str
    days_left: int  # after today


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


class SceneShaper:
    """Makes scenes of one game's checks. Use one for many, since it keeps the sun and the moons."""

    def __init__(self, game: Game) -> None:
        self._game, self._checks = game, CheckShaper(game)
        self._sun_of = cache(lambda region: cache(sun_of(game, region)))
        self._moons_on = cache(lambda day: game.dates.calendar.moons_on(game.dates.ordinal(day)))
        self._is_plain = cache(partial(_is_told_plainly, game))

    def for_players(self, check: Check, today: int = 0, hour: float | None = None) -> PlayerScene:
        """Makes the scene at the check's own hour, unless another is given."""
        return self._scene(check, hour, _lingering(self._game, check, (), today))

    def for_gm(
        self,
        check: Check,
        today: int = 0,
        hour: float | None = None,
        unstored: Sequence[Check] = (),
    ) -> GmScene:
        """Adds the GM's fields to the players'. After-effects may come from `unstored` checks."""
        scene = self._scene(check, hour, _lingering(self._game, check, unstored, today))
        return GmScene(**asdict(self._checks.for_gm(check)) | asdict(scene))

    def hour_in(self, check: Check, at: str | None) -> float | None:
        """Finds a typed hour within a check, or refuses it."""
        return None if at is None else self._hours(check).find(hour_of(at))

    def _hours(self, check: Check) -> Hours:
        region = self._game.region_at(check.region, check.weather)
        return Hours(self._game, check, region, self._sun_of(region), self._moons_on(check.day))

    def _scene(self, check: Check, asked: float | None, lingering: list[Lingering]) -> PlayerScene:
        game, hours, weather = self._game, self._hours(check), check.weather
        hour = hours.own if asked is None else asked
        light, land = hours.light(hour), game.seasons.as_written(hours.region)
        sun_up = None if asked is None else light is Light.DAYLIGHT
        scene = PlayerScene(
            *self._checks.public_fields(check if asked is None else hours.check_at(hour), sun_up),
            ground=underfoot(check.ground, land.terrain),
            lingering=lingering,
            time=clock_time(hour),
            time_asked=asked is not None,
            light=light,
            moons_up=hours.moons_up([hour]),
            sunrise=shown_time(hours.today.sunrise),
            sunset=shown_time(hours.today.sunset),
            midnight_sun=hours.today.half_day == 12,
            night=hours.night(),
            terrain=land.terrain,
            plain_voice=self._is_plain(hours.region),
            as_stored=StoredWords(weather.name, weather.wind, weather.precipitation),
        )
        if asked is None:
            return scene
        sky = condition_in(weather) if sun_up else at_dusk(condition_in(weather))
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


def _lingering(game: Game, check: Check, unstored: Sequence[Check], today: int) -> list[Lingering]:
    """Lists the after-effects in force at a check, other than those of its own weather."""
    day, words = max(check.day, today), words_for(game)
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
                shown = words.aftermath(cause.weather, after)
                found[after.name] = Lingering(shown.name, shown.effect, left)
    return list(found.values())


def _has_ended(
    game: Game, after: Aftermath, cause: Check, check: Check, unstored: Sequence[Check]
) -> bool:
    """Says whether weather since the cause, up to and with this check, has put an end to it."""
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
