"""What the forms offer, and the town picker that several of them share."""

import msgspec
from fastapi import Response

from companion.app import App
from companion.campaign.setup.previews import system_names
from companion.campaign.setup.tables import TablesReport, report_all
from companion.sky.cache.places import search
from companion.web.owner.door import Owner, Word
from companion.web.owner.uploads import LIMITS
from companion.web.routes import Routes

routes = Routes()

MOST_TOWNS = 12


@routes.post("towns")
def towns(owner: Owner, town: Word, like: bool = False) -> Response:
    places, certain = search(owner.app, town)
    found = [(msgspec.json.encode(place).decode(), place) for place in places[:MOST_TOWNS]]
    return owner.part(
        "towns", found=found, field="like_place" if like else "place", certain=certain
    )


def lands_on_offer(app: App) -> list[TablesReport]:
    return [report for report in report_all(app) if not report.error]


def on_offer(app: App) -> dict[str, object]:
    return {
        "table_sets": sorted(app.home.files("tables")),
        "calendar_names": sorted(app.home.files("calendars")),
        "systems": list(system_names(app.home).items()),
        "limits": LIMITS,
    }
