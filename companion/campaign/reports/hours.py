"""The hours that a check's weather lasts: how warm and how light each is, and the night as a whole.

All of it follows from that one check and the calendar, so it gives nothing away of the next.
Hours count from the midnight that opens the check's day, so 02:00 in its night is 26.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from math import acos, ceil, cos, floor, tau

from msgspec import Struct
from msgspec.structs import replace

from companion.calendars.clock_time import clock_time
from companion.calendars.daylight import Daylight
from companion.calendars.moons import PHASES, MoonPhase
from companion.campaign.engine import Game
from companion.campaign.reports.day import MoonToday
from companion.campaign.reports.game_rules import fahrenheit
from companion.errors import CompanionError
from companion.model import Check, Region
from companion.rules import Period
from companion.tables.condition import SkyCondition
from companion.tables.light import Light
from companion.tables.temperature import SHARES, lean_at, progress_of, shift
from companion.tables.weather import condition_in, is_falling

_OPEN_SKIES = (SkyCondition.SUNNY, SkyCondition.CLEAR_NIGHT, SkyCondition.WINDY)
_BROKEN_SKIES = (SkyCondition.PARTLY_CLOUDY, SkyCondition.EXCEPTIONAL)
STARRY_SKIES = (*_OPEN_SKIES, *_BROKEN_SKIES)
# The share of the night sky's light that comes through
_OPEN, _BROKEN, _COVERED, _THICK = 1.0, 0.7, 0.15, 0.05
# Light, in full moons under an open sky
_STARS, _TO_TRAVEL_BY, _TO_SEE_SHAPES = 0.1, 0.5, 0.065
_USUAL_RANGE = {_OPEN: 12, _BROKEN: 9, _COVERED: 6, _THICK: 4}  # °C from dawn to afternoon
_AFTERNOON = 0.05  # of that range, by which it is warmer than at midday
_NOT_SUNLIT = (Light.MOONLIGHT, Light.STARLIGHT, Light.PITCH_DARK)


class LightSpell(Struct, frozen=True):
    light: Light
    begins: str  # HH:MM


class Night(Struct, frozen=True):
    low_c: int | None
    low_f: int | None
    light: Light  # for most of it
    spells: list[LightSpell]  # between the twilights, in order
    moons: list[MoonToday]  # those that are up for some of that time
    sunrise: str | None  # that ends it


class Hours:
    """One check's hours."""

    def __init__(
        self,
        game: Game,
        check: Check,
        region: Region,
        sun: Callable[[int], Daylight],
        moons: Sequence[MoonPhase],
    ) -> None:
        self._game, self._check, self.region = game, check, region
        self.today, self._tomorrow = sun(check.day), sun(check.day + 1)
        self._dawn, self._dusk = _dawn_and_dusk(self.today)
        self._next_dawn = _dawn_and_dusk(self._tomorrow)[0] + 24
        self._arcs = [(moon, *_arc(moon, self.today)) for moon in moons]

    @property
    def own(self) -> float:
        """The hour that the check itself describes."""
        period = self._check.slot.period
        if period <= Period.DAWN:
            return self._dawn
        return self._dusk if period is Period.DUSK else self.today.noon

    @property
    def span(self) -> tuple[float, float]:
        """The first and last hours that the check answers for.

        They reach a little past the sun's own, since a table's evening begins by six in June too.
        """
        morning, night_ends = max(min(self._dawn, 6) - 1, 0), max(self._next_dawn, 28)
        return {
            Period.START: (0, max(self._dawn, 6)),
            Period.DAWN: (morning, max(self.today.noon, 12)),
            Period.MIDDAY: (min(self.today.noon, 12), max(self._dusk, 15)),
            Period.DUSK: (min(self._dusk, 18), night_ends),
            Period.DAILY: (night_ends - 24, night_ends),
        }[self._check.slot.period]

    def find(self, on_the_clock: float) -> float:
        """Gives the hour at which the clock shows this, or refuses one of another check."""
        first, last = self.span
        for hour in (on_the_clock % 24, on_the_clock % 24 + 24):
            if round(first * 60) <= round(hour * 60) <= round(last * 60):
                return hour
        raise CompanionError(
            "The weather of {when} lasts from {first} to {last}, and {time} belongs to another "
            "weather check; give an hour between those.",
            when=self._game.dates.when(self._check.slot),
            first=clock_time(first),
            last=clock_time(last),
            time=clock_time(on_the_clock),
        )

    def light(self, hour: float) -> Light:
        sun = self.today if hour < self.today.noon + 12 else self._tomorrow
        from_noon = _hours_from(sun.noon, hour)
        # Within the minute that the clock shows for it, the sun is on the horizon.
        if sun.half_day == 12 or from_noon < sun.half_day - 1 / 120:
            return Light.DAYLIGHT
        if sun.half_lit and from_noon <= sun.half_lit:
            return Light.TWILIGHT
        moons = [moon.lit for moon, top, half in self._arcs if _hours_from(top, hour) <= half]
        light = (_STARS + sum(moons)) * self._clearness
        if light >= _TO_TRAVEL_BY:
            return Light.MOONLIGHT
        return Light.STARLIGHT if light >= _TO_SEE_SHAPES else Light.PITCH_DARK

    def moons_up(self, hours: Collection[float]) -> list[MoonToday]:
        """Lists the moons that are above the horizon at any of these hours. A new one is unseen."""
        return [
            MoonToday(self._game.dates.wording.name(moon.name), moon.phase)
            for moon, top, half in self._arcs
            if moon.phase != "new" and any(_hours_from(top, hour) <= half for hour in hours)
        ]

    def check_at(self, hour: float) -> Check:
        """Gives the check with the temperature of another hour."""
        check = self._check
        if check.temperature is None:
            return check
        low, high = self._range(check.temperature)
        change = (high - low) * (self._warmth(hour) - self._warmth(self.own))
        exact = min(max(check.temperature + change, low), high)
        if abs(exact - check.temperature) < 0.5:
            return check
        return replace(check, temperature=floor(exact + 0.5), fahrenheit=floor(exact * 1.8 + 32.5))

    def night(self) -> Night | None:
        """Describes the night that this check's weather runs on into, if it does."""
        if self._check.slot.period < Period.DUSK:
            return None
        halves = range(ceil(self._dusk * 2), floor(self._next_dawn * 2) + 1)
        lights = {half / 2: self.light(half / 2) for half in halves}
        dark = {hour: light for hour, light in lights.items() if light in _NOT_SUNLIT}
        met = list(dark.values()) or [self.light(self.today.noon + 12)]
        coldest = self.check_at(self._next_dawn)
        return Night(
            low_c=coldest.temperature,
            low_f=fahrenheit(coldest),
            light=max(met, key=met.count),
            spells=[
                LightSpell(light, clock_time(next(its)))
                for light, its in groupby(dark, dark.__getitem__)
            ],
            moons=self.moons_up(dark),
            sunrise=shown_time(self._tomorrow.sunrise),
        )

    @cached_property
    def _clearness(self) -> float:
        """The share of the night sky's light that comes through."""
        weather = self._check.weather
        if is_falling(weather, "any"):
            return _THICK
        sky = condition_in(weather)
        return _OPEN if sky in _OPEN_SKIES else _BROKEN if sky in _BROKEN_SKIES else _COVERED

    def _warmth(self, hour: float) -> float:
        """Gives how far up its range the weather is, on a line through the three checks."""
        noon, coldest = self.today.noon, SHARES[Period.DAWN]
        curve = (
            (self._dawn, coldest),
            (noon, SHARES[Period.MIDDAY]),
            (noon + (self._dusk - noon) / 3, SHARES[Period.MIDDAY] + _AFTERNOON),
            (self._dusk, SHARES[Period.DUSK]),
            (self._next_dawn, coldest),
        )
        for (since, was), (until, will_be) in pairwise(curve):
            if since <= hour < until:
                return was + (will_be - was) * (hour - since) / (until - since)
        return coldest

    def _range(self, celsius: int) -> tuple[float, float]:
        """Gives the weather's lowest and highest in °C: by its table, or else by its cloud."""
        check = self._check
        season, _ = self._game.seasons.in_play(self.region, check.day)
        table = season.table
        is_listed = table.stepping.whole(check.marker) == check.marker
        entry = table.entry(check.marker) if is_listed else None
        if entry and entry.temperature and entry.name == check.weather.name:
            lean = lean_at(table, progress_of(check.day, season.first, season.last))
            moved = shift(table, check.marker, lean) + check.weather.warmer
            low, high = (each + moved for each in entry.temperature)
            # A dusk can be as cold as its table has it, however the season leans.
            if min(low, entry.temperature[0]) - 1 <= celsius <= high + 1:
                return min(low, celsius), max(high, celsius)
        usual = _USUAL_RANGE[self._clearness]
        low = celsius - usual * SHARES[check.slot.period]
        if celsius > 0 and is_falling(check.weather, "rain"):
            low = max(low, 1)  # or the rain would have to turn to snow
        return low, low + usual


def shown_time(hour: float | None) -> str | None:
    return None if hour is None else clock_time(hour)


def _dawn_and_dusk(sun: Daylight) -> tuple[float, float]:
    """Gives sunrise and sunset or, where there are none, six hours either side of noon."""
    half_day = 6 if sun.sunrise is None else sun.half_day
    return sun.noon - half_day, sun.noon + half_day


def _arc(moon: MoonPhase, sun: Daylight) -> tuple[float, float]:
    """Gives the hour at which a moon is highest, and for how many hours either side it is up.

    A new one keeps the sun's hours, and a full one the night's.
    """
    turn = acos(1 - 2 * moon.lit) / tau
    if moon.phase in PHASES[5:]:  # waning
        turn = 1 - turn
    return sun.noon + 24 * turn, 6 + (sun.half_day - 6) * cos(turn * tau)


def _hours_from(one: float, other: float) -> float:
    return abs((other - one + 12) % 24 - 12)
