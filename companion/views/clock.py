"""The clock, and how it is running."""

from companion.campaign.reports.clock import ClockStatus
from companion.figures import commas
from companion.messages import Message, _, _n
from companion.model import Clock
from companion.page import Line, Page
from companion.phrases import TIME_OF_DAY
from companion.real_calendar import short_time
from companion.text import listed

_HOW = {
    Clock.LIVE: Message("The live clock is running."),
    Clock.PAUSED: Message("The live clock is paused until `companion resume`."),
    Clock.TABLE: Message("The table clock moves with `companion next` and `advance`."),
}


def clock_page(clock: ClockStatus) -> Page:
    cadence = _("one check a day (downtime)") if clock.downtime else _("three checks a day")
    yield Line(f"{clock.campaign}: {clock.date}, {cadence}.")
    yield Line(_HOW[clock.clock])
    if clock.clock is not Clock.TABLE and clock.pace != "1":
        yield Line(pace_text(clock))
    if clock.played_ahead_to:
        said = Message("Played ahead to {played_ahead_to}; players see each check at its time.")
        if clock.clock is Clock.TABLE:
            said = Message("Rolled to {played_ahead_to}; players see what every party has met.")
        yield Line(said.given(played_ahead_to=clock.played_ahead_to))
    if clock.next_at:
        time, at = TIME_OF_DAY[clock.next_period], short_time(clock.next_at)
        yield Line(_("Next check: {time}, {at} {zone}.", time=time, at=at, zone=clock.zone))


def pace_text(clock: ClockStatus) -> str:
    game_days, slow, real_days = clock.pace.partition("/")
    if slow:
        dawn, midday, dusk = (int(real_days) * third // 3 + 1 for third in range(3))
        return _n(
            "A game day takes {count} real day: dawn falls on day {dawn} of them, midday on day "
            "{midday} and dusk on day {dusk}.",
            "A game day takes {count} real days: dawn falls on day {dawn} of them, midday on day "
            "{midday} and dusk on day {dusk}.",
            int(real_days),
            dawn=dawn,
            midday=midday,
            dusk=dusk,
        )
    pace = _n(
        "{count} game day passes in a real day.",
        "{count} game days pass in a real day.",
        int(game_days),
    )
    if len(clock.times) > 6:
        return _(
            "{pace} Today's checks fall at {first} and so on to {last}.",
            pace=pace,
            first=commas(clock.times[:3]),
            last=clock.times[-1],
        )
    if clock.times:
        return _("{pace} Today's checks fall at {times}.", pace=pace, times=listed(clock.times))
    return pace
