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
from companion.tables.ground import Underfoot
from companion.text import plain
from companion.views.facts import Fact, facts
from companion.views.ground import ground_line

# It marks a blank. No text can be taken for it, since the templates take controls out of text.
_BLANK = Markup("\0")


class MonthLeaves:
    def __init__(self, almanac: Almanac) -> None:
        self._almanac = almanac
        self._check = lru_cache(20_000)(self._lay_out_check)
        self._ground = cache(self._lay_out_ground)
        self._text = lru_cache(20_000)(_as_html)

    def of_month(
        self, month: GameMonth, record: Mapping[Region, Days]
    ) -> Iterator[tuple[Region, Markup]]:
        """Yields each region's leaves."""
        almanac, sheet = self._almanac, self._almanac.sheet(month)

        @cache  # a region that began later has fewer days
        def form(days: frozenset[int]) -> list[str]:
            """Gives the markup and the names of the blanks, in turn."""
            values = {"sheet": sheet, "days": days, "today": almanac.today, "blank": _blank}
            return render("published/leaves.html", **values).split(_BLANK)

        for region, days in record.items():
            fillings = {}
            for day, checks in days.items():
                fillings[f"season {day}"] = self._text(almanac.season(region, day))
                fillings[f"pips {day}"], fillings[f"checks {day}"] = self._told(checks)
            pieces = form(frozenset(days)).copy()
            pieces[1::2] = [fillings[name] for name in pieces[1::2]]
            yield region, Markup("".join(pieces))

    def _told(self, checks: list[CheckWithGround]) -> tuple[str, str]:
        """Gives a day's pips, and its checks in full. The ground is told again if it changes."""
        pips, told, last_ground = "", "", ""
        recurring_part = self._almanac.recurring_part
        for check in checks:
            pip, opening, closing = self._check(recurring_part(check, check.text and _BLANK))
            ground = self._ground(check.ground)
            news = self._ground(None) if ground == last_ground else ground
            pips += pip
            told += f"{opening}{self._text(check.text)}{closing}{news}\n"
            last_ground = ground
        return pips, told

    def _lay_out_check(self, check: CheckWithGround) -> tuple[str, str, str]:
        """Gives a check's pip, and what comes before and after its words."""
        found = facts(check, self._almanac.units)
        html = macro("month.html", "opening")(check, found) + macro("parts.html", "in_force")(found)
        opening, _, closing = str(html).partition(_BLANK)
        return str(macro("parts.html", "pip")(check)), opening, closing

    def _lay_out_ground(self, ground: Underfoot | None) -> str:
        line = ground_line(ground, self._almanac.units) if ground else ""
        return str(macro("parts.html", "effects")([Fact("ground", line, line)] if line else []))


def _blank(kind: str, day: int) -> Markup:
    return Markup(f"{_BLANK}{kind} {day}{_BLANK}")


def _as_html(text: str) -> str:
    return str(escape(plain(text)))
