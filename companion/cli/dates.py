"""Real dates as people type them."""

from contextlib import suppress
from datetime import date

from companion.app import App
from companion.campaign.game import opened
from companion.errors import CompanionError
from companion.home import bundled


def real_date(app: App, text: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text)
    from companion.world.calendar.dates import parse_date
    from companion.world.calendar.file import read_calendar

    with opened(app) as game:
        today = game.real_today.toordinal()
    day = parse_date(read_calendar(bundled("config") / "calendars" / "gregorian.toml"), text, today)
    if not 1 <= day <= date.max.toordinal():
        raise CompanionError(f"'{text}' is not a real date; give one such as 2027-06-29.")
    return date.fromordinal(day)


def maybe_real_date(app: App, text: str | None) -> date | None:
    return None if text is None else real_date(app, text)
