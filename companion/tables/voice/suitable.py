"""Finds the plain voice's sentences that are true of a check. The narrator chooses among them."""

from functools import lru_cache

from companion.rules import Period
from companion.tables.voice.impression import WINDS, Impression, impression, warmth_at, warmth_named
from companion.tables.voice.phrasebook import group
from companion.tables.weather import Weather

Numbers = tuple[int, ...]

NOTHING = 0  # in place of a second sentence
_MARKED = 6  # °C by which the warmth must change to be worth telling
_BY_THE_HOUR = {Period.DAWN: -3, Period.MIDDAY: 5, Period.DUSK: -3}  # °C, on any day
_WINDY, _GALE = 4, 8
_MARKED_FORCE = 3
# What a sky is called once it is over.
_FAMILIES = {
    **dict.fromkeys(("light rain", "showers", "heavy rain", "storm", "wet fog"), "rain"),
    **dict.fromkeys(("light snow", "heavy snow", "blizzard"), "snow"),
    "freezing rain": "rain",
}
_ROUGHLY = {"bitter": "cold", "freezing": "cold", "searing": "hot"}


def suitable(
    weather: Weather,
    celsius: int | None,
    period: Period,
    before: Weather | None,
    celsius_before: int | None,
    sun_rises: bool,
    snow_lies: bool,
) -> tuple[Numbers, Numbers]:
    """Gives the first sentences that would do, and the second ones."""
    change = 0
    is_same = before is not None and before.name == weather.name
    if not is_same and celsius is not None and celsius_before is not None:
        rise = celsius - celsius_before
        if abs(rise) >= _MARKED:
            unusual = rise - _BY_THE_HOUR.get(period, 0)
            change = (min(rise, unusual) >= _MARKED) - (max(rise, unusual) <= -_MARKED)
    warmth = "" if celsius is None else warmth_at(celsius)
    return _suitable(weather, warmth, period, before, is_same, change, sun_rises, snow_lies)


@lru_cache(maxsize=20_000)
def _suitable(
    weather: Weather,
    warmth: str,
    period: Period,
    before: Weather | None,
    is_same: bool,
    change: int,
    sun_rises: bool,
    snow_lies: bool,
) -> tuple[Numbers, Numbers]:
    now, was = impression(weather), impression(before) if before else None
    if now.sky == "blown snow" and not snow_lies:
        now = now._replace(sky="dry")
    warmth = warmth or warmth_named(weather)
    air = _changed_air(now, warmth, was, change) or _air(now, warmth)
    sky = _changed_sky(now, was)
    if not sky:
        sky = group(f"{now.sky} {period.key}") + group(now.sky)
        if now.sunlit and now.sky == "clear" and period is Period.MIDDAY and sun_rises:
            sky += group("sun")
        if air and was and was.sky == now.sky:
            sky += group(f"{now.sky} still")
    if air:
        return sky, air
    # With no figure for the air, all that is left to tell is whether the weather has held.
    held = group(f"same {period.key}") if is_same else ()
    if now.sky == "unknown":
        return sky, held or (group("changed") if was else (NOTHING,))
    return sky, held or (NOTHING,)


def _changed_sky(now: Impression, was: Impression | None) -> Numbers:
    if was is None or was.sky in (now.sky, "unknown"):
        return ()
    family = _FAMILIES.get(was.sky, was.sky)
    told = group(f"{was.sky} to {now.sky}") or group(f"{family} to {now.sky}")
    if told:
        return told
    # Rain cannot begin where it was falling, and a sky clouds over only if it was seen to be open.
    goes_on = family == _FAMILIES.get(now.sky, now.sky) and now.sky != "storm"
    is_unsure = was.sky == "dry" and now.sky in ("clear", "broken")
    is_unsure |= now.sky == "cloud" and was.sky != "clear"
    return () if goes_on or is_unsure else group(f"{now.sky} new")


def _air(now: Impression, warmth: str) -> Numbers:
    if now.force is None:
        return group(warmth)
    if now.force >= len(WINDS):
        return group("violent cold" if _ROUGHLY.get(warmth, warmth) == "cold" else "violent")
    return group(f"{warmth} {WINDS[now.force]}".strip())


def _changed_air(now: Impression, warmth: str, was: Impression | None, change: int) -> Numbers:
    """Tells of a marked change, unless the wind or the warmth is itself the greater news."""
    force, rough = now.force, _ROUGHLY.get(warmth, warmth)
    if was is None or (force or 0) >= _GALE or warmth in ("bitter", "searing"):
        return ()
    if change and rough != "hot":
        if change > 0:
            turn = "milder" if rough in ("cold", "cool") else "warmer"
        else:
            turn = "colder" if rough == "cold" else "cooler"
        wind = "" if force is None else " windy" if force >= _WINDY else " quiet"
        return group(turn + wind)
    if force is None or was.force is None or abs(force - was.force) < _MARKED_FORCE:
        return ()
    if force > _WINDY and force > was.force:
        return group(f"rising {rough}".strip())
    return group(f"falling {rough}".strip()) if force < _WINDY < was.force else ()
