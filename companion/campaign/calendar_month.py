"""A month of the campaign: its recorded weather, moons and festivals, and the GM's pins."""

from collections import defaultdict

from msgspec import Struct

from companion.app import App
from companion.campaign import pins
from companion.campaign.catch_up import watching
from companion.campaign.game import Game
from companion.rules.slots import Period, end_of, start_of
from companion.world.calendar.dates import parse_month


class Seen(Struct, frozen=True):
    """A check or a pin, without its dice."""

    period: str
    weather: str
    row: int
    weird: bool


class MoonSeen(Struct, frozen=True):
    name: str
    phase: str
    lit: float


class AlmanacDay(Struct, frozen=True, omit_defaults=True):
    day: int
    date: str
    heading: str
    number: int | None
    weekday: str | None
    season: str
    festivals: list[str]
    moons: list[MoonSeen]
    checks: list[Seen]
    pins: list[Seen] | None = None  # players are not even told that there are none


class Almanac(Struct, frozen=True):
    """One month in one region. Days are game days."""

    campaign: str
    calendar: str
    region: str
    month: str
    year: int
    today: int
    date: str
    weekdays: tuple[str, ...]
    weeks: list[list[int | None]]
    days: list[AlmanacDay]
    before: str  # a date in the month before, and one in the month after
    after: str


def almanac(app: App, when: str | None, region: str | None, players: bool) -> Almanac:
    with watching(app) as game:
        return almanac_of(game, when, region, players)


def almanac_of(game: Game, when: str | None, region_name: str | None, players: bool) -> Almanac:
    calendar, epoch, region = game.calendar, game.campaign.epoch, game.region(region_name)
    today = epoch + game.today
    sheet = calendar.month_of(parse_month(calendar, when, today) if when else today)
    first, last = sheet.first - epoch, sheet.last - epoch

    checks, pinned = defaultdict(list), defaultdict(list)
    until = min(end_of(last), game.visible if players else game.cursor)
    for check in game.record.between(start_of(first), until, region.number):
        checks[check.day].append(Seen(check.slot.period.word, check.weather.name, *check.marker))
    mine = [] if players else [pin for pin in pins.to_come(game) if pin.region == region.number]
    for note in pins.notes(game, mine):
        pinned[note.day].append(Seen(note.period.word, note.weather, *note.marker))

    def entry(day: int) -> AlmanacDay:
        ordinal = epoch + day
        date = calendar.date(ordinal)
        rolled = [seen for seen in checks[day] if seen.period != Period.START.word]
        return AlmanacDay(
            day=day,
            date=calendar.label(ordinal),
            heading=calendar.heading(ordinal),
            number=date.day,
            weekday=date.weekday,
            season=game.season(region, day).name,
            festivals=[name for _, name in calendar.festivals_between(ordinal, ordinal)],
            moons=[MoonSeen(*moon) for moon in calendar.moons_on(ordinal)],
            checks=rolled or checks[day],
            pins=None if players else pinned[day],
        )

    return Almanac(
        campaign=game.campaign.name,
        calendar=game.campaign.calendar,
        region=region.name,
        month=sheet.name,
        year=sheet.year,
        today=game.today,
        date=game.label(game.today),
        weekdays=sheet.weekdays,
        weeks=[[None if day is None else day - epoch for day in week] for week in sheet.weeks],
        days=[entry(day) for day in range(first, last + 1)],
        before=game.label(first - 1),
        after=game.label(last + 1),
    )
