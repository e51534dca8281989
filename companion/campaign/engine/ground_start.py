"""The ground that a new region starts with, so that a midwinter start has its snow and ice."""

from random import Random

from msgspec.structs import replace

from companion.campaign.engine.game import Game
from companion.model import Region
from companion.rules import ROWS, Marker, Period, roll
from companion.rules.odds import row_shares
from companion.tables.ground import Ground
from companion.tables.ground_change import ground_after
from companion.tables.model import Table
from companion.tables.stepping import OwnDice
from companion.tables.temperature import lean_at, progress_of, shift
from companion.tables.weather import shown

_DAYS = 150  # enough for a winter's snow


def ground_before(game: Game, region: Region, day: int) -> Ground:
    """Plays the months before a day on the region's tables, and keeps only what they leave.

    It leaves no mud or flood, which would need a storm that the record does not have.
    """
    dice = Random(roll(2**30, game.campaign.seed, region.dice, "ground"))
    ground = usual = Ground()
    for earlier in range(day - _DAYS, day):
        season = game.seasons.on(region, earlier)
        table = season.table
        marker = _any_weather(table, dice)
        entry, celsius = table.entry(marker), None
        if entry.temperature:
            lean = lean_at(table, progress_of(earlier, season.first, season.last))
            celsius = round(entry.temperature[1] + shift(table, marker, lean))
        elif span := game.seasons.usual_on(region, earlier):
            celsius = round(span[1])
        weather = shown(entry, region.tables, table.season)
        ground = ground_after(ground, weather, celsius, Period.DAILY)
    soil, river = min(ground.soil, usual.soil), min(ground.river, usual.river)
    return replace(ground, soil=soil, river=river, flood=0)


def _any_weather(table: Table, dice: Random) -> Marker:
    stepping = table.stepping
    if isinstance(stepping, OwnDice):
        return stepping.at(tuple(chain.opening(dice.randrange) for chain in stepping.chains))
    return Marker(dice.choices(ROWS, row_shares())[0])
