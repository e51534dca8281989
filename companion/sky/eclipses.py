"""The eclipses that someone at a place would notice, computed offline."""

import math
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from functools import lru_cache, partial
from typing import NamedTuple

import astronomy
from astronomy import Body, Observer, Time

from companion.sky.climate.reading import Reason, WeirdKind
from companion.sky.place import Place
from companion.sky.sun import DAY, J2000, instant

NOTICEABLE = 0.5  # the share of the disc that is covered while it is above the horizon

# The mean new moon of 6 January 2000 in days from J2000, and its angle from the Moon's node.
_NEW_MOON, _MONTH = 5.09766, 29.530588861
_FROM_NODE, _FROM_NODE_A_MONTH = 160.7108, 390.67050284
_SUN_KM, _MOON_KM, _EARTH_KM = 695_700.0, 1737.4, 6371.0
_AIR = 1.014  # the atmosphere widens the Earth's shadow


class _Discs(NamedTuple):
    """A bright disc and the dark one that crosses it, as angles."""

    apart: float
    bright: float
    dark: float

    def covered(self) -> float:
        apart, bright, dark = self
        if apart >= bright + dark:
            return 0.0
        if apart <= abs(bright - dark):
            return min(dark / bright, 1) ** 2
        area = 0.0
        for near, far in ((bright, dark), (dark, bright)):
            angle = 2 * math.acos((apart**2 + near**2 - far**2) / (2 * apart * near))
            area += near**2 * (angle - math.sin(angle)) / 2
        return area / (math.pi * bright**2)


@lru_cache(maxsize=256)
def eclipses(place: Place, year: int) -> dict[date, Reason]:
    """Finds a year's eclipses, each on the local date of the deepest moment that can be seen."""
    observer = Observer(place.latitude, place.longitude)
    found = {}
    for body, around in _chances(year):
        discs = partial(_sun_and_moon, observer) if body is Body.Sun else _moon_and_shadow
        deepest = _deepest(discs, partial(_is_up, body, observer), around)
        if deepest and (covered := discs(deepest).covered()) >= NOTICEABLE:
            figure, day = body.name.lower(), place.date_at(instant(deepest.ut))
            found[day] = Reason(WeirdKind.ECLIPSE, figure, math.floor(covered * 1e4) / 1e4)
    return {day: reason for day, reason in found.items() if day.year == year}


def _chances(year: int) -> Iterator[tuple[Body, Time]]:
    """Yields the new and full moons near a node. The library's own search is much slower."""
    new_year = (datetime(year, 1, 1, tzinfo=UTC) - J2000) / DAY
    first = math.floor(2 * (new_year - _NEW_MOON) / _MONTH)
    for half in range(first, first + 27):
        if abs(math.sin(math.radians(_FROM_NODE + _FROM_NODE_A_MONTH * half / 2))) < 0.36:
            before = Time(_NEW_MOON + _MONTH * half / 2 - 2)
            if exact := astronomy.SearchMoonPhase(180 * (half % 2), before, 4):
                yield Body.Moon if half % 2 else Body.Sun, exact


def _deepest(
    discs: Callable[[Time], _Discs], is_up: Callable[[Time], bool], around: Time
) -> Time | None:
    """Narrows down on the closest approach above the horizon, which may be at rising or setting."""
    for seconds, steps in ((900, 14), (150, 6), (25, 6), (4, 6)):
        times = (around.AddDays(n * seconds / 86400) for n in range(-steps, steps + 1))
        seen = [(discs(time), time) for time in times if is_up(time)]
        if not seen:
            return None
        nearest, around = min(seen, key=lambda pair: pair[0].apart)
        if not nearest.covered():
            return None
    return around


def _is_up(body: Body, observer: Observer, time: Time) -> bool:
    spot = astronomy.Equator(body, time, observer, True, True)
    seen = astronomy.Horizon(time, observer, spot.ra, spot.dec, astronomy.Refraction.Normal)
    return bool(seen.altitude > 0)


def _sun_and_moon(observer: Observer, time: Time) -> _Discs:
    sun, moon = (
        astronomy.Equator(body, time, observer, False, True).vec for body in (Body.Sun, Body.Moon)
    )
    return _Discs(astronomy.AngleBetween(sun, moon), _size(_SUN_KM, sun), _size(_MOON_KM, moon))


def _moon_and_shadow(time: Time) -> _Discs:
    sun, moon = astronomy.GeoVector(Body.Sun, time, True), astronomy.GeoMoon(time)
    umbra = _AIR * _size(_EARTH_KM, moon) + _size(_EARTH_KM, sun) - _size(_SUN_KM, sun)
    return _Discs(180 - astronomy.AngleBetween(sun, moon), _size(_MOON_KM, moon), umbra)


def _size(radius: float, at: astronomy.Vector) -> float:
    return math.degrees(math.asin(radius / (at.Length() * astronomy.KM_PER_AU)))
