"""Where the marker lies when a new season or a new set of tables begins."""

from msgspec.structs import replace

from companion.campaign.engine.game import Game
from companion.model.campaign import Region, Rolls, Weirdness
from companion.model.record import Check
from companion.rules.check import ROWS, Marker, Why
from companion.tables.model import Table
from companion.tables.stepping import OwnDice
from companion.tables.temperature import DAILY_PLAY, SHARES, nearest_row


def marker_on(game: Game, table: Table, region: Region, last: Check) -> Marker:
    """Finds where the last check's marker lies on the table now in use."""
    if last.marker.weird and game.campaign.options.weird is Weirdness.OFF:
        last = replace(last, marker=last.marker._replace(weird=False))
    weather, stepping = last.weather, table.stepping
    same_set = weather.tables == region.tables
    if same_set and weather.season != table.season:
        seasons = {each.season: each for each in game.seasons.tables(region).tables}
        before = seasons.get(weather.season)
        return stepping.arrival(last.marker, weather.season, before.stepping if before else None)
    if isinstance(stepping, OwnDice):
        if same_set and _is_unchanged(stepping, last):
            return last.marker
        return stepping.arrival(last.marker if same_set else Marker(last.marker.row), "", None)
    if same_set:
        return stepping.whole(last.marker)
    return Marker(nearest_row(_at_the_hour_of(last, table), last.temperature, last.marker.row))


def rolls_daily(rolls: Rolls, table: Table) -> bool:
    return table.stepping.rolls_daily if rolls is Rolls.AUTO else rolls is Rolls.DAILY


def _is_unchanged(stepping: OwnDice, last: Check) -> bool:
    """Says whether the table still has that weather in its place, since it may have been edited."""
    picks = last.marker.picks
    if len(picks) != len(stepping.chains):
        return False
    if not all(chain.has(pick) for chain, pick in zip(stepping.chains, picks, strict=True)):
        return False
    return last.why in (Why.PIN, Why.HELD) or stepping.entry(last.marker).name == last.weather.name


def _at_the_hour_of(check: Check, table: Table) -> dict[int, float]:
    share = SHARES[check.slot.period] + DAILY_PLAY / 2
    ranges = {row: table.entry(Marker(row)).temperature for row in ROWS}
    return {row: span[0] + (span[1] - span[0]) * share for row, span in ranges.items() if span}
