"""Finding the check of a date and a time of day."""

from companion.campaign.engine.game import Game
from companion.campaign.reports.log import recorded_day
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.campaign import Region
from companion.model.record import Check
from companion.phrases import TIME_OF_DAY
from companion.remedy import Remedy
from companion.rules.slots import Period, end_of, start_of


def check_meant(game: Game, region: Region, date: str | None, period: Period | None) -> Check:
    """Finds a date's check of that period, or else its latest. No date means the party's."""
    by = game.newest
    here = min(game.clock.here, by)
    if date is None and period is None:
        return game.record.weather_in(region, here)
    day = here.day if date is None else recorded_day(game, date, by)
    for check in game.record.between(
        start_of(day), min(end_of(day), by), region.number, backwards=True
    ):
        if period in (None, check.slot.period) or check.slot.period is Period.DAILY:
            return check
    fault = Message("{region} has no check on {date}; see {log}.")
    if period is not None:
        fault = Message(
            "{region} has no {time} check on {date}; see {log}.", time=TIME_OF_DAY[period.key]
        )
    raise CompanionError(
        fault.given(region=region.name, date=game.dates.label(day), log=Remedy.LOG)
    )
