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
from companion.page import backslashed, escaped
from companion.publish.almanac import Almanac, GameMonth, RegionDay
from companion.publish.folder import Folder
from companion.publish.note_file import (
    OwnersPart,
    Passage,
    Value,
    WeatherNote,
    as_we_write_it,
    note_text,
    owners_part,
    passage,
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
_GAP = passage("")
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
        self._headings = {each: passage("", f"## {_text(each.name)}") for each in almanac.regions}
        self._prefixes = {
            region: "" if region == almanac.regions[0] else f"{slug.replace('-', '_')}_"
            for region, slug in almanac.slugs.items()
        }
        self._credit = _credit(almanac.rules_credit)
        # Most checks recur in all but their words and ground, so each part is laid out once.
        self._recurring = lru_cache(20_000)(partial(_lay_out, almanac.units))
        self._ground = cache(lambda ground: _bullets([ground_line(ground, almanac.units)]))
        self._quote = lru_cache(20_000)(lambda text: passage("", f"> {_text(text)}"))

    def write(self, since: int) -> None:
        almanac = self.almanac
        for month in almanac.months(since):
            first = max(since, month.first)
            record = almanac.days(first, month.last)
            for day in almanac.sheet(month).days:
                found = {each: days[day.day] for each, days in record.items() if day.day in days}
                if found:
                    self._put(note_name(month, day.day), self._day_note(month, day, found))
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
        withdrawn = WeatherNote({}, [passage(_text(_("No weather is recorded for this date.")))])

        def without_weather(old: str | None) -> bytes | None:
            owners = owners_part(old, mark) if old else OwnersPart()
            return b"" if owners and owners.is_empty else note_text(withdrawn, mark, old)

        if self.folder.read(name):
            self.folder.revise(name, without_weather)

    def _day_note(
        self, month: GameMonth, day: MonthDay, found: Mapping[Region, RegionDay]
    ) -> WeatherNote:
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
        for region, its in found.items():
            prefix = self._prefixes[region]
            properties[f"{prefix}season"] = its.season
            for key, value in _figures(its.checks, almanac.units):
                properties[prefix + key] = value
        checks = {region: its.checks for region, its in found.items()}
        about = dotted(day.weekday or "", *day.festivals, *moons)
        return WeatherNote(properties, self._passages(day.date, about, checks))

    def _current_note(self) -> WeatherNote:
        """Makes the note of the weather now. It has no properties, so a query finds a day once."""
        today = self.almanac.todays[self.almanac.regions[0]]
        scenes = {region: [scene] for region, scene in self.almanac.scenes.items()}
        return WeatherNote({}, self._passages(today.date, weather.heavens(today), scenes))

    def _passages(self, date: str, about: str, checks: ByRegion) -> list[Passage]:
        found = [passage(f"# {_text(date)}")]
        if about := _text(about):
            found.append(passage("", about))
        for region, its in checks.items():
            found.append(self._headings[region])
            for check in its:
                found += self._told(check)
        if self.almanac.rules_credit and any(c.rules for its in checks.values() for c in its):
            found.append(self._credit)
        return found

    def _told(self, check: CheckWithGround) -> list[Passage]:
        if isinstance(check, PlayerScene):  # the weather now, with its after-effects
            heading, measured, in_force = _lay_out(self.almanac.units, check)
        else:
            heading, measured, in_force = self._recurring(self.almanac.recurring_part(check))
        found = [heading, self._quote(check.text)] if check.text else [heading]
        ground = self._ground(check.ground)
        if measured.text or ground.text or in_force.text:
            found += _GAP, measured, ground, in_force
        return found


def _figures(checks: Sequence[PlayerCheck], units: Units) -> Iterator[tuple[str, Value]]:
    """Yields the properties that sum up a region's day."""
    yield "weather", tuple({check.weather: None for check in checks})
    yield "weird", any(check.weird for check in checks)
    yield "effects", tuple({each: None for check in checks for each in check.effects})
    scales = {}
    if units is not Units.IMPERIAL:
        scales["c"] = [c.temperature_c for c in checks if c.temperature_c is not None]
    if units is not Units.METRIC:
        scales["f"] = [c.temperature_f for c in checks if c.temperature_f is not None]
    for scale, degrees in scales.items():
        if degrees:
            yield f"high_{scale}", max(degrees)
            yield f"low_{scale}", min(degrees)


def _lay_out(units: Units, check: PlayerCheck) -> tuple[Passage, Passage, Passage]:
    """Gives a check's heading, and the details that come before and after its ground."""
    found = facts(check, units)
    return (
        passage("", f"### {weather.time_of_day(check)}: {_text(weather.name(check))}"),
        _bullets([figures(found)]),
        _bullets(fact.alone for fact in of_kind(found, "effect", "rule", "lingering")),
    )


def _bullets(details: Iterable[str]) -> Passage:
    return passage(*(f"- {_text(detail)}" for detail in details if detail))


def _credit(paragraphs: Sequence[str]) -> Passage:
    """Makes a callout that Obsidian folds away. Each note has one, as it may be shared alone."""
    title = _text(_("The source of the game's rules"))
    lines = ["", f"> [!quote]- {title}"]
    for paragraph in paragraphs:
        lines += ">", f"> {_text(paragraph)}"
    return passage(*lines)


def _text(words: Text) -> str:
    return backslashed(_OBSIDIAN_MARKUP, escaped(words))
