"""A Markdown note for each game day, with properties that Obsidian can query."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache, lru_cache, partial
from itertools import chain, islice

from companion.campaign.reports.checks import CheckWithGround, PlayerCheck
from companion.campaign.reports.month import MonthDay
from companion.campaign.reports.scene import PlayerScene
from companion.messages import Text, _
from companion.model import Region
from companion.page import escaped
from companion.publish.almanac import Almanac, GameMonth
from companion.publish.folder import Folder
from companion.publish.note_file import (
    OwnersPart,
    Value,
    WeatherNote,
    as_we_write_it,
    note_text,
    owners_part,
    property_text,
)
from companion.text import dotted
from companion.units import Units
from companion.views import weather
from companion.views.facts import facts, figures, of_kind
from companion.views.ground import ground_line

CURRENT = "Weather now.md"
_DAY_NOTES = "*/* weather.md"
_SAMPLE = 50  # notes; the GM will not have changed the same property in them all
_CAMPAIGN = re.compile(r"^campaign:.*", re.MULTILINE)
# Beyond Markdown: mathematics, block names, comments, highlights and Dataview's fields.
_OBSIDIAN_MARKUP = re.compile(r"[$^%=:](?:(?<=[$^])|(?<=%%|==|::))")

ByRegion = Mapping[Region, Sequence[CheckWithGround]]


def note_name(month: GameMonth, day: int) -> str:
    """Names a note so that it sorts by date, and differs from Obsidian's own daily notes."""
    year = month.year_name
    return f"{year}/{year}-{month.number:02}-{day - month.first + 1:02} weather.md"


def telling_files(folder: Folder) -> Iterable[str]:
    """Names a note that shows whose the notes are: the front one, or else any day's."""
    names = chain([CURRENT], folder.others(_DAY_NOTES))
    return islice(filter(folder.tag_of, names), 1)


def are_of(folder: Folder, campaign: str) -> bool:
    """Tells whether a folder's notes give this name as their campaign's."""
    texts = (folder.text(name) or "" for name in folder.others(_DAY_NOTES))
    lines = {found[0] for found in map(_CAMPAIGN.search, islice(texts, _SAMPLE)) if found}
    return property_text("campaign", campaign) in map(as_we_write_it, lines)


