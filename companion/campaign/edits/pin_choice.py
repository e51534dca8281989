"""Which checks and which weather the GM's words for a pin mean."""

from collections.abc import Sequence

from companion.campaign.engine.game import Game
from companion.campaign.engine.weirdness import refuse_if_off
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Region
from companion.model.edits import NamedWeather, OwnWeather
from companion.rules.check import ROWS, Marker
from companion.rules.slots import CHECK_TIMES, Period, Slot
from companion.store import edits
from companion.tables.model import Table
from companion.tables.stepping import OwnDice
from companion.text import fold, one_of, plain, valid_name

LONGEST_OWN_TEXT = 2000
_MOST_LISTED = 30


def slots_meant(game: Game, date: str | None, periods: Sequence[Period]) -> list[Slot]:
    here = game.clock.here
    if date is None and not periods:
        return [here]
    today = game.clock.party_day
    day = today if date is None else game.dates.coming(date, today)
    begun = day == here.day and here.period is not Period.START
    if begun and (not periods or here.period is Period.DAILY):
        return [here]
    slots = [Slot(day, period) for period in sorted(set(periods)) or [Period.DAWN]]
    if set(periods) == set(CHECK_TIMES):  # all day, or what is left of it
        slots = [slot for slot in slots if slot >= here] or slots
    if slots[0] < here:
        raise CompanionError(
            "The record has passed {when}, and the past does not change; pin the latest check or "
            "a later one.",
            when=game.dates.when(slots[0]),
        )
    return slots


def weather_meant(
    game: Game, region: Region, day: int, weather: str | None, weird: bool
) -> tuple[Marker, NamedWeather | None]:
    """Finds the place on that day's table, and the weather there unless a row was asked for."""
    if weird:
        refuse_if_off(game.campaign.options)
    if not weather:
        return game.record.weather_in(region).marker._replace(weird=weird), None
    table, number = game.seasons.on(region, day).table, fold(weather).removeprefix("row ")
    if isinstance(table.stepping, OwnDice):
        marker = table.stepping.called(weather) or (
            _thrown_as(table.stepping, number)
            if number.isdecimal()
            else _marker_called(table, weather)
        )
    elif not number.isdecimal():
        marker = _marker_called(table, weather)
    elif number in map(str, ROWS):
        return Marker(int(number), weird), None
    else:
        raise CompanionError("There is no row {row}; choose one from 3 to 10.", row=number)
    marker = marker._replace(weird=marker.weird or weird)
    entry = table.entry(marker)
    snapshot = edits.keep_entry(game.db, game.id, entry)
    return marker, NamedWeather(entry.name, region.tables, table.season, snapshot)


def _thrown_as(stepping: OwnDice, total: str) -> Marker:
    """Finds the weather that the first table has at a total of its dice."""
    chain = stepping.chains[0]
    for pick in chain.chances if len(total) < 9 and not chain.table.walk else ():
        result = chain.table.results[pick[0][0]]
        if result.first <= int(total) <= result.last:
            return stepping.whole(chain.markers[pick])
    raise CompanionError(
        "{table} has no weather at {total}; give a weather's name.",
        table=chain.table.title,
        total=total,
    )


def _marker_called(table: Table, weather: str) -> Marker:
    wanted = fold(weather)
    names = {
        marker: table.entry(marker).name
        for marker in table.stepping.markers()
        # A row may be its own twin.
        if table.dice or not marker.weird or table.entry(marker) != table.entry(Marker(marker.row))
    }
    exact = [marker for marker, name in names.items() if fold(name) == wanted]
    found = exact[:1] or [each for each, name in names.items() if wanted and wanted in fold(name)]
    if len(found) == 1:
        return table.stepping.whole(found[0])
    fault = Message("'{weather}' is not a weather of {season}; choose a row, {choices}.")
    if found:
        fault = Message("'{weather}' fits several weathers of {season}; choose a row, {choices}.")
    choices = one_of(names[marker] for marker in (found or list(names))[:_MOST_LISTED])
    raise CompanionError(fault.given(weather=weather, season=table.season, choices=choices))


def own_weather(name: str | None, text: str | None) -> OwnWeather | None:
    if name is None and text:
        raise CompanionError("Words of your own need a weather of your own; give it a name.")
    if len(text or "") > LONGEST_OWN_TEXT:
        raise CompanionError(
            "The text can have {longest_own_text:,} characters; shorten it.",
            longest_own_text=LONGEST_OWN_TEXT,
        )
    words = " ".join(plain(text or "").split())
    return None if name is None else OwnWeather(valid_name(name), words)
