"""The grid and the days of each month's page.

The regions share a month's calendar, and most checks recur in all but their words and ground. So
the templates lay each of those out once, with blanks, and this fills the blanks. Running them
for every check would more than double the time of a first publication.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from markupsafe import Markup, escape

from companion.campaign.reports.checks import CheckWithGround
from companion.markup.rendering import macro, render
from companion.model import Region
from companion.publish.almanac import Almanac, Days, GameMonth
from companion.publish.folder import encoded
from companion.tables.ground import Underfoot
from companion.text import plain
from companion.views.facts import Fact, facts
from companion.views.ground import ground_line

# It marks a blank. No text can be taken for it, since the templates take controls out of text.
BLANK = Markup("\0")


class MonthLeaves:
    def __init__(self, almanac: Almanac) -> None:
        self._almanac = almanac
        self._check = lru_cache(20_000)(self._lay_out_check)
        self._ground = cache(self._lay_out_ground)
        self._text = lru_cache(20_000)(_as_html)

    def of_month(
        self, month: GameMonth, record: Mapping[Region, Days]
    ) -> Iterator[tuple[Region, bytes]]:
        """Yields each region's leaves, as HTML in UTF-8."""
        almanac, sheet = self._almanac, self._almanac.sheet(month)

        @cache  # a region that began later has fewer days
        def form(days: frozenset[int]) -> list[bytes]:
            """Gives the markup and the names of the blanks, in turn."""
            values = {"sheet": sheet, "days": days, "today": almanac.today, "BLANK": BLANK}
            return list(map(encoded, render("published/leaves.html", **values).split(BLANK)))

        for region, days in record.items():
            fillings = {}
            for day, its in days.items():
                fillings[b"season %d" % day] = self._text(its.season)
                fillings[b"pips %d" % day], fillings[b"checks %d" % day] = self._told(its.checks)
            pieces = form(frozenset(days)).copy()
            pieces[1::2] = [fillings[name] for name in pieces[1::2]]
            yield region, b"".join(pieces)

    def _told(self, checks: list[CheckWithGround]) -> tuple[bytes, bytes]:
        """Gives a day's pips, and its checks in full. The ground is told again if it changes."""
        pips, last_ground = b"", b""
        told: list[bytes] = []
        recurring_part = self._almanac.recurring_part
        for check in checks:
            pip, opening, closing = self._check(recurring_part(check, check.text and BLANK))
            ground = self._ground(check.ground)
            news = self._ground(None) if ground == last_ground else ground
            pips += pip
            told += opening, self._text(check.text), closing, news
            last_ground = ground
        return pips, b"".join(told)

    def _lay_out_check(self, check: CheckWithGround) -> tuple[bytes, bytes, bytes]:
        """Gives a check's pip, and what comes before and after its words."""
        found = facts(check, self._almanac.units)
        html = macro("month.html", "opening")(check, found) + macro("parts.html", "in_force")(found)
        opening, _, closing = html.partition(BLANK)
        return encoded(macro("parts.html", "pip")(check)), encoded(opening), encoded(closing)

    def _lay_out_ground(self, ground: Underfoot | None) -> bytes:
        line = ground_line(ground, self._almanac.units) if ground else ""
        html = macro("parts.html", "effects")([Fact("ground", line, line)] if line else [])
        return encoded(f"{html}\n")


def _as_html(text: str) -> bytes:
    return encoded(escape(plain(text)))
