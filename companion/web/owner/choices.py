"""What the forms offer, and the town picker that several of them share."""

from pathlib import Path

import msgspec
from starlette.responses import Response

from companion.app import App
from companion.campaign.setup.previews import system_names
from companion.campaign.setup.tables import report_all
from companion.languages.names import language_names
from companion.messages import Message
from companion.sky.cache.places import search
from companion.web.fields import Word
from companion.web.owner.door import Visit
from companion.web.owner.uploads import LIMITS
from companion.web.routes import Routes

routes = Routes()

MOST_TOWNS = 12
_OWN = Message("Your own")
_STORIED = Message("Fantasy lands, with words to read aloud")
_CLIMATES = Message("Climates of Earth, in plain words")


@routes.post("towns")
def towns(owner: Visit, town: Word, like: bool = False) -> Response:
    places, certain = search(owner.app, town)
    found = [(msgspec.json.encode(place).decode(), place) for place in places[:MOST_TOWNS]]
    return owner.part(
        "towns", found=found, field="like_place" if like else "place", certain=certain
    )


def lands_on_offer(app: App) -> dict[Message, list[str]]:
    """Lists the sound lands under headings, since one list of them all is too long to scan."""
    groups: dict[Message, list[str]] = {_OWN: [], _STORIED: [], _CLIMATES: []}
    for report in report_all(app):
        if not report.error:
            is_climate = Path(report.file).parent.name == "climates"
            groups[_OWN if report.own else _CLIMATES if is_climate else _STORIED].append(
                report.name
            )
    return {heading: names for heading, names in groups.items() if names}


def on_offer(app: App) -> dict[str, object]:
    return {
        "table_sets": sorted(app.home.files("tables")),
        "calendar_names": sorted(app.home.files("calendars")),
        "systems": list(system_names(app.home).items()),
        "languages": list(language_names(app.home.languages).items()),
        "limits": LIMITS,
    }
