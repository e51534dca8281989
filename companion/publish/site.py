"""The almanac as a static site. A page's links are relative and name files, to open from disk."""

import posixpath
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache, partial
from importlib.resources import files
from itertools import groupby
from urllib.parse import quote

import msgspec
from msgspec import Struct

from companion.campaign.reports.checks import CheckWithGround
from companion.campaign.reports.day import CalendarDay
from companion.campaign.reports.scene import PlayerScene
from companion.markup import charts
from companion.markup.rendering import render
from companion.model import Region
from companion.publish.almanac import Almanac, Days, GameMonth
from companion.publish.feed import FEED, write_feed
from companion.publish.folder import Folder, encoded
from companion.publish.month_leaves import BLANK, MonthLeaves
from companion.publish.names import year_name

INDEX, NOW = "index.html", "weather.json"
STYLE, ICON = "almanac/style.css", "almanac/icon.svg"
_SHEETS = (
    "static/base.css",
    "static/weather.css",
    "static/month.css",
    "static/print.css",
    "templates/published/site.css",
)
_LATELY = 6  # days listed beside the current weather


class PublishedNow(Struct, frozen=True):
    generator: str
    campaign: str
    today: CalendarDay
    regions: list[PlayerScene]
    history: dict[str, str]  # by region, the link to this month's file
    credit: list[str]  # the paragraphs of the game system's licence notice


class PublishedMonth(Struct, frozen=True):
    generator: str
    campaign: str
    region: str
    month: str
    year: int
    before: str | None  # the link to the file of the month before
    checks: list[CheckWithGround]
    credit: list[str]


def link(source: str, target: str) -> str:
    """Gives the relative address by which one published file leads to another."""
    folder, _, name = target.rpartition("/")
    return _way(source.rpartition("/")[0], folder) + name  # our own names need no quoting


@lru_cache(4096)  # a long record has few folders, and many links between them
def _way(source: str, target: str) -> str:
    return f"{quote(posixpath.relpath(f'/{target}', f'/{source}'))}/".removeprefix("./")


def is_of(folder: Folder, campaign: str) -> bool:
    """Tells whether a folder's site gives this name as its campaign's."""
    return f'"campaign":{msgspec.json.encode(campaign).decode()},' in (folder.text(NOW) or "")


