"""The Atom feed: an entry for each of the latest checks, with every region in it."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from companion.campaign.reports.checks import CheckWithGround
from companion.markup.rendering import render
from companion.publish.almanac import Almanac
from companion.publish.folder import Folder, digest

FEED = "feed.xml"
ENTRIES = 21
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class FeedEntry(NamedTuple):
    id: str
    link: str
    updated: datetime
    checks: list[CheckWithGround]


def write_feed(
    almanac: Almanac,
    folder: Folder,
    page_of: Callable[[int], str],
    announced: dict[str, datetime],
    now: datetime,
) -> dict[str, datetime]:
    """Returns when each entry was first published as it now reads, to be handed back next time.

    That is its time in the feed. The time of the roll would show that a party had played ahead.
    """

    def urn(subject: str) -> str:
        return uuid5(NAMESPACE_URL, f"weather-companion/{almanac.seed_tag}/{subject}").urn

    entries, times = [], {}
    for checks in almanac.latest(ENTRIES):
        day, period, content = checks[0].day, checks[0].period, digest(checks)
        times[content] = announced.get(content, now.astimezone(UTC))
        entries.append(FeedEntry(urn(f"{day}/{period}"), page_of(day), times[content], checks))
    feed = render(
        "published/feed.xml",
        mark=folder.mark(FEED),
        id=urn("feed"),
        updated=max(times.values()),
        almanac=almanac,
        entries=entries,
    )
    folder.write(FEED, _NOT_XML.sub(" ", feed))
    return times
