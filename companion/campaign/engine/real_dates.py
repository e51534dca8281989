"""Real dates as people type them."""

from contextlib import suppress
from datetime import date

from companion.app import App
from companion.calendars.dates import parse_date
from companion.calendars.file import read_calendar
from companion.campaign.engine.game import stored_game
from companion.errors import CompanionError
from companion.home import bundled


def real_date(app: App, text: str | None) -> date | None:
    if text is None:
        return None
    with suppress(ValueError):
        return date.fromisoformat(text)

    with stored_game(app) as game:
        today = game.clock.real_today.toordinal()
    day = parse_date(read_calendar(bundled("config") / "calendars" / "gregorian.toml"), text, today)
    if not 1 <= day <= date.max.toordinal():
        raise CompanionError("'{text}' is not a real date; give one such as 2027-06-29.", text=text)
    return date.fromordinal(day)