class StaticSite:
    front = INDEX
    top_files = INDEX, NOW, FEED

    def __init__(self, almanac: Almanac, folder: Folder) -> None:
        self.almanac, self.folder = almanac, folder
        self._leaves = MonthLeaves(almanac)

    def home(self, region: Region) -> str:
        first = region == self.almanac.regions[0]
        return INDEX if first else f"almanac/{self.almanac.slugs[region]}/index.html"

    def year_page(self, region: Region, year: int) -> str:
        return f"almanac/{self.almanac.slugs[region]}/{year_name(year)}/index.html"

    def month_file(self, region: Region, month: GameMonth, suffix: str = "html") -> str:
        return f"almanac/{self.almanac.slugs[region]}/{month.year_name}/{month.number:02}.{suffix}"

    def write(self, since: int) -> None:
        """Writes the files from a day on. The front pages come last, so that their links work."""
        almanac = self.almanac
        self._write_style()
        for year, in_year in groupby(almanac.months(almanac.year_begins(since)), lambda m: m.year):
            months = list(in_year)
            for month in months:
                if month.last >= since:
                    self._write_months(month)
            for region in almanac.regions:
                name = self.year_page(region, year)
                self.folder.write(name, self._page(name, "year", region, year=year, months=months))
        self._write_now()
        lately = almanac.days(almanac.today - charts.PAST_DAYS + 1, almanac.today)
        for region in reversed(almanac.regions):
            self._write_home(region, lately[region])

    def announce(self, announced: dict[str, datetime], now: datetime) -> dict[str, datetime]:
        def page_of(day: int) -> str:
            month = self.almanac.month(day)
            return f"{link(FEED, self.month_file(self.almanac.regions[0], month))}#day-{day}"

        return write_feed(self.almanac, self.folder, page_of, announced, now)

    def clear_away(self) -> None:
        """Removes the pages of regions and months that are no more."""
        for name in list(self.folder.others("almanac/*/**/*.*", set(self._pages()))):
            self.folder.remove(name)
        for folder in sorted(self.folder.root.glob("almanac/*/**/"), reverse=True):
            self.folder.prune(folder)

    def _pages(self) -> Iterator[str]:
        yield from map(self.home, self.almanac.regions)
        for month in self.almanac.months():
            for region in self.almanac.regions:
                yield self.year_page(region, month.year)
                yield self.month_file(region, month)
                yield self.month_file(region, month, "json")

    def _write_style(self) -> None:
        markup = files("companion.markup")
        sheets = "\n".join(markup.joinpath(sheet).read_text("utf-8") for sheet in _SHEETS)
        self.folder.write(STYLE, f"/* {self.folder.mark(STYLE)} */\n{sheets}")
        icon = markup.joinpath("static/icon.svg").read_text("utf-8")
        self.folder.write(ICON, f"{icon}<!-- {self.folder.mark(ICON)} -->\n")

    def _write_months(self, month: GameMonth) -> None:
        """Writes one month's files for every region."""
        almanac = self.almanac
        record = almanac.days(month.first, month.last)
        before = almanac.month(month.first - 1) if month.first > 0 else None
        after = almanac.month(month.last + 1) if month.last < almanac.today else None
        for region, leaves in self._leaves.of_month(month, record):
            name = self.month_file(region, month)
            page = self._page(
                name, "month", region, month=month, leaves=BLANK, before=before, after=after
            )
            self.folder.write(name, leaves.join(map(encoded, page.split(BLANK))))
            self._write_checks(region, month, before, record[region])

    def _write_checks(
        self, region: Region, month: GameMonth, before: GameMonth | None, days: Days
    ) -> None:
        almanac, name = self.almanac, self.month_file(region, month, "json")
        shape = PublishedMonth(
            generator=self.folder.mark(name),
            campaign=almanac.campaign,
            region=region.name,
            month=month.name,
            year=month.year,
            before=link(name, self.month_file(region, before, "json")) if before else None,
            checks=[check for day in days.values() for check in day.checks],
            credit=almanac.rules_credit,
        )
        self._write_json(name, shape)

    def _write_now(self) -> None:
        almanac, month = self.almanac, self.almanac.month(self.almanac.today)
        shape = PublishedNow(
            generator=self.folder.mark(NOW),
            campaign=almanac.campaign,
            today=almanac.todays[almanac.regions[0]],
            regions=list(almanac.scenes.values()),
            history={
                region.name: link(NOW, self.month_file(region, month, "json"))
                for region in almanac.regions
            },
            credit=almanac.rules_credit,
        )
        self._write_json(NOW, shape)

    def _write_home(self, region: Region, days: Days) -> None:
        almanac, today = self.almanac, self.almanac.today
        name = self.home(region)
        page = self._page(
            name,
            "index",
            region,
            lately=[day.checks for day in reversed(days.values())][:_LATELY],
            past=charts.past(check for day in days.values() for check in day.checks),
            months=list(almanac.months(almanac.year_begins(today))),
            years=[(year, link(name, self.year_page(region, year))) for year in almanac.years],
        )
        self.folder.write(name, page)

    def _page(self, name: str, template: str, region: Region, **values: object) -> str:
        return render(
            f"published/{template}.html",
            mark=self.folder.mark(name),
            link=partial(link, name),
            site=self,
            almanac=self.almanac,
            region=region,
            rules_credit=self.almanac.rules_credit,
            **values,
        )

    def _write_json(self, name: str, shape: Struct) -> None:
        self.folder.write(name, msgspec.json.encode(shape) + b"\n")
