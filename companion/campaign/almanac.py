"""A game day as the calendar has it: its date, season, moons and festivals."""

from msgspec import Struct

from companion.campaign.game import Game
from companion.store.campaigns import Region

FESTIVAL_NOTICE = 10  # days


class Moon(Struct, frozen=True):
    name: str
    phase: str


class Festival(Struct, frozen=True):
    name: str
    in_days: int


class DayPage(Struct, frozen=True):
    day: int
    date: str
    heading: str  # such as "Tuesday 29 June"
    season: str
    day_of_season: int
    moons: list[Moon]
    festivals: list[Festival]


def day_page(game: Game, region: Region, day: int, notice: int = FESTIVAL_NOTICE) -> DayPage:
    calendar, ordinal = game.calendar, game.campaign.epoch + day
    season = game.season(region, day)
    return DayPage(
        day=day,
        date=calendar.label(ordinal),
        heading=calendar.heading(ordinal),
        season=season.name,
        day_of_season=ordinal - season.first + 1,
        moons=[Moon(moon.name, moon.phase) for moon in calendar.moons_on(ordinal)],
        festivals=[
            Festival(name, when - ordinal)
            for when, name in calendar.festivals_between(ordinal, ordinal + notice)
        ],
    )