class Notebook:
    front = CURRENT
    top_files = (CURRENT,)

    def __init__(self, almanac: Almanac, folder: Folder) -> None:
        self.almanac, self.folder = almanac, folder
        self._headings = {region: f"## {_text(region.name)}" for region in almanac.regions}
        self._prefixes = {
            region: "" if region == almanac.regions[0] else f"{slug.replace('-', '_')}_"
            for region, slug in almanac.slugs.items()
        }
        # Most checks recur in all but their words and ground, so each part is laid out once.
        self._recurring = lru_cache(20_000)(partial(_lay_out, almanac.units))
        self._ground = cache(lambda ground: _bullets([ground_line(ground, almanac.units)]))
        self._quote = lru_cache(20_000)(lambda text: f"> {_text(text)}")

    def write(self, since: int) -> None:
        almanac = self.almanac
        for month in almanac.months(since):
            first = max(since, month.first)
            record = almanac.days(first, month.last)
            for day in almanac.sheet(month).days:
                checks = {each: days[day.day] for each, days in record.items() if day.day in days}
                if checks:
                    self._put(note_name(month, day.day), self._day_note(month, day, checks))
                elif first <= day.day <= almanac.today:
                    self._withdraw(note_name(month, day.day))
        self._put(CURRENT, self._current_note())

    def announce(self, announced: dict[str, datetime], now: datetime) -> dict[str, datetime]:
        """Notes have no feed."""
        return {}

    def clear_away(self) -> None:
        """Takes the weather out of the notes whose dates are no longer in the record."""
        wanted = {
            note_name(month, day)
            for month in self.almanac.months()
            for day in range(max(month.first, 0), min(month.last, self.almanac.today) + 1)
        }
        for name in list(self.folder.others(_DAY_NOTES, wanted)):
            self._withdraw(name)

    def _put(self, name: str, note: WeatherNote) -> None:
        self.folder.revise(name, partial(note_text, note, self.folder.mark(name)))

    def _withdraw(self, name: str) -> None:
        mark = self.folder.mark(name)
        withdrawn = WeatherNote({}, [_text(_("No weather is recorded for this date."))])

        def without_weather(old: str | None) -> str | None:
            owners = owners_part(old, mark) if old else OwnersPart()
            return "" if owners and owners.is_empty else note_text(withdrawn, mark, old)

        if self.folder.read(name):
            self.folder.revise(name, without_weather)

    def _day_note(self, month: GameMonth, day: MonthDay, checks: ByRegion) -> WeatherNote:
        almanac, moons = self.almanac, tuple(map(weather.moon, day.moons))
        properties: dict[str, Value] = {
            "campaign": almanac.campaign,
            "game_date": day.date,
            "game_day": day.day,
            "year": month.year,
            "month": month.name,
            "day": day.number,
            "weekday": day.weekday,
            "festivals": tuple(day.festivals),
            "moons": moons,
            "region": almanac.regions[0].name,
        }
        for region, its in checks.items():
            prefix = self._prefixes[region]
            properties[f"{prefix}season"] = almanac.season(region, day.day)
            for key, value in _figures(its, almanac.units):
                properties[prefix + key] = value
        about = dotted(day.weekday or "", *day.festivals, *moons)
        return WeatherNote(properties, self._lines(day.date, about, checks))

    def _current_note(self) -> WeatherNote:
        """Makes the note of the weather now. It has no properties, so a query finds a day once."""
        today = self.almanac.todays[self.almanac.regions[0]]
        scenes = {region: [scene] for region, scene in self.almanac.scenes.items()}
        return WeatherNote({}, self._lines(today.date, weather.heavens(today), scenes))

    def _lines(self, date: str, about: str, checks: ByRegion) -> list[str]:
        lines = [f"# {_text(date)}"]
        if about := _text(about):
            lines += "", about
        for region, its in checks.items():
            lines += "", self._headings[region]
            for check in its:
                lines += self._check_lines(check)
        credit = self.almanac.rules_credit
        if credit and any(check.rules for its in checks.values() for check in its):
            lines += "", *_credit(credit)
        return lines

    def _check_lines(self, check: CheckWithGround) -> list[str]:
        if isinstance(check, PlayerScene):  # the weather now, with its after-effects
            heading, measured, in_force = _lay_out(self.almanac.units, check)
        else:
            heading, measured, in_force = self._recurring(self.almanac.recurring_part(check))
        lines = ["", heading, "", self._quote(check.text)] if check.text else ["", heading]
        if details := measured + self._ground(check.ground) + in_force:
            lines += "", *details
        return lines


def _figures(checks: Sequence[PlayerCheck], units: Units) -> Iterator[tuple[str, Value]]:
    """Yields the properties that sum up a region's day."""
    yield "weather", tuple(dict.fromkeys([check.weather for check in checks]))
    yield "weird", any(check.weird for check in checks)
    yield "effects", tuple(dict.fromkeys([each for check in checks for each in check.effects]))
    scales = {}
    if units is not Units.IMPERIAL:
        scales["c"] = [check.temperature_c for check in checks]
    if units is not Units.METRIC:
        scales["f"] = [check.temperature_f for check in checks]
    for scale, degrees in scales.items():
        known = [each for each in degrees if each is not None]
        yield f"high_{scale}", max(known, default=None)
        yield f"low_{scale}", min(known, default=None)


def _lay_out(units: Units, check: PlayerCheck) -> tuple[str, list[str], list[str]]:
    """Gives a check's heading, and the details that come before and after its ground."""
    found = facts(check, units)
    return (
        f"### {weather.time_of_day(check)}: {_text(weather.name(check))}",
        _bullets([figures(found)]),
        _bullets(fact.alone for fact in of_kind(found, "effect", "rule", "lingering")),
    )


def _bullets(details: Iterable[str]) -> list[str]:
    return [f"- {_text(detail)}" for detail in details if detail]


def _credit(paragraphs: Sequence[str]) -> list[str]:
    """Makes a callout that Obsidian folds away. Each note has one, as it may be shared alone."""
    title = _text(_("The source of the game's rules"))
    lines = [f"> [!quote]- {title}"]
    for paragraph in paragraphs:
        lines += ">", f"> {_text(paragraph)}"
    return lines


def _text(words: Text) -> str:
    return _OBSIDIAN_MARKUP.sub(r"\\\g<0>", escaped(words))
