"""Walks a region's marker through turns. Previews and the record both come from here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from companion.campaign.engine.describe import Describer
from companion.campaign.engine.dice import dice_for
from companion.campaign.engine.game import Game
from companion.campaign.engine.inputs import InputSource
from companion.campaign.engine.pinned import Pinned, PinReader
from companion.campaign.engine.season_change import marker_on
from companion.model import Check, Inputs, Region, Turn
from companion.model.edits import OwnWeather, Pin
from companion.rules import ROWS, Marker, Period, Slot, Why, roll
from companion.rules.check import Outcome
from companion.rules.odds import outcome_at, outcomes
from companion.store import edits, outbox
from companion.tables.weather import Weather


class Walk:
    """Some turns, with the real weather, pins and spent boosts that bear on them."""

    def __init__(self, game: Game, turns: Sequence[Turn], *, gm: bool = True) -> None:
        """Loads what bears on the turns. Without `gm`, it knows nothing that players may not."""
        self.game, self.turns = game, turns
        dates = {turn.real_date for turn in turns} or {game.clock.real_today}
        first = turns[0].slot if turns else game.clock.cursor
        self.source = InputSource(game, min(dates), max(dates), gm=gm)
        self._occasions = self.source.occasions(turns)
        self.spent = {key for key, slot in game.record.boosts(min(dates)).items() if slot < first}
        self._reader = PinReader(game)
        self._pins: dict[int, dict[Slot, Pin]] = defaultdict(dict)  # by region
        for pin in reversed(edits.pins_of(game.db, game.id, first.day) if gm else []):
            # In downtime, the day's earliest pin takes its only check.
            for period in (pin.slot.period, Period.DAILY):
                self._pins[pin.region][Slot(pin.slot.day, period)] = pin

    def pin(self, region: Region, slot: Slot) -> Pinned | None:
        pin = self._pins[region.number].get(slot)
        return self._reader.read(region, pin) if pin else None

    def checks(
        self,
        region: Region,
        last: Check | None = None,
        *,
        thrown: Mapping[int, Sequence[int]] | None = None,
        attempt: int = 0,
    ) -> Iterator[Check]:
        """The region's check at each turn, going on from `last` or from its latest."""
        game, slots = self.game, [turn.slot for turn in self.turns]
        last = last or game.record.weather_in(region)
        describer, pins = Describer(game, region, last), self._pins[region.number]
        spent = {day for number, day in self.spent if number == region.number}
        season_ends = -1  # the last day that is known to keep the last check's table
        dice = dice_for(game, region, slots, thrown or {}, attempt)
        for occasion in self._occasions:
            inputs = self.source.inputs(region, occasion[0])
            for turn in occasion:
                slot, marker = turn.slot, last.marker
                if slot.day > season_ends:
                    season = game.seasons.on(region, slot.day)
                    marker, season_ends = marker_on(season.table, region, last), season.last
                if slot in pins:
                    marker, entry, own = self._reader.read(region, pins[slot])
                    last = describer.check(turn, Outcome(marker, Why.PIN), attempt, inputs, entry)
                    if own:
                        last = describer.last = with_own_weather(last, own)
                else:
                    boost = inputs.weird_day and turn.real_date not in spent
                    throws = outcomes(marker, inputs.modifier, boost, inputs.rules)
                    outcome = outcome_at(slot, dice, throws)
                    if boost and outcome.why is Why.BOOST:
                        spent.add(turn.real_date)
                    last = describer.check(turn, outcome, attempt, inputs)
                yield last

    def start(self, region: Region, turn: Turn, marker: Marker | None, attempt: int = 0) -> Check:
        """A region's first weather: a row that the GM names, or a roll."""
        day = turn.slot.day
        die = roll(len(ROWS), self.game.campaign.seed, region.dice, day, "start", attempt)
        outcome = Outcome(marker or Marker(ROWS[die - 1]), Why.START)
        return Describer(self.game, region, None).check(turn, outcome, attempt, Inputs())

    def record(
        self, thrown: Mapping[int, Sequence[int]] | None = None
    ) -> tuple[tuple[str, date], ...]:
        """Stores every region's checks. Returns the readings that this froze."""
        game = self.game
        if not self.turns:
            return ()
        walks = [
            self.checks(each, game.record.weather_in(each), thrown=thrown) for each in game.regions
        ]
        game.record.add(check for turn in zip(*walks, strict=True) for check in turn)
        outbox.add(game.db, game.id, self.turns[0].slot)
        shown = (turn.slot for turn in reversed(self.turns) if not turn.ahead)
        game.moved_to(self.turns[-1].slot, seen=next(shown, None))
        return self.source.freeze_readings()


def with_own_weather(check: Check, own: OwnWeather) -> Check:
    """Gives a check the GM's own weather, and keeps only the table's row and its temperature."""
    weather = Weather(check.weather.tables, check.weather.season, own.name)
    return replace(check, weather=weather, lines=(own.text,) if own.text else ())
