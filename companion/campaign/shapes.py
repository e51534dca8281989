"""A check as it leaves the program. These are its JSON shapes too.

Whatever is for players is built from `Seen`, which has no place for a secret.
"""

from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

from msgspec import Struct

from companion.campaign.game import Game
from companion.rules.check import Why
from companion.store.record import Check, Lack


class Seen(Struct, frozen=True, gc=False):
    region: str
    day: int
    date: str
    period: str
    season: str
    row: int
    weird: bool
    weather: str
    text: str
    temperature_c: int | None
    wind: str
    precipitation: str
    visibility: str
    effects: tuple[str, ...]


class Rolled(Seen, frozen=True, gc=False):
    """With what only the GM may know."""

    rolls: tuple[int, ...]
    modifier: int
    weird_day: bool
    source: str
    lack: Lack | None
    why: Why
    real_date: date
    visible_at: datetime
    hidden: bool  # from players, for now
    provisional: bool  # not stored, so real weather may still shift it


class Shaper:
    """Gives checks their region's name and their day's date."""

    def __init__(self, game: Game) -> None:
        self.names = {region.number: region.name for region in game.regions}
        self.label = lru_cache(1)(game.label)
        self.visible, self.cursor = game.visible, game.cursor

    def for_players(self, check: Check) -> Seen:
        return Seen(*self._seen(check))

    def for_gm(self, check: Check) -> Rolled:
        turn, inputs = check.turn, check.inputs
        return Rolled(  # type: ignore[misc]
            *self._seen(check),
            rolls=check.rolls,
            modifier=inputs.modifier,
            weird_day=inputs.weird_day,
            source=inputs.source,
            lack=inputs.lack,
            why=check.why,
            real_date=turn.real_date,
            visible_at=datetime.fromtimestamp(turn.visible_at, UTC),
            hidden=turn.slot > self.visible,
            provisional=turn.slot > self.cursor,
        )

    def _seen(self, check: Check) -> tuple[Any, ...]:
        (day, period), weather = check.turn.slot, check.weather
        return (
            *(self.names[check.region], day, self.label(day), period.word, weather.season),
            *(*check.marker, weather.name, weather.text, check.temperature),
            *(weather.wind, weather.precipitation, weather.visibility, weather.effects),
        )
