"""A month of the campaign: its recorded weather, moons and festivals, and the GM's pins."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.calendars.dates import parse_month
from companion.campaign.engine import Game, read_game
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.pin_slots import pins_by_slot
from companion.campaign.engine.pinned import PinReader
from companion.campaign.reports.log import looked_up
from companion.campaign.reports.scene import PlayerScene, SceneShaper
from companion.model.campaign import Region
from companion.rules import Period, end_of, start_of
from companion.rules.slots import CHECK_TIMES


class DayWeather(Struct, frozen=True):
    """A check or a pin, without its dice."""

    period: str
    weather: str
    row: int
    weird: bool


class MoonOnDay(Struct, frozen=True):
    name: str
    phase: str
    lit: float


class MonthDay(Struct, frozen=True, omit_defaults=True):
    day: int
    date: str
    heading: str
    number: int | None
    weekday: str | None
    season: str
    festivals: list[str]
    moons: list[MoonOnDay]
    checks: list[DayWeather]
    pins: list[DayWeather] | None = None  # players are not even told that there are none
    unseen: bool = False  # it has checks that players have yet to see


class MonthReport(Struct, frozen=True):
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
    days: list[MonthDay]
    before: str  # a date in the month before, and one in the month after
    after: str
    headings: list[str]  # the weekdays, cut short


def month_report(app: App, when: str | None, region: str | None, players: bool) -> MonthReport:
    with read_game(app, players=players) as game:
        return month_asked(game, when, region)


def month_asked(game: Game, when: str | None, region: str | None) -> MonthReport:
    where = game.regions.named(region)
    day = day_meant(game, when, where) if when else readers_today(game)
    return month_of(game, day, where)


def readers_today(game: Game) -> int:
    """Gives the players' day, or for the GM that of the party in play."""
    return game.clock.today if game.keeps_secrets else game.clock.party_day


def day_meant(game: Game, when: str, region: Region) -> int:
    """Gives a day of the month or date that was typed.

    With no year, one that is well ahead is taken for last year's, if that was played. The GM
    gets the coming one if its month has a pin.
    """
    dates, today = game.dates, game.dates.ordinal(readers_today(game))
    nearest = dates.day(parse_month(dates.calendar, when, today))
    past = dates.day(parse_month(dates.calendar, when, today, prefer="past"))
    if not game.keeps_secrets and any(day.pins for day in month_of(game, nearest, region).days):
        return nearest
    return looked_up(game, nearest, past, max(game.newest.day, game.clock.today))


def day_in_full(game: Game, day: int, region: Region) -> list[PlayerScene]:
    checks = list(game.record.between(start_of(day), min(end_of(day), game.newest), region.number))
    rolled = [check for check in checks if check.slot.period is not Period.START]
    return list(map(SceneShaper(game).for_players, rolled or checks))


def month_of(game: Game, around: int, region: Region) -> MonthReport:
    """Gives the month that has the day `around`, with its weather and, for the GM, its pins."""
    month = blank_month(game, around, region)
    first, last = month.days[0].day, month.days[-1].day
    checks, unseen, words = defaultdict(list), set(), words_for(game)
    end = min(end_of(last), game.newest)
    lands = {}  # by day; a move to another land changes no past day's season
    for check in game.record.outlines(start_of(first), end, region.number):
        lands[check.day] = game.region_at(region.number, check.weather)
        if region.secret or (check.day, check.period) > game.clock.visible:
            unseen.add(check.day)
        name, marker = words.name(check.weather.tables, check.weather), check.marker
        checks[check.day].append(DayWeather(check.period.key, name, marker.row, marker.weird))
    pins = None if game.keeps_secrets else _pinned(game, region, range(first, last + 1))

    def with_weather(day: MonthDay) -> MonthDay:
        rolled = [check for check in checks[day.day] if check.period != Period.START.key]
        then = lands.get(day.day, region)
        return replace(
            day,
            season=words.season(then.tables, game.seasons.on(then, day.day).name),
            checks=rolled or checks[day.day],
            pins=None if pins is None else pins[day.day],
            unseen=day.day in unseen,
        )

    return replace(month, days=list(map(with_weather, month.days)))


def _pinned(game: Game, region: Region, days: range) -> dict[int, list[DayWeather]]:
    """Gives each day's pins that are still to come."""
    reader, words = PinReader(game), words_for(game)
    found: dict[int, list[DayWeather]] = {day: [] for day in days}
    for slot, pin in sorted(pins_by_slot(game.pins, region.number, days).items()):
        if slot > game.clock.cursor and slot.period in CHECK_TIMES and slot.day in days:
            marker, held, __ = reader.read(region, pin, slot.day)
            name = words.name(region.tables, held)
            found[slot.day].append(DayWeather(slot.period.key, name, marker.row, marker.weird))
    return found


def blank_month(game: Game, around: int, region: Region) -> MonthReport:
    """Gives the month that has the day `around` as the calendar has it, with no weather."""
    dates, calendar, named = game.dates, game.dates.calendar, game.dates.wording.name
    sheet = calendar.month_of(dates.ordinal(around))
    first, last = dates.day(sheet.first), dates.day(sheet.last)
    today, words = readers_today(game), words_for(game)

    def entry(day: int) -> MonthDay:
        ordinal = dates.ordinal(day)
        date = calendar.date(ordinal)
        return MonthDay(
            day=day,
            date=dates.label(day),
            heading=dates.heading(day),
            number=date.day,
            weekday=date.weekday and named(date.weekday),
            season=words.season(region.tables, game.seasons.on(region, day).name),
            festivals=[named(name) for _, name in calendar.festivals_between(ordinal, ordinal)],
            moons=[
                MoonOnDay(named(name), phase, lit)
                for name, phase, lit in calendar.moons_on(ordinal)
            ],
            checks=[],
        )

    return MonthReport(
        campaign=game.campaign.name,
        calendar=game.campaign.calendar,
        region=region.name,
        month=named(sheet.name),
        year=sheet.year,
        today=today,
        date=game.dates.label(today),
        weekdays=tuple(map(named, sheet.weekdays)),
        weeks=[[None if day is None else dates.day(day) for day in week] for week in sheet.weeks],
        days=[entry(day) for day in range(first, last + 1)],
        before=game.dates.label(first - 1),
        after=game.dates.label(last + 1),
        headings=dates.wording.headings(sheet.weekdays),
    )
