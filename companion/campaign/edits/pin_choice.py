"""Which checks and which weather the GM's words for a pin mean."""

from collections.abc import Sequence

from companion.campaign.engine.game import Game
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Region
from companion.model.edits import NamedWeather, OwnWeather
from companion.rules.check import MARKERS, ROWS, Marker
from companion.rules.slots import CHECK_TIMES, Period, Slot
from companion.store import edits
from companion.tables.model import Table
from companion.text import fold, one_of, plain, valid_name

LONGEST_OWN_TEXT = 2000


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
    """The place on that day's table, and the weather there if the GM asked for it by name."""
    if not weather:
        return Marker(game.record.weather_in(region).marker.row, weird), None
    if (row := fold(weather).removeprefix("row ")).isdecimal():
        if row not in map(str, ROWS):
            raise CompanionError("There is no row {row}; choose one from 3 to 10.", row=row)
        return Marker(int(row), weird), None
    table = game.seasons.on(region, day).table
    marker = _marker_called(table, weather, weird)
    entry = table.entry(marker)
    snapshot = edits.keep_entry(game.db, game.id, entry)
    return marker, NamedWeather(entry.name, region.tables, table.season, snapshot)


def _marker_called(table: Table, weather: str, weird: bool) -> Marker:
    wanted = fold(weather)
    names = {marker: table.entry(marker).name for marker in MARKERS}
    exact = [marker for marker in MARKERS if fold(names[marker]) == wanted]
    found = exact[:1] or [marker for marker in MARKERS if wanted and wanted in fold(names[marker])]
    if len(found) == 1:
        return Marker(found[0].row, found[0].weird or weird)
    fault = Message("'{weather}' is not a weather of {season}; choose a row, {choices}.")
    if found:
        fault = Message("'{weather}' fits several weathers of {season}; choose a row, {choices}.")
    choices = one_of(names[marker] for marker in found or MARKERS)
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
